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

use super::line::Line;
use super::source::Neighbours;
use crate::cells::{Cells, Shape};
use crate::rows::words_of;
use crate::words::{characters, is_digits, is_prose, spreadsheet_error};

/// `line` up to its comment, and the comment.
pub(super) fn split<'t>(line: &'t str, cells: &dyn Cells) -> (&'t str, &'t str) {
    if line.trim_start().starts_with("/* ") && line.trim_end().ends_with(" */") {
        return ("", line);
    }
    let hash = line
        .match_indices('#')
        .map(|(at, _)| at)
        .find(|&at| opens_with_hash(&line[..at], &line[at..], cells));
    let slashes = line.find("//").filter(|&at| opens_with_slashes(&line[..at], &line[at..], cells));
    let Some(at) = hash.into_iter().chain(slashes).min() else { return (line, "") };
    let (data, comment) = line.split_at(at);
    (if cells.claims(' ') { data } else { data.trim_end() }, comment)
}

fn opens_with_hash(data: &str, comment: &str, cells: &dyn Cells) -> bool {
    let Some(text) = comment.strip_prefix('#') else { return false };
    let is_error = spreadsheet_error(comment).is_some();
    if cells.claims('#') || is_error {
        return false;
    }
    match data.chars().next_back() {
        None => true,
        Some(before) if before.is_whitespace() || ",;])}\"\u{feff}".contains(before) => true,
        // `12#top` has a comment, but `1#1` and `GG_R#R` have a cell that is wrong.
        Some(before) => {
            before.is_ascii_digit()
                && text.trim_start().split([' ', '#']).next().is_some_and(is_prose)
        }
    }
}

/// In `1 0 // 0 1`, the slashes part two rows.
fn opens_with_slashes(data: &str, comment: &str, cells: &dyn Cells) -> bool {
    if cells.claims('/') {
        return false;
    }
    let parts_rows = || {
        let mut words = words_of(comment).peekable();
        words.peek().is_some() && words.all(|word| cells.is_sure(word))
    };
    data.trim().is_empty() || cells.has_remarks() || !parts_rows()
}

/// Whether the comment of `line` is a `#` and nothing but cells.
pub(super) fn could_be_cells(line: &Line<'_>, cells: &dyn Cells) -> bool {
    if !line.comment.starts_with('#') || matches!(cells.shape(), Shape::Line | Shape::LineOrNumbers)
    {
        return false;
    }
    let is_cell = |cell: &str| !cell.contains(char::is_alphanumeric) || cells.is_cell(cell);
    match words_of(line.comment).count() {
        1 if line.data.trim().is_empty() => characters(line.comment).all(is_cell),
        // In `101 # 1`, the other cells run together.
        _ => line.words().chain(words_of(line.comment)).all(is_cell),
    }
}

/// Whether such a `comment`, which is all of its line, could be a row.
pub(super) fn could_be_row(
    comment: &str,
    next_line: &str,
    neighbours: &Neighbours<'_, '_>,
    cells: &dyn Cells,
) -> bool {
    let row = Line::of_words(comment);
    let is_like_row = neighbours.any(|other| row.is_like(other));
    // `#` spaces comments and `# 1` numbers a board. Where the shape is stated, a row of them would be missed.
    let is_numbered = row.only().is_some_and(|[hash, number]| hash == "#" && is_digits(number));
    if is_numbered || row.only() == Some(["#"]) {
        return is_like_row && cells.shape().frame().is_none();
    }
    // `# # #` is as wide as `x.x`.
    let is_as_wide = |other: &Line<'_>| {
        other.is_narrow() && other.characters().count() == row.characters().count()
    };
    // Several lines that open with `#` are a board that is commented out, unless all its cells are lit.
    let is_lit_board = row.characters().all(|c| c == '#') && next_line.trim() == comment.trim();
    is_like_row || row.is_narrow() && neighbours.any(is_as_wide) || is_lit_board
}

/// Whether such a comment could be the end of the row on its `line`. In any other shape, the cells would be missed.
pub(super) fn could_end_row(
    line: &Line<'_>,
    neighbours: &Neighbours<'_, '_>,
    cells: &dyn Cells,
) -> bool {
    *cells.shape() == Shape::Drawn
        && !neighbours.any(|other| line.is_like(other) && !could_be_cells(other, cells))
}
