//! A start, a goal and the rules, known to fit together.

use crate::{Board, BoardError, Rules};

/// A start, a goal with the same pieces, and the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) start: Board,
    pub(crate) goal: Board,
    pub(crate) rules: Rules,
}

impl Puzzle {
    /// Any puzzle of the family.
    ///
    /// # Errors
    /// If `goal` has other pieces than `start`.
    pub fn new(start: Board, goal: Board, rules: Rules) -> Result<Self, BoardError> {
        if start.pieces() != goal.pieces() {
            return Err(BoardError::OtherPieces { start: start.pieces(), goal: goal.pieces() });
        }
        Ok(Self { start, goal, rules })
    }

    /// The judge's task, with `pieces` a side.
    ///
    /// # Errors
    /// If that is more than [`MAX_PIECES`](crate::MAX_PIECES).
    pub fn classic(pieces: usize) -> Result<Self, BoardError> {
        let start = Board::facing(pieces, pieces)?;
        Ok(Self { goal: start.crossed(), start, rules: Rules::default() })
    }

    /// The board to start from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// How pieces may move.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
