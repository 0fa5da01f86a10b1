//! Which moves are legal. This is the plain statement of the rules, which the checker replays; it
//! shares no code with the searches' packed version.

use crate::{Board, Cell};

/// How pieces may move. The default is the classic game: forward only, sliding into the hole or
/// jumping over one piece of the other colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) backward: bool,
    pub(crate) jump_any: bool,
    pub(crate) max_jump: usize,
}

/// Why a move may not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The position is not between 1 and this, the board's length.
    #[error("positions run from 1 to {0}")]
    OffBoard(usize),
    /// The position is the hole's.
    #[error("that is the hole; name the piece that moves into it")]
    Hole,
    /// The piece would have to jump over this many, more than the rules allow.
    #[error("the piece is too far from the hole, with {0} in between")]
    TooFar(usize),
    /// The piece would move backward.
    #[error("white moves only right and black only left")]
    Backward,
    /// The piece would jump over one of its own colour.
    #[error("a piece may not jump over its own colour")]
    OverOwnColour,
    /// The piece would land where there is no hole.
    #[error("a piece must land in a hole")]
    NotIntoHole,
    /// No row or column of cells leads from the piece to the hole.
    #[error("a piece goes straight along a row or a column")]
    NotInLine,
    /// The piece would jump over a hole.
    #[error("a piece may jump over pieces only")]
    OverHole,
    /// The piece would move backward on a grid.
    #[error("white moves only right and down, and black only left and up")]
    BackwardOnGrid,
    /// The tray has another shape or other pieces than the game.
    #[error("the board is not one of this game")]
    OtherGame,
}

impl Default for Rules {
    fn default() -> Self {
        Self { backward: false, jump_any: false, max_jump: 1 }
    }
}

impl Rules {
    /// Whether pieces may move either way.
    pub fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// Whether pieces may jump over their own colour too.
    pub fn jump_any(self, jump_any: bool) -> Self {
        Self { jump_any, ..self }
    }

    /// How many pieces one jump may pass over; 0 allows only slides.
    pub fn max_jump(self, max_jump: usize) -> Self {
        Self { max_jump, ..self }
    }

    /// Moves the piece at the 1-based `position` into the hole.
    ///
    /// # Errors
    /// If the move is illegal. The board is then unchanged.
    pub fn play(&self, board: &mut Board, position: u32) -> Result<(), IllegalMove> {
        let (cells, hole) = (board.cells(), board.hole());
        let index = (position as usize).wrapping_sub(1);
        let piece = *cells.get(index).ok_or(IllegalMove::OffBoard(cells.len()))?;
        if piece == Cell::Hole {
            return Err(IllegalMove::Hole);
        }
        let passed = &cells[index.min(hole) + 1..index.max(hole)];
        if passed.len() > self.max_jump {
            return Err(IllegalMove::TooFar(passed.len()));
        }
        if !self.backward && (piece == Cell::White) != (index < hole) {
            return Err(IllegalMove::Backward);
        }
        if !self.jump_any && passed.contains(&piece) {
            return Err(IllegalMove::OverOwnColour);
        }
        board.shift(index);
        Ok(())
    }
}
