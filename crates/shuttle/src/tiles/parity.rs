//! Games of sliding tiles, and their parity.
//!
//! Colour the board like a chessboard. A slide swaps two cells, and takes the hole to the other colour. So
//! the number of pairs of cells that are out of order, plus the hole's row and column, stays even or stays
//! odd.
//!
//! Count the hole as 0. `12/3_` has three pairs out of order and its hole in row 1 and column 1, which
//! makes 5. `21/3_` has four such pairs, which makes 6. So neither board leads to the other.

use crate::rules::{Game, HOLE, Kind, Shape};

/// Whether pieces only slide, no two are alike, and the goal is one board.
pub(crate) fn are_sliding_tiles(game: &Game) -> bool {
    game.rules.max_jump == 0 && game.has_distinct_pieces() && !game.has_goal_of_order()
}

/// Whether tiles slide freely round one hole, on a rectangle of at least 2 by 2 with no gaps. There, parity
/// is the only obstacle.
pub(crate) fn fill_an_open_grid(game: &Game) -> bool {
    let shape = game.start.shape();
    let is_open_grid = shape.rows > 1 && shape.columns > 1 && !shape.has_gaps();
    are_sliding_tiles(game) && game.holes == 1 && game.is_reversible() && is_open_grid
}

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
        if !are_sliding_tiles(self) || self.holes != 1 || is_odd_ring {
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
