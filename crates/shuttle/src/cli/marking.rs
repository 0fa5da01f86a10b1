//! What the shared marking needs to know of a shuttle puzzle.

use std::rc::Rc;

use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Failure, Flaw, Judge, Notation, units};
use shuttle::{Answer, Game, GameMistake, Limit, Method, Search, SolveError, Tray};

use super::method::{listed, unsolved};
use super::notation;

/// A verdict lists at most this many of the moves that were legal.
const MOST_LISTED: usize = 12;

/// A game with its answer, to mark outputs against.
pub(super) struct Solved {
    pub(super) game: Game,
    pub(super) answer: Answer,
    notation: Option<Rc<dyn Notation>>,
    search: Search,
    per_line: usize,
}

impl Solved {
    pub(super) fn new(
        game: Game,
        method: Method,
        limits: &LimitFlags,
        per_line: usize,
    ) -> Result<Self, Failure> {
        let search = limits.shared_search();
        let answer = game.solve(method, &search).map_err(|error| unsolved(error, method))?;
        Ok(Self { notation: notation::of(&game), game, answer, search, per_line })
    }

    /// The number of the first of `moves` that is illegal.
    fn first_illegal(&self, moves: &[u32]) -> Option<usize> {
        match self.game.replay(moves) {
            Err(GameMistake::Illegal { number, .. }) => Some(number),
            _ => None,
        }
    }

    /// A sentence on what could have been played on `board`.
    fn legal_moves(&self, board: &Tray) -> String {
        let moves = self.game.moves(board).take(MOST_LISTED);
        let spelled: Vec<String> = moves.map(|(code, _)| self.game.spell(code)).collect();
        match &spelled[..] {
            [] => "No move was legal".to_owned(),
            [only] => format!("The only legal move was {only}"),
            _ => format!("The legal moves were {}", units::list(&spelled, "and")),
        }
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.game.start().cells()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        self.notation.as_deref()
    }

    fn per_line(&self) -> usize {
        self.per_line
    }

    fn mistake(&self, moves: &[u32]) -> Option<Flaw> {
        let mistake = self.game.check(moves, &self.search).err()?;
        let mut reason = mistake.to_string();
        if let GameMistake::Illegal { board, after_goal: false, .. } = &mistake {
            reason += &format!(". {}", self.legal_moves(board));
        }
        let illegal_move = match mistake {
            GameMistake::Illegal { number, .. } => Some(number),
            GameMistake::Unfinished { .. } => None,
            _ => self.first_illegal(moves),
        };
        Some(Flaw { reason, illegal_move })
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let rest = self.game.starting_at(self.game.replay(moves).ok()?);
        let search = self.search.clone().max_depth(more);
        match rest.solve(Method::Auto, &search) {
            Ok(answer) => Some(answer.solution().is_some()),
            Err(SolveError::Stopped(stopped)) if stopped.limit() == Limit::Depth(more) => {
                Some(false)
            }
            Err(_) => None,
        }
    }

    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)> {
        self.answer.solution().map(listed)
    }

    fn remark(&self, moves: &[u32]) -> Option<String> {
        if self.notation.is_some() {
            return None;
        }
        let cells = self.game.start().cells() as u32;
        let mirrored = moves.iter().map(|position| cells + 1 - position);
        if !self.answer.solution()?.moves().eq(mirrored) {
            return None;
        }
        Some("This is the mirror image of the answer: try the lower position first".to_owned())
    }
}
