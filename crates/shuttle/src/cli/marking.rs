//! What the shared marking needs to know of a shuttle puzzle.

use std::cell::RefCell;
use std::rc::Rc;

use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Failure, Flaw, Judge, Notation, units};
use shuttle::{Answer, Game, GameMistake, Limit, Method, Search, SolveError, Solver, Tray};

use super::method::{LayoutFlag, listed, unsolved};
use super::notation;
use super::spoken::Spoken;

/// A verdict lists at most this many of the moves that were legal.
const MOST_LISTED: usize = 12;

/// A game with its answer, to mark outputs against.
pub(super) struct Solved {
    pub(super) game: Game,
    pub(super) answer: Answer,
    notation: Option<Rc<dyn Notation>>,
    /// It has the tables of the answer, for the questions that follow.
    solver: RefCell<Solver>,
    search: Search,
    per_line: usize,
}

impl Solved {
    /// With the least shortest solution.
    pub(super) fn new(
        game: Game,
        limits: &LimitFlags,
        layout: &LayoutFlag,
    ) -> Result<Self, Failure> {
        let per_line = layout.per_line(game.notation());
        Self::by(game, limits, per_line, |solver, game| {
            let answer = solver.solve(game, Method::Auto, &limits.search());
            answer.map_err(|error| unsolved(error, Method::Auto))
        })
    }

    /// With the answer of `solve`, whose time counts against that of all later searches.
    pub(super) fn by(
        game: Game,
        limits: &LimitFlags,
        per_line: usize,
        solve: impl FnOnce(&mut Solver, &Game) -> Result<Answer, Failure>,
    ) -> Result<Self, Failure> {
        let search = limits.shared_search();
        let mut solver = Solver::new();
        let answer = solve(&mut solver, &game)?;
        let notation = notation::of(&game);
        Ok(Self { game, answer, notation, solver: RefCell::new(solver), search, per_line })
    }

    fn flaw_in_cells(&self, moves: &[u32]) -> Option<Flaw> {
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

    /// The library words its mistakes in cells, which the writer of letters or names never saw.
    fn flaw_in_words(&self, moves: &[u32]) -> Option<Flaw> {
        let spoken = Spoken::of(&self.game);
        let mut flaw = match self.game.replay(moves) {
            Ok(end) if self.game.is_goal(&end) => return None,
            Ok(end) => Flaw { reason: self.why_unfinished(moves, &end), illegal_move: None },
            Err(GameMistake::Illegal { number, board, after_goal, .. }) => {
                let word = spoken.word_after(&moves[..number - 1], moves[number - 1]);
                let advice = if after_goal {
                    "The goal was already reached: stop before this move".to_owned()
                } else {
                    self.legal_moves(&board)
                };
                let reason = format!("move {number} is illegal: {word} on {board}. {advice}");
                Flaw { reason, illegal_move: Some(number) }
            }
            Err(other) => Flaw { reason: other.to_string(), illegal_move: None },
        };
        if let Some(other) = spoken.notation_that_solves(moves) {
            flaw.reason += &format!(". The letters are a solution under --notation {other}");
        }
        Some(flaw)
    }

    fn why_unfinished(&self, moves: &[u32], end: &Tray) -> String {
        match self.game.check(moves, &self.search) {
            Err(mistake @ GameMistake::Unfinished { .. }) => mistake.to_string(),
            _ => format!("the goal is not reached: the moves end at {end}"),
        }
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
        let spelled: Vec<String> = moves.map(|(code, _)| self.game.spell_on(board, code)).collect();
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
        match self.game.notation() {
            shuttle::Notation::Cells => self.flaw_in_cells(moves),
            _ => self.flaw_in_words(moves),
        }
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let rest = self.game.starting_at(self.game.replay(moves).ok()?).ok()?;
        let search = self.search.clone().max_depth(more);
        match self.solver.borrow_mut().solve(&rest, Method::Auto, &search) {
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
