//! What is wrong with a list of moves on a row.

use std::fmt;

use super::board::Board;
use crate::check::GameMistake;
use crate::rules::{IllegalMove, Tray};

/// Why a list of moves does not solve a puzzle. It displays as advice to whoever wrote the list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A move breaks the rules.
    #[non_exhaustive]
    Illegal {
        /// Which move, counting from 1.
        number: usize,
        /// The position that it names.
        position: u32,
        /// The rule that it breaks.
        reason: IllegalMove,
        /// The board before it.
        board: Board,
        /// Whether that board is already the goal.
        after_goal: bool,
    },
    /// The moves are legal, but do not end at the goal.
    #[non_exhaustive]
    Unfinished {
        /// Where they end.
        board: Board,
        /// The move, counting from 1, after which the goal was out of reach, and the board that
        /// it made. `None` if the goal is still in reach, never was, or a limit hid the answer.
        lost_by: Option<(usize, Board)>,
    },
    /// The moves solve the puzzle if each position is raised by 1.
    ZeroBased,
}

impl Mistake {
    /// The same mistake, of a game that was made from a [`Puzzle`](crate::Puzzle).
    pub(super) fn of_game(mistake: GameMistake) -> Self {
        match mistake {
            GameMistake::Illegal { number, from, reason, board, after_goal, .. } => {
                let board = Board::of_tray(&board);
                Self::Illegal { number, position: from, reason, board, after_goal }
            }
            GameMistake::Unfinished { board, lost_by } => Self::Unfinished {
                board: Board::of_tray(&board),
                lost_by: lost_by.map(|(number, lost)| (number, Board::of_tray(&lost))),
            },
            GameMistake::ZeroBased => Self::ZeroBased,
        }
    }

    fn to_game(&self) -> GameMistake {
        match self {
            Self::Illegal { number, position, reason, board, after_goal } => GameMistake::Illegal {
                number: *number,
                from: *position,
                to: None,
                reason: *reason,
                board: Tray::from(board),
                after_goal: *after_goal,
            },
            Self::Unfinished { board, lost_by } => GameMistake::Unfinished {
                board: Tray::from(board),
                lost_by: lost_by.as_ref().map(|(number, lost)| (*number, Tray::from(lost))),
            },
            Self::ZeroBased => GameMistake::ZeroBased,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_game().fmt(f)
    }
}

impl std::error::Error for Mistake {}
