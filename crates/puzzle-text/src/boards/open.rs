//! The board that is being read, with what is known of it so far.

use super::board::Board;
use super::reader::Reader;
use super::size::Size;
use super::spelled::Row;
use crate::error::{Error, Fault};
use crate::lines::{Line, Parting};

/// The board that is being read, and where the finished ones go.
pub(super) struct Boards<'a, 't> {
    pub(super) reader: &'a Reader<'t, 'a>,
    pub(super) take: &'a mut dyn FnMut(&Board<'t>) -> Result<(), Error>,
    pub(super) count: usize,
    pub(super) open: Board<'t>,
    /// The size that the text gives the open board.
    pub(super) size: Option<Size>,
    pub(super) spacing: Spacing,
    pub(super) drawing: Drawing<'t>,
}

/// What is known of the open board beside its cells.
#[derive(Default)]
pub(super) struct Drawing<'t> {
    /// What stands between its last two lines, once it has two.
    pub(super) spacing: Option<Parting>,
    /// The last line, if it was a whole board whose rows were words.
    pub(super) line_of_words: Option<(usize, &'t str)>,
}

/// An empty line inside a board of a batch is an error, unless all the text is double-spaced.
#[derive(Default)]
pub(super) struct Spacing {
    /// The error for the first board that goes on after an empty line.
    pub(super) parted: Option<Error>,
    /// Whether some line inside a board has no empty one above it.
    pub(super) has_close_line: bool,
}

impl<'t> Boards<'_, 't> {
    /// Adds a `row` to a board of no stated shape.
    pub(super) fn add_row(&mut self, row: &Row<'t>, line: &Line<'t>) -> Result<(), Error> {
        self.require_room(line)?;
        self.require_no_empty_cell(&row.cells, self.open.rows.len())?;
        self.open.add_row(&row.cells, row.is_run, line);
        Ok(())
    }

    /// Requires that `line` does not start a board too many.
    pub(super) fn require_room(&self, line: &Line<'_>) -> Result<(), Fault> {
        if self.count > 0 && !self.reader.is_batch {
            return Err(Fault::SecondBoard { found: line.data.trim().to_owned() });
        }
        Ok(())
    }

    /// `cells` are those of the `row` at this index.
    pub(super) fn require_no_empty_cell(&self, cells: &[&str], row: usize) -> Result<(), Fault> {
        match cells.iter().position(|cell| cell.is_empty()) {
            Some(column) if !self.reader.cells.has_remarks() => Err(self.empty_cell(row, column)),
            _ => Ok(()),
        }
    }

    pub(super) fn empty_cell(&self, row: usize, column: usize) -> Fault {
        Fault::EmptyCell {
            row: row + 1,
            column: column + 1,
            expected: self.reader.cells.expected(),
        }
    }

    /// Hands over the open board, and opens the next.
    pub(super) fn give(&mut self) -> Result<(), Error> {
        self.open.has_size = self.size.take().is_some();
        (self.take)(&self.open).map_err(|error| error.on_line(self.open.line_of(0)))?;
        self.count += 1;
        self.open.cells.clear();
        self.open.rows.clear();
        self.open.title = None;
        self.open.has_runs = false;
        Ok(())
    }
}
