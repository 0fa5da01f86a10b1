//! What one line of an input is written as: values of N, or a board.

use puzzle_text::{
    ARGUMENT_END, Numbers, Vocabulary, is_numbered_title, is_separator, is_worded, number, words,
};
use shuttle::Tray;

use super::trays::repeats_a_piece;

/// No board that can be played is written in more bytes, unless its names are absurdly long. Longer text
/// is not parsed, since that takes many times its size in memory.
pub(super) const LONGEST_BOARD: usize = 4 << 20;
pub(super) const ROW_ENDS: [char; 3] = ['/', '|', '\n'];
/// The ways to write a hole that are never part of a number.
pub(super) const PLAIN_HOLES: [char; 2] = ['_', '*'];

/// A case is one number.
pub(super) const SIZES: Numbers = Numbers { row: 1, board: 1 };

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
    let may_have_hole = line.contains(['.', '0', ' ']);
    let has_letters = line.contains(char::is_alphabetic);
    let has_digits = line.contains(|c| ('1'..='9').contains(&c));
    if !may_have_hole || !has_letters || has_digits || is_sizes(line) {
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

/// `None` if `text` is no board, or is too long to be one.
pub(super) fn parse(text: &str) -> Option<Tray> {
    if text.len() > LONGEST_BOARD { None } else { text.parse().ok() }
}

/// How many rows of a board `text` has.
pub(super) fn rows_in(text: &str) -> usize {
    text.split(ROW_ENDS).filter(|row| words(row).next().is_some()).count()
}

/// The board that `line` is, if it has both a hole and a piece, and is no mere phrase.
pub(super) fn whole_board(line: &str) -> Option<Tray> {
    if !is_written_as_board(line) {
        return None;
    }
    let board = parse(&plain_cells(line, &SIZES))?;
    let has_both = 0 < board.holes() && board.holes() < board.cells();
    if has_both && !is_phrase(line, &board) { Some(board) } else { None }
}

/// Whether `line` is prose whose "hole" is a title's number, a bullet or a full stop, as in `Test case 0`,
/// `* My puzzle` and `No.`.
fn is_phrase(line: &str, board: &Tray) -> bool {
    let line = line.trim();
    let is_numbered = is_numbered_title(line) && !line.contains(PLAIN_HOLES);
    let is_punctuated = is_worded(line) && (line.starts_with("* ") || line.ends_with('.'));
    (is_numbered || is_punctuated) && !repeats_a_piece(board)
}
