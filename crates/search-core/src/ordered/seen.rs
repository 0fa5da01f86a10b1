//! Tells new states from those already queued: by the hash table, or by a bit for each rank.

use crate::ordered::batch::Batch;
use crate::support::bits;
use crate::support::machine;
use crate::table::{self, Table};
use crate::{Puzzle, Ranking};

pub(crate) enum Seen {
    Hashed(Table),
    Ranked(Vec<u64>),
}

impl Seen {
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Hashed(table) => table.bytes(),
            Self::Ranked(set) => size_of_val(&set[..]),
        }
    }

    #[inline]
    pub(crate) fn contains<P: Puzzle>(
        &self,
        puzzle: &P,
        state: &P::State,
        queued: &[P::State],
    ) -> bool {
        match self {
            Self::Hashed(table) => table.find(table::hash(state), state, queued).is_some(),
            Self::Ranked(set) => bits::contains(set, rank(puzzle, state)),
        }
    }

    /// Empties `batch`, and moves its new states to the end of `queued`, in order.
    #[inline]
    pub(crate) fn admit<P: Puzzle>(
        &mut self,
        puzzle: &P,
        batch: &mut Batch<P::State>,
        queued: &mut Vec<P::State>,
        mostly_new: bool,
    ) {
        match self {
            Self::Hashed(table) => batch.admit(table, queued, mostly_new),
            Self::Ranked(set) => {
                let ranked = ranked(puzzle, batch, set);
                queued.extend(
                    ranked.filter_map(|(rank, state)| bits::insert(set, rank).then_some(state)),
                );
            }
        }
    }

    /// Empties `batch` into `unsure`, dropping nearly all states that are queued already.
    pub(crate) fn sift<P: Puzzle>(
        &self,
        puzzle: &P,
        batch: &mut Batch<P::State>,
        queued: &[P::State],
        unsure: &mut Vec<P::State>,
    ) {
        match self {
            Self::Hashed(table) => batch.sift(table, queued, unsure),
            Self::Ranked(set) => {
                let ranked = ranked(puzzle, batch, set);
                unsure.extend(
                    ranked
                        .filter_map(|(rank, state)| (!bits::contains(set, rank)).then_some(state)),
                );
            }
        }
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
