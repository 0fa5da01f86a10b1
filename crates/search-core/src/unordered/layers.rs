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
        let (mut listed, mut bytes, mut roots_account) = (Vec::new(), 0, Account::default());
        let fit = roots.into_iter().try_for_each(|root| {
            bytes += size_of::<S>() + heap_cost(puzzle, &root);
            meter.charge(&mut roots_account, bytes)?;
            meter.push(&mut listed, root)
        });
        Self {
            roots: fit.map(|()| listed),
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
        let ranks = puzzle.ranking().map(Ranking::rank_count);
        let has_choice = meter.options.store == Store::Auto
            && self.outgrown.is_none()
            && ranks.is_some_and(|ranks| Dense::bytes_for(ranks) <= meter.options.max_memory);
        let hashed = meter.tally.states - meter.options.spent.states;
        let is_dense = ranks.is_some_and(|ranks| match self.outgrown {
            Some(outgrown) => outgrown == Store::Hashed,
            None if meter.options.store == Store::Auto && !has_choice => false,
            None => {
                meter.options.store.prefers_bitsets(ranks, hashed, Order::Dropped)
                    || matches!(self.kept, Kept::Dense(_))
            }
        });
        if is_dense && matches!(self.kept, Kept::Hashed(_)) {
            self.abandon(meter);
        }
        match self.advance_in(is_dense, puzzle, meter) {
            Err(Limit::Memory(_) | Limit::Allocation) if has_choice => {
                self.outgrown = Some(if is_dense { Store::Dense } else { Store::Hashed });
                self.abandon(meter);
                Ok(true)
            }
            result => result,
        }
    }

    fn advance_in(
        &mut self,
        is_dense: bool,
        puzzle: &impl Puzzle<State = S>,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let roots = self.roots.as_ref().map_err(|&limit| limit)?;
        self.kept = match (&mut self.kept, puzzle.ranking().filter(|_| is_dense)) {
            (Kept::Dense(dense), Some(ranking)) => {
                return dense.advance(puzzle, ranking, meter, &self.threads);
            }
            (Kept::Hashed(walk), _) => {
                return Ok(walk.advance(puzzle, meter, &self.threads, |_| false)? == Advance::Grown);
            }
            (_, Some(ranking)) => {
                Kept::Dense(Dense::new(ranking, roots, self.purpose == Purpose::Distances, meter)?)
            }
            (_, None) => Kept::Hashed(Box::new(Walk::new(
                puzzle,
                roots.iter().cloned(),
                self.purpose,
                meter,
            )?)),
        };
        Ok(true)
    }

    fn abandon(&mut self, meter: &mut Meter) {
        self.earlier_sizes = self.take_sizes();
        self.earlier_sizes.truncate(MOST_REMEMBERED);
        self.earlier_sizes.shrink_to_fit();
        meter.start_over(self.roots_account, true);
    }

    /// Drops all but the roots, to be used again.
    pub(super) fn reset(&mut self, meter: &mut Meter) {
        (self.kept, self.outgrown) = (Kept::Nothing, None);
        meter.start_over(self.roots_account, false);
    }

    /// Drops the states, and returns the sizes of the finished layers.
    pub(super) fn take_sizes(&mut self) -> Vec<u64> {
        let sizes = match std::mem::replace(&mut self.kept, Kept::Nothing) {
            Kept::Nothing => Vec::new(),
            Kept::Hashed(walk) => walk.into_queue().into_layer_sizes(),
            Kept::Dense(dense) => dense.sizes,
        };
        std::cmp::max_by_key(sizes, std::mem::take(&mut self.earlier_sizes), Vec::len)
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
                let first = queue.range(queue.depth()).start;
                let mut last = std::mem::take(&mut queue.states);
                self.earlier_sizes = queue.into_layer_sizes();
                last.drain(..first);
                if let Some(ranking) = ranking.filter(|_| count < last.len()) {
                    last.select_nth_unstable_by_key(count, |state| ranking.rank(state));
                }
                last.truncate(count);
                if let Some(ranking) = ranking {
                    last.sort_unstable_by_key(|state| ranking.rank(state));
                }
                last.shrink_to_fit();
                Ok(last)
            }
            _ => Ok(Vec::new()),
        }
    }
}
