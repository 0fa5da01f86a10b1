//! Boards as text.

use std::fmt::Display;
use std::io::{self, Write};

use clocks::Rules;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::output::Highlight;
use puzzle_cli::replay::MARK;

use super::input::Setting;

const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;

/// Boards go side by side, as many as fit a page.
pub(super) fn write_boards(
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
    let notation = setting.notation();
    let caption = |number: usize, code: u32| {
        let opening = if rules.names().is_empty() { "move " } else { "" };
        let mark = if wrong_move == Some(number) { format!(" {MARK}") } else { String::new() };
        let spelled = notation
            .as_ref()
            .map_or(code.to_string(), |notation| notation.words(&[code]).join(" "));
        format!("{number}. {opening}{spelled}{mark}")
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

/// A value for each clock, laid out as the board is.
pub(super) fn grid(rules: &Rules, values: &[impl Display]) -> String {
    let cell = |place: Option<(usize, u16)>| {
        place.map_or("_".to_owned(), |(index, _)| values[index].to_string())
    };
    let row = |row: Vec<_>| Vec::from_iter(row.into_iter().map(cell)).join(" ");
    Vec::from_iter(rules.rows(&vec![0; rules.clocks()]).into_iter().map(row)).join("\n")
}
