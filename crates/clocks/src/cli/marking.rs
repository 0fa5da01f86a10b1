//! What the shared marking needs to know of a clocks puzzle.

use clocks::{Amounts, Answer, Limit, Method, Mistake, Rules, Search, SolveError, Solver};
use puzzle_cli::answers::listed;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::units::counted;
use puzzle_cli::{Failure, Flaw, Judge, Notation};

use super::input::Given;
use super::method::{MethodFlags, unsolved};

/// A board in a verdict is cut short after this many characters.
const MOST_SHOWN: usize = 100;

const TURNED_BACKWARDS: &str = "these moves lead from the goal to the start: the clocks were turned backwards, or hours were read as steps (see --encoding)";

/// A puzzle and its answer, to hold an output against.
pub(super) struct Solved {
    pub(super) given: Given,
    pub(super) answer: Answer,
    search: Search,
}

impl Solved {
    /// Solves the puzzle, by the default method if the subcommand has no choice.
    pub(super) fn new(
        given: Given,
        method: Option<&MethodFlags>,
        limits: &LimitFlags,
    ) -> Result<Self, Failure> {
        let search = limits.shared_search();
        let puzzle = given.puzzle();
        let mut solver = Solver::new(puzzle.rules(), &search).map_err(unsolved)?;
        let answer = match method {
            Some(flags) => flags.solve(&mut solver, &puzzle)?,
            None => solver.solve(&puzzle, Method::Auto).map_err(unsolved)?,
        };
        Ok(Self { given, answer, search })
    }

    fn rules(&self) -> &Rules {
        &self.given.setting.rules
    }

    fn describe(&self, mistake: &Mistake, moves: &[u32]) -> String {
        match mistake {
            Mistake::Unfinished { .. } if self.lead_from_goal_to_start(moves) => {
                TURNED_BACKWARDS.to_owned()
            }
            // The judge's clocks have letters.
            Mistake::Unfinished { board, clock, steps_short, .. }
                if *self.rules() == Rules::classic() =>
            {
                let letter = char::from(b'A' + *clock as u8 - 1);
                let steps = counted((*steps_short).into(), "step");
                let reason = format!("the goal is not reached: clock {letter} ends {steps} short");
                self.with_board(&reason, board)
            }
            Mistake::Illegal { board, .. }
            | Mistake::Unfinished { board, .. }
            | Mistake::Blocked { board, .. } => self.with_board(&mistake.to_string(), board),
            _ => mistake.to_string(),
        }
    }

    fn lead_from_goal_to_start(&self, moves: &[u32]) -> bool {
        let goal = self.given.setting.solved_board();
        self.given.setting.puzzle(&goal).replay(moves).is_ok_and(|end| end == self.given.start)
    }

    fn with_board(&self, reason: &str, board: &[u16]) -> String {
        let mut shown = self.given.setting.write(board, " / ");
        if let Some((end, _)) = shown.char_indices().nth(MOST_SHOWN) {
            shown.replace_range(end.., " …");
        }
        format!("{reason}. The board is then {shown}")
    }

    /// A remark on a move that the `sorted` moves make for a full turn.
    fn cancelled_move(&self, sorted: &[u32]) -> Option<String> {
        if self.rules().amounts() == Amounts::Any {
            return None;
        }
        let turn = self.rules().full_turn() as usize;
        let run = sorted.chunk_by(|a, b| a == b).find(|run| run.len() >= turn)?;
        let turns = match turn {
            2 => "Two".to_owned(),
            3 => "Three".to_owned(),
            4 => "Four".to_owned(),
            _ => turn.to_string(),
        };
        Some(format!("{turns} turns of move {} cancel", self.rules().spell(run[0])))
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.rules().moves()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        self.given.notation.as_deref()
    }

    fn per_line(&self) -> usize {
        0
    }

    fn mistake(&self, moves: &[u32]) -> Option<Flaw> {
        let puzzle = self.given.puzzle();
        let mistake = puzzle.check(moves).err()?;
        let illegal_move = match puzzle.replay(moves) {
            Err(Mistake::Illegal { number, .. } | Mistake::Blocked { number, .. }) => Some(number),
            _ => None,
        };
        Some(Flaw { reason: self.describe(&mistake, moves), illegal_move })
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let board = self.given.puzzle().replay(moves).ok()?;
        let search = self.search.clone().max_depth(more);
        let mut solver = Solver::new(self.rules(), &search).ok()?;
        match solver.solve(&self.given.setting.puzzle(&board), Method::Auto) {
            Ok(answer) => Some(answer.moves().is_some()),
            Err(SolveError::Stopped(stopped)) if stopped.limit() == Limit::Depth(more) => {
                Some(false)
            }
            Err(_) => None,
        }
    }

    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)> {
        self.answer.moves().map(listed)
    }

    fn remark(&self, moves: &[u32]) -> Option<String> {
        if self.rules().has_stops() {
            return None;
        }
        let mut sorted = moves.to_vec();
        sorted.sort_by_key(|&code| self.rules().decode(code).map(|made| made.number));
        if let Some(remark) = self.cancelled_move(&sorted) {
            return Some(remark);
        }
        let is_shortest = self.answer.moves()?.len() == moves.len();
        if is_shortest && sorted != moves {
            return Some(
                "The order of the moves does not matter to the clocks: sort them".to_owned(),
            );
        }
        None
    }
}
