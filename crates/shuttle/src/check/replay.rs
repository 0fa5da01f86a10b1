//! Replays a list of moves, and finds the first thing that is wrong with it.

use search_core::Search;

use super::mistake::GameMistake;
use crate::graph::lookahead;
use crate::rules::{Game, IllegalMove, Tray};
use crate::solver::Method;

impl Game {
    /// The board after `moves`.
    ///
    /// ```
    /// use shuttle::Setup;
    ///
    /// let game = Setup::new("GG_RR".parse()?).build()?;
    /// assert_eq!(game.replay(&[2, 4])?.to_string(), "GRG_R");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`GameMistake::Illegal`], for the first move that breaks the rules.
    pub fn replay(&self, moves: &[u32]) -> Result<Tray, GameMistake> {
        self.play_all(moves.iter().copied())
    }

    /// Checks that `moves` are legal and reach the goal; not that they are the shortest way. To
    /// name the move that lost a game it runs a few searches under `search`'s limits.
    ///
    /// ```
    /// use shuttle::{GameMistake, Search, Setup};
    ///
    /// let game = Setup::new("G_R".parse()?).build()?;
    /// assert_eq!(game.check(&[1, 3, 2], &Search::new()), Ok(()));
    /// assert_eq!(game.check(&[0, 2, 1], &Search::new()), Err(GameMistake::ZeroBased));
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    ///
    /// # Errors
    /// The first thing that is wrong.
    pub fn check(&self, moves: &[u32], search: &Search) -> Result<(), GameMistake> {
        let end = self.replay(moves);
        if end.as_ref().is_ok_and(|board| self.is_goal(board)) {
            return Ok(());
        }
        let end_if_raised = self.play_all(moves.iter().map(|&code| self.raised(code)));
        if end_if_raised.is_ok_and(|board| self.is_goal(&board)) {
            return Err(GameMistake::ZeroBased);
        }
        let board = end?;
        Err(GameMistake::Unfinished { board, lost_by: self.losing_move(moves, search) })
    }

    fn play_all(&self, moves: impl Iterator<Item = u32>) -> Result<Tray, GameMistake> {
        let referee = self.referee();
        let mut board = self.start.clone();
        // To keep track of the hole makes a move on a long row as quick as one on a short row.
        let mut hole = board.first_hole().unwrap_or_default();
        for (code, number) in moves.zip(1..) {
            let (from, to) = self.ends_of(code, hole);
            match referee.play(&mut board.cells, from, to) {
                Ok(_) => hole = from - 1,
                Err(reason) => return Err(self.illegal(number, code, reason, board)),
            }
        }
        Ok(board)
    }

    fn illegal(&self, number: usize, code: u32, reason: IllegalMove, board: Tray) -> GameMistake {
        let (from, to) = self.decode(code);
        let after_goal = self.is_goal(&board);
        GameMistake::Illegal { number, from, to, reason, board, after_goal }
    }

    /// The move with 1 added to the number of each cell that it names.
    fn raised(&self, code: u32) -> u32 {
        match self.decode(code) {
            (from, None) => from.saturating_add(1),
            (from, Some(to)) => {
                self.code((from as u16).saturating_add(1), (to as u16).saturating_add(1))
            }
        }
    }

    /// The number of the move that put the goal out of reach, and the board that it made. All the `moves`
    /// are legal.
    fn losing_move(&self, moves: &[u32], search: &Search) -> Option<(usize, Tray)> {
        if self.is_reversible() {
            return None;
        }
        if !self.is_lost_after(moves, search)? || self.is_lost_after(&[], search)? {
            return None;
        }
        // A lost game stays lost, so bisection finds the move that lost it.
        let mut open = 0;
        let mut lost = moves.len();
        while lost - open > 1 {
            let middle = open.midpoint(lost);
            if self.is_lost_after(&moves[..middle], search)? {
                lost = middle;
            } else {
                open = middle;
            }
        }
        let board = self.replay(&moves[..lost]).ok()?;
        Some((lost, board))
    }

    /// Whether the goal is out of reach after `moves`; `None` if that cannot be told.
    fn is_lost_after(&self, moves: &[u32], search: &Search) -> Option<bool> {
        let rest = self.starting_at(self.replay(moves).ok()?).ok()?;
        if let Ok(answer) = rest.solve(Method::Auto, search) {
            return Some(answer.solution().is_none());
        }
        // The game is too large to search. The rule may notice a loss a few moves late, but never errs.
        let row = rest.as_row().filter(lookahead::serves)?;
        Some(lookahead::blocking_pair(&row).is_some())
    }
}
