//! Records a solution for drawing.

use puzzle_draw::{Storyboard, TooLargeToDraw, moves_to_draw};

use super::{pieces, tiles};
use crate::rules::Game;

impl Game {
    /// A picture of the board before each step of `moves`, with that step marked, and of the end. It stops
    /// at the first illegal move.
    ///
    /// # Errors
    /// If that is more than 500 boards, or 50,000 pieces in all.
    pub fn svg(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        self.storyboard(&moves_to_draw(moves)?, None).svg()
    }

    /// What a picture or a page shows of `moves`, up to the first illegal one.
    #[doc(hidden)]
    pub fn storyboard(&self, moves: &[u32], wrong_move: Option<usize>) -> Storyboard {
        let (hops, end) = self.hops(moves);
        let draw = if self.is_drawn_as_tiles() { tiles::draw } else { pieces::draw };
        Storyboard { ends_solved: self.is_goal(&end), ..draw(self, &hops, wrong_move) }
    }
}
