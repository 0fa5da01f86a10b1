//! `show`: the board after each move, as text or as a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clocks::{Puzzle, Solver};
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, Highlight, OutputFlag};
use puzzle_cli::{Ending, Failure, note};

use super::input::{Dial, RuleFlags, Setting, Source};
use super::method::{MethodFlags, unsolved};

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
        let puzzle = setting.only_puzzle();
        if self.svg.is_some() {
            // Refuse a board that is too large before any search.
            puzzle.svg(&[]).map_err(Failure::invalid)?;
        }
        let mut solver = Solver::new(&setting.rules, &self.limits.search()).map_err(unsolved)?;
        let answer = self.method.solve(&mut solver, &puzzle)?;
        match (&self.svg, answer.moves()) {
            (Some(_), None) => note(format_args!("{IMPOSSIBLE}: there is no solution to draw")),
            (Some(path), Some(moves)) => {
                let picture = puzzle.svg(moves).map_err(Failure::invalid)?;
                output::write_to(Some(path), |out| Ok(out.write_all(picture.as_bytes())?))?;
            }
            (None, moves) => {
                output::write_to(self.output.path(), |out| {
                    Ok(write_boards(out, &setting, moves, self.output.highlight())?)
                })?;
            }
        }
        Ok(Ending::of(answer.moves().is_some()))
    }
}

/// Boards go side by side, as many as fit a page.
fn write_boards(
    out: &mut dyn Write,
    setting: &Setting,
    solution: Option<&[u32]>,
    highlight: Highlight,
) -> io::Result<()> {
    let (rules, moves) = (&setting.rules, solution.unwrap_or_default());
    let digits = (0..rules.positions())
        .map(|steps| setting.dial.value(steps).to_string().len())
        .max()
        .unwrap_or(1);
    let longest_caption = caption(moves.len(), rules.moves() as u32).len();
    let width = longest_caption.max(rules.columns() * (digits + 2)) + GAP;
    let panel = Panel { dial: setting.dial, digits, width, highlight };

    let mut board = setting.only_puzzle().start().to_vec();
    let start = panel.lines("start", &setting.puzzle(&board), &[]);
    let after_moves = moves.iter().zip(1..).map(|(&made, number)| {
        board = setting.puzzle(&board).replay(&[made]).expect("a solution's moves are legal");
        panel.lines(
            &caption(number, made),
            &setting.puzzle(&board),
            rules.turns(made).unwrap_or_default(),
        )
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

fn caption(number: usize, made: u32) -> String {
    format!("{number}. move {made}")
}

struct Panel {
    dial: Dial,
    digits: usize,
    width: usize,
    highlight: Highlight,
}

impl Panel {
    /// The lines of one board, all of one width. The clocks that have just been turned are in
    /// brackets, so that they show without colour too.
    fn lines(&self, caption: &str, shown: &Puzzle<'_>, turns: &[(usize, u16)]) -> Vec<String> {
        let Self { dial, digits, width, highlight } = *self;
        let draw = |(index, &steps): (usize, &u16)| match turns
            .binary_search_by_key(&index, |turn| turn.0)
        {
            Ok(_) => highlight.of(format_args!("[{:>digits$}]", dial.value(steps))),
            Err(_) => format!(" {:>digits$} ", dial.value(steps)),
        };
        let cells: Vec<String> = shown.start().iter().enumerate().map(draw).collect();
        let rows = cells
            .chunks(shown.rules().columns())
            .map(|row| row.concat() + &" ".repeat(width - row.len() * (digits + 2)));
        std::iter::once(format!("{caption:width$}")).chain(rows).collect()
    }
}
