//! What the shared marking needs to know of a shuttle puzzle.

use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Failure, Flaw, Judge, units};
use shuttle::{Answer, Method, Mistake, Puzzle, Search};

use super::method::{listed, unsolved};

pub(super) struct Solved {
    pub(super) puzzle: Puzzle,
    pub(super) answer: Answer,
    search: Search,
    per_line: usize,
}

impl Solved {
    pub(super) fn new(
        puzzle: Puzzle,
        method: Method,
        limits: &LimitFlags,
        per_line: usize,
    ) -> Result<Self, Failure> {
        let search = limits.search();
        let answer = puzzle.solve(method, &search).map_err(|error| unsolved(error, method))?;
        Ok(Self { puzzle, answer, search, per_line })
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.puzzle.start().cells().len()
    }

    fn per_line(&self) -> usize {
        self.per_line
    }

    fn mistake(&self, moves: &[u32]) -> Option<Flaw> {
        let mistake = self.puzzle.check(moves, &self.search).err()?;
        let Mistake::Illegal { number, board, after_goal, .. } = &mistake else {
            let illegal_move = match self.puzzle.replay(moves) {
                Err(Mistake::Illegal { number, .. }) => Some(number),
                _ => None,
            };
            return Some(Flaw { reason: mistake.to_string(), illegal_move });
        };
        // Only a legal move changes the board, so it is copied once for each of those.
        let (mut trial, rules) = (board.clone(), self.puzzle.rules());
        let is_legal = |&position: &u32| {
            rules.play(&mut trial, position).map(|()| trial.clone_from(board)).is_ok()
        };
        let legal = Vec::from_iter((1..=self.largest_move() as u32).filter(is_legal).take(12));
        let instead = match legal.len() {
            _ if *after_goal => String::new(),
            0 => ". No move was legal".to_owned(),
            1 => format!(". The only legal move was {}", legal[0]),
            _ => format!(". The legal moves were {}", units::list(&legal, "and")),
        };
        Some(Flaw { reason: format!("{mistake}{instead}"), illegal_move: Some(*number) })
    }

    fn moves_left_after(&self, moves: &[u32]) -> Option<u64> {
        let rest = Puzzle::new(
            self.puzzle.replay(moves).ok()?,
            self.puzzle.goal().clone(),
            self.puzzle.rules(),
        );
        Some(rest.ok()?.solve(Method::Auto, &self.search).ok()?.solution()?.length())
    }

    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)> {
        self.answer.solution().map(listed)
    }

    fn remark(&self, moves: &[u32]) -> Option<String> {
        let mirrored = moves.iter().map(|position| self.largest_move() as u32 + 1 - position);
        let is_mirror = self.answer.solution()?.moves().eq(mirrored);
        is_mirror.then(|| {
            "This is the mirror image of the answer: try the lower position first".to_owned()
        })
    }
}
