//! Tells new states from those already queued: by the hash table, or by a bit for each rank.
//!
//! Whether a search fits the memory limit must not depend on how roomy its table happens to be, or a
//! larger limit could stop it. So the table's claim on the meter is a function of the most entries
//! that it has had, and it grows only within that claim.

use std::hash::Hash;

use super::batch::{BATCH, Batch};
use crate::run::{Account, Order};
use crate::support::{bits, machine};
use crate::table::{self, BYTES_PER_ENTRY, Table};
use crate::{Limit, Meter, Puzzle, Ranking};

const SMALLEST_TABLE: usize = 128;
/// Below this many entries spare room costs little, so a table grows fourfold and not twofold.
const SMALL_TABLE: usize = 1 << 19;
/// A table has at most this many spare entries for each one in use.
const MOST_SPARE: usize = 3;
/// Its spare room is also at most this part of the memory limit.
const SPARE_SHARE: usize = 16;

#[derive(Default)]
pub(super) struct Seen {
    table: Table,
    /// Replaces the table, if it is there.
    ranks: Option<Vec<u64>>,
    /// The first index that a new state could be a duplicate of.
    pub(super) window: usize,
    /// The first index in the table. Entries before `window` are needless but harmless.
    table_start: usize,
    most_entries: usize,
    account: Account,
}

impl Seen {
    #[inline]
    pub(super) fn contains<P: Puzzle>(
        &self,
        puzzle: &P,
        state: &P::State,
        queued: &[P::State],
    ) -> bool {
        match &self.ranks {
            None => self.index_of(state, queued).is_some(),
            Some(set) => bits::contains(set, rank(puzzle, state)),
        }
    }

    /// Empties `batch`, and says whether any of its states is known.
    pub(super) fn contains_any<P: Puzzle>(
        &self,
        puzzle: &P,
        batch: &mut Batch<P::State>,
        queued: &[P::State],
    ) -> bool {
        match &self.ranks {
            None => batch.has_any_of(&self.table, queued),
            Some(set) => ranked(puzzle, batch, set).any(|(rank, _)| bits::contains(set, rank)),
        }
    }

    /// Where `state` is in `queued`. The states must be hashed.
    #[inline]
    pub(super) fn index_of<S: Eq + Hash>(&self, state: &S, queued: &[S]) -> Option<usize> {
        debug_assert!(self.ranks.is_none());
        queued.first().and_then(|_| self.table.find(table::hash(state), state, queued))
    }

    /// Empties `batch`, and moves its new states to the end of `queued`, in order.
    #[inline]
    pub(super) fn queue_new<P: Puzzle>(
        &mut self,
        puzzle: &P,
        batch: &mut Batch<P::State>,
        queued: &mut Vec<P::State>,
        mostly_new: bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        debug_assert!(queued.capacity() - queued.len() >= batch.states.len());
        if let Some(set) = &mut self.ranks {
            let ranked = ranked(puzzle, batch, set);
            queued.extend(
                ranked.filter_map(|(rank, state)| bits::insert(set, rank).then_some(state)),
            );
            return Ok(());
        }
        let candidates = batch.states.len();
        if !self.table.has_room(queued.len() - self.table_start, candidates) {
            let needed = queued.len() - self.window + candidates;
            let desired = if needed < SMALL_TABLE { 2 * needed } else { needed + needed / 4 };
            self.rebuild(queued, candidates, desired.next_power_of_two(), meter)?;
        }
        debug_assert!(self.table.has_room(queued.len() - self.table_start, candidates));
        batch.queue_new(&mut self.table, queued, mostly_new);
        self.most_entries = self.most_entries.max(queued.len() - self.window);
        let claimed = self.most_capacity(meter) * BYTES_PER_ENTRY;
        meter.claim(&mut self.account, self.table.bytes(), claimed)
    }

    /// Empties `batch` into `unsure`, dropping nearly all states that are queued already.
    pub(super) fn sift<P: Puzzle>(
        &self,
        puzzle: &P,
        batch: &mut Batch<P::State>,
        queued: &[P::State],
        unsure: &mut Vec<P::State>,
    ) {
        let Some(set) = &self.ranks else { return batch.sift(&self.table, queued, unsure) };
        let ranked = ranked(puzzle, batch, set);
        unsure.extend(
            ranked.filter_map(|(rank, state)| (!bits::contains(set, rank)).then_some(state)),
        );
    }

    /// Drops the entries before the window, if they leave no room for the `expected` new ones, or if
    /// the queued states have been `renamed`.
    #[inline]
    pub(super) fn expect<S: Hash>(
        &mut self,
        expected: usize,
        renamed: bool,
        queued: &[S],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.ranks.is_some()
            || !renamed && self.table.has_room(queued.len() - self.table_start + expected, 0)
        {
            return Ok(());
        }
        // Slack in proportion to what must be entered again keeps rebuilds rare.
        let kept = queued.len() - self.window;
        self.rebuild(queued, 0, 2 * kept + expected + expected.min(BATCH), meter)
    }

    /// Replaces the table by a bitset, if the puzzle has ranks and the store prefers them.
    #[inline]
    pub(super) fn consider_ranks<P: Puzzle>(
        &mut self,
        puzzle: &P,
        queued: &[P::State],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Some(ranking) = puzzle.ranking().filter(|_| self.ranks.is_none()) else {
            return Ok(());
        };
        if !meter.options.store.prefers_bitsets(
            ranking.rank_count(),
            self.most_entries as u64,
            Order::Kept,
        ) {
            return Ok(());
        }
        let words = bits::words_for(ranking.rank_count());
        self.table = Table::default();
        meter.charge(&mut self.account, words.saturating_mul(size_of::<u64>()))?;
        let set = self.ranks.insert(meter.bitset(words)?);
        meter.in_strides::<P::State>(queued.len(), |stride| {
            queued[stride].iter().for_each(|state| _ = bits::insert(set, ranking.rank(state)));
        })
    }

    #[inline]
    fn most_capacity(&self, meter: &Meter) -> usize {
        let affordable = meter.options.max_memory / (SPARE_SHARE * BYTES_PER_ENTRY);
        self.most_entries + affordable.min(MOST_SPARE * self.most_entries + SMALLEST_TABLE)
    }

    /// Fills the table afresh from the window, with room for as near to `desired` entries as may be.
    #[cold]
    fn rebuild<S: Hash>(
        &mut self,
        queued: &[S],
        candidates: usize,
        desired: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let least =
            Table::least_capacity(queued.len() - self.window, candidates).max(SMALLEST_TABLE);
        let most = self.most_capacity(meter);
        let capacity = desired.min(most).max(least);
        let held = self.table.bytes().max(capacity * BYTES_PER_ENTRY);
        meter.claim(&mut self.account, held, most * BYTES_PER_ENTRY)?;
        self.table_start = self.window;
        self.table.rebuild(capacity, queued, self.window, meter)
    }
}

#[inline]
fn rank<P: Puzzle>(puzzle: &P, state: &P::State) -> u64 {
    puzzle.ranking().expect("`ranking` must give the same answer on every call").rank(state)
}

/// Drains `batch` with each state's rank, once their words of `set` have started to load.
fn ranked<'a, P: Puzzle>(
    puzzle: &P,
    batch: &'a mut Batch<P::State>,
    set: &[u64],
) -> impl Iterator<Item = (u64, P::State)> + use<'a, P> {
    let ranks = batch.states.iter().map(|state| rank(puzzle, state));
    batch.keys.clear();
    batch.keys.extend(ranks.inspect(|rank| machine::prefetch(set, (rank / 64) as usize)));
    batch.keys.iter().copied().zip(batch.states.drain(..))
}
