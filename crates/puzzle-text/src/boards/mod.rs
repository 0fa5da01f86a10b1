//! From lines of data to one board at a time, with its title and its place.
//!
//! `spelled` turns the words of a line into cells. `stated` and `drawn` gather rows into a board, for
//! a puzzle whose shape is known and for one whose shape is not. `count` and `size` have the lines of
//! numbers that are no rows.

mod count;
mod drawn;
mod size;
mod spelled;
mod stated;
mod survey;

use std::ops::Range;

use self::drawn::Drawing;
use self::size::Size;
use self::spelled::Row;
use self::stated::Spacing;
use self::survey::Survey;
use crate::cells::{Cells, Shape};
use crate::error::{Error, Fault};
use crate::lines::{Line, Lines};
use crate::text::Text;

/// One board of a text.
#[derive(Clone, Debug, Default)]
pub struct Board<'t> {
    /// Its cells in reading order. Each is one that the puzzle knows.
    pub cells: Vec<&'t str>,
    /// The title above it, or its label.
    pub title: Option<&'t str>,
    /// Its first line of data, as it is written.
    pub text: &'t str,
    /// Whether the text gives its size, in a line such as `3x3`.
    pub has_size: bool,
    /// Whether some of its cells are run together.
    pub has_runs: bool,
    /// The line of each row, and the indexes of its cells.
    rows: Vec<(usize, Range<usize>)>,
}

impl<'t> Board<'t> {
    /// A board of one `cell`.
    pub fn of_cell(cell: &'t str) -> Self {
        Self { cells: vec![cell], text: cell, rows: vec![(1, 0..1)], ..Self::default() }
    }

    /// The cells of each row, as they are written.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[&'t str]> {
        self.rows.iter().map(|(_, cells)| &self.cells[cells.clone()])
    }

    /// How long the first row is.
    pub fn columns(&self) -> usize {
        self.rows[0].1.len()
    }

    /// The line that the `cell` at this index is on.
    pub fn line_of(&self, cell: usize) -> usize {
        self.rows[self.rows.partition_point(|(_, cells)| cells.end <= cell)].0
    }

    fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn add_row(&mut self, cells: &[&'t str], is_run: bool, line: &Line<'t>) {
        if self.is_empty() {
            self.text = line.data;
        }
        self.has_runs |= is_run;
        self.rows.push((line.number, self.cells.len()..self.cells.len() + cells.len()));
        self.cells.extend(cells);
    }
}

/// Gives each board of `text` to `take`: at least one, and only one unless it `is_batch`.
///
/// # Errors
/// The first thing that is wrong with the text, or the first error of `take`. Unless that has a line, it gets the
/// board's first.
pub fn read<'t>(
    text: Text<'t>,
    cells: &dyn Cells,
    is_batch: bool,
    mut take: impl FnMut(&Board<'t>) -> Result<(), Error>,
) -> Result<(), Error> {
    text.require_no_long_line()?;
    let reader = Reader { text, cells, is_batch, survey: Survey::of(text, cells, is_batch) };
    if is_batch {
        return reader.read(count::line_of(&reader)?.is_some(), &mut take);
    }
    reader.read(false, &mut take).map_err(|error| {
        // A count is the likelier cause of whatever went wrong below it.
        match count::line_of(&Reader { is_batch: true, ..reader }) {
            Ok(Some(line)) => Fault::Counted.at(line),
            _ => error,
        }
    })
}

/// The only board of `text`.
///
/// # Errors
/// The first thing that is wrong with the text.
pub fn read_one<'t>(text: Text<'t>, cells: &dyn Cells) -> Result<Board<'t>, Error> {
    let mut only = Board::default();
    read(text, cells, false, |board| {
        only.clone_from(board);
        Ok(())
    })?;
    Ok(only)
}

/// A text, and all that is known of it before it is read.
struct Reader<'t, 'c> {
    text: Text<'t>,
    cells: &'c dyn Cells,
    is_batch: bool,
    survey: Survey,
}

impl<'t> Reader<'t, '_> {
    /// If the text `is_counted`, its first line of data is passed over.
    fn read(
        &self,
        is_counted: bool,
        mut take: impl FnMut(&Board<'t>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut lines = Lines::new(self.text, self.cells, self.is_batch);
        if is_counted {
            lines.advance()?;
        }
        let mut boards = Boards {
            reader: self,
            take: &mut take,
            count: 0,
            open: Board::default(),
            size: None,
            spacing: Spacing::default(),
            drawing: Drawing::default(),
        };
        boards.read(lines).map_err(|error| error.in_case(boards.count))?;
        if boards.count == 0 {
            return Err(Fault::NoBoard { expected: self.cells.expected() }.into());
        }
        Ok(())
    }
}

/// The board that is being read, and where the finished ones go.
struct Boards<'a, 't> {
    reader: &'a Reader<'t, 'a>,
    take: &'a mut dyn FnMut(&Board<'t>) -> Result<(), Error>,
    count: usize,
    open: Board<'t>,
    /// The size that the text gives the open board.
    size: Option<Size>,
    spacing: Spacing,
    drawing: Drawing<'t>,
}

impl<'t> Boards<'_, 't> {
    fn read(&mut self, mut lines: Lines<'t, '_>) -> Result<(), Error> {
        while lines.advance()? {
            self.read_line(&lines).map_err(|error| error.on_line(lines.line.number))?;
        }
        match self.reader.cells.shape().frame() {
            Some(frame) => self.require_none_open(frame)?,
            None => self.close()?,
        }
        self.size.map_or(Ok(()), |size| Err(size.lacks_board()))
    }

    fn read_line(&mut self, lines: &Lines<'t, '_>) -> Result<(), Error> {
        let Lines { line, above, .. } = lines;
        let shape = self.reader.cells.shape();
        let size = Size::alone_on(lines, self.reader, self.open.is_empty());
        match shape.frame() {
            _ if self.open.is_empty() => {}
            Some(frame) => self.require_no_break(above, frame)?,
            None => self.close_if_parted(lines, size.is_some())?,
        }
        self.open.title = above.title.or(self.open.title);
        if let Some(size) = size {
            return self.size.replace(size).map_or(Ok(()), |earlier| Err(earlier.lacks_board()));
        }
        self.size = self.size.or_else(|| Size::in_title(above, self.reader.cells));
        let spelled = spelled::Spelled::of(line, self.reader)?;
        match shape {
            Shape::Stated(frame) => self.fill(line, spelled.rows(), frame),
            Shape::Drawn | Shape::Distinct => self.draw(lines, &spelled),
            Shape::Line | Shape::LineOrNumbers => {
                spelled.rows().try_for_each(|row| self.add_row(&row?, line))?;
                self.give()
            }
        }
    }

    /// Adds a `row` to a board of no stated shape.
    fn add_row(&mut self, row: &Row<'t>, line: &Line<'t>) -> Result<(), Error> {
        self.require_room(line)?;
        self.require_no_empty_cell(&row.cells, self.open.rows.len())?;
        self.open.add_row(&row.cells, row.is_run, line);
        Ok(())
    }

    /// Requires that `line` does not start a board too many.
    fn require_room(&self, line: &Line<'_>) -> Result<(), Fault> {
        if self.count > 0 && !self.reader.is_batch {
            return Err(Fault::SecondBoard { found: line.data.trim().to_owned() });
        }
        Ok(())
    }

    /// `cells` are those of the `row` at this index.
    fn require_no_empty_cell(&self, cells: &[&str], row: usize) -> Result<(), Fault> {
        match cells.iter().position(|cell| cell.is_empty()) {
            Some(column) if !self.reader.cells.has_remarks() => Err(self.empty_cell(row, column)),
            _ => Ok(()),
        }
    }

    fn empty_cell(&self, row: usize, column: usize) -> Fault {
        Fault::EmptyCell {
            row: row + 1,
            column: column + 1,
            expected: self.reader.cells.expected(),
        }
    }

    /// Hands over the open board, and opens the next.
    fn give(&mut self) -> Result<(), Error> {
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
