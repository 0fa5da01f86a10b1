//! `show`: the board after each move, as text or as a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, Highlight, OutputFlag};
use puzzle_cli::replay::{MARK, Replay};
use puzzle_cli::{Ending, Failure, note};

use super::input::{RuleFlags, Setting, Source};
use super::marking::Solved;
use super::method::MethodFlags;

const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;

#[derive(Args)]
pub(super) struct Show {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputFlag,
    /// Draw the solution into FILE, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    svg: Option<PathBuf>,
    /// Replay the moves in FILE, someone's output, and mark the first that goes wrong
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Show {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.source.setting(&self.rules, &self.limits)?;
        if self.svg.is_some() {
            // Refuse a board that is too large before any search.
            setting.only_puzzle().svg(&[]).map_err(Failure::invalid)?;
        }
        let solved = Solved::new(setting, Some(&self.method), &self.limits)?;
        let (setting, solution) = (&solved.setting, solved.answer.moves());
        let replay = self.moves.as_deref().map(|path| Replay::read(path, &solved)).transpose()?;
        match (&self.svg, replay.as_ref().map(|replay| &replay.moves[..]).or(solution)) {
            (Some(_), None) => note(format_args!("{IMPOSSIBLE}: there is no solution to draw")),
            (Some(path), Some(moves)) => {
                let picture = setting.only_puzzle().svg(moves).map_err(Failure::invalid)?;
                output::write_to(Some(path), |out| Ok(out.write_all(picture.as_bytes())?))?;
                replay.iter().try_for_each(|replay| replay.write_verdict(&mut io::stderr()))?;
            }
            (None, moves) => output::write_to(self.output.path(), |out| {
                let wrong_move = replay.as_ref().and_then(|replay| replay.wrong_move);
                write_boards(out, setting, moves, wrong_move, self.output.highlight())?;
                Ok(replay.iter().try_for_each(|replay| replay.write_verdict(out))?)
            })?,
        }
        Ok(replay.as_ref().map_or(Ending::of(solution.is_some()), Replay::ending))
    }
}

/// Boards go side by side, as many as fit a page.
fn write_boards(
    out: &mut dyn Write,
    setting: &Setting,
    solution: Option<&[u32]>,
    wrong_move: Option<usize>,
    highlight: Highlight,
) -> io::Result<()> {
    let (rules, moves) = (&setting.rules, solution.unwrap_or_default());
    let digits =
        (0..rules.positions()).map(|steps| setting.word(steps).chars().count()).fold(1, usize::max);
    // A row of hexagons is indented by half cells.
    let digits = if rules.is_staggered() { digits.next_multiple_of(2) } else { digits };
    let caption = |number: usize, code: u32| {
        let opening = if rules.names().is_empty() { "move " } else { "" };
        let mark = if wrong_move == Some(number) { format!(" {MARK}") } else { String::new() };
        format!("{number}. {opening}{}{mark}", rules.spell(code))
    };
    let captions =
        moves.iter().zip(1..).map(|(&code, number)| caption(number, code).chars().count());
    let width =
        captions.fold("0. move 0".len(), usize::max).max(rules.columns() * (digits + 2)) + GAP;
    let panel = Panel { setting, digits, width, highlight };

    let mut board = setting.only_puzzle().start().to_vec();
    let start = panel.lines("start", &board, &[]);
    let after_moves = moves.iter().zip(1..).map(|(&code, number)| {
        let made = rules
            .decode(code)
            .filter(|&made| rules.play(&mut board, made))
            .expect("only legal moves are shown");
        panel.lines(&caption(number, code), &board, rules.turns(made.number).unwrap_or_default())
    });
    let mut panels = std::iter::once(start).chain(after_moves).peekable();
    while panels.peek().is_some() {
        let across: Vec<Vec<String>> =
            panels.by_ref().take(((PAGE_WIDTH + GAP) / width).max(1)).collect();
        for line in 0..across[0].len() {
            writeln!(
                out,
                "{}",
                across.iter().map(|lines| &lines[line][..]).collect::<String>().trim_end()
            )?;
        }
        if panels.peek().is_some() {
            writeln!(out)?;
        }
    }
    if solution.is_none() { writeln!(out, "{IMPOSSIBLE}") } else { Ok(()) }
}

struct Panel<'a> {
    setting: &'a Setting,
    digits: usize,
    width: usize,
    highlight: Highlight,
}

impl Panel<'_> {
    /// The lines of one board, all of one width. The clocks that have just been turned are in
    /// brackets, so that they show without colour too.
    fn lines(&self, caption: &str, board: &[u16], turns: &[(usize, u16)]) -> Vec<String> {
        let Self { setting, digits, width, highlight } = *self;
        let draw = |place: &Option<(usize, u16)>| match *place {
            Some((index, steps)) if turns.binary_search_by_key(&index, |turn| turn.0).is_ok() => {
                highlight.of(format_args!("[{:>digits$}]", setting.word(steps)))
            }
            place => format!(
                " {:>digits$} ",
                place.map(|(_, steps)| setting.word(steps)).unwrap_or_default()
            ),
        };
        let line = |row: Vec<Option<(usize, u16)>>| {
            let spare =
                if setting.rules.is_staggered() { setting.rules.columns() - row.len() } else { 0 };
            let (indent, cells) =
                (spare * (digits + 2) / 2, String::from_iter(row.iter().map(draw)));
            format!(
                "{:indent$}{cells}{:rest$}",
                "",
                "",
                rest = width - indent - row.len() * (digits + 2)
            )
        };
        std::iter::once(format!("{caption:width$}"))
            .chain(setting.rules.rows(board).into_iter().map(line))
            .collect()
    }
}
