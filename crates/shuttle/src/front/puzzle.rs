//! A start, a goal and the rules, known to fit together.

use search_core::{Census, Search};

use super::board::{Board, BoardError};
use super::mistake::Mistake;
use crate::draw::TooLargeToDraw;
use crate::rules::{Game, Notation, ROW_SIDES, Rules, Tray};
use crate::solver::{Answer, Method, Solutions, SolveError};

/// A start, a goal with the same pieces, and the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    rules: Rules,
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

    /// Finds the shortest list of moves, and among those the least, number by number.
    ///
    /// # Errors
    /// If `method` does not serve the puzzle, if it is a search and the board has more than 121
    /// cells, or if one of `search`'s limits stops it.
    pub fn solve(&self, method: Method, search: &Search) -> Result<Answer, SolveError> {
        Game::from(self).solve(method, search)
    }

    /// Finds every shortest solution, to count or to list.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), and for [`Method::Pattern`] where a side has one piece.
    pub fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, SolveError> {
        Game::from(self).solutions(method, search)
    }

    /// Counts the boards at each distance from the start. The order of the farthest depends
    /// on the store.
    ///
    /// # Errors
    /// If the board has more than 121 cells, or a limit stops the search.
    pub fn census(&self, search: &Search) -> Result<Census<Board>, SolveError> {
        let census = Game::from(self).census(search)?;
        Ok(census.map(|tray| Board::of_tray(&tray)))
    }

    /// The board after `moves`, each the 1-based position of a piece.
    ///
    /// # Errors
    /// [`Mistake::Illegal`], for the first move that breaks the rules.
    pub fn replay(&self, moves: &[u32]) -> Result<Board, Mistake> {
        let end = Game::from(self).replay(moves).map_err(Mistake::of_game)?;
        Ok(Board::of_tray(&end))
    }

    /// Checks that `moves` are legal and reach the goal; not that they are the shortest way. To
    /// name the move that lost a game it runs a few searches under `search`'s limits.
    ///
    /// # Errors
    /// The first thing that is wrong.
    pub fn check(&self, moves: &[u32], search: &Search) -> Result<(), Mistake> {
        Game::from(self).check(moves, search).map_err(Mistake::of_game)
    }

    /// A picture of the start and of the board after each of `moves`, up to the first illegal one.
    ///
    /// # Errors
    /// If there are more than 200 moves or 31 cells.
    pub fn svg(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        Game::from(self).svg(moves)
    }

    /// The graph of every board that can be reached, in DOT, with the path of `moves` marked.
    ///
    /// # Errors
    /// If there are more than 500 boards or 31 cells.
    pub fn dot(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        Game::from(self).dot(moves, Method::Bfs)
    }
}

impl From<&Puzzle> for Game {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            start: Tray::from(&puzzle.start),
            goal: Tray::from(&puzzle.goal).cells,
            rules: puzzle.rules,
            is_ring: false,
            sides: ROW_SIDES.to_vec(),
            holes: 1,
            notation: Notation::Cells,
            is_void: false,
        }
    }
}

impl Game {
    /// The same game as a [`Puzzle`], if it is one row of two sides with one hole.
    pub fn as_puzzle(&self) -> Option<Puzzle> {
        let row = self.as_row()?;
        Some(Puzzle {
            start: Board::of_cells(row.start()),
            goal: Board::of_cells(row.goal()),
            rules: row.rules(),
        })
    }
}
