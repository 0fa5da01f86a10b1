//! Whether a comment could be cells.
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
use crate::words::{characters, is_digits};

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
