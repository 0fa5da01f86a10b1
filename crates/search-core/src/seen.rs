//! Tells new states from those already queued: by the hash table, or by a bit for each rank.

use crate::table::{self, Table};
use crate::{Puzzle, Ranking, bits, machine};

/// A state that may be new, with its key: its hash or its rank.
pub(crate) type Candidate<S> = (u64, S);

/// Above this size the table and the queue miss the core's own cache.
const CACHED_BYTES: usize = 1 << 20;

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

    /// The key of `state`. The memory that a lookup of it needs starts to load.
    #[inline(always)]
    pub(crate) fn key<P: Puzzle>(&self, puzzle: &P, state: &P::State) -> u64 {
        match self {
            Self::Hashed(table) => {
                let hash = table::hash(state);
                table.prefetch(hash);
                hash
            }
            Self::Ranked(set) => {
                let rank = puzzle.ranking().map_or(0, |ranking| ranking.rank(state));
                machine::prefetch(set, (rank / 64) as usize);
                rank
            }
        }
    }

    #[inline(always)]
    pub(crate) fn contains<S: Eq>(&self, key: u64, state: &S, states: &[S]) -> bool {
        match self {
            Self::Hashed(table) => table.find(key, state, states).is_some(),
            Self::Ranked(set) => bits::contains(set, key),
        }
    }

    /// Starts loading the queued states that `candidates` will be compared with, so that their
    /// cache misses overlap.
    #[inline]
    pub(crate) fn prefetch_matches<S>(&self, candidates: &[Candidate<S>], states: &[S]) {
        if let Self::Hashed(table) = self
            && table.bytes() > CACHED_BYTES
        {
            candidates.iter().for_each(|&(hash, _)| table.prefetch_match(hash, states));
        }
    }

    /// Moves the new ones among `candidates` to the end of `states`, in order.
    #[inline]
    pub(crate) fn admit<S: Eq>(&mut self, candidates: &mut Vec<Candidate<S>>, states: &mut Vec<S>) {
        match self {
            Self::Hashed(table) => {
                for (hash, state) in candidates.drain(..) {
                    if table.insert(hash, &state, states) {
                        states.push(state);
                    }
                }
            }
            Self::Ranked(set) => {
                let new = candidates.drain(..).filter(|&(rank, _)| bits::insert(set, rank));
                states.extend(new.map(|(_, state)| state));
            }
        }
    }
}
