//! What tiles look like, so that the shared rule can tell them from titles and comments.

use puzzle_text::{Neighbours, Size, Vocabulary, is_worded, number, words};

/// The characters that may be the hole.
const HOLE_MARKS: [char; 5] = ['_', '-', '.', '*', '0'];
pub(super) const ROW_ENDS: [char; 5] = ['/', '|', ']', ')', '}'];
const FEWEST_CELLS: usize = 4;

pub(super) struct Tiles;

impl Vocabulary for Tiles {
    fn could_be_data(&self, line: &str, neighbours: Neighbours<'_>) -> bool {
        if !line.contains(char::is_alphanumeric) {
            return false;
        }
        let Some(word) = only_word(line) else {
            return !is_worded(line) || words(line).any(may_be_board);
        };
        if !is_worded(word) || word.contains(HOLE_MARKS) || word.contains(ROW_ENDS) {
            return true;
        }
        // A word of letters is a row only among others like it.
        let length = word.chars().count();
        let mut beside = neighbours.without_comments(self).filter_map(only_word);
        beside.any(|other| other.chars().count() == length)
    }

    fn size(&self) -> Size {
        Size::AsWritten
    }

    fn is_cell(&self, text: &str) -> bool {
        let is_one_character = text.chars().count() == 1;
        let is_mark = text.contains(char::is_alphanumeric) || text.contains(HOLE_MARKS);
        (is_one_character && is_mark) || text == "-1" || number(text).is_some()
    }
}

pub(super) fn only_word(text: &str) -> Option<&str> {
    let mut words = words(text);
    let first = words.next()?;
    words.next().is_none().then_some(first)
}

/// Whether `word` may be a whole board that is run together, as `1230` and `12/3_` may, but not `2019`.
pub(super) fn may_be_board(word: &str) -> bool {
    let cells = || word.chars().filter(|c| !ROW_ENDS.contains(c));
    let count = cells().count();
    if count < FEWEST_CELLS || !word.contains(['0', '1', '_']) {
        return false;
    }
    let is_too_large = |cell: char| cell.to_digit(10).is_some_and(|tile| tile as usize > count);
    let has_letters_and_no_hole =
        word.contains(char::is_alphabetic) && !word.contains(['0', '_', 'x']);
    let are_distinct = cells().all(|cell| word.matches(cell).count() == 1);
    are_distinct && !has_letters_and_no_hole && !cells().any(is_too_large)
}
