//! What is wrong with a list of moves, and how that is worded.

use std::fmt;

use crate::rules::{IllegalMove, Tray};

/// A message shows this many cells on each side of the hole of a long row.
const MARGIN: usize = 30;

/// Why a list of moves does not solve a [`Game`](crate::Game). It displays as advice to whoever wrote the
/// list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameMistake {
    /// A move breaks the rules.
    #[non_exhaustive]
    Illegal {
        /// Which move, counting from 1.
        number: usize,
        /// The number of the cell that it leaves.
        from: u32,
        /// With several holes, the number of the cell that it lands in.
        to: Option<u32>,
        /// The rule that it breaks.
        reason: IllegalMove,
        /// The board before it.
        board: Tray,
        /// Whether that board is already the goal.
        after_goal: bool,
    },
    /// The moves are legal, but do not end at the goal.
    #[non_exhaustive]
    Unfinished {
        /// Where they end.
        board: Tray,
        /// The move, counting from 1, after which the goal was out of reach, and the board that
        /// it made. `None` if the goal is still in reach, never was, or a limit hid the answer.
        lost_by: Option<(usize, Tray)>,
    },
    /// The moves solve the game if the number of each cell is raised by 1.
    ZeroBased,
}

impl GameMistake {
    /// What is wrong. For an illegal move, the words that say which move it is are left out.
    pub fn cause(&self) -> String {
        match self {
            Self::Illegal { from, to, reason, board, after_goal, .. } => {
                let named = match to {
                    Some(to) => format!("{from}-{to}"),
                    None => format!("position {from}"),
                };
                let mut cause = format!("{named} on {}: {reason}", excerpt(board));
                if *after_goal {
                    cause += ". The goal was already reached: stop before this move";
                }
                cause
            }
            Self::Unfinished { board, lost_by } => {
                let mut cause =
                    format!("the goal is not reached: the moves end at {}", excerpt(board));
                if let Some((number, lost)) = lost_by {
                    let lost = excerpt(lost);
                    cause += &format!(
                        ". The game was lost by move {number}: no solution goes through {lost}"
                    );
                }
                cause
            }
            Self::ZeroBased => {
                "the positions look 0-based: add 1 to each and they solve the puzzle".to_owned()
            }
        }
    }
}

impl fmt::Display for GameMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Illegal { number, .. } = self {
            write!(f, "move {number} is illegal: ")?;
        }
        f.write_str(&self.cause())
    }
}

impl std::error::Error for GameMistake {}

/// The whole board, or of a long row with one hole the cells round that hole.
fn excerpt(board: &Tray) -> String {
    let is_long_row = board.shape().is_line() && board.cells() > 2 * MARGIN + 1;
    if !is_long_row || board.holes() != 1 {
        return board.to_string();
    }
    let hole = board.first_hole().unwrap_or_default();
    let start = hole.saturating_sub(MARGIN);
    let end = board.cells().min(hole + MARGIN + 1);
    let cells: Vec<String> = (start..end).map(|cell| board.at(cell).to_string()).collect();
    format!("{} (positions {} to {end})", cells.join(board.separator()), start + 1)
}
