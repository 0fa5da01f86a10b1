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
/// Its spare room is also at most the memory limit divided by this.
const SPARE_DIVISOR: usize = 16;

#[derive(Default)]
pub(super) struct Seen {
    table: Table,
    /// A bit for each rank. If it is there, the table is not used.
    ranks: Option<Vec<u64>>,
    /// The first index that a new state could be a duplicate of.
    pub(super) window: usize,
    /// The first index in the table. Entries before `window` are needless but harmless.
    table_start: usize,
    /// The most states that the window has held.
    most_entries: usize,
    account: Account,
}

impl Seen {
    pub(super) fn is_hashed(&self) -> bool {
        self.ranks.is_none()
    }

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
        // With nothing queued, the table has no buckets to look in.
        if queued.is_empty() {
            return None;
        }
        self.table.find(table::hash(state), state, queued)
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
            for (rank, state) in ranked(puzzle, batch, set) {
                if bits::insert(set, rank) {
                    queued.push(state);
                }
            }
            return Ok(());
        }
        let candidates = batch.states.len();
        if !self.table.has_room(queued.len() - self.table_start, candidates) {
            let needed = queued.len() - self.window + candidates;
            self.rebuild(queued, candidates, roomy_capacity(needed), meter)?;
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
        for (rank, state) in ranked(puzzle, batch, set) {
            if !bits::contains(set, rank) {
                unsure.push(state);
            }
        }
    }

    /// Drops the entries before the window, if they leave no room for a layer of the `expected` size.
    #[inline]
    pub(super) fn make_room<S: Hash>(
        &mut self,
        expected: usize,
        queued: &[S],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.ranks.is_some() {
            return Ok(());
        }
        if self.table.has_room(queued.len() - self.table_start + expected, 0) {
            return Ok(());
        }
        self.reenter_window(expected, queued, meter)
    }

    /// Fills the table afresh from the window, with room for a layer of the `expected` size. This is a
    /// must once the indexes of the queued states have changed.
    #[inline]
    pub(super) fn reenter_window<S: Hash>(
        &mut self,
        expected: usize,
        queued: &[S],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.ranks.is_some() {
            return Ok(());
        }
        // Slack in proportion to what must be entered again keeps rebuilds rare.
        let kept = queued.len() - self.window;
        let slack = kept + expected.min(BATCH);
        self.rebuild(queued, 0, kept + expected + slack, meter)
    }

    /// Replaces the table by a bitset, if the puzzle has ranks and the store prefers them.
    #[inline]
    pub(super) fn consider_ranks<P: Puzzle>(
        &mut self,
        puzzle: &P,
        queued: &[P::State],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Some(ranking) = puzzle.ranking() else { return Ok(()) };
        if self.ranks.is_some() {
            return Ok(());
        }
        let hashed = self.most_entries as u64;
        if !meter.options.store.prefers_bitsets(ranking.rank_count(), hashed, Order::Kept) {
            return Ok(());
        }
        let words = bits::words_for(ranking.rank_count());
        self.table = Table::default();
        meter.charge(&mut self.account, words.saturating_mul(size_of::<u64>()))?;
        let set = self.ranks.insert(meter.bitset(words)?);
        meter.in_strides::<P::State>(queued.len(), |stride| {
            for state in &queued[stride] {
                bits::insert(set, ranking.rank(state));
            }
        })
    }

    /// The entries that the table claims room for.
    #[inline]
    fn most_capacity(&self, meter: &Meter) -> usize {
        let affordable = meter.options.max_memory / (SPARE_DIVISOR * BYTES_PER_ENTRY);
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

/// A power of two that is well above the `needed` entries. A table that has just outgrown one power of two
/// gets four times that if it is small, and else twice.
fn roomy_capacity(needed: usize) -> usize {
    let at_least = if needed < SMALL_TABLE { 2 * needed } else { needed + needed / 4 };
    at_least.next_power_of_two()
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
    batch.keys.extend(ranks.inspect(|&rank| machine::prefetch(set, bits::word_of(rank))));
    batch.keys.iter().copied().zip(batch.states.drain(..))
}
