//! What N and a board look like, so that the shared rule can tell them from titles and comments.
//!
//! Much that is meant as a title parses as a board: `my_puzzle` is eight pieces and a hole. So an input is
//! read as numbers alone unless the goal or one of its lines shows that it holds boards. That goal or line
//! is then the *model*, which says what the other boards look like.

use std::collections::HashSet;

use puzzle_text::{ARGUMENT_END, Neighbours, Size, Text, Vocabulary, cells, words};
use shuttle::{Setup, Tray};

use super::trays::{has_gaps, is_line, names};
use super::written::{SIZES, is_sizes, whole_board};

const HOLES: [&str; 4] = ["_", "*", ".", "0"];

/// The vocabulary of `text`, whose boards must lead to `goal` if there is one.
pub(super) fn of(text: Text<'_>, goal: Option<&Tray>) -> Box<dyn Vocabulary> {
    if let Some(goal) = goal {
        let has_other_pieces = names(goal).any(|name| name != "W" && name != "B");
        if has_other_pieces || !is_line(goal) {
            return Box::new(Boards::like(goal));
        }
    }
    match first_board(text, goal) {
        Some(board) => Box::new(Boards::like(goal.unwrap_or(&board))),
        None => Box::new(SIZES),
    }
}

/// The first line of `text` that is a board and can be played. If the text has no N either, any board will
/// do, so that what is wrong with it is said.
fn first_board(text: Text<'_>, goal: Option<&Tray>) -> Option<Tray> {
    let mut boards = every_line(text).filter_map(whole_board);
    let first = boards.next()?;
    if is_playable(&first, goal) {
        return Some(first);
    }
    if let Some(playable) = boards.find(|board| is_playable(board, goal)) {
        return Some(playable);
    }
    let has_sizes = every_line(text).any(is_sizes);
    if has_sizes { None } else { Some(first) }
}

fn is_playable(board: &Tray, goal: Option<&Tray>) -> bool {
    let mut setup = Setup::new(board.clone());
    if let Some(goal) = goal {
        setup = setup.goal(goal.clone());
    }
    setup.build().is_ok()
}

/// Each line or argument of `text`, without its comment.
fn every_line(text: Text<'_>) -> impl Iterator<Item = &str> {
    struct AnyLine;
    impl Vocabulary for AnyLine {
        fn could_be_data(&self, _: &str, _: Neighbours<'_>) -> bool {
            true
        }
    }
    text.lines(&AnyLine, true).flatten().flat_map(|line| line.text.split(ARGUMENT_END))
}

/// Boards that look like a model, among which N may stand.
struct Boards {
    names: HashSet<String>,
    size: Size,
    is_line: bool,
    has_gaps: bool,
    /// Whether each name is one character.
    runs_together: bool,
}

impl Boards {
    fn like(model: &Tray) -> Self {
        Self {
            names: names(model).map(str::to_owned).collect(),
            size: Size::Stated { row: model.columns(), board: model.places().count() },
            is_line: is_line(model),
            has_gaps: has_gaps(model),
            runs_together: names(model).all(|name| name.chars().count() == 1),
        }
    }

    /// Whether more than half of `line` is the model's cells, as in a row with a slip in it.
    fn is_mostly_cells(&self, line: &str) -> bool {
        let known = cells(line, self).filter(|cell| self.is_cell(cell)).count();
        2 * known > cells(line, self).count()
    }
}

impl Vocabulary for Boards {
    fn could_be_data(&self, line: &str, neighbours: Neighbours<'_>) -> bool {
        if SIZES.could_be_data(line, neighbours) || self.is_mostly_cells(line) {
            return true;
        }
        if !line.contains(char::is_alphanumeric) {
            return false;
        }
        // A line of letters is one word, so any word could be a board whose hole was forgotten.
        let could_lack_hole = self.is_line && self.runs_together && words(line).count() == 1;
        could_lack_hole || line.contains('_') || whole_board(line).is_some()
    }

    fn size(&self) -> Size {
        self.size
    }

    fn is_cell(&self, text: &str) -> bool {
        let is_gap = text == "#" && self.has_gaps;
        is_gap || HOLES.contains(&text) || self.names.contains(&text.to_uppercase())
    }

    fn runs_together(&self) -> bool {
        self.runs_together
    }

    fn reserves(&self, c: char) -> bool {
        if c == '#' {
            return self.has_gaps;
        }
        c.is_alphanumeric() || self.names.iter().any(|name| name.contains(c))
    }
}
