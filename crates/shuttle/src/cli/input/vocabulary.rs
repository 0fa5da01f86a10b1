//! What N and a board look like, so that the shared rule can tell them from titles and comments.
//!
//! Much that is meant as a title parses as a board: `my_puzzle` is eight pieces and a hole. So an input is
//! read as numbers alone unless the goal or one of its lines shows that it holds boards. That goal or line
//! is then the *model*, which says what the other boards look like.

use std::collections::HashSet;

use puzzle_text::{
    ARGUMENT_END, Neighbours, Numbers, Size, Text, Vocabulary, cells, is_numbered_title,
    is_separator, is_worded, number, words,
};
use shuttle::{Place, Setup, Tray};

/// No board that can be played is written in more bytes, unless its names are absurdly long. Longer text
/// is not parsed, since that takes many times its size in memory.
pub(super) const LONGEST_BOARD: usize = 4 << 20;
pub(super) const ROW_ENDS: [char; 3] = ['/', '|', '\n'];
/// The ways to write a hole that are never part of a number.
pub(super) const PLAIN_HOLES: [char; 2] = ['_', '*'];
const HOLES: [&str; 4] = ["_", "*", ".", "0"];

/// A case is one number.
const SIZES: Numbers = Numbers { row: 1, board: 1 };

/// The vocabulary of `text`, whose boards must lead to `goal` if there is one.
pub(super) fn of(text: Text<'_>, goal: Option<&Tray>) -> Box<dyn Vocabulary> {
    if let Some(goal) = goal
        && rules_out_sizes(goal)
    {
        return Box::new(Boards::like(goal));
    }
    match first_board(text, goal) {
        Some(board) => Box::new(Boards::like(goal.unwrap_or(&board))),
        None => Box::new(SIZES),
    }
}

/// Whether a number in the input can only be part of a board: N stands for a line of `W` and `B`.
pub(super) fn rules_out_sizes(goal: &Tray) -> bool {
    !is_line(goal) || names(goal).any(|name| name.contains(|c: char| c.is_ascii_digit()))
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

/// The board that `line` is, if it has both a hole and a piece, and is no mere phrase.
fn whole_board(line: &str) -> Option<Tray> {
    if !is_written_as_board(line) {
        return None;
    }
    let board = parse(&plain_cells(line, &SIZES))?;
    let has_both = 0 < board.holes() && board.holes() < board.cells();
    if has_both && !is_phrase(line, &board) { Some(board) } else { None }
}

/// Whether `line` is different words whose "hole" is a title's number or a bullet, as in `Test case 0` and
/// `* My puzzle`.
fn is_phrase(line: &str, board: &Tray) -> bool {
    let is_numbered = is_numbered_title(line) && !line.contains(PLAIN_HOLES);
    let is_bulleted = line.trim_start().starts_with("* ") && is_worded(line);
    (is_numbered || is_bulleted) && !repeats_a_piece(board)
}

pub(super) fn repeats_a_piece(board: &Tray) -> bool {
    let mut seen = HashSet::new();
    !names(board).all(|name| seen.insert(name))
}

/// Whether `line` is one or more values of N.
pub(super) fn is_sizes(line: &str) -> bool {
    words(Numbers::unlabelled(line)).all(|word| number(word).is_some())
}

/// Whether `line` is meant as a board, and not as N. A hole may be written `.` or `0`, but `3.5` and `1e0`
/// are mistyped numbers.
pub(super) fn is_written_as_board(line: &str) -> bool {
    if line.contains(PLAIN_HOLES) || line.contains(ROW_ENDS) {
        return true;
    }
    let has_digits = line.contains(|c| ('1'..='9').contains(&c));
    if has_digits || is_sizes(line) || !line.contains(char::is_alphabetic) {
        return false;
    }
    parse(&plain_cells(line, &SIZES)).is_some_and(|board| board.holes() > 0)
}

/// `line` as a tray is parsed from it. Brackets, quotes and the other separators of an input become commas,
/// and none is left at either end. A space stays, since it is the hole of `WW BB`.
pub(super) fn plain_cells(line: &str, vocabulary: &dyn Vocabulary) -> String {
    let parts_cells = |c: char| is_separator(c) && !vocabulary.reserves(c);
    let mut text = String::new();
    for c in line.trim_matches(parts_cells).chars() {
        text.push(match c {
            ' ' | ARGUMENT_END => ' ',
            _ if parts_cells(c) => ',',
            _ => c,
        });
    }
    text
}

pub(super) fn parse(text: &str) -> Option<Tray> {
    if text.len() > LONGEST_BOARD { None } else { text.parse().ok() }
}

/// How many rows of a board `text` has.
pub(super) fn rows_in(text: &str) -> usize {
    text.split(ROW_ENDS).filter(|row| words(row).next().is_some()).count()
}

/// How many rows each board must have.
pub(super) fn rows_of_goal(goal: Option<&Tray>) -> usize {
    goal.map_or(1, |goal| goal.places().count() / goal.columns())
}

/// Whether `board` is one row with no gap.
pub(super) fn is_line(board: &Tray) -> bool {
    board.cells() == board.columns() && !has_gaps(board)
}

fn has_gaps(board: &Tray) -> bool {
    board.places().count() > board.cells()
}

/// The name of each piece.
pub(super) fn names(board: &Tray) -> impl Iterator<Item = &str> {
    (0..board.cells()).filter_map(|cell| match board.at(cell) {
        Place::Piece(name) => Some(name),
        Place::Hole | Place::NoCell => None,
    })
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
