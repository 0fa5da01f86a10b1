//! Layers whose order does not matter, in whichever store suits them: what a census and a
//! distance table are made of.
//!
//! A search that changes stores starts again from the roots. The usual change, to bitsets, comes so
//! early that this costs little. A search stops for memory only when it fits neither store.

use std::hash::Hash;

use super::dense::Dense;
use crate::ordered::{Advance, Purpose, Walk};
use crate::puzzle::heap_cost;
use crate::run::{Account, Order, Threads};
use crate::{Limit, Meter, Puzzle, Ranking, Store};

/// The sizes of an abandoned store's layers are not metered, so only this many are remembered.
const MOST_REMEMBERED: usize = 1 << 16;

pub(super) struct Layers<S> {
    /// An error if they did not fit.
    roots: Result<Vec<S>, Limit>,
    roots_account: Account,
    purpose: Purpose,
    kept: Kept<S>,
    /// The store that ran out of memory, if one has.
    outgrown: Option<Store>,
    /// The layers that an abandoned store had finished.
    earlier_sizes: Vec<u64>,
    threads: Threads,
}

enum Kept<S> {
    Nothing,
    Hashed(Box<Walk<S>>),
    Dense(Dense),
}

impl<S: Clone + Eq + Hash + Send + Sync> Layers<S> {
    pub(super) fn new(
        puzzle: &impl Puzzle<State = S>,
        roots: impl IntoIterator<Item = S>,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Self {
        let mut roots_account = Account::default();
        let roots = collect_roots(puzzle, roots, &mut roots_account, meter);
        Self {
            roots,
            roots_account,
            purpose,
            kept: Kept::Nothing,
            outgrown: None,
            earlier_sizes: Vec::new(),
            threads: Threads::new(&meter.options),
        }
    }

    /// Adds a layer, the roots' first, and says whether there may be more.
    pub(super) fn advance(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let rank_count = puzzle.ranking().map(Ranking::rank_count);
        let has_choice = self.has_choice(rank_count, meter);
        let store = self.choose_store(rank_count, has_choice, meter);
        if store == Store::Dense && matches!(self.kept, Kept::Hashed(_)) {
            self.abandon_store(meter);
        }
        match self.advance_in(store, puzzle, meter) {
            Err(Limit::Memory(_) | Limit::Allocation) if has_choice => {
                self.outgrown = Some(store);
                self.abandon_store(meter);
                Ok(true)
            }
            result => result,
        }
    }

    /// Whether both stores are open to the search. `rank_count` is `None` for a puzzle with no ranking.
    fn has_choice(&self, rank_count: Option<u64>, meter: &Meter) -> bool {
        let bitsets_fit =
            rank_count.is_some_and(|count| Dense::bytes_for(count) <= meter.options.max_memory);
        meter.options.store == Store::Auto && self.outgrown.is_none() && bitsets_fit
    }

    /// The store for the next layer: hashed or dense.
    fn choose_store(&self, rank_count: Option<u64>, has_choice: bool, meter: &Meter) -> Store {
        let Some(rank_count) = rank_count else { return Store::Hashed };
        if let Some(outgrown) = self.outgrown {
            return if outgrown == Store::Hashed { Store::Dense } else { Store::Hashed };
        }
        let asked = meter.options.store;
        if asked == Store::Auto && !has_choice {
            return Store::Hashed;
        }
        let hashed = meter.tally.states - meter.options.spent.states;
        let is_dense_already = matches!(self.kept, Kept::Dense(_));
        if is_dense_already || asked.prefers_bitsets(rank_count, hashed, Order::Dropped) {
            Store::Dense
        } else {
            Store::Hashed
        }
    }

    /// Adds a layer to what is kept. If nothing is, it begins a `store` with the roots.
    fn advance_in(
        &mut self,
        store: Store,
        puzzle: &impl Puzzle<State = S>,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let roots = self.roots.as_ref().map_err(|&limit| limit)?;
        let ranking = if store == Store::Dense { puzzle.ranking() } else { None };
        match (&mut self.kept, ranking) {
            (Kept::Dense(dense), Some(ranking)) => {
                dense.advance(puzzle, ranking, meter, &self.threads)
            }
            (Kept::Hashed(walk), _) => {
                let advance = walk.advance(puzzle, meter, &self.threads, |_| false)?;
                Ok(advance == Advance::Grown)
            }
            (_, Some(ranking)) => {
                self.kept = Kept::Dense(Dense::new(ranking, roots, self.purpose, meter)?);
                Ok(true)
            }
            (_, None) => {
                let walk = Walk::new(puzzle, roots.iter().cloned(), self.purpose, meter)?;
                self.kept = Kept::Hashed(Box::new(walk));
                Ok(true)
            }
        }
    }

    /// Drops the states, so that the next layer begins the other store.
    fn abandon_store(&mut self, meter: &mut Meter) {
        self.earlier_sizes = self.take_sizes();
        self.earlier_sizes.truncate(MOST_REMEMBERED);
        self.earlier_sizes.shrink_to_fit();
        meter.change_store(self.roots_account);
    }

    /// Drops all but the roots, to be used again.
    pub(super) fn reset(&mut self, meter: &mut Meter) {
        self.kept = Kept::Nothing;
        self.outgrown = None;
        meter.start_over(self.roots_account);
    }

    /// Drops the states, and returns the sizes of the finished layers.
    pub(super) fn take_sizes(&mut self) -> Vec<u64> {
        let sizes = match std::mem::replace(&mut self.kept, Kept::Nothing) {
            Kept::Nothing => Vec::new(),
            Kept::Hashed(walk) => walk.into_queue().into_layer_sizes(),
            Kept::Dense(dense) => dense.sizes,
        };
        let earlier_sizes = std::mem::take(&mut self.earlier_sizes);
        if sizes.len() > earlier_sizes.len() { sizes } else { earlier_sizes }
    }

    pub(super) fn depth_of(&self, puzzle: &impl Puzzle<State = S>, state: &S) -> Option<usize> {
        match &self.kept {
            Kept::Nothing => None,
            Kept::Hashed(walk) => walk.depth_of(state),
            Kept::Dense(dense) => dense.depth_of(puzzle.ranking()?.rank(state)),
        }
    }

    /// Drops the states but for the first `count` of the last layer: by rank if there are ranks, so
    /// that the store makes no difference, and otherwise in the order found. The sizes stay.
    pub(super) fn take_farthest(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Vec<S>, Limit> {
        match (std::mem::replace(&mut self.kept, Kept::Nothing), puzzle.ranking()) {
            (Kept::Dense(mut dense), Some(ranking)) => {
                self.earlier_sizes = std::mem::take(&mut dense.sizes);
                dense.into_last_layer(puzzle, ranking, count, meter)
            }
            (Kept::Hashed(walk), ranking) => {
                let mut queue = walk.into_queue();
                let first = queue.last_range().start;
                let mut last = std::mem::take(&mut queue.states);
                self.earlier_sizes = queue.into_layer_sizes();
                last.drain(..first);
                match ranking {
                    Some(ranking) => keep_lowest_ranks(&mut last, count, ranking),
                    None => last.truncate(count),
                }
                last.shrink_to_fit();
                Ok(last)
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn collect_roots<P: Puzzle>(
    puzzle: &P,
    roots: impl IntoIterator<Item = P::State>,
    account: &mut Account,
    meter: &mut Meter,
) -> Result<Vec<P::State>, Limit> {
    let mut collected = Vec::new();
    let mut bytes = 0;
    for root in roots {
        bytes += size_of::<P::State>() + heap_cost(puzzle, &root);
        meter.charge(account, bytes)?;
        meter.push(&mut collected, root)?;
    }
    Ok(collected)
}

/// Leaves the `count` lowest `states`, ascending. It sorts only those.
fn keep_lowest_ranks<S>(states: &mut Vec<S>, count: usize, ranking: &impl Ranking<S>) {
    if count < states.len() {
        states.select_nth_unstable_by_key(count, |state| ranking.rank(state));
        states.truncate(count);
    }
    states.sort_unstable_by_key(|state| ranking.rank(state));
}
