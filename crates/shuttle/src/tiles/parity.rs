//! The parity of sliding tiles.
//!
//! Colour the board like a chessboard. A slide swaps two cells, and takes the hole to the other colour. So
//! the number of pairs of cells that are out of order, plus the hole's row and column, stays even or stays
//! odd.
//!
//! Count the hole as 0. `12/3_` has three pairs out of order and its hole in row 1 and column 1, which
//! makes 5. `21/3_` has four such pairs, which makes 6. So neither board leads to the other.

use crate::rules::{Game, HOLE, Kind, Shape};

impl Game {
    /// Whether the start has the parity of the goal, as it must to be solved. Only tiles that differ and slide round
    /// one hole have a parity, so any other game passes. Where such tiles fill a rectangle, nothing else is needed.
    ///
    /// ```
    /// use shuttle::{Rules, Setup};
    ///
    /// let swapped = Setup::new("21/3_".parse()?).goal("12/3_".parse()?);
    /// assert!(!swapped.rules(Rules::default().max_jump(0)).build()?.has_right_parity());
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    pub fn has_right_parity(&self) -> bool {
        let shape = self.start.shape();
        // Where the ends of an odd ring join, two cells of one colour meet.
        let is_odd_ring = self.is_ring && !shape.columns.is_multiple_of(2);
        if !self.has_sliding_tiles() || self.holes != 1 || is_odd_ring {
            return true;
        }
        parity(shape, &self.start.cells) == parity(shape, &self.goal)
    }
}

fn parity(shape: &Shape, cells: &[Kind]) -> usize {
    let mut sum = 0;
    for (cell, &kind) in cells.iter().enumerate() {
        sum += cells[..cell].iter().filter(|&&earlier| earlier > kind).count();
        if kind == HOLE {
            sum += shape.row_of(cell) + shape.column_of(cell);
        }
    }
    sum % 2
}
