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

use super::preset::Shape;
use super::rows::{Content, Row, Written};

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

/// The blocks of `lines`: at least one. Outside a batch, rows that follow each other are always one block.
pub(super) fn of<'a>(
    values: &Values,
    lines: Vec<Written<'a>>,
    shape: Option<Shape>,
    is_batch: bool,
) -> Result<Vec<Block<'a>>, Failure> {
    // Where every line stands apart, as in text that was copied from a page, that parts nothing.
    let are_all_apart = lines.iter().skip(1).all(|written| written.is_apart);
    let mut builder = Builder {
        values,
        shape,
        is_batch,
        blocks: Vec::new(),
        numbers: Vec::new(),
        run: Vec::new(),
    };
    for Written { line, is_apart, content } in lines {
        match content {
            Content::Row(row) => {
                let is_other_width =
                    builder.run.last().is_some_and(|(_, last)| last.len() != row.len());
                if is_batch && (is_other_width || (is_apart && !are_all_apart)) {
                    builder.end_run()?;
                }
                builder.run.push((line, row));
            }
            Content::Board(rows) => {
                builder.end_run()?;
                builder.add(line, rows);
            }
            Content::Number(value) => {
                builder.end_run()?;
                builder.numbers.push(Number { value, line });
            }
        }
    }
    builder.finish()
}

struct Builder<'v, 'a> {
    values: &'v Values,
    shape: Option<Shape>,
    is_batch: bool,
    blocks: Vec<Block<'a>>,
    /// Those that wait for their board.
    numbers: Vec<Number>,
    /// The latest rows, which are in no block yet, and their lines.
    run: Vec<(usize, Row<'a>)>,
}

impl<'a> Builder<'_, 'a> {
    fn add(&mut self, line: usize, rows: Vec<Row<'a>>) {
        self.blocks.push(Block { line, numbers: mem::take(&mut self.numbers), rows });
    }

    fn end_run(&mut self) -> Result<(), Failure> {
        if self.run.is_empty() {
            return Ok(());
        }
        let (lines, rows): (Vec<usize>, Vec<Row<'a>>) = self.run.drain(..).unzip();
        let height = if self.is_batch { height(&rows, self.shape) } else { rows.len() };
        for (rows, &line) in rows.chunks(height).zip(lines.iter().step_by(height)) {
            if rows.len() < height {
                let cause = format!("the board has only {} of its {height} rows", rows.len());
                return Err(self.values.error_at(Some(line), cause));
            }
            self.add(line, rows.to_vec());
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Block<'a>>, Failure> {
        self.end_run()?;
        if let Some(&Number { value, line }) = self.numbers.last() {
            return Err(self
                .values
                .error_at(Some(line), format!("found {value} alone, expected a board of tiles")));
        }
        if self.blocks.is_empty() {
            return Err(self.values.error_at(None, "no values, expected a board of tiles"));
        }
        Ok(self.blocks)
    }
}

/// How many of `rows`, which are equally long, make one board of a batch.
fn height(rows: &[Row<'_>], shape: Option<Shape>) -> usize {
    let width = rows[0].len();
    match shape {
        Some(shape) if shape.cells() == width => 1,
        Some(shape) => shape.rows,
        None => {
            let distinct: HashSet<&str> = rows.iter().flatten().copied().collect();
            // It is rounded, so that a slip in one board is reported there.
            ((distinct.len() + width / 2) / width).max(1)
        }
    }
}
