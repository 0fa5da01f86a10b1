//! What every way of writing a cell has in common.

use puzzle_text::Vocabulary;

use super::error::Cause;

/// How a missing cell is written.
pub const GAP: &str = "_";
/// Stands for a missing cell among the values.
pub(super) const MISSING: u16 = u16::MAX;

/// One way of writing where the clocks stand.
pub(super) trait Alphabet {
    /// What the rule for titles and comments must know of it.
    fn vocabulary(&self) -> &dyn Vocabulary;

    /// Adds the rows of `line` to `cells`.
    fn read_line(&self, line: &str, cells: &mut Cells) -> Result<(), Cause>;
}

/// What has been read so far.
#[derive(Default)]
pub(super) struct Cells {
    /// The position of each cell, one board after another.
    pub(super) values: Vec<u16>,
    /// How many cells each row has. Whoever looks at them takes them out.
    pub(super) row_lengths: Vec<usize>,
    /// A number of steps that was a full turn, and so was read as 0.
    pub(super) full_turn: Option<u16>,
}

impl Cells {
    /// Makes a row of the values from index `first` on, if there are any.
    pub(super) fn end_row(&mut self, first: usize) {
        if self.values.len() > first {
            self.row_lengths.push(self.values.len() - first);
        }
    }
}

/// The indexes of the missing cells.
pub(super) fn gaps(cells: &[u16]) -> Vec<usize> {
    (0..cells.len()).filter(|&place| cells[place] == MISSING).collect()
}
