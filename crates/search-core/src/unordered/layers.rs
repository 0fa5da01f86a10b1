//! Layers whose order does not matter, in whichever store suits them: what a census and a
//! distance table are made of.

use crate::ordered::walk::{Advance, Purpose, Walk};
use crate::run::memory;
use crate::unordered::dense::Dense;
use crate::{Limit, Meter, Puzzle, Ranking, Store};

/// Hashing one state in this many costs about what setting up the bitsets does.
const RANKS_PER_HASHED_STATE: u64 = 4096;

pub(crate) struct Layers<S> {
    roots: Vec<S>,
    purpose: Purpose,
    kept: Kept<S>,
}

enum Kept<S> {
    Nothing,
    Hashed(Walk<S>),
    Dense(Dense),
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync> Layers<S> {
    pub(crate) fn new(roots: impl IntoIterator<Item = S>, purpose: Purpose) -> Self {
        Self { roots: roots.into_iter().collect(), purpose, kept: Kept::Nothing }
    }

    /// Adds a layer, the roots' first, and says whether there may be more. A search that moves to
    /// bitsets starts again from the roots; it has seen so few states that this costs little.
    pub(crate) fn advance<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let (store, max_memory) = (meter.options.store, meter.options.max_memory);
        let ranking = puzzle.ranking().filter(|ranking| match store {
            Store::Auto => {
                Dense::bytes_for(ranking.rank_count()) <= max_memory / self.bitset_growth()
            }
            Store::Hashed => false,
            Store::Dense => true,
        });
        if let (Kept::Dense(dense), Some(ranking)) = (&mut self.kept, ranking) {
            return dense.advance(puzzle, ranking, meter);
        }
        let Some(ranking) = ranking else { return self.advance_hashed(puzzle, meter) };
        if store == Store::Auto
            && meter.tally.states <= ranking.rank_count() / RANKS_PER_HASHED_STATE
        {
            match self.advance_hashed(puzzle, meter) {
                Err(Limit::Memory(_)) => {}
                result => return result,
            }
        }
        self.kept = Kept::Nothing;
        meter.start_over();
        self.kept = Kept::Dense(Dense::new(
            ranking,
            &self.roots,
            self.purpose == Purpose::Distances,
            meter,
        )?);
        Ok(true)
    }

    /// How many times their first size the bitsets are expected to reach.
    fn bitset_growth(&self) -> usize {
        if self.purpose == Purpose::Distances { 3 } else { 1 }
    }

    fn advance_hashed<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        if let Kept::Hashed(walk) = &mut self.kept {
            return Ok(walk.advance(puzzle, meter, |_| false)? == Advance::Grown);
        }
        self.kept =
            Kept::Hashed(Walk::new(puzzle, self.roots.iter().cloned(), self.purpose, meter)?);
        Ok(true)
    }

    /// Drops the states, and returns the sizes of the finished layers.
    pub(crate) fn take_sizes(&mut self) -> Vec<u64> {
        match std::mem::replace(&mut self.kept, Kept::Nothing) {
            Kept::Nothing => Vec::new(),
            Kept::Hashed(walk) => walk.queue.into_layer_sizes(),
            Kept::Dense(dense) => dense.sizes,
        }
    }

    pub(crate) fn depth_of<P: Puzzle<State = S>>(&self, puzzle: &P, state: &S) -> Option<usize> {
        match &self.kept {
            Kept::Nothing => None,
            Kept::Hashed(walk) => walk.depth_of(state),
            Kept::Dense(dense) => dense.depth_of(puzzle.ranking()?.rank(state)),
        }
    }

    /// The first `count` states of the last layer: by rank if there are ranks, so that the store
    /// makes no difference, and otherwise in the order found.
    pub(crate) fn farthest<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        count: usize,
    ) -> Result<Vec<S>, Limit> {
        let mut farthest = Vec::new();
        let keep = |state| memory::push(&mut farthest, state);
        match (&mut self.kept, puzzle.ranking()) {
            (Kept::Dense(dense), Some(ranking)) => {
                dense
                    .last_layer()
                    .take(count)
                    .map(|rank| ranking.unrank(rank))
                    .try_for_each(keep)?;
            }
            (Kept::Hashed(walk), ranking) => {
                let last = walk.queue.range(walk.queue.depth());
                let last = &mut walk.queue.states[last];
                if let Some(ranking) = ranking {
                    let count = count.min(last.len());
                    if count < last.len() {
                        last.select_nth_unstable_by_key(count, |state| ranking.rank(state));
                    }
                    last[..count].sort_unstable_by_key(|state| ranking.rank(state));
                }
                last.iter().take(count).cloned().try_for_each(keep)?;
            }
            _ => {}
        }
        Ok(farthest)
    }
}
