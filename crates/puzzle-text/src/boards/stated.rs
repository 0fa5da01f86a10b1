//! Boards whose rows the rules or the flags state.
//!
//! Line breaks never change the values. But they show which row or case has lost a value, and that a
//! grid has its rows and columns the wrong way round.

use super::spelled::{self, Spelled};
use super::{Board, Boards, Reader};
use crate::cells::Frame;
use crate::error::{Error, Fault};
use crate::lines::{Line, Parting};
use crate::shown::quoted;

pub(super) struct Stated<'r, 't, 'c> {
    reader: &'r Reader<'t, 'c>,
    frame: &'r Frame,
    /// The error for the first board that goes on after an empty line.
    parted: Option<Error>,
    /// Whether some line inside a board has no empty one above it, so that the text is not double-spaced.
    has_close_line: bool,
    /// The cells of the row in hand.
    row: Vec<&'t str>,
}

impl<'r, 't, 'c> Stated<'r, 't, 'c> {
    pub(super) fn new(reader: &'r Reader<'t, 'c>, frame: &'r Frame) -> Self {
        Self { reader, frame, parted: None, has_close_line: false, row: Vec::new() }
    }

    /// Requires that nothing above `line` cuts the open board short.
    pub(super) fn begin(&mut self, line: &Line<'t>, boards: &Boards<'_, 't>) -> Result<(), Error> {
        let board = &boards.open;
        if board.is_empty() {
            return Ok(());
        }
        if let Some((number, title)) = line.above.last_title {
            let cause =
                format!("found {}, but the board above {}", quoted(title), self.lack(board));
            return Err(self.blame_row(board, Fault::Layout(cause).at(number)));
        }
        if line.above.parting < Parting::EmptyLine {
            self.has_close_line = true;
        } else if self.reader.is_batch && self.parted.is_none() {
            let cause = format!("the board {} before the empty line below", self.lack(board));
            let last_line = board.line_of(board.cells.len() - 1);
            let error = self.blame_row(board, Fault::Layout(cause).at(last_line));
            self.parted = Some(error.in_case(boards.count));
        }
        match &self.parted {
            Some(error) if self.has_close_line => Err(error.clone()),
            _ => Ok(()),
        }
    }

    fn lack(&self, board: &Board<'_>) -> String {
        format!("has only {} of its {} values", board.cells.len(), self.frame.cells())
    }

    pub(super) fn add(
        &mut self,
        line: &Line<'t>,
        spelled: &Spelled<'t>,
        boards: &mut Boards<'_, 't>,
    ) -> Result<(), Error> {
        let cells_above = boards.open.cells.len();
        let boards_above = boards.count;
        for row in spelled.rows() {
            if boards.open.is_empty() {
                boards.require_room(line)?;
            }
            self.trim(&row, &boards.open, line)?;
            boards.open.has_runs |= row.is_run;
            self.add_row(line, cells_above > 0 && boards.count == boards_above, boards)?;
        }
        if boards.count > boards_above && !boards.open.is_empty() {
            return Err(self.ends_mid_line(line).in_case(boards.count - 1));
        }
        Ok(())
    }

    /// Puts the cells of `row`, less any padding, in `self.row`.
    fn trim(
        &mut self,
        row: &spelled::Row<'_, 't>,
        board: &Board<'t>,
        line: &Line<'_>,
    ) -> Result<(), Error> {
        let first = board.cells.len();
        let index = self.frame.row_of(first);
        self.row.clear();
        self.row.extend(row.cells.iter().filter(|cell| !cell.is_empty()));
        let has_empty_cell = self.row.len() < row.cells.len();
        let unpadded = self.reader.cells.unpadded(index, &self.row);
        self.row.truncate(unpadded.end);
        self.row.drain(..unpadded.start);
        if self.frame.is_whole(first, self.row.len()) {
            return Ok(());
        }
        if has_empty_cell {
            self.reader.require_no_empty_cell(row.cells, index, line)?;
        }
        // A separator at the end of a row is no cell, unless the row needs one more.
        let lacks_last = self.row.len() > 1 && self.frame.is_whole(first, self.row.len() + 1);
        if lacks_last
            && line.rows.rows.len() == 1
            && line.rows.ends_in_separator()
            && self.frame.rows() > 1
        {
            return Err(self.reader.empty_cell(index, self.row.len()).at(line.number));
        }
        // A run could hide a cell that is doubled or lost. Only letters in a single row may be grouped.
        let may_be_grouped =
            self.frame.rows() == 1 && !self.reader.is_batch && !crate::is_digits(self.row[0]);
        if row.is_run && !may_be_grouped {
            let error = self.wrong_length(first, self.row.len()).at(line.number);
            return Err(self.blame_row(board, error));
        }
        Ok(())
    }

    /// Adds `self.row`, which may hold several boards. If the open one `began_above`, it must end the line.
    fn add_row(
        &self,
        line: &Line<'t>,
        began_above: bool,
        boards: &mut Boards<'_, 't>,
    ) -> Result<(), Error> {
        let size = self.frame.cells();
        let total = boards.open.cells.len() + self.row.len();
        if total > size && (began_above || !self.reader.is_batch) {
            boards.open.add_row(&self.row, line);
            let too_many = Fault::TooMany { found: total, expected: size }.at(line.number);
            let error = if self.reader.is_batch { self.ends_mid_line(line) } else { too_many };
            return Err(self.blame_row(&boards.open, error));
        }
        let mut rest = &self.row[..];
        while !rest.is_empty() {
            let room = size - boards.open.cells.len();
            let (part, after) = rest.split_at(room.min(rest.len()));
            boards.open.add_row(part, line);
            if part.len() == room {
                self.close(boards)?;
            }
            rest = after;
        }
        Ok(())
    }

    fn close(&self, boards: &mut Boards<'_, 't>) -> Result<(), Error> {
        if let Some(size) = boards.size {
            size.require(self.frame.rows(), self.frame.columns())?;
        }
        self.require_no_other_shape(&boards.open)?;
        boards.give()
    }

    /// The values of a full `board` may flow over any lines, but not over lines that draw another board.
    fn require_no_other_shape(&self, board: &Board<'_>) -> Result<(), Error> {
        let Some(broken) = self.broken_row(board) else { return Ok(()) };
        let (rows, columns) = (board.rows.len(), board.columns());
        let is_rectangle = columns > 1 && board.rows.iter().all(|row| row.length == columns);
        if is_rectangle && self.frame.rows() > 1 && self.frame.columns() > 1 {
            let cause = format!(
                "the board is written as {rows} rows of {columns}, but it has {} rows of {}",
                self.frame.rows(),
                self.frame.columns()
            );
            return Err(Fault::Layout(cause).at(board.line_of(0)));
        }
        if rows == self.frame.rows() { Err(broken) } else { Ok(()) }
    }

    /// Requires that no board is left open at the end of the text.
    pub(super) fn end(&self, boards: &Boards<'_, 't>) -> Result<(), Error> {
        let board = &boards.open;
        let Some(last) = board.rows.last() else { return Ok(()) };
        let too_few = Fault::TooFew { found: board.cells.len(), expected: self.frame.cells() };
        Err(self.blame_row(board, too_few.at(last.line)))
    }

    /// The error for the first row of `board` that is not one of the frame's.
    fn broken_row(&self, board: &Board<'_>) -> Option<Error> {
        let row = board.rows.iter().find(|row| !self.frame.is_whole(row.first, row.length))?;
        Some(self.wrong_length(row.first, row.length).at(row.line))
    }

    /// If `board` is written in rows, the one that is broken says more than the `error` that it led to.
    fn blame_row(&self, board: &Board<'_>, error: Error) -> Error {
        let full_rows = board.rows.iter().filter(|row| self.frame.fits(row.length)).count();
        let is_in_rows = self.frame.rows() > 1 && 2 * full_rows >= board.rows.len();
        match self.broken_row(board) {
            Some(broken) if is_in_rows => broken,
            _ => error,
        }
    }

    fn wrong_length(&self, first: usize, length: usize) -> Fault {
        let index = self.frame.row_of(first);
        let is_whole_board = first == 0 && length > self.frame.columns() + 1;
        let expected = if is_whole_board { self.frame.cells() } else { self.frame.length(index) };
        Fault::RowLength { row: index + 1, found: length, expected }
    }

    fn ends_mid_line(&self, line: &Line<'_>) -> Error {
        let cause = format!(
            "the board ends in the middle of this line: it has {} values",
            self.frame.cells()
        );
        Fault::Layout(cause).at(line.number)
    }
}
