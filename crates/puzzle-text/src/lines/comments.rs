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

use super::outline::{Neighbours, Outline};
use crate::cells::{Cells, Shape};
use crate::error::Fault;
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

/// Whether `comment` is a `#` and nothing but cells, so that it could be the rest of the row of `data`.
pub(super) fn could_be_cells(data: &str, comment: &str, cells: &dyn Cells) -> bool {
    if !comment.starts_with('#') || matches!(cells.shape(), Shape::Line | Shape::LineOrNumbers) {
        return false;
    }
    let is_cell =
        |cell: &str| cell == "#" || !cell.contains(char::is_alphanumeric) || cells.is_cell(cell);
    match words_of(comment).count() {
        1 if data.trim().is_empty() => characters(comment).all(is_cell),
        // In `101 # 1`, the other cells run together.
        _ => words_of(data).chain(words_of(comment)).all(is_cell),
    }
}

/// Requires that a line which is only a `comment`, and [could be cells](could_be_cells), is no row.
pub(super) fn require_no_row(
    comment: &str,
    next_line: &str,
    neighbours: Neighbours,
    cells: &dyn Cells,
) -> Result<(), Fault> {
    let words: Vec<&str> = words_of(comment).collect();
    let outline = Outline::of(&words);
    let is_drawn = !matches!(cells.shape(), Shape::Stated(_));
    let is_row = match words[..] {
        ["#"] => is_drawn && neighbours.any(|other| outline.is_like(other)),
        // `# 1` numbers a board, unless the rows have two cells.
        ["#", number] if is_digits(number) => {
            is_drawn && neighbours.any(|other| outline.is_like(other))
        }
        _ => neighbours.any(|other| outline.is_as_wide_as(other)),
    };
    // Several lines that open with `#` are a board that is commented out, unless all its cells are lit.
    let is_all_lit = outline.characters > 1 && words.concat().chars().all(|c| c == '#');
    let is_board = is_all_lit && next_line.trim() == comment.trim();
    if is_row || is_board { Err(Fault::CommentOrCell) } else { Ok(()) }
}

/// Requires that a row of this `outline` has lost no cells to a comment that [could be](could_be_cells) some.
pub(super) fn require_whole_row(
    outline: Outline,
    neighbours: Neighbours,
    cells: &dyn Cells,
) -> Result<(), Fault> {
    // In any other shape, the cells would be missed.
    let is_drawn = matches!(cells.shape(), Shape::Drawn { .. });
    let is_confirmed = neighbours.any(|other| !other.may_go_on && outline.is_like(other));
    if is_drawn && !is_confirmed { Err(Fault::CommentOrCell) } else { Ok(()) }
}
