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
use self::drawn::Drawn;
use self::size::Size;
use self::spelled::Spelled;
use self::stated::Stated;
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
        let mut boards =
            Boards { open: Board::default(), size: None, count: 0, is_batch: self.is_batch, take };
        let mut gatherer = match self.cells.shape() {
            Shape::Stated(frame) => Gatherer::Stated(Stated::new(self, frame)),
            Shape::Drawn { most } | Shape::Distinct { most } => {
                Gatherer::Drawn(Drawn::new(self, *most))
            }
            Shape::Line | Shape::LineOrNumbers => Gatherer::Lines,
        };
        let read = self.read_lines(&mut lines, &mut gatherer, &mut boards);
        read.map_err(|error| error.in_case(boards.count))?;
        if boards.count == 0 {
            return Err(Fault::NoBoard { expected: self.cells.expected() }.into());
        }
        Ok(())
    }

    fn read_lines(
        &self,
        lines: &mut Lines<'t, '_>,
        gatherer: &mut Gatherer<'_, 't, '_>,
        boards: &mut Boards<'_, 't>,
    ) -> Result<(), Error> {
        let mut spelled = Spelled::default();
        while lines.advance()? {
            let line = &lines.line;
            let size = Size::alone_on(lines, self, boards.open.is_empty());
            match gatherer {
                Gatherer::Stated(stated) => stated.begin(line, boards)?,
                Gatherer::Drawn(drawn) => drawn.begin(line, size.is_some(), boards)?,
                Gatherer::Lines => {}
            }
            boards.take_up(line, size)?;
            if size.is_some() {
                continue;
            }
            spelled.read(line, self).map_err(|fault| fault.at(line.number))?;
            match gatherer {
                Gatherer::Stated(stated) => stated.add(line, &spelled, boards)?,
                Gatherer::Drawn(drawn) => drawn.add(line, &spelled, boards)?,
                Gatherer::Lines => self.add_whole(line, &spelled, boards)?,
            }
        }
        match gatherer {
            Gatherer::Stated(stated) => stated.end(boards)?,
            Gatherer::Drawn(drawn) => drawn.close(boards)?,
            Gatherer::Lines => {}
        }
        boards.size.map_or(Ok(()), |size| Err(size.lacks_board()))
    }

    /// Makes a board of one `line`.
    fn add_whole(
        &self,
        line: &Line<'t>,
        spelled: &Spelled<'t>,
        boards: &mut Boards<'_, 't>,
    ) -> Result<(), Error> {
        boards.require_room(line)?;
        for row in spelled.rows() {
            self.require_no_empty_cell(row.cells, boards.open.rows.len(), line)?;
            boards.open.has_runs |= row.is_run;
            boards.open.add_row(row.cells, line);
        }
        boards.give()
    }

    /// `cells` are those of the row at this `index`, which is on the `line`.
    fn require_no_empty_cell(
        &self,
        cells: &[&str],
        index: usize,
        line: &Line<'_>,
    ) -> Result<(), Error> {
        match cells.iter().position(|cell| cell.is_empty()) {
            Some(column) if !self.cells.has_remarks() => {
                Err(self.empty_cell(index, column).at(line.number))
            }
            _ => Ok(()),
        }
    }

    fn empty_cell(&self, row: usize, column: usize) -> Fault {
        Fault::EmptyCell { row: row + 1, column: column + 1, expected: self.cells.expected() }
    }
}

enum Gatherer<'r, 't, 'c> {
    Stated(Stated<'r, 't, 'c>),
    Drawn(Drawn<'r, 't, 'c>),
    Lines,
}

/// The board that is being read, and where the finished ones go.
struct Boards<'a, 't> {
    open: Board<'t>,
    /// The size that the text gives the open board.
    size: Option<Size>,
    count: usize,
    is_batch: bool,
    take: Take<'a, 't>,
}

impl<'t> Boards<'_, 't> {
    /// Takes up what stands above `line`, and the `size` that it is if it is one.
    fn take_up(&mut self, line: &Line<'t>, size: Option<Size>) -> Result<(), Error> {
        self.open.title = line.above.title.or(self.open.title);
        let Some(size) = size.or(Size::in_label(line)) else { return Ok(()) };
        match self.size.replace(size) {
            Some(earlier) => Err(earlier.lacks_board()),
            None => Ok(()),
        }
    }

    /// Requires that a board may start on `line`.
    fn require_room(&self, line: &Line<'_>) -> Result<(), Error> {
        if self.count > 0 && !self.is_batch {
            return Err(Fault::SecondBoard { found: line.text.trim().to_owned() }.at(line.number));
        }
        Ok(())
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
