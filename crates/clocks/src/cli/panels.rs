//! Boards as text.

use std::fmt::Display;
use std::io::{self, Write};

use clocks::Rules;
use clocks::reading::{GAP, Setting};
use puzzle_cli::{Highlight, MARK};

use super::input::Given;

const PAGE_WIDTH: usize = 80;
/// The space between two boards.
const MARGIN: usize = 4;

/// Writes the start and the board after each of `moves`, side by side, as many as fit a page.
pub(super) fn write_boards(
    out: &mut dyn Write,
    given: &Given,
    moves: &[u32],
    wrong_move: Option<usize>,
    highlight: Highlight,
) -> io::Result<()> {
    let rules = &given.setting.rules;
    let captions =
        || moves.iter().zip(1..).map(|(&code, number)| caption(given, number, code, wrong_move));
    let longest_caption = captions().map(|caption| caption.chars().count()).max();
    let panel = Panel::new(given.setting, longest_caption.unwrap_or(0), highlight);
    let most_across = ((PAGE_WIDTH + MARGIN) / panel.width).max(1);

    let mut board = given.start.to_vec();
    let mut across = vec![panel.lines("start", &board, &[])];
    for (&code, caption) in moves.iter().zip(captions()) {
        if across.len() == most_across {
            write_side_by_side(out, &across)?;
            writeln!(out)?;
            across.clear();
        }
        let made = rules.decode(code).expect("only legal moves are shown");
        rules.play(&mut board, made);
        across.push(panel.lines(&caption, &board, rules.turns(made.number).unwrap_or_default()));
    }
    write_side_by_side(out, &across)
}

fn caption(given: &Given, number: usize, code: u32, wrong_move: Option<usize>) -> String {
    let opening = if given.setting.rules.names().is_empty() { "move " } else { "" };
    let caption = format!("{number}. {opening}{}", given.setting.words(&[code]).join(" "));
    if wrong_move == Some(number) { format!("{caption} {MARK}") } else { caption }
}

fn write_side_by_side(out: &mut dyn Write, panels: &[Vec<String>]) -> io::Result<()> {
    for index in 0..panels[0].len() {
        let line: String = panels.iter().map(|lines| lines[index].as_str()).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Draws one board under its caption.
struct Panel<'a> {
    setting: &'a Setting,
    /// The room for a value. A cell has a bracket or a space on each side of that.
    value_width: usize,
    width: usize,
    highlight: Highlight,
}

impl<'a> Panel<'a> {
    fn new(setting: &'a Setting, longest_caption: usize, highlight: Highlight) -> Self {
        let rules = &setting.rules;
        let words = (0..rules.positions()).map(|position| setting.word(position));
        let mut value_width = words.map(|word| word.chars().count()).fold(1, usize::max);
        // A row of hexagons is indented by half cells.
        if rules.is_staggered() {
            value_width = value_width.next_multiple_of(2);
        }
        let board_width = rules.columns() * (value_width + 2);
        let width = board_width.max(longest_caption).max("0. move 0".len()) + MARGIN;
        Self { setting, value_width, width, highlight }
    }

    /// The lines of one board, all of one width, after a move that makes these `turns`.
    fn lines(&self, caption: &str, board: &[u16], turns: &[(usize, u16)]) -> Vec<String> {
        let rules = &self.setting.rules;
        let cell_width = self.value_width + 2;
        let mut lines = vec![format!("{caption:0$}", self.width)];
        for row in rules.rows(board) {
            let spare_cells = if rules.is_staggered() { rules.columns() - row.len() } else { 0 };
            let indent = spare_cells * cell_width / 2;
            let mut line = " ".repeat(indent);
            for &place in &row {
                line += &self.cell(place, turns);
            }
            // Counted by cells, since colour adds characters that take no room.
            line += &" ".repeat(self.width - indent - row.len() * cell_width);
            lines.push(line);
        }
        lines
    }

    /// A clock that has just been turned is in brackets, so that it shows without colour too.
    fn cell(&self, place: Option<(usize, u16)>, turns: &[(usize, u16)]) -> String {
        let width = self.value_width;
        let Some((clock, position)) = place else { return " ".repeat(width + 2) };
        let word = self.setting.word(position);
        if turns.binary_search_by_key(&clock, |&(turned, _)| turned).is_ok() {
            self.highlight.of(format_args!("[{word:>width$}]"))
        } else {
            format!(" {word:>width$} ")
        }
    }
}

/// A value for each clock, laid out as the board is.
pub(super) fn grid(rules: &Rules, values: &[impl Display]) -> String {
    let mut lines = Vec::new();
    for row in rules.rows(&vec![0; rules.clocks()]) {
        let mut cells = Vec::new();
        for place in row {
            cells.push(match place {
                Some((clock, _)) => values[clock].to_string(),
                None => GAP.to_owned(),
            });
        }
        lines.push(cells.join(" "));
    }
    lines.join("\n")
}
