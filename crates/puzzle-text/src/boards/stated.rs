//! Boards whose rows the rules or the flags state.
//!
//! Line breaks never change the values. But they show which row or case has lost a value, and that a
//! grid has its rows and columns the wrong way round.

use super::open::Boards;
use super::spelled::Row;
use crate::cells::Frame;
use crate::error::{Error, Fault};
use crate::lines::{Above, Line, Parting};
use crate::shown::quoted;
use crate::words::is_digits;

impl<'t> Boards<'_, 't> {
    /// Requires that nothing `above` a line cuts the open board short.
    pub(super) fn require_no_break(
        &mut self,
        above: &Above<'t>,
        frame: &Frame,
    ) -> Result<(), Error> {
        let found = self.open.cells.len();
        let lack = || format!("has only {found} of its {} values", frame.cells());
        if let Some((number, title)) = above.last_title {
            let cause = format!("found {}, but the board above {}", quoted(title), lack());
            return Err(self.blame_row(frame, Fault::Layout(cause).at(number)));
        }
        if above.parting < Parting::EmptyLine {
            self.spacing.has_close_line = true;
        } else if self.reader.is_batch && self.spacing.parted.is_none() {
            let cause = format!("the board {} before the empty line below", lack());
            let error = Fault::Layout(cause).at(self.open.line_of(found - 1));
            self.spacing.parted = Some(self.blame_row(frame, error).in_case(self.count));
        }
        match &self.spacing.parted {
            Some(error) if self.spacing.has_close_line => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// Adds the cells of `line` to the open board. A line may hold several whole boards.
    pub(super) fn fill(
        &mut self,
        line: &Line<'t>,
        rows: impl Iterator<Item = Result<Row<'t>, Fault>>,
        frame: &Frame,
    ) -> Result<(), Error> {
        let may_go_on = self.reader.is_batch && self.open.is_empty();
        let boards_above = self.count;
        for row in rows {
            let row = row?;
            self.require_room(line)?;
            let cells = self.trim(&row, line, frame)?;
            let total = self.open.cells.len() + cells.len();
            if total > frame.cells() && !may_go_on {
                self.open.add_row(&cells, row.is_run, line);
                let too_many = Fault::TooMany { found: total, expected: frame.cells() };
                let fault = if self.reader.is_batch { ends_mid_line(frame) } else { too_many };
                return Err(self.blame_row(frame, fault.into()));
            }
            let mut rest = &cells[..];
            while !rest.is_empty() {
                let room = frame.cells() - self.open.cells.len();
                let (part, after) = rest.split_at(room.min(rest.len()));
                self.open.add_row(part, row.is_run, line);
                if part.len() == room {
                    self.require_no_other_shape(frame)?;
                    self.give()?;
                }
                rest = after;
            }
        }
        if self.count > boards_above && !self.open.is_empty() {
            return Err(Error::from(ends_mid_line(frame)).in_case(self.count - 1));
        }
        Ok(())
    }

    /// The cells of `row`, less any padding.
    fn trim(&self, row: &Row<'t>, line: &Line<'_>, frame: &Frame) -> Result<Vec<&'t str>, Error> {
        let first = self.open.cells.len();
        let index = frame.row_of(first);
        let mut cells = row.cells[self.reader.cells.unpadded(index, &row.cells)].to_vec();
        cells.retain(|cell| !cell.is_empty());
        if frame.is_whole(first, cells.len()) || cells.is_empty() && row.is_run {
            return Ok(cells);
        }
        self.require_no_empty_cell(&row.cells, index)?;
        // A separator at the end of a row is no cell, unless the row needs one more.
        let lacks_last =
            cells.len() > 1 && frame.rows() > 1 && frame.is_whole(first, cells.len() + 1);
        if lacks_last && !line.rows.are_several() && line.rows.end_in_separator() {
            return Err(self.empty_cell(index, cells.len()).into());
        }
        // A run could hide a cell that is doubled or lost. Only letters in a single row may be grouped.
        let may_be_grouped = frame.rows() == 1 && !self.reader.is_batch && !is_digits(cells[0]);
        if row.is_run && !may_be_grouped {
            return Err(self.blame_row(frame, wrong_length(frame, first, cells.len()).into()));
        }
        Ok(cells)
    }

    /// The values of a full board may flow over any lines, but not over lines that draw another board.
    fn require_no_other_shape(&self, frame: &Frame) -> Result<(), Error> {
        if let Some(size) = self.size {
            size.columns_of(frame.rows(), frame.columns())?;
        }
        let Some(broken) = self.broken_row(frame) else { return Ok(()) };
        let rows = self.open.rows.len();
        let columns = self.open.columns();
        let is_rectangle = columns > 1 && self.open.rows().all(|row| row.len() == columns);
        if is_rectangle && frame.rows() > 1 && frame.columns() > 1 {
            let stated = format!("{} rows of {}", frame.rows(), frame.columns());
            let cause =
                format!("the board is written as {rows} rows of {columns}, but it has {stated}");
            return Err(Fault::Layout(cause).at(self.open.line_of(0)));
        }
        if rows == frame.rows() { Err(broken) } else { Ok(()) }
    }

    /// Requires that no board is left open at the end of the text.
    pub(super) fn require_none_open(&self, frame: &Frame) -> Result<(), Error> {
        let Some((line, _)) = self.open.rows.last() else { return Ok(()) };
        let too_few = Fault::TooFew { found: self.open.cells.len(), expected: frame.cells() };
        Err(self.blame_row(frame, too_few.at(*line)))
    }

    /// The error for the first row of the open board that is not one of the frame's.
    fn broken_row(&self, frame: &Frame) -> Option<Error> {
        let (line, row) =
            self.open.rows.iter().find(|(_, row)| !frame.is_whole(row.start, row.len()))?;
        Some(wrong_length(frame, row.start, row.len()).at(*line))
    }

    /// If the open board is written in rows, the one that is broken says more than the `error` that it led to.
    fn blame_row(&self, frame: &Frame, error: Error) -> Error {
        let full_rows = self.open.rows().filter(|row| frame.fits(row.len())).count();
        let is_in_rows = frame.rows() > 1 && 2 * full_rows >= self.open.rows.len();
        self.broken_row(frame).filter(|_| is_in_rows).unwrap_or(error)
    }
}

fn wrong_length(frame: &Frame, first: usize, length: usize) -> Fault {
    let index = frame.row_of(first);
    let is_whole_board = first == 0 && length > frame.columns() + 1;
    let expected = if is_whole_board { frame.cells() } else { frame.length(index) };
    Fault::RowLength { row: index + 1, found: length, expected }
}

fn ends_mid_line(frame: &Frame) -> Fault {
    Fault::Layout(format!(
        "the board ends in the middle of this line: it has {} values",
        frame.cells()
    ))
}
