//! What the shared marking needs to know of a clocks puzzle.

use std::rc::Rc;

use clocks::{Amounts, Answer, Limit, Method, Mistake, Rules, Search, SolveError, Solver};
use puzzle_cli::answers::listed;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Failure, Flaw, Judge, Notation};

use super::input::Setting;
use super::method::{MethodFlags, unsolved};

/// A board in a verdict is cut short after this many characters.
const MOST_SHOWN: usize = 100;

pub(super) struct Solved {
    pub(super) setting: Setting,
    pub(super) answer: Answer,
    search: Search,
    notation: Option<Rc<dyn Notation>>,
}

impl Solved {
    /// Solves the setting's only puzzle, by the default method if the subcommand has no choice.
    pub(super) fn new(
        setting: Setting,
        method: Option<&MethodFlags>,
        limits: &LimitFlags,
    ) -> Result<Self, Failure> {
        let search = limits.shared_search();
        let puzzle = setting.only_puzzle();
        let mut solver = Solver::new(&setting.rules, &search).map_err(unsolved)?;
        let answer = match method {
            Some(flags) => flags.solve(&mut solver, &puzzle)?,
            None => solver.solve(&puzzle, Method::Auto).map_err(unsolved)?,
        };
        Ok(Self { notation: setting.notation(), setting, answer, search })
    }

    fn describe(&self, mistake: &Mistake, moves: &[u32]) -> String {
        let (rules, goal) = (&*self.setting.rules, &self.setting.solved_board());
        let (Mistake::Illegal { board, .. }
        | Mistake::Unfinished { board, .. }
        | Mistake::Blocked { board, .. }) = mistake
        else {
            return mistake.to_string();
        };
        let mut reason = mistake.to_string();
        if let Mistake::Unfinished { clock, .. } = *mistake {
            if self
                .setting
                .puzzle(goal)
                .replay(moves)
                .is_ok_and(|end| end == self.setting.only_puzzle().start())
            {
                return "these moves lead from the goal to the start: the clocks were turned backwards, or hours were read as steps (see --encoding)".to_owned();
            }
            if *rules == Rules::classic() {
                let letter = char::from(b'A' + clock as u8 - 1);
                reason = reason.replace(&format!("clock {clock}"), &format!("clock {letter}"));
            }
        }
        let shown = self.setting.write(board, " / ");
        let end = shown.char_indices().nth(MOST_SHOWN).map_or(shown.len(), |(end, _)| end);
        format!(
            "{reason}. The board is then {}{}",
            &shown[..end],
            if end < shown.len() { " …" } else { "" }
        )
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.setting.rules.moves()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        self.notation.as_deref()
    }

    fn per_line(&self) -> usize {
        0
    }

    fn mistake(&self, moves: &[u32]) -> Option<Flaw> {
        let puzzle = self.setting.only_puzzle();
        let reason = self.describe(&puzzle.check(moves).err()?, moves);
        let illegal_move = match puzzle.replay(moves) {
            Err(Mistake::Illegal { number, .. } | Mistake::Blocked { number, .. }) => Some(number),
            _ => None,
        };
        Some(Flaw { reason, illegal_move })
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let board = self.setting.only_puzzle().replay(moves).ok()?;
        let search = self.search.clone().max_depth(more);
        let mut solver = Solver::new(&self.setting.rules, &search).ok()?;
        match solver.solve(&self.setting.puzzle(&board), Method::Auto) {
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
        let (rules, mut sorted) = (&self.setting.rules, moves.to_vec());
        let turn = (!rules.has_stops()).then_some(rules.full_turn() as usize)?;
        sorted.sort_by_key(|&code| rules.decode(code).map(|made| made.number));
        if let Some(run) = sorted
            .chunk_by(|a, b| a == b)
            .find(|run| run.len() >= turn && rules.amounts() != Amounts::Any)
        {
            let turns = ["Two", "Three", "Four"]
                .get(turn - 2)
                .map_or(turn.to_string(), |&word| word.to_owned());
            return Some(format!("{turns} turns of move {} cancel", rules.spell(run[0])));
        }
        let is_shortest = self.answer.moves()?.len() == moves.len();
        (is_shortest && sorted != moves)
            .then(|| "The order of the moves does not matter to the clocks: sort them".to_owned())
    }
}
