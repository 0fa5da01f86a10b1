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

use self::count::Count;
use self::drawn::Drawing;
use self::size::Size;
use self::spelled::Spelled;
use self::stated::Spacing;
use self::survey::Survey;
use crate::cells::{Cells, Shape};
use crate::error::{Error, Fault};
use crate::lines::{Line, Lines};
use crate::text::Text;

/// One board of a text.
#[derive(Debug, Default)]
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
    rows: Vec<Row>,
}

/// A row of a board.
#[derive(Clone, Copy, Debug)]
struct Row {
    line: usize,
    /// The index of its first cell.
    first: usize,
    length: usize,
}

impl<'t> Board<'t> {
    /// The cells of each row, as they are written.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[&'t str]> {
        self.rows.iter().map(|row| &self.cells[row.first..row.first + row.length])
    }

    /// How long the first row is.
    pub fn columns(&self) -> usize {
        self.rows[0].length
    }

    /// The line that the `cell` at this index is on.
    pub fn line_of(&self, cell: usize) -> usize {
        let rows_up_to_it = self.rows.partition_point(|row| row.first <= cell);
        self.rows[rows_up_to_it - 1].line
    }

    fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn add_row(&mut self, cells: &[&'t str], line: &Line<'t>) {
        if self.is_empty() {
            self.text = line.text;
        }
        self.rows.push(Row { line: line.number, first: self.cells.len(), length: cells.len() });
        self.cells.extend(cells);
    }
}

/// Gives each board of `text` to `take`: at least one, and only one unless it `is_batch`.
///
/// # Errors
/// The first thing that is wrong with the text, or the first error of `take`.
pub fn read<'t>(
    text: Text<'t>,
    cells: &dyn Cells,
    is_batch: bool,
    mut take: impl FnMut(&Board<'t>) -> Result<(), Error>,
) -> Result<(), Error> {
    text.require_no_long_line()?;
    let survey = Survey::of(text, cells, is_batch);
    let reader = Reader { text, cells, is_batch, survey };
    if is_batch {
        let is_counted =
            Count::opening(&reader).map_or(Ok(false), |count| count.is_meant(&reader))?;
        return reader.read(is_counted, &mut take);
    }
    reader.read(false, &mut take).map_err(|error| {
        // A count is the likelier cause of whatever went wrong below it.
        let batch = Reader { is_batch: true, ..reader };
        match Count::opening(&batch) {
            Some(count) if count.is_meant(&batch) == Ok(true) => Fault::Counted.at(count.line),
            _ => error,
        }
    })
}

type Take<'a, 't> = &'a mut dyn FnMut(&Board<'t>) -> Result<(), Error>;

/// A text, and all that is known of it before it is read.
struct Reader<'t, 'c> {
    text: Text<'t>,
    cells: &'c dyn Cells,
    is_batch: bool,
    survey: Survey,
}

impl<'t> Reader<'t, '_> {
    /// If the text `is_counted`, its first line of data is passed over.
    fn read(&self, is_counted: bool, take: Take<'_, 't>) -> Result<(), Error> {
        let mut lines = Lines::new(self.text, self.cells, self.is_batch);
        if is_counted {
            lines.advance()?;
        }
        let mut boards = Boards {
            reader: self,
            take: &mut |board| take(board),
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
    take: Take<'a, 't>,
    count: usize,
    open: Board<'t>,
    /// The size that the text gives the open board.
    size: Option<Size>,
    spacing: Spacing,
    drawing: Drawing<'t>,
}

impl<'t> Boards<'_, 't> {
    fn read(&mut self, mut lines: Lines<'t, '_>) -> Result<(), Error> {
        let shape = self.reader.cells.shape();
        let mut spelled = Spelled::default();
        while lines.advance()? {
            let line = &lines.line;
            let size = Size::alone_on(&lines, self.reader, self.open.is_empty());
            match shape {
                _ if self.open.is_empty() => {}
                Shape::Stated(frame) => self.require_no_break(line, frame)?,
                _ => self.close_if_parted(line, size.is_some())?,
            }
            self.open.title = line.above.title.or(self.open.title);
            if let Some(size) = size.or(Size::in_label(line))
                && let Some(earlier) = self.size.replace(size)
            {
                return Err(earlier.lacks_board());
            }
            if size.is_some() {
                continue;
            }
            spelled.read(line, self.reader).map_err(|fault| fault.at(line.number))?;
            match shape {
                Shape::Stated(frame) => self.fill(line, &spelled, frame)?,
                Shape::Drawn { .. } | Shape::Distinct { .. } => self.draw(line, &spelled)?,
                Shape::Line | Shape::LineOrNumbers => self.add_whole(line, &spelled)?,
            }
        }
        match shape {
            Shape::Stated(frame) => self.require_none_open(frame)?,
            _ => self.close()?,
        }
        self.size.map_or(Ok(()), |size| Err(size.lacks_board()))
    }

    /// Makes a board of one `line`.
    fn add_whole(&mut self, line: &Line<'t>, spelled: &Spelled<'t>) -> Result<(), Error> {
        self.require_room(line)?;
        for row in spelled.rows() {
            self.require_no_empty_cell(row.cells, self.open.rows.len(), line.number)?;
            self.open.has_runs |= row.is_run;
            self.open.add_row(row.cells, line);
        }
        self.give()
    }

    /// Requires that a board may start on `line`.
    fn require_room(&self, line: &Line<'_>) -> Result<(), Error> {
        if self.count > 0 && !self.reader.is_batch {
            return Err(Fault::SecondBoard { found: line.text.trim().to_owned() }.at(line.number));
        }
        Ok(())
    }

    /// `cells` are those of the `row` at this index, which is on the `line`.
    fn require_no_empty_cell(&self, cells: &[&str], row: usize, line: usize) -> Result<(), Error> {
        match cells.iter().position(|cell| cell.is_empty()) {
            Some(column) if !self.reader.cells.has_remarks() => {
                Err(self.empty_cell(row, column).at(line))
            }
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
        (self.take)(&self.open)?;
        self.count += 1;
        self.open.cells.clear();
        self.open.rows.clear();
        self.open.title = None;
        self.open.has_runs = false;
        Ok(())
    }
}
