//! What a puzzle tells the reader about its boards.

use std::collections::BTreeSet;
use std::ops::Range;

/// What the words of one puzzle mean. It sees no bracket and no separator.
pub trait Cells {
    /// How a board is known to end.
    fn shape(&self) -> &Shape;

    /// The most cells that a board may have.
    fn most(&self) -> usize {
        1 << 20
    }

    /// Whether `word` is one cell.
    fn is_cell(&self, word: &str) -> bool;

    /// What a cell may be, to follow "expected" in a message.
    fn expected(&self) -> String;

    /// Whether `word` is a *run*: several cells of one character each, such as `330`. It may be one cell too.
    fn is_run(&self, _word: &str) -> bool {
        false
    }

    /// Whether `word`, in a row of cells, shows that the other long words of its text are cells too, and no runs.
    fn rules_out_runs(&self, _word: &str) -> bool {
        false
    }

    /// Whether `c` is used in writing a cell, and so is no layout.
    fn claims(&self, _c: char) -> bool {
        false
    }

    /// Whether any letter may be a cell, so that a word of prose is a run too.
    fn has_any_letter(&self) -> bool {
        false
    }

    /// Whether a line of data may have other words among its cells, which the puzzle sorts out.
    fn has_remarks(&self) -> bool {
        false
    }

    /// Whether a line of these `words` is meant as data, though few of them are sure to be cells.
    fn recognises(&self, _words: &[&str]) -> bool {
        false
    }

    /// What several `words` in a row are, if the rule for all puzzles cannot tell.
    fn spelling(&self, _words: &[&str]) -> Option<Spelling> {
        None
    }

    /// The part of the `written` row at this `index` that is not padding.
    fn unpadded(&self, _index: usize, written: &[&str]) -> Range<usize> {
        0..written.len()
    }
}

impl dyn Cells + '_ {
    /// Whether `word` is one cell or several.
    pub(crate) fn knows(&self, word: &str) -> bool {
        self.is_cell(word) || self.is_run(word)
    }

    /// Whether `word` is cells, and could not as well be a word of a title.
    pub(crate) fn is_sure(&self, word: &str) -> bool {
        self.knows(word) && !(self.has_any_letter() && crate::is_prose(word))
    }
}

/// How a board is known to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has these rows, however they are laid out.
    Stated(Frame),
    /// It is as large as it is drawn, up to an empty line or a title.
    Drawn,
    /// It is as large as it is drawn, and no two of its cells are alike. So it ends where they repeat.
    Distinct,
    /// It is one line.
    Line,
    /// It is one line, and a number is itself a case.
    LineOrNumbers,
}

impl Shape {
    /// The rows, if they are stated.
    pub fn frame(&self) -> Option<&Frame> {
        if let Self::Stated(frame) = self { Some(frame) } else { None }
    }
}

/// What the words of a row are, where it has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Each is a cell: `red _ blue`.
    Cells,
    /// Each is a row: `330 222 212`.
    Rows,
    /// Each of their characters is a cell: `GGG _ RRR`.
    Characters,
}

/// The rows that rules or flags give a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// How many cells there are up to the end of each row.
    ends: Vec<usize>,
    /// Each length that a row has.
    lengths: BTreeSet<usize>,
}

impl Frame {
    /// Rows of these `lengths`. There is at least one, and none is empty.
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut frame = Self { ends: Vec::new(), lengths: BTreeSet::new() };
        for length in lengths {
            frame.ends.push(frame.cells() + length);
            frame.lengths.insert(length);
        }
        frame
    }

    /// So many `rows` of so many `columns`.
    pub fn rectangle(rows: usize, columns: usize) -> Self {
        Self::new(std::iter::repeat_n(columns, rows))
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    /// How long the longest row is.
    pub fn columns(&self) -> usize {
        self.lengths.last().copied().unwrap_or(0)
    }

    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// How long the row at this `index` is.
    pub fn length(&self, index: usize) -> usize {
        if index == 0 { self.ends[0] } else { self.ends[index] - self.ends[index - 1] }
    }

    /// The index of the row that the `cell` at this index is in.
    pub(crate) fn row_of(&self, cell: usize) -> usize {
        self.ends.partition_point(|&end| end <= cell)
    }

    /// Whether so many cells from the index `first` on are just one row, or else whole boards.
    pub(crate) fn is_whole(&self, first: usize, length: usize) -> bool {
        let row = self.row_of(first);
        let is_row = length == self.length(row) && first + length == self.ends[row];
        is_row || first == 0 && length > 0 && length.is_multiple_of(self.cells())
    }

    /// Whether a run of this `length` could be a row or the whole board.
    pub(crate) fn fits(&self, length: usize) -> bool {
        length == self.cells() || self.lengths.contains(&length)
    }
}
