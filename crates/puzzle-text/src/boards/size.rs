//! A line or a label that gives the size of the board below it.

use super::Reader;
use crate::cells::Shape;
use crate::error::{Error, Fault};
use crate::lines::{Line, Lines, Outline, Parting};
use crate::words::{plain_number, size};

/// The size that a text gives a board: `3x4`, `3 4`, or the side `3`.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Whether it is written with an `x`.
    is_product: bool,
    line: usize,
}

impl Size {
    /// The size that is mentioned above a `line`, or on it.
    pub(super) fn mentioned(rows: usize, columns: usize, line: usize) -> Self {
        Self { rows, columns, is_product: true, line }
    }

    pub(super) fn in_label(line: &Line<'_>) -> Option<Self> {
        let (rows, columns) = line.above.size?;
        Some(Self::mentioned(rows, columns, line.number))
    }

    /// The size that the line in hand is. `is_first` says that no board is open.
    pub(super) fn alone_on(
        lines: &Lines<'_, '_>,
        reader: &Reader<'_, '_>,
        is_first: bool,
    ) -> Option<Self> {
        let line = &lines.line;
        let may_start_board = match reader.cells.shape() {
            Shape::Stated(_) => is_first,
            Shape::Drawn { .. } => {
                is_first || !line.is_known || line.above.parting >= Parting::EmptyLine
            }
            Shape::Distinct { .. } => true,
            Shape::Line | Shape::LineOrNumbers => false,
        };
        if !may_start_board || reader.survey.is_column {
            return None;
        }
        let size = Self::written_on(line)?;
        // No row of tiles has one twice, or is a single digit.
        let is_distinct = matches!(reader.cells.shape(), Shape::Distinct { .. });
        let is_no_row =
            is_distinct && size.rows == size.columns && (size.rows < 10 || size.is_product);
        if size.is_product && !line.is_known || is_no_row {
            return Some(size);
        }
        let below = lines.below()?;
        let is_row = line.is_known && size.could_be_row(lines, below, reader, is_first);
        (size.fits(below) && !is_row).then_some(size)
    }

    /// What `line` would give, if it were a size.
    fn written_on(line: &Line<'_>) -> Option<Self> {
        let of =
            |rows, columns, is_product| Some(Self { rows, columns, is_product, line: line.number });
        if let Some((rows, columns)) = size(line.text.trim_end_matches([',', ';'])) {
            return of(rows, columns, true);
        }
        if let Some([rows, columns]) = line.only() {
            return of(plain_number(rows)?, plain_number(columns)?, false);
        }
        let [side] = line.only()?;
        of(plain_number(side)?, plain_number(side)?, false)
    }

    /// Whether the line `below` could be the first row of such a board, or all of it.
    fn fits(self, below: Outline) -> bool {
        let widths = [self.columns, self.rows.saturating_mul(self.columns)];
        let has_width = widths.contains(&below.words) || widths.contains(&below.characters);
        has_width && self.rows > 1 && self.columns > 1
    }

    /// Whether the line in hand, whose words are cells, could be a row and not this size.
    fn could_be_row(
        self,
        lines: &Lines<'_, '_>,
        below: Outline,
        reader: &Reader<'_, '_>,
        is_first: bool,
    ) -> bool {
        let line = &lines.line;
        let is_like_row = Outline::of(&line.rows.words).is_like(below);
        // `2x3` is no row of a board of letters, or of one that has a 3 already.
        let is_foreign = || {
            below.has_letters && self.is_product
                || lines.has_below(&self.columns.to_string(), self.rows)
        };
        match reader.cells.shape() {
            Shape::Stated(frame) => {
                let is_whole = line.has_only_cells && frame.fits(line.rows.words.len());
                let is_frame = self.is_of(frame.rows(), frame.columns());
                !is_frame || is_whole || is_like_row && !(self.is_product && is_foreign())
            }
            _ if self.is_product => is_like_row && !(is_first && is_foreign()),
            // A row of two that has lost a cell is no side.
            Shape::Drawn { .. } => is_like_row || line.only::<1>().is_some(),
            _ if !is_first && line.above.parting == Parting::Nothing => true,
            // In a batch, the tile below may be the next board's.
            _ => is_like_row && (reader.is_batch || !is_foreign()),
        }
    }

    /// Whether a board of so many `rows` and `columns` has this size. A single line may hold all its rows.
    pub(super) fn is_of(self, rows: usize, columns: usize) -> bool {
        let is_flat =
            rows.min(columns) == 1 && self.rows.checked_mul(self.columns) == Some(rows * columns);
        is_flat || self.rows == rows && self.columns == columns
    }

    /// Requires that it [is the size](Self::is_of) of such a board.
    pub(super) fn require(self, rows: usize, columns: usize) -> Result<(), Error> {
        if self.is_of(rows, columns) {
            return Ok(());
        }
        let cause = format!(
            "the size is given as {}x{}, but the board is {rows}x{columns}",
            self.rows, self.columns
        );
        Err(Fault::Layout(cause).at(self.line))
    }

    pub(super) fn lacks_board(self) -> Error {
        let cause = format!(
            "this line gives the size {}x{}, but no board follows",
            self.rows, self.columns
        );
        Fault::Layout(cause).at(self.line)
    }
}
