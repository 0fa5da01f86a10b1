//! `check`: what the shared marking needs to know of a clocks puzzle.

use clap::Args;
use clocks::{Answer, Method, Mistake, Solver};
use puzzle_cli::answers::listed;
use puzzle_cli::check::{CheckFlags, Judge};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::values::Cases;
use puzzle_cli::{Ending, note};

use super::input::{RuleFlags, Setting};
use super::method::unsolved;

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    check: CheckFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

struct Solved {
    setting: Setting,
    answer: Answer,
}

impl Check {
    pub(super) fn run(&self) -> Ending {
        let mut doubt = None;
        let ending = self.check.run(|values| {
            let setting = self.rules.setting(Some(values), Cases::OnlyOne, &self.limits)?;
            let answer = Solver::new(&setting.rules, &self.limits.search())
                .and_then(|mut solver| solver.solve(&setting.only_puzzle(), Method::Auto))
                .map_err(unsolved)?;
            doubt = setting.doubt.clone();
            Ok(Solved { setting, answer })
        });
        // Only now, since the verdict must come first.
        doubt.into_iter().for_each(note);
        ending
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.setting.rules.moves()
    }

    fn per_line(&self) -> usize {
        0
    }

    fn mistake(&self, moves: &[u32]) -> Option<String> {
        const MOST_SHOWN: usize = 36;
        let mistake = self.setting.only_puzzle().check(moves).err()?;
        let (Mistake::Illegal { board, .. } | Mistake::Unfinished { board, .. }) = &mistake else {
            return Some(mistake.to_string());
        };
        let (shown, rest) = board.split_at(board.len().min(MOST_SHOWN));
        let shown = self.setting.dial.write(shown, self.setting.rules.columns(), " / ");
        Some(format!(
            "{mistake}. The board is then {shown}{}",
            if rest.is_empty() { "" } else { " …" }
        ))
    }

    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)> {
        self.answer.moves().map(listed)
    }

    fn remark(&self, moves: &[u32]) -> Option<&'static str> {
        (!moves.is_sorted())
            .then_some("The order of the moves does not matter to the clocks: sort them")
    }
}
