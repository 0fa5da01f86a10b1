//! What the reader hands to a puzzle.

use std::ops::Range;

use crate::lines::Line;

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
    pub(super) rows: Vec<(usize, Range<usize>)>,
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

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn add_row(&mut self, cells: &[&'t str], is_run: bool, line: &Line<'t>) {
        if self.is_empty() {
            self.text = line.data;
        }
        self.has_runs |= is_run;
        self.rows.push((line.number, self.cells.len()..self.cells.len() + cells.len()));
        self.cells.extend(cells);
    }
}
