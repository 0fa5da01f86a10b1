//! Goes through the solutions that use few of the extra moves of one basis.
//!
//! It starts from the solution that uses none. Adding an entry of the basis's `idle` gives a solution
//! with one more extra move, so it adds entries depth first, each later in the list than the last.

use search_core::Stopped;

use super::basis::{Basis, Counts};
use super::sets::{MoveSet, count_moves, push_metered};
use crate::budget::{Budget, Halt, Work};
use crate::counts::vectors::vectorised;

/// Trying this many solutions takes as long as freeing a move, which is one state for the meter.
pub(super) const TRIES_PER_STATE: u64 = 16;
/// The work of trying one solution.
const WORK_OF_TRY: Work = 25;
/// The budget is told after this many tries, which take a few milliseconds.
const TRIES_PER_REPORT: u64 = 1 << 20;

/// Which solutions to list.
pub(super) struct Pass<'a> {
    pub(super) basis: &'a Basis,
    /// The most moves that a solution may use in all.
    pub(super) longest: usize,
    /// It may use any of the first so many extra moves.
    pub(super) unlimited_moves: usize,
    /// It may use at most this many of the other extra moves, which are called *limited*.
    pub(super) limit: usize,
    /// It must use at least `required_count` of these moves. If not, it belongs to the other pass.
    pub(super) required_moves: MoveSet,
    pub(super) required_count: usize,
}

/// One pass in progress.
pub(super) struct Lister<'a, 'budget> {
    prime: u16,
    pass: Pass<'a>,
    idle: &'a [Counts],
    /// Where in `idle` the entries of the limited moves begin.
    first_limited: usize,
    found: &'a mut Vec<MoveSet>,
    unreported_tries: u64,
    budget: &'a mut Budget<'budget>,
}

/// How many more extra moves a solution may take.
#[derive(Clone, Copy)]
struct Room {
    in_all: usize,
    limited: usize,
}

impl<'a, 'budget> Lister<'a, 'budget> {
    /// Adds to `found` the support of each solution of the `pass`, given what each row `needs`.
    pub(super) fn run(
        prime: u16,
        pass: Pass<'a>,
        needs: &[u16],
        found: &'a mut Vec<MoveSet>,
        budget: &'a mut Budget<'budget>,
    ) -> Result<(), Halt> {
        let start = pass.basis.solve(prime, needs);
        let room = Room { in_all: pass.longest, limited: pass.limit };
        let idle = &pass.basis.idle;
        let first_limited = pass.unlimited_moves * entries_per_move(prime);
        let mut lister =
            Self { prime, pass, idle, first_limited, found, unreported_tries: 0, budget };
        lister.consider(start.support())?;
        lister.extend(start, 0, room)?;
        lister.report()
    }

    /// Tries every way to add entries of `idle` to `solution`, from the entry `first` on.
    fn extend(&mut self, solution: Counts, first: usize, room: Room) -> Result<(), Halt> {
        let end = self.end_of_entries(room);
        self.unreported_tries += end.saturating_sub(first) as u64;
        if self.unreported_tries >= TRIES_PER_REPORT {
            self.report()?;
        }
        vectorised(
            #[inline(always)]
            || {
                for entry in first..end {
                    self.add_entry(solution, entry, room)?;
                }
                Ok(())
            },
        )
    }

    /// Where the entries end that there is `room` for.
    #[inline(always)]
    fn end_of_entries(&self, room: Room) -> usize {
        if room.in_all == 0 {
            0
        } else if room.limited == 0 {
            self.first_limited
        } else {
            self.idle.len()
        }
    }

    /// Tries `solution` plus one `entry`, and then every way to add later ones to that.
    #[inline(always)]
    fn add_entry(&mut self, solution: Counts, entry: usize, mut room: Room) -> Result<(), Halt> {
        let solution = solution.add(self.idle[entry], self.prime);
        self.consider(solution.support())?;

        room.in_all -= 1;
        if entry >= self.first_limited {
            room.limited -= 1;
        }
        let next = self.first_entry_of_next_move(entry);
        let has_unlimited_ahead = next < self.first_limited;
        if has_unlimited_ahead {
            return self.extend(solution, next, room);
        }
        if room.limited == 0 {
            return Ok(());
        }
        if room.limited == 1 && room.in_all > 0 {
            return self.add_last_entry(solution, next);
        }
        self.extend(solution, next, room)
    }

    /// As [`extend`](Self::extend), where there is room for just one more entry. Most solutions are
    /// tried here, and since nothing is added to them, only their supports are worked out.
    #[inline(always)]
    fn add_last_entry(&mut self, solution: Counts, first: usize) -> Result<(), Halt> {
        let entries = &self.idle[first..];
        self.unreported_tries += entries.len() as u64;
        for &entry in entries {
            self.consider(solution.support_of_sum(entry))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn first_entry_of_next_move(&self, entry: usize) -> usize {
        // A move has one entry, or else two of which the last is odd.
        let last_of_its_move = entry | (entries_per_move(self.prime) - 1);
        last_of_its_move + 1
    }

    /// Keeps `support` if the pass asks for it.
    #[inline(always)]
    fn consider(&mut self, support: MoveSet) -> Result<(), Stopped> {
        if count_moves(support) <= self.pass.longest
            && count_moves(support & self.pass.required_moves) >= self.pass.required_count
        {
            push_metered(self.found, support, self.budget.meter)?;
        }
        Ok(())
    }

    fn report(&mut self) -> Result<(), Halt> {
        let tries = std::mem::take(&mut self.unreported_tries);
        self.budget.spend(tries / TRIES_PER_STATE, tries * WORK_OF_TRY)
    }
}

/// A move has an entry for each count other than 0.
#[inline(always)]
fn entries_per_move(prime: u16) -> usize {
    usize::from(prime - 1)
}
