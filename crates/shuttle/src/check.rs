//! Says why a list of moves is not a solution. The verdict comes from replaying the moves; a solver
//! is asked only which move lost the game.

use std::fmt;

use search_core::Search;

use crate::graph::lookahead;
use crate::{Board, IllegalMove, Method, Puzzle};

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

impl Puzzle {
    /// The board after `moves`, each the 1-based position of a piece.
    ///
    /// # Errors
    /// [`Mistake::Illegal`], for the first move that breaks the rules.
    pub fn replay(&self, moves: &[u32]) -> Result<Board, Mistake> {
        let mut board = self.start.clone();
        for (&position, number) in moves.iter().zip(1..) {
            if let Err(reason) = self.rules.play(&mut board, position) {
                let after_goal = board == self.goal;
                return Err(Mistake::Illegal { number, position, reason, board, after_goal });
            }
        }
        Ok(board)
    }

    /// Checks that `moves` are legal and reach the goal; not that they are the shortest way. To
    /// name the move that lost a game it runs a few searches under `search`'s limits.
    ///
    /// # Errors
    /// The first thing that is wrong.
    pub fn check(&self, moves: &[u32], search: &Search) -> Result<(), Mistake> {
        let end = self.replay(moves);
        if end.as_ref() == Ok(&self.goal) {
            return Ok(());
        }
        let raised: Vec<u32> = moves.iter().map(|position| position.saturating_add(1)).collect();
        if self.replay(&raised).as_ref() == Ok(&self.goal) {
            return Err(Mistake::ZeroBased);
        }
        Err(Mistake::Unfinished { board: end?, lost_by: self.losing_move(moves, search) })
    }

    /// A lost game stays lost, so bisection finds the move that lost it.
    fn losing_move(&self, moves: &[u32], search: &Search) -> Option<(usize, Board)> {
        let board_after = |count: usize| self.replay(&moves[..count]).ok();
        let is_lost_after = |count: usize| {
            let rest = Self { start: board_after(count)?, ..self.clone() };
            match rest.solve(Method::Auto, search) {
                Ok(answer) => Some(answer.solution().is_none()),
                // Too long to search. The rule may notice a loss a few moves late, but never errs.
                Err(_) => lookahead::serves(&rest).then(|| lookahead::is_lost(&rest.start)),
            }
        };
        if self.rules.backward || !is_lost_after(moves.len())? || is_lost_after(0)? {
            return None;
        }
        let (mut open, mut lost) = (0, moves.len());
        while lost - open > 1 {
            let middle = open.midpoint(lost);
            if is_lost_after(middle)? { lost = middle } else { open = middle }
        }
        Some((lost, board_after(lost)?))
    }
}

/// A board, or of a long one the cells round the hole.
struct Excerpt<'a>(&'a Board);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MARGIN: usize = 30;
        let (cells, hole) = (self.0.cells(), self.0.hole());
        if cells.len() <= 2 * MARGIN + 1 {
            return self.0.fmt(f);
        }
        let shown = hole.saturating_sub(MARGIN)..cells.len().min(hole + MARGIN + 1);
        cells[shown.clone()].iter().try_for_each(|cell| cell.fmt(f))?;
        write!(f, " (positions {} to {})", shown.start + 1, shown.end)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal { number, position, reason, board, after_goal } => {
                write!(
                    f,
                    "move {number} is illegal: position {position} on {}: {reason}",
                    Excerpt(board)
                )?;
                if *after_goal {
                    f.write_str(". The goal was already reached: stop before this move")?;
                }
                Ok(())
            }
            Self::Unfinished { board, lost_by } => {
                write!(f, "the goal is not reached: the moves end at {}", Excerpt(board))?;
                if let Some((number, board)) = lost_by {
                    write!(
                        f,
                        ". The game was lost by move {number}: no solution goes through {}",
                        Excerpt(board)
                    )?;
                }
                Ok(())
            }
            Self::ZeroBased => {
                f.write_str("the positions look 0-based: add 1 to each and they solve the puzzle")
            }
        }
    }
}

impl std::error::Error for Mistake {}
