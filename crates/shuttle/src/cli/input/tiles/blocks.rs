//! Which rows make a board.
//!
//! The boards of a batch have the same tiles, so the number of different cells says how high each is. These
//! rows have four, and so are two boards of two rows:
//!
//! ```text
//! 1 2
//! 3 0
//! 0 1
//! 3 2
//! ```

use std::collections::HashSet;
use std::mem;

use puzzle_cli::Failure;
use puzzle_cli::values::Values;
use shuttle::MAX_CELLS;

use super::preset::Shape;
use super::rows::{self, Content, Row, Written};

/// The number of cases, and a side.
const MOST_NUMBERS: usize = 2;

/// What is written of one board.
pub(super) struct Block<'a> {
    /// The line of its first row.
    pub(super) line: usize,
    /// Those that stand alone above it.
    pub(super) numbers: Vec<Number>,
    pub(super) rows: Vec<Row<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: u64,
    pub(super) line: usize,
}

/// Gives each block of `values` to `take`, and returns a note on any line that was skipped. There is at
/// least one. Outside a batch, rows that follow each other are always one block.
pub(super) fn read<'a>(
    values: &'a Values,
    shape: Option<Shape>,
    is_batch: bool,
    take: &mut dyn FnMut(Block<'a>) -> Result<(), Failure>,
) -> Result<Option<String>, Failure> {
    let mut builder = Builder {
        values,
        shape,
        is_batch,
        take,
        has_given_any: false,
        numbers: Vec::new(),
        run: Vec::new(),
        height: None,
    };
    let note = rows::read(values, is_batch, |written| builder.add(written))?;
    builder.finish()?;
    Ok(note)
}

struct Builder<'t, 'a> {
    values: &'a Values,
    shape: Option<Shape>,
    is_batch: bool,
    take: &'t mut dyn FnMut(Block<'a>) -> Result<(), Failure>,
    has_given_any: bool,
    /// Those that wait for their board.
    numbers: Vec<Number>,
    /// The latest rows, which are in no block yet, and their lines.
    run: Vec<(usize, Row<'a>)>,
    /// That of the boards in the run, once it is known.
    height: Option<usize>,
}

impl<'a> Builder<'_, 'a> {
    fn add(&mut self, Written { line, is_apart, content }: Written<'a>) -> Result<(), Failure> {
        match content {
            Content::Row(row) => self.add_row(line, row, is_apart),
            Content::Board(rows) => {
                self.end_run()?;
                self.give(line, rows)
            }
            Content::Number(value) => {
                self.end_run()?;
                if self.numbers.len() == MOST_NUMBERS {
                    return Err(self.lacks_board(Number { value, line }));
                }
                self.numbers.push(Number { value, line });
                Ok(())
            }
        }
    }

    fn add_row(&mut self, line: usize, row: Row<'a>, is_apart: bool) -> Result<(), Failure> {
        let is_other_width = self.run.last().is_some_and(|(_, last)| last.len() != row.len());
        if self.is_batch && (is_other_width || is_apart) {
            self.end_run()?;
        }
        // No board has so many rows, so these hold a whole one, or outside a batch show that there is none.
        if self.run.len() == MAX_CELLS {
            self.give_first_board()?;
        }
        self.run.push((line, row));
        Ok(())
    }

    fn end_run(&mut self) -> Result<(), Failure> {
        while !self.run.is_empty() {
            self.give_first_board()?;
        }
        self.height = None;
        Ok(())
    }

    fn give_first_board(&mut self) -> Result<(), Failure> {
        let (line, _) = self.run[0];
        let height = match self.height {
            Some(height) => height,
            None if self.is_batch => height(&self.run, self.shape),
            None => self.run.len(),
        };
        self.height = Some(height);
        if self.run.len() < height {
            let cause = format!("the board has only {} of its {height} rows", self.run.len());
            return Err(self.values.error_at(Some(line), cause));
        }
        let rows = self.run.drain(..height).map(|(_, row)| row).collect();
        self.give(line, rows)
    }

    fn give(&mut self, line: usize, rows: Vec<Row<'a>>) -> Result<(), Failure> {
        self.has_given_any = true;
        (self.take)(Block { line, numbers: mem::take(&mut self.numbers), rows })
    }

    fn finish(mut self) -> Result<(), Failure> {
        self.end_run()?;
        if let Some(&number) = self.numbers.last() {
            return Err(self.lacks_board(number));
        }
        if !self.has_given_any {
            return Err(self.values.error_at(None, "no values, expected a board of tiles"));
        }
        Ok(())
    }

    fn lacks_board(&self, Number { value, line }: Number) -> Failure {
        self.values.error_at(Some(line), format!("found {value} alone, expected a board of tiles"))
    }
}

/// How many rows of `run`, which are equally long, make one board of a batch.
fn height(run: &[(usize, Row<'_>)], shape: Option<Shape>) -> usize {
    let width = run[0].1.len();
    match shape {
        Some(shape) if shape.cells() == width => 1,
        Some(shape) => shape.rows,
        None => {
            let distinct: HashSet<&str> = run.iter().flat_map(|(_, row)| row).copied().collect();
            // It is rounded, so that a slip in one board is reported there.
            ((distinct.len() + width / 2) / width).max(1)
        }
    }
}
