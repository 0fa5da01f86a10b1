//! Finds which states of a layer have a move into another walk, and stores none of their successors.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::batch::{BATCH, Batch};
use super::walk::Walk;
use crate::puzzle::first_move;
use crate::run::{Account, Threads};
use crate::support::bits;
use crate::{Limit, Meter, Puzzle};

/// A thread fills this many words of the result at a time, and takes the parents that they stand for.
const WORDS_PER_SHARE: usize = 16;
const SHARE: usize = WORDS_PER_SHARE * bits::PER_WORD as usize;
/// Fewer parents are done before threads would pay for waking.
const FEWEST_SHARED: usize = 16 * SHARE;

/// A bit for each of `parents`, which is set if `other` has seen one of its successors. `account`
/// pays for the bits.
pub(super) fn parents_that_touch<P: Puzzle>(
    puzzle: &P,
    parents: &[P::State],
    other: &Walk<P::State>,
    account: &mut Account,
    meter: &mut Meter,
    threads: &Threads,
) -> Result<Vec<u64>, Limit> {
    let words = bits::words_for(parents.len() as u64);
    meter.charge(account, words * size_of::<u64>())?;
    let mut touching = meter.bitset(words)?;
    let probe = Probe { puzzle, other, meter };
    let pool = if parents.len() >= FEWEST_SHARED { threads.pool() } else { None };
    match pool {
        #[cfg(feature = "threads")]
        Some(pool) => pool.install(|| {
            let shares = parents.par_chunks(SHARE).zip(touching.par_chunks_mut(WORDS_PER_SHARE));
            shares.try_for_each_init(Batch::default, |batch, (parents, touching)| {
                probe.mark(parents, touching, batch)
            })
        })?,
        _ => probe.mark(parents, &mut touching, &mut Batch::default())?,
    }
    Ok(touching)
}

struct Probe<'a, P: Puzzle> {
    puzzle: &'a P,
    other: &'a Walk<P::State>,
    meter: &'a Meter,
}

impl<P: Puzzle> Probe<'_, P> {
    /// Sets the bit in `touching` of each of `parents` that touches the other walk.
    ///
    /// Hardly any batch has a state that the other walk has seen. So parents are looked at one by one only
    /// if their batch has, or if their successors fit no batch.
    fn mark(
        &self,
        parents: &[P::State],
        touching: &mut [u64],
        batch: &mut Batch<P::State>,
    ) -> Result<(), Limit> {
        let mut watch = self.meter.watch;
        let mut first = 0;
        while first < parents.len() {
            let next = &parents[first..parents.len().min(first + BATCH)];
            let expanded = batch.fill(self.puzzle, next, BATCH, &mut watch)?;
            let end = first + expanded.max(1);
            if expanded == 0 || self.other.has_seen_any(self.puzzle, batch) {
                for (index, parent) in (first..).zip(&parents[first..end]) {
                    if self.touches(parent) {
                        bits::insert(touching, index as u64);
                    }
                    watch.count_state()?;
                }
            }
            first = end;
            self.meter.poll()?;
        }
        Ok(())
    }

    fn touches(&self, parent: &P::State) -> bool {
        first_move(self.puzzle, parent, |next| self.other.has_seen(self.puzzle, next)).is_some()
    }
}
