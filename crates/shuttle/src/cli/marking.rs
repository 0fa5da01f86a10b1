//! What the shared marking needs to know of a shuttle puzzle.

use std::rc::Rc;

use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Failure, Flaw, Judge, Notation, units};
use shuttle::{Answer, Game, Limit, Method, Mistake, Puzzle, Search, SolveError, Tray};

use super::method::{listed, unsolved};
use super::notation;

const MOST_LISTED: usize = 12;

pub(super) struct Solved {
    pub(super) puzzle: Game,
    pub(super) answer: Answer,
    /// The classic row has its own, fuller advice, which speaks of `W` and `B`.
    row: Option<Puzzle>,
    notation: Option<Rc<dyn Notation>>,
    search: Search,
    per_line: usize,
}

impl Solved {
    pub(super) fn new(
        puzzle: Game,
        method: Method,
        limits: &LimitFlags,
        per_line: usize,
    ) -> Result<Self, Failure> {
        let search = limits.shared_search();
        let answer = puzzle.solve(method, &search).map_err(|error| unsolved(error, method))?;
        let row = puzzle.as_puzzle().filter(|row| Tray::from(row.start()) == *puzzle.start());
        Ok(Self { notation: notation::of(&puzzle), row, puzzle, answer, search, per_line })
    }

    /// The board that `moves` end at, or that the first illegal one is made on, with that one's number.
    fn replay(&self, moves: &[u32]) -> (Tray, Option<(usize, String)>) {
        match self.row.as_ref().map(|row| row.replay(moves)) {
            Some(Ok(board)) => return (Tray::from(&board), None),
            Some(Err(ref mistake @ Mistake::Illegal { number, ref board, .. })) => {
                return (board.into(), Some((number, mistake.to_string())));
            }
            _ => {}
        }
        let mut board = self.puzzle.start().clone();
        let illegal = moves.iter().zip(1..).find_map(|(&code, number)| {
            let reason = self.puzzle.play(&mut board, code).err()?;
            Some((
                number,
                format!(
                    "move {number} is illegal: {} on {board}: {reason}",
                    self.puzzle.spell(code)
                ),
            ))
        });
        (board, illegal)
    }

    fn legal_moves(&self, board: &Tray) -> String {
        let legal = Vec::from_iter(
            self.puzzle.moves(board).take(MOST_LISTED).map(|(code, _)| self.puzzle.spell(code)),
        );
        match &legal[..] {
            _ if self.puzzle.is_goal(board) => String::new(),
            [] => ". No move was legal".to_owned(),
            [only] => format!(". The only legal move was {only}"),
            _ => format!(". The legal moves were {}", units::list(&legal, "and")),
        }
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.puzzle.start().cells()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        self.notation.as_deref()
    }

    fn per_line(&self) -> usize {
        self.per_line
    }

    fn mistake(&self, moves: &[u32]) -> Option<Flaw> {
        let (board, illegal) = self.replay(moves);
        (illegal.is_some() || !self.puzzle.is_goal(&board)).then_some(())?;
        let advice = self.row.as_ref().and_then(|row| row.check(moves, &self.search).err());
        let reason = match (advice, &illegal) {
            (Some(advice @ (Mistake::ZeroBased | Mistake::Unfinished { .. })), _) => {
                advice.to_string()
            }
            (_, Some((_, reason))) => format!("{reason}{}", self.legal_moves(&board)),
            (_, None) => format!("the goal is not reached: the moves end at {board}"),
        };
        Some(Flaw { reason, illegal_move: illegal.map(|(number, _)| number) })
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let (board, _) = self.replay(moves);
        let search = self.search.clone().max_depth(more);
        match self.puzzle.starting_at(board).solve(Method::Auto, &search) {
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
        self.notation.is_none().then_some(())?;
        let mirrored = moves.iter().map(|position| self.largest_move() as u32 + 1 - position);
        let is_mirror = self.answer.solution()?.moves().eq(mirrored);
        is_mirror.then(|| {
            "This is the mirror image of the answer: try the lower position first".to_owned()
        })
    }
}
