//! From rows to boards.

use puzzle_text::{Lines, Text};

use super::alphabet::{Alphabet, Cells, MISSING, gaps};
use super::boards::{Boards, Shape};
use super::error::{Cause, ReadError};
use super::layout::{Frame, Layout};
use crate::Grid;

/// The boards of `text`, each as large as `frame`.
pub(super) fn to_size<'t>(
    text: Text<'t>,
    alphabet: &dyn Alphabet,
    frame: &Frame,
    is_batch: bool,
) -> Result<Boards<'t>, ReadError> {
    let places = frame.places;
    let is_drawn = !alphabet.vocabulary().is_numeric();
    let mut boards = Boards::default();
    let mut cells = Cells::default();
    let mut layout = Layout::new(frame, is_batch);
    let mut lines = text.lines(alphabet.vocabulary(), is_batch);
    for line in &mut lines {
        let line = line?;
        if let Some(title) = line.title {
            let case = cells.values.len() / places;
            let filled = cells.values.len() % places;
            if filled > 0 {
                let found = title.text.to_owned();
                let cause = Cause::TitleInBoard { found, lacking: places - filled };
                return Err(cause.at(title.line).in_case(case));
            }
            boards.titles.push((case, title.text));
        }
        let read = alphabet.read_line(line.text, &mut cells);
        read.map_err(|cause| cause.at(line.number).in_case(cells.values.len() / places))?;
        layout.add_line(&line);
        for length in cells.row_lengths.drain(..) {
            layout.add_row(line.number, length);
        }
        if is_drawn {
            layout.require_whole_rows()?;
        }
    }
    layout.require_whole_boards()?;

    if is_drawn {
        for board in cells.values.chunks(places) {
            boards.add(Shape { size: None, gaps: gaps(board) }, 1);
        }
    } else {
        boards.add(Shape::default(), cells.values.len() / places);
    }
    boards.notes.extend(layout.note());
    Ok(finished(boards, cells, lines))
}

/// The boards of `text`, each as large as its rows. Empty lines and titles part them, and a line
/// with slashes is a board by itself.
pub(super) fn as_written<'t>(
    text: Text<'t>,
    alphabet: &dyn Alphabet,
    is_batch: bool,
) -> Result<Boards<'t>, ReadError> {
    let mut boards = Boards::default();
    let mut cells = Cells::default();
    let mut open = OpenBoard::default();
    let mut follows_slashes = false;
    let mut lines = text.lines(alphabet.vocabulary(), is_batch);
    for line in &mut lines {
        let line = line?;
        let first = cells.values.len();
        let read = alphabet.read_line(line.text, &mut cells);
        let has_slashes = cells.row_lengths.len() > 1;
        let mut is_apart = line.is_apart || has_slashes || follows_slashes;
        follows_slashes = has_slashes;
        if is_batch && is_apart {
            open.close(&cells.values[..first], &mut boards)?;
        }
        read.map_err(|cause| cause.at(line.number).in_case(boards.count()))?;
        if let Some(title) = line.title {
            boards.titles.push((boards.count(), title.text));
        }
        for length in cells.row_lengths.drain(..) {
            let added = open.add_row(Row { line: line.number, length, is_apart }, line.text);
            added.map_err(|cause| cause.at(line.number).in_case(boards.count()))?;
            is_apart = false;
        }
    }
    open.close(&cells.values, &mut boards)?;
    if boards.count() == 0 {
        return Err(Cause::NoBoard.into());
    }
    Ok(finished(boards, cells, lines))
}

fn finished<'t>(mut boards: Boards<'t>, cells: Cells, mut lines: Lines<'_, '_>) -> Boards<'t> {
    boards.values = cells.values;
    boards.values.retain(|&cell| cell != MISSING);
    boards.full_turn = cells.full_turn;
    boards.notes.extend(lines.note());
    boards
}

struct Row {
    line: usize,
    length: usize,
    is_apart: bool,
}

/// The rows so far of a board that has its own shape.
#[derive(Default)]
struct OpenBoard {
    rows: Vec<Row>,
    places: usize,
}

impl OpenBoard {
    fn add_row(&mut self, row: Row, text: &str) -> Result<(), Cause> {
        // One board may be double-spaced, but then all of it is.
        if self.rows.get(1).is_some_and(|second| second.is_apart != row.is_apart) {
            return Err(Cause::SecondBoard { found: text.trim().to_owned() });
        }
        self.places += row.length;
        self.rows.push(row);
        Grid::check_places(self.places).map_err(Cause::Rules)
    }

    /// Adds this board, which `values` ends with, to `boards`, and opens the next.
    fn close(&mut self, values: &[u16], boards: &mut Boards<'_>) -> Result<(), ReadError> {
        // The blame goes to the row that the others disagree with.
        let columns = match &self.rows[..] {
            [] => return Ok(()),
            [_, second, third, ..] if second.length == third.length => second.length,
            [first, ..] => first.length,
        };
        for (index, row) in self.rows.iter().enumerate() {
            if row.length != columns {
                let cause =
                    Cause::RowLength { row: index + 1, found: row.length, expected: columns };
                return Err(cause.at(row.line).in_case(boards.count()));
            }
        }
        let board = &values[values.len() - self.places..];
        boards.add(Shape { size: Some((self.rows.len(), columns)), gaps: gaps(board) }, 1);
        self.rows.clear();
        self.places = 0;
        Ok(())
    }
}
