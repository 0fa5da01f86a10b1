//! The text of `show` for clocks and locks: the start, and the board after each step.

use std::io::{self, Write};
use std::iter;

use clocks::reading::Setting;
use clocks::{Rules, Step};
use puzzle_cli::{Highlight, MARK, write_panels};
use puzzle_draw::{numbering, with_repeats};

use crate::cli::input::Given;

pub(super) fn write(
    out: &mut dyn Write,
    given: &Given,
    steps: &[Step],
    wrong_move: Option<usize>,
    highlight: Highlight,
) -> io::Result<()> {
    let rules = given.rules();
    let painter = Painter::new(given.setting, highlight);
    let caption_widths = steps.iter().map(|step| caption(step, wrong_move).chars().count());
    let wide = caption_widths.fold(painter.board_width().max("0. move 0".len()), usize::max);

    let mut board = given.start.to_vec();
    let start = painter.panel("start".to_owned(), &board, &[]);
    let after_each = steps.iter().map(|step| {
        for _ in step.moves.clone() {
            rules.play(&mut board, step.made);
        }
        let turns = rules.turns(step.made.number).unwrap_or_default();
        painter.panel(caption(step, wrong_move), &board, turns)
    });
    write_panels(out, wide, iter::once(start).chain(after_each))
}

/// Such as `1–2. sun ×2`.
pub(super) fn caption(step: &Step, wrong_move: Option<usize>) -> String {
    let words = with_repeats(&step.words, step.moves.len());
    let caption = format!("{}. {words}", numbering(&step.moves));
    if wrong_move == Some(step.moves.end) { format!("{caption} {MARK}") } else { caption }
}

/// The most characters that a position is written with.
pub(super) fn longest_word(setting: &Setting) -> usize {
    let words = (0..setting.rules.positions()).map(|position| setting.word(position));
    words.map(|word| word.chars().count()).fold(1, usize::max)
}

/// The spaces before a row of so many `cells`. Hexagons are indented by half cells.
pub(super) fn indent(rules: &Rules, cells: usize, cell_width: usize) -> String {
    let spare_cells = if rules.is_staggered() { rules.columns() - cells } else { 0 };
    " ".repeat(spare_cells * cell_width / 2)
}

/// Draws one board under its caption.
struct Painter<'a> {
    setting: &'a Setting,
    /// The room for a value. A cell has a bracket or a space on each side of that.
    value_width: usize,
    highlight: Highlight,
}

impl<'a> Painter<'a> {
    fn new(setting: &'a Setting, highlight: Highlight) -> Self {
        let mut value_width = longest_word(setting);
        if setting.rules.is_staggered() {
            value_width = value_width.next_multiple_of(2);
        }
        Self { setting, value_width, highlight }
    }

    fn board_width(&self) -> usize {
        self.setting.rules.columns() * (self.value_width + 2)
    }

    /// The lines of one board, after a move that makes these `turns`.
    fn panel(&self, caption: String, board: &[u16], turns: &[(usize, u16)]) -> Vec<String> {
        let rules = &self.setting.rules;
        let mut lines = vec![caption];
        for row in rules.rows(board) {
            let mut line = indent(rules, row.len(), self.value_width + 2);
            line.extend(row.iter().map(|&place| self.cell(place, turns)));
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
