//! How the rows of a text lie against the rows of a board whose size is stated.
//!
//! Line breaks never change the values. But they show which row or case has lost a value, and that
//! a grid has its rows and columns the wrong way round.

use puzzle_text::Line;

use super::alphabet::MISSING;
use super::error::{Cause, ReadError};
use crate::Rules;

/// The rows that the rules give a board.
#[derive(Clone)]
pub(super) struct Frame {
    /// How many places there are up to the end of each row.
    row_ends: Vec<usize>,
    pub(super) columns: usize,
    pub(super) places: usize,
}

impl Frame {
    pub(super) fn of(rules: &Rules) -> Self {
        let places = rules.clocks();
        if rules.is_rubiks_clock() {
            return Self { row_ends: vec![places], columns: places, places };
        }
        let mut row_ends = Vec::new();
        let mut end = 0;
        for row in rules.rows(&vec![0; places]) {
            end += row.len();
            row_ends.push(end);
        }
        Self { row_ends, columns: rules.columns(), places }
    }

    /// The index of the row that the value at `index` of a batch is in.
    fn row_of(&self, index: usize) -> usize {
        self.row_ends.partition_point(|&end| end <= index % self.places)
    }

    fn length_of(&self, row: usize) -> usize {
        if row == 0 { self.row_ends[0] } else { self.row_ends[row] - self.row_ends[row - 1] }
    }

    /// Takes the padding off the row from index `first` on, if it is a hexagon's that is typed in a
    /// square. It stays where it cannot be told from a missing cell.
    pub(super) fn remove_padding(&self, values: &mut Vec<u16>, first: usize) {
        let row = &values[first..];
        if row.len() != self.columns {
            return;
        }
        let padding = self.columns - self.length_of(self.row_of(first));
        let before = row.iter().take_while(|&&cell| cell == MISSING).count();
        let after = row.iter().rev().take_while(|&&cell| cell == MISSING).count();
        let is_on_one_side = before.min(after) == 0 && before.max(after) >= padding;
        if padding > 0 && (before + after == padding || is_on_one_side) {
            values.drain(first..first + before.min(padding));
            values.truncate(first + self.columns - padding);
        }
    }
}

/// A row as it is written.
#[derive(Clone, Copy)]
struct Row {
    line: usize,
    /// The index of its first value.
    first: usize,
    length: usize,
}

/// What the rows have shown so far.
pub(super) struct Layout<'a> {
    frame: &'a Frame,
    is_batch: bool,
    values: usize,
    rows: usize,
    /// The rows that are as long as the board is wide.
    full_rows: usize,
    /// The rows that are as long as the board is high.
    transposed_rows: usize,
    last_line: usize,
    /// The line on which a second board starts.
    second_board: Option<usize>,
    /// The first row that stops short of the end of one of the board's.
    broken_row: Option<Row>,
    /// The first row in which one board ends and a part of another follows.
    straddling_row: Option<Row>,
    /// The first line inside a board that has an empty line above it, and the index of that board.
    parted_line: Option<(usize, usize)>,
    /// Whether some line inside a board has none, so that the text is not just double-spaced.
    has_close_line: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn new(frame: &'a Frame, is_batch: bool) -> Self {
        Self {
            frame,
            is_batch,
            values: 0,
            rows: 0,
            full_rows: 0,
            transposed_rows: 0,
            last_line: 0,
            second_board: None,
            broken_row: None,
            straddling_row: None,
            parted_line: None,
            has_close_line: false,
        }
    }

    /// Takes up a `line`, before its rows are added.
    #[inline]
    pub(super) fn add_line(&mut self, line: &Line<'_>) {
        let places = self.frame.places;
        if self.values.is_multiple_of(places) {
            return;
        }
        if line.is_apart {
            self.parted_line.get_or_insert((line.number, self.values / places));
        } else {
            self.has_close_line = true;
        }
    }

    #[inline]
    pub(super) fn add_row(&mut self, line: usize, length: usize) {
        let Frame { row_ends, columns, places } = self.frame;
        let row = Row { line, first: self.values, length };
        self.values += length;
        self.rows += 1;
        self.full_rows += usize::from(length == *columns);
        self.transposed_rows += usize::from(length == row_ends.len());
        self.last_line = line;
        if self.values > *places {
            self.second_board.get_or_insert(line);
        }

        let start = row.first % places;
        let end = self.values % places;
        if end != 0 && row_ends.binary_search(&end).is_err() {
            self.broken_row.get_or_insert(row);
        }
        let holds_whole_boards = start == 0 && end == 0;
        if start + length > *places && !holds_whole_boards {
            self.straddling_row.get_or_insert(row);
        }
    }

    /// Requires that no row is broken in two, as suits a board that is drawn. It may still be written
    /// a value a line, and a single board of one row in any way.
    pub(super) fn require_whole_rows(&self) -> Result<(), ReadError> {
        let is_free = self.rows == self.values || self.frame.row_ends.len() == 1 && !self.is_batch;
        match self.broken_row {
            Some(row) if !is_free => Err(self.wrong_length(row)),
            _ => Ok(()),
        }
    }

    /// Requires the values of one board, or in a batch of several. The error is on the line that is
    /// most likely at fault.
    pub(super) fn require_whole_boards(&self) -> Result<(), ReadError> {
        let places = self.frame.places;
        if self.values == 0 {
            return Err(Cause::NoBoard.into());
        }
        let is_whole = self.values.is_multiple_of(places);
        if !is_whole
            && self.is_written_in_rows()
            && let Some(row) = self.broken_row
        {
            return Err(self.wrong_length(row));
        }
        if !self.is_batch
            && let Some(line) = self.second_board
        {
            return Err(Cause::TooMany { found: self.values, expected: places }.at(line));
        }
        if is_whole {
            return Ok(());
        }
        // A last row that opens with whole boards has only been cut short.
        if let Some(row) = self.straddling_row
            && (row.first + row.length < self.values || !row.first.is_multiple_of(places))
        {
            let cause = Cause::EndsMidLine { expected: places };
            return Err(cause.at(row.line).in_case(self.case_ending_in(row)));
        }
        let cause = Cause::TooFew { found: self.values % places, expected: places };
        Err(cause.at(self.last_line).in_case(self.values / places))
    }

    /// What to tell the user if the values make whole boards, but are not laid out as boards are.
    pub(super) fn note(&self) -> Option<String> {
        let Frame { row_ends, columns, places } = self.frame;
        let height = row_ends.len();
        let is_oblong =
            height * columns == *places && height != *columns && height.min(*columns) > 1;
        if is_oblong && self.transposed_rows == self.rows {
            return Some(format!(
                "the input has {columns} lines of {height} values, but the board has {height} rows of {columns}"
            ));
        }
        if self.is_batch
            && self.has_close_line
            && let Some((line, case)) = self.parted_line
        {
            return Some(format!(
                "case {}: the board goes on after an empty line, on line {line}, as if it had too few rows",
                case + 1
            ));
        }
        let row = self.straddling_row?;
        Some(format!(
            "case {}: the board ends in the middle of line {}, as if it had too few values or too many",
            self.case_ending_in(row) + 1,
            row.line
        ))
    }

    fn is_written_in_rows(&self) -> bool {
        let height = self.frame.row_ends.len();
        height > 1 && self.rows >= height && 2 * self.full_rows >= self.rows
    }

    /// The case to blame for a straddling `row`: the one left open above it, or else its last whole one.
    fn case_ending_in(&self, row: Row) -> usize {
        let places = self.frame.places;
        if row.first.is_multiple_of(places) {
            (row.first + row.length) / places - 1
        } else {
            row.first / places
        }
    }

    fn wrong_length(&self, row: Row) -> ReadError {
        let index = self.frame.row_of(row.first);
        let expected = self.frame.length_of(index);
        let cause = Cause::RowLength { row: index + 1, found: row.length, expected };
        cause.at(row.line).in_case(row.first / self.frame.places)
    }
}
