//! The methods that work on counts of moves, not on boards.

use search_core::{Limit, Meter, Stopped};

use super::method::Method;
use super::plan::{Plan, Technique};
use crate::counts::pruning::Tree;
use crate::counts::shortest::Shortest;
use crate::counts::supports::Supports;
use crate::counts::{algebra, combinations, dfs};
use crate::linear::Echelon;
use crate::{Puzzle, Rules};

/// What the searches prepare once for the rules, when a board first needs it.
#[derive(Debug, Default)]
pub(super) struct Counting {
    tree: Option<Tree>,
    supports: Option<Supports>,
}

/// One puzzle, as the counts see it.
pub(super) struct Task<'a> {
    rules: &'a Rules,
    /// How far the start is past each goal that moves can reach, with some counts that do so.
    pub(super) ways: Vec<(Vec<u16>, Vec<u32>)>,
    /// The same boards, and those that cannot be reached, for the methods that use no equations.
    boards: Vec<Vec<u16>>,
}

/// Why a search ended early. `Shortest` holds the best that it had.
pub(super) enum Unfinished {
    OutOfPatience,
    Stopped(Stopped),
}

impl From<Stopped> for Unfinished {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl<'a> Task<'a> {
    pub(super) fn new(puzzle: &Puzzle<'a>, echelon: &Echelon) -> Self {
        let mut boards = puzzle.offsets();
        if let Some(solved) = boards.iter().position(|board| board.iter().all(|&value| value == 0))
        {
            boards = vec![boards.swap_remove(solved)];
        }
        let ways = boards
            .iter()
            .filter_map(|board| Some((board.clone(), echelon.solve(board)?)))
            .collect();
        Self { rules: puzzle.rules(), ways, boards }
    }

    /// Whether it is solved already, or proved to have no solution.
    pub(super) fn is_trivial(&self) -> bool {
        self.ways.iter().all(|(board, _)| board.iter().all(|&value| value == 0))
    }

    /// Each wrong clock must be turned, and no move turns more than the widest.
    pub(super) fn fewest_conceivable(&self) -> usize {
        let widest = self.rules.all_turns().iter().map(Vec::len).fold(1, usize::max);
        let fewest = |(board, _): &(Vec<u16>, _)| {
            board.iter().filter(|&&value| value > 0).count().div_ceil(widest)
        };
        self.ways.iter().map(fewest).min().unwrap_or(0)
    }

    /// `dfs` for one length after another, which is quick if the solution is short.
    pub(super) fn deepen(&self, shortest: &mut Shortest, meter: &mut Meter) -> Result<(), Stopped> {
        for length in self.fewest_conceivable().. {
            (shortest.length, shortest.ruled_out) = (length, length);
            self.ways
                .iter()
                .try_for_each(|(board, _)| dfs::dfs(self.rules, board.clone(), shortest, meter))?;
            if !shortest.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

impl Counting {
    pub(super) fn run(
        &mut self,
        task: &Task<'_>,
        echelon: &Echelon,
        plan: Plan,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<(), Unfinished> {
        let Task { rules, ways, boards } = task;
        let (mut boards, mut counts) =
            (boards.iter().cloned(), ways.iter().map(|(_, counts)| counts.clone()));
        match (plan.method, plan.technique) {
            (Method::Dfs, _) => {
                boards.try_for_each(|board| dfs::dfs(rules, board, shortest, meter))?
            }
            (Method::Algebra, _) if task.is_trivial() => {
                counts.try_for_each(|counts| algebra::offer_all(counts, &[], shortest, meter))?
            }
            (Method::Enumerate, _) | (_, Technique::Each) if plan.work > plan.patience => {
                return Err(Unfinished::OutOfPatience);
            }
            (Method::Enumerate, _) => boards
                .try_for_each(|board| combinations::enumerate(rules, board, shortest, meter))?,
            (_, Technique::Each) => counts.try_for_each(|counts| {
                algebra::offer_all(counts, &echelon.kernel, shortest, meter)
            })?,
            (_, Technique::Pruning) => within(plan.most_states(), meter, |meter| {
                let tree = self.tree.get_or_insert_with(|| Tree::new(rules, &echelon.kernel));
                let threads = if plan.may_share { meter.threads() } else { 1 };
                counts.try_for_each(|counts| tree.offer_shortest(counts, threads, shortest, meter))
            })?,
            (_, Technique::Supports) => within(plan.most_states(), meter, |meter| {
                let supports = self.supports.get_or_insert_with(|| Supports::new(rules, echelon));
                let digits =
                    Vec::from_iter(ways.iter().filter_map(|(board, _)| echelon.digits(board)));
                while shortest.is_empty() {
                    shortest.ruled_out += 1;
                    let size = shortest.ruled_out;
                    meter.reach(size)?;
                    digits.iter().try_for_each(|digits| {
                        supports.offer(size, digits, echelon, shortest, meter)
                    })?;
                }
                Ok(())
            })?,
        }
        Ok(())
    }
}

/// Runs `search` for at most so many more `states`.
pub(super) fn within<T>(
    states: u64,
    meter: &mut Meter,
    search: impl FnOnce(&mut Meter) -> Result<T, Stopped>,
) -> Result<T, Unfinished> {
    let most = meter.stats().states().saturating_add(states);
    let mut own = meter.nested().max_states(most.min(meter.most_states())).meter();
    let result = search(&mut own);
    meter.absorb(own.stats());
    result.map_err(|stopped| {
        if stopped.limit() == Limit::States(most) {
            Unfinished::OutOfPatience
        } else {
            stopped.into()
        }
    })
}
