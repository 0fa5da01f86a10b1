//! From a text to its rows of cells.
//!
//! A row ends with its line, at `/` or `|`, at a closing bracket, or at a semicolon that follows several
//! cells. A label may stand before it. So each of these is two rows:
//!
//! ```text
//! 1 2/3 0        12|30        start = [[1, 2], [3, 0]]        [1 2; 3 0]
//! ```

use puzzle_cli::Failure;
use puzzle_cli::values::Values;
use puzzle_text::{ARGUMENT_END, Line, Vocabulary, characters, number, quoted, words};
use shuttle::MAX_CELLS;

use super::vocabulary::{ROW_ENDS, Tiles, may_be_board, only_word};

/// No tile needs more characters, nor does a hole.
const LONGEST_CELL: usize = 2;
/// The most digits of a number of cases.
const LONGEST_COUNT: usize = 7;
/// The most words of a label.
const LONGEST_LABEL: usize = 3;

pub(super) type Row<'a> = Vec<&'a str>;

/// What one line holds.
pub(super) struct Written<'a> {
    pub(super) line: usize,
    /// Whether an empty line or a title comes before it.
    pub(super) is_apart: bool,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// A number that stands alone: the side of a board, or the number of cases.
    Number(u64),
    /// One row of a board, or a whole board as a flat list.
    Row(Row<'a>),
    /// Several rows, which are a whole board.
    Board(Vec<Row<'a>>),
}

/// Gives each line of `values` to `take`, and returns a note on any that was skipped.
pub(super) fn read<'a>(
    values: &'a Values,
    is_batch: bool,
    mut take: impl FnMut(Written<'a>) -> Result<(), Failure>,
) -> Result<Option<String>, Failure> {
    let mut lines = values.text().lines(&Tiles, is_batch);
    let mut rest = lines.by_ref().flat_map(|line| match line {
        Ok(line) => plain_lines(line).into_iter().map(Ok).collect(),
        Err(unclear) => vec![Err(values.error_at(Some(unclear.line), unclear.doubt))],
    });
    // So many lines show how the whole text is laid out.
    let head: Vec<Line<'a>> = rest.by_ref().take(MAX_CELLS + 1).collect::<Result<_, _>>()?;
    if let Some(list) = column_of_cells(&head) {
        take(list)?;
        return Ok(lines.note());
    }
    // Where every line stands apart, as in text that was copied from a page, that parts nothing.
    let is_double_spaced = head.iter().skip(1).all(|line| line.is_apart);
    let mut count = count_in(&head);

    for line in head.into_iter().map(Ok).chain(rest) {
        let Line { number: line, text, is_apart, .. } = line?;
        let content = match count.take().or_else(|| lone_digit(text)) {
            Some(number) => Some(Content::Number(number)),
            None => rows_of(text).map_err(|cause| values.error_at(Some(line), cause))?,
        };
        if let Some(content) = content {
            take(Written { line, is_apart: is_apart && !is_double_spaced, content })?;
        }
    }
    Ok(lines.note())
}

/// What is left of `line` to read.
fn plain_lines(line: Line<'_>) -> Vec<Line<'_>> {
    if is_rule(line.text) {
        return Vec::new();
    }
    split_arguments(Line { text: unlabelled(line.text), ..line })
}

/// Whether `text` is like `+---+---+`. No row is, as only one cell of a board is a mark.
fn is_rule(text: &str) -> bool {
    let marks = words(text).flat_map(characters);
    !text.contains(char::is_alphanumeric) && marks.count() > 1
}

/// `text` without its `start =` or `Case 1:`.
fn unlabelled(text: &str) -> &str {
    let Some((label, rest)) = text.split_once(['=', ':']) else { return text };
    let opens_with_letter =
        words(label).next().is_some_and(|word| word.starts_with(char::is_alphabetic));
    let may_hold_board = words(label).count() > LONGEST_LABEL || words(label).any(may_be_board);
    if opens_with_letter && !may_hold_board { rest } else { text }
}

/// Arguments are lines of their own, as in `123 456 780`, unless they are cells.
fn split_arguments(line: Line<'_>) -> Vec<Line<'_>> {
    if line.text.split(ARGUMENT_END).skip(1).any(|argument| only_cell(argument).is_some()) {
        return vec![line];
    }
    line.text.split(ARGUMENT_END).map(|text| Line { text, ..line }).collect()
}

fn only_cell(text: &str) -> Option<&str> {
    only_word(text).filter(|word| word.len() <= LONGEST_CELL)
}

/// The flat list that `lines` are if each is one cell, as in indented JSON.
fn column_of_cells<'a>(lines: &[Line<'a>]) -> Option<Written<'a>> {
    let cells: Row<'a> = lines.iter().map(|line| only_cell(line.text)).collect::<Option<_>>()?;
    // Rows of two that are run together have only a count or the side 2 between them.
    let may_be_rows = cells.iter().skip(1).all(|&cell| cell.len() > 1 || cell == "2");
    if may_be_rows {
        return None;
    }
    Some(Written { line: lines[0].number, is_apart: false, content: Content::Row(cells) })
}

/// No row is so short, and no side is longer.
fn lone_digit(text: &str) -> Option<u64> {
    only_word(text).filter(|word| word.len() == 1).and_then(number)
}

/// The first of the `lines`, if it is a number that is neither a row nor a board. `12` is one above `1 2 3`,
/// but not above `30`. And `1000` is one, but not `1230`.
fn count_in(lines: &[Line<'_>]) -> Option<u64> {
    let [first, second, ..] = lines else { return None };
    let word = only_word(first.text).filter(|word| word.len() <= LONGEST_COUNT)?;
    let may_be_row = only_word(second.text).is_some_and(|next| next.len() <= word.len());
    if may_be_row || may_be_board(word) { None } else { number(word) }
}

/// `None` if `text` is only the ends of rows.
fn rows_of(text: &str) -> Result<Option<Content<'_>>, String> {
    let trimmed = text.trim();
    let is_in_table = trimmed.starts_with('|') && trimmed.ends_with('|');
    if is_in_table {
        let row = checked(text.split('|').flat_map(words), MAX_CELLS)?;
        return Ok((!row.is_empty()).then_some(Content::Row(row)));
    }

    let semicolon_ends_row =
        text.split_once(';').is_some_and(|(first, _)| words(first).count() > 1);
    let mut rows = Vec::new();
    let mut room = MAX_CELLS;
    for part in text.split(|c| ROW_ENDS.contains(&c) || (c == ';' && semicolon_ends_row)) {
        let row = match only_word(part) {
            Some(word) => checked(characters(word), room)?,
            None => checked(words(part), room)?,
        };
        room -= row.len();
        if !row.is_empty() {
            rows.push(row);
        }
    }
    Ok(if rows.len() > 1 { Some(Content::Board(rows)) } else { rows.pop().map(Content::Row) })
}

/// The row of `cells`, if each is one and the board has `room` for them.
fn checked<'a>(cells: impl Iterator<Item = &'a str>, room: usize) -> Result<Row<'a>, String> {
    let mut row = Row::new();
    for cell in cells {
        if !Tiles.is_cell(cell) {
            return Err(format!("found {}, expected a number, a letter or the hole", quoted(cell)));
        }
        if row.len() == room {
            return Err(format!("the board has more than {MAX_CELLS} cells, which is the limit"));
        }
        row.push(cell);
    }
    Ok(row)
}
