//! From a text to its rows of cells.
//!
//! A row ends with its line, at `/` or `|`, or at a closing bracket. So each of these is two rows:
//!
//! ```text
//! 1 2/3 0        12|30        [[1, 2], [3, 0]]
//! ```

use puzzle_cli::Failure;
use puzzle_cli::values::Values;
use puzzle_text::{
    ARGUMENT_END, Line, Neighbours, Size, Vocabulary, characters, is_worded, number, words,
};
use shuttle::MAX_CELLS;

const ROW_ENDS: [char; 5] = ['/', '|', ']', ')', '}'];
/// The characters that may be the hole, in a row that is run together.
const HOLE_MARKS: [char; 5] = ['_', '-', '.', '*', '0'];
/// No tile needs more characters, nor does a hole.
const LONGEST_CELL: usize = 2;
/// The most digits of a number of cases.
const LONGEST_COUNT: usize = 7;
const FEWEST_CELLS: usize = 4;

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

/// The lines of `values`, and a note on any that was skipped.
pub(super) fn read(
    values: &Values,
    is_batch: bool,
) -> Result<(Vec<Written<'_>>, Option<String>), Failure> {
    let mut texts = Vec::new();
    let mut lines = values.text().lines(&Tiles, is_batch);
    for line in &mut lines {
        let line = line.map_err(|unclear| values.error_at(Some(unclear.line), unclear.doubt))?;
        texts.extend(split_arguments(line));
    }

    let mut written = Vec::new();
    for (index, line) in texts.iter().enumerate() {
        let count = if index == 0 { count_in(&texts) } else { None };
        let content = match count.or_else(|| lone_digit(line.text)) {
            Some(number) => Some(Content::Number(number)),
            None => {
                rows_of(line.text).map_err(|cause| values.error_at(Some(line.number), cause))?
            }
        };
        if let Some(content) = content {
            written.push(Written { line: line.number, is_apart: line.is_apart, content });
        }
    }
    Ok((written, lines.note()))
}

/// Arguments are lines of their own, as in `123 456 780`, unless they are cells.
fn split_arguments(line: Line<'_>) -> Vec<Line<'_>> {
    let is_cell =
        |argument: &str| only_word(argument).is_some_and(|word| word.len() <= LONGEST_CELL);
    if line.text.split(ARGUMENT_END).skip(1).any(is_cell) {
        return vec![line];
    }
    line.text.split(ARGUMENT_END).map(|text| Line { text, ..line }).collect()
}

/// `None` if `text` is only the ends of rows.
fn rows_of(text: &str) -> Result<Option<Content<'_>>, String> {
    let mut rows = Vec::new();
    let mut count = 0;
    for row in text.split(ROW_ENDS) {
        let row = cells(row);
        count += row.len();
        if count > MAX_CELLS {
            return Err(format!("the board has more than {MAX_CELLS} cells, which is the limit"));
        }
        if !row.is_empty() {
            rows.push(row);
        }
    }
    Ok(if rows.len() > 1 { Some(Content::Board(rows)) } else { rows.pop().map(Content::Row) })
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
    let are_distinct = word.chars().all(|digit| word.matches(digit).count() == 1);
    let may_be_board = are_distinct && word.len() >= FEWEST_CELLS;
    if may_be_row || may_be_board { None } else { number(word) }
}

/// The cells of a row, but at most one more than any board has.
fn cells(row: &str) -> Row<'_> {
    match only_word(row) {
        Some(word) => characters(word).take(MAX_CELLS + 1).collect(),
        None => words(row).take(MAX_CELLS + 1).collect(),
    }
}

fn only_word(text: &str) -> Option<&str> {
    let mut words = words(text);
    let first = words.next()?;
    words.next().is_none().then_some(first)
}

/// What tiles look like, so that the shared rule can tell them from titles and comments.
struct Tiles;

impl Vocabulary for Tiles {
    fn could_be_data(&self, line: &str, neighbours: Neighbours<'_>) -> bool {
        if !line.contains(char::is_alphanumeric) {
            return false;
        }
        let Some(word) = only_word(line) else { return !is_worded(line) };
        if !word.contains(char::is_alphabetic)
            || word.contains(HOLE_MARKS)
            || word.contains(ROW_ENDS)
        {
            return true;
        }
        // A word of letters is a row only among others like it.
        let length = word.chars().count();
        let mut beside = neighbours.without_comments(self).filter_map(only_word);
        beside.any(|other| other.chars().count() == length) || !is_worded(word)
    }

    fn size(&self) -> Size {
        Size::AsWritten
    }

    fn is_cell(&self, text: &str) -> bool {
        let is_one_character = text.chars().count() == 1;
        is_one_character || text == "-1" || number(text).is_some()
    }
}
