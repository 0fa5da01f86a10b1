//! Where a comment starts.
//!
//! A `#` opens a comment, but people also draw a lit cell with it. Where it could be one, skipping it
//! would leave another board than the one that was meant:
//!
//! ```text
//! ###        x . #        x.x # top
//! xxx        x x #        xxx
//! x.x        x . #        x.x
//! a row?     a column?    a comment
//! ```

use crate::neighbours::Neighbours;
use crate::vocabulary::{Size, Vocabulary, cells};
use crate::words::words;

/// What a spreadsheet writes in place of a value that it cannot give.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

/// The spreadsheet's error that `comment` opens with, if it does.
pub(crate) fn spreadsheet_error(comment: &str) -> Option<&'static str> {
    SPREADSHEET_ERRORS.into_iter().find(|error| comment.starts_with(error))
}

/// `line` up to its comment. Where `#` is one of the symbols, there are no comments.
pub(crate) fn uncommented<'a>(line: &'a str, vocabulary: &dyn Vocabulary) -> &'a str {
    if vocabulary.reserves('#') {
        return line;
    }
    for (at, _) in line.match_indices('#') {
        if !touches_cell(line, at, vocabulary) {
            return &line[..at];
        }
    }
    line
}

/// Whether the `#` that is `at` this byte is inside a run of cells, as in `1#1` and `#10`.
fn touches_cell(line: &str, at: usize, vocabulary: &dyn Vocabulary) -> bool {
    if !vocabulary.runs_together() {
        return false;
    }
    let is_in_run = |c: char| vocabulary.reserves(c) || c == '_';
    if line[..at].ends_with(is_in_run) {
        return true;
    }
    // `#1 of 2` is a comment.
    line[at + 1..].starts_with(is_in_run) && !line.trim().contains(' ')
}

/// Whether the comment of `line`, which follows `data`, could as well be cells.
pub(crate) fn could_be_cells(
    line: &str,
    data: &str,
    neighbours: Neighbours<'_>,
    vocabulary: &dyn Vocabulary,
) -> bool {
    let Some(length) = length_as_row(line, vocabulary) else { return false };
    let cells_before = cells(data, vocabulary).count();
    match vocabulary.size() {
        Size::NoBoard => false,
        // A row that loses only its end is then too short, and the reader says so.
        Size::Stated { .. } if cells_before > 0 => false,
        Size::Stated { row, board } => {
            let is_row_or_board = length == row || length == board;
            length > 1 && is_row_or_board && !is_label(line)
        }
        Size::AsWritten if cells_before > 0 => {
            let mut beside = neighbours.with_comments();
            !beside.any(|other| is_plain_row(other, cells_before, vocabulary))
        }
        Size::AsWritten => {
            let mut beside = neighbours.with_comments();
            beside.any(|other| are_rows_of_one_board(line, other, vocabulary))
        }
    }
}

/// How many cells `line` has if each `#` is one; `None` if it is no row even then.
fn length_as_row(line: &str, vocabulary: &dyn Vocabulary) -> Option<usize> {
    // `#.#` is a picture of a row even where `.` is no symbol, since no comment is only marks.
    let is_picture = vocabulary.runs_together() && !line.contains(char::is_alphanumeric);
    let mut length = 0;
    for cell in cells(line, vocabulary) {
        if cell != "#" && !vocabulary.is_cell(cell) && !is_picture {
            return None;
        }
        length += 1;
    }
    // In `101 # 1` the other cells run together, so the `#` stands apart from them.
    let is_spaced =
        words(line.trim()).flat_map(|word| word.split_terminator('/')).count() == length;
    let stands_apart = !is_spaced && words(line).any(|word| word == "#");
    if stands_apart { None } else { Some(length) }
}

/// Whether `line` is a `#` with at most one word after it, such as `# 1`.
fn is_label(line: &str) -> bool {
    words(line).next() == Some("#") && words(line).count() <= 2
}

/// Whether `line` has `length` cells, and no comment that could be more of them.
fn is_plain_row(line: &str, length: usize, vocabulary: &dyn Vocabulary) -> bool {
    let data = uncommented(line, vocabulary);
    let could_be_longer = data != line && length_as_row(line, vocabulary).is_some();
    !could_be_longer && cells(data, vocabulary).count() == length
}

/// Whether `line`, which opens with `#`, is laid out as `other` is.
fn are_rows_of_one_board(line: &str, other: &str, vocabulary: &dyn Vocabulary) -> bool {
    let length = length_as_row(line, vocabulary);
    if other.trim_start().starts_with('#') {
        // Several lines that open with `#` are a board that is commented out. Only if they hold
        // nothing but `#` could they be a board whose cells are all lit.
        let is_all_lit = cells(line, vocabulary).all(|cell| cell == "#");
        return is_all_lit && length > Some(1) && other.trim() == line.trim();
    }
    let other = uncommented(other, vocabulary);
    // `# 1` above `11` is spaced as no row there is.
    let is_label_of_run = is_label(line) && words(other).count() == 1;
    length_as_row(other, vocabulary) == length && !is_label_of_run
}
