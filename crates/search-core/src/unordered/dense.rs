//! The layer loop for ranked puzzles where order does not matter: three bits a state, no queue.
//!
//! Each layer is expanded in the cheapest of four ways:
//! - a thin layer is a list of ranks, so a long chain never pays for scanning the bitsets;
//! - the puzzle's word hook, if it has one, moves whole words of states at once;
//! - once few states are unseen and moves can be undone, each of those looks for a neighbour in
//!   the layer, and stops at the first;
//! - otherwise each state of the layer marks its successors.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::marking::mark_successors;
use super::sweep::sweep_unseen;
use crate::ordered::Purpose;
use crate::puzzle::{heap_cost, try_successors};
use crate::run::{Account, Pool, Threads};
use crate::support::bits;
use crate::{Limit, Meter, Puzzle, Ranking, Structure};

/// The bitsets that every search has: the seen states, the last layer and the next.
const BITSETS: usize = 3;
/// Words in one piece of work: a block of each bitset fits the L1 cache.
const BLOCK: usize = 512;
/// A thread takes at most this many blocks at a time, so that the work stays evenly shared.
const MOST_BLOCKS_AT_ONCE: usize = 8;
/// The fewest words that a word hook must accept.
const HOOK_WORDS: usize = 64;
/// Smaller bitsets, in words, are not worth starting threads for.
const SMALLEST_SHARED: usize = 1 << 14;
/// More threads than this would wait for their turns at one bitset of marks.
const THREADS_PER_BITSET: usize = 4;
/// A layer is thin if it has at most one state for this many words.
const WORDS_PER_THIN_STATE: u64 = 32;
/// A layer of so few states is thin however small the bitsets are.
const ALWAYS_THIN: u64 = 16;

pub(super) struct Dense {
    /// The size of each finished layer.
    pub(super) sizes: Vec<u64>,
    seen: Vec<u64>,
    /// The last layer as a bitset, if it is wide.
    wide: Vec<u64>,
    /// The last layer as a list of ranks, if it is thin; otherwise empty.
    thin: Vec<u64>,
    /// Scratch for the layer being made.
    next: Vec<u64>,
    /// Bit `k` of each seen state's depth is in `planes[k]`. A census keeps none.
    planes: Option<Vec<Vec<u64>>>,
    /// The sum of `sizes`.
    total: u64,
    account: Account,
}

/// One block of the layer that is being made.
struct Block<'a> {
    /// The whole of the last layer.
    layer: &'a [u64],
    /// Where the block begins in the bitsets.
    first_word: usize,
    seen: &'a [u64],
    next: &'a mut [u64],
}

impl Dense {
    /// The bytes that a search of `rank_count` ranks starts with.
    pub(super) fn bytes_for(rank_count: u64) -> usize {
        bits::words_for(rank_count).saturating_mul(BITSETS * size_of::<u64>())
    }

    pub(super) fn new<S>(
        ranking: &impl Ranking<S>,
        roots: &[S],
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut account = Account::default();
        meter.charge(&mut account, Self::bytes_for(ranking.rank_count()))?;
        let words = bits::words_for(ranking.rank_count());
        let mut seen = meter.bitset(words)?;
        let wide = meter.bitset(words)?;
        let next = meter.bitset(words)?;

        let mut thin = Vec::new();
        for root in roots {
            let rank = ranking.rank(root);
            if bits::insert(&mut seen, rank) {
                thin.push(rank);
            }
        }
        let total = thin.len() as u64;
        meter.count(total)?;
        let planes = if purpose == Purpose::Distances { Some(Vec::new()) } else { None };
        Ok(Self { sizes: vec![total], seen, wide, thin, next, planes, total, account })
    }

    /// Adds the next layer, and says whether there was one.
    pub(super) fn advance<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
        threads: &Threads,
    ) -> Result<bool, Limit> {
        let depth = self.sizes.len();
        let size = if self.last_size() <= self.most_thin() {
            self.expand_thin(puzzle, ranking, meter)?
        } else {
            let pool = if self.seen.len() >= SMALLEST_SHARED { threads.pool() } else { None };
            self.expand_wide(puzzle, ranking, meter, pool)?
        };
        if size == 0 {
            return Ok(false);
        }
        if meter.at_max_depth() {
            return Err(Limit::Depth(meter.options.max_depth));
        }
        meter.count(size)?;
        self.record_depth(depth, meter)?;
        meter.push(&mut self.sizes, size)?;
        self.total += size;
        meter.tally.depth += 1;
        Ok(true)
    }

    /// The first `count` states of the last layer, by rank.
    pub(super) fn into_last_layer<P: Puzzle>(
        mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Vec<P::State>, Limit> {
        drop(self.seen);
        drop(self.next);
        self.thin.sort_unstable();
        // Just one of the two holds the layer.
        let wide = if self.thin.is_empty() { &self.wide[..] } else { &[] };
        let ranks = self.thin.iter().copied().chain(bits::ranks(wide, 0));

        let mut states = Vec::new();
        let mut bytes = size_of_val(&self.wide[..]) + size_of_val(&self.thin[..]);
        for rank in ranks.take(count) {
            let state = ranking.unrank(rank);
            bytes += size_of::<P::State>() + heap_cost(puzzle, &state);
            meter.charge(&mut self.account, bytes)?;
            meter.push(&mut states, state)?;
            meter.tick(1)?;
        }
        Ok(states)
    }

    pub(super) fn depth_of(&self, rank: u64) -> Option<usize> {
        let planes = self.planes.as_ref()?;
        if !bits::contains(&self.seen, rank) {
            return None;
        }
        let mut depth = 0;
        for (bit, plane) in planes.iter().enumerate() {
            depth |= usize::from(bits::contains(plane, rank)) << bit;
        }
        Some(depth)
    }

    fn last_size(&self) -> u64 {
        self.sizes[self.sizes.len() - 1]
    }

    /// The most states that a thin layer has.
    fn most_thin(&self) -> u64 {
        (self.seen.len() as u64 / WORDS_PER_THIN_STATE).max(ALWAYS_THIN)
    }

    /// Charges for all that is held, and for `extra` words.
    fn charge(&mut self, extra: usize, meter: &mut Meter) -> Result<(), Limit> {
        let bitsets = BITSETS + self.planes.as_ref().map_or(0, Vec::len);
        let words = bitsets * self.seen.len() + self.thin.len() + self.sizes.len() + extra;
        meter.charge(&mut self.account, words * size_of::<u64>())
    }

    /// Returns the size of the next layer, which takes the place of the last unless it is empty.
    fn expand_thin<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
    ) -> Result<u64, Limit> {
        let mut found = Vec::new();
        for index in 0..self.thin.len() {
            try_successors(puzzle, &ranking.unrank(self.thin[index]), |_, next| {
                let rank = ranking.rank(&next);
                debug_assert!(rank < ranking.rank_count(), "a rank is out of range");
                if bits::insert(&mut self.seen, rank) {
                    meter.push(&mut found, rank)?;
                    self.charge(found.len(), meter)?;
                }
                meter.tick(1)
            })?;
            meter.tick(1)?;
            meter.watch.count_state()?;
        }
        let size = found.len() as u64;
        if size > 0 {
            self.thin = found;
        }
        Ok(size)
    }

    /// As [`expand_thin`](Self::expand_thin), with bitsets.
    fn expand_wide<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
        pool: Option<&Pool>,
    ) -> Result<u64, Limit> {
        if !self.thin.is_empty() {
            self.make_wide(meter)?;
        }
        let size = if self.has_hook(puzzle) {
            self.settle(meter, pool, |block| {
                block.next.fill(0);
                puzzle.successor_words(block.layer, block.first_word, block.next);
                Ok(())
            })?
        } else if self.is_worth_a_sweep(puzzle, ranking) {
            self.settle(meter, pool, |Block { layer, first_word, seen, next }| {
                sweep_unseen(puzzle, ranking, layer, first_word, seen, next, meter.watch)
            })?
        } else {
            self.mark_next(puzzle, ranking, meter, pool)?;
            self.settle(meter, pool, |_| Ok(()))?
        };
        if size > 0 {
            std::mem::swap(&mut self.wide, &mut self.next);
            if size <= self.most_thin() {
                self.make_thin(meter)?;
            }
        }
        Ok(size)
    }

    /// Turns the last layer from a list into a bitset.
    fn make_wide(&mut self, meter: &Meter) -> Result<(), Limit> {
        clear(&mut self.wide, meter)?;
        for rank in std::mem::take(&mut self.thin) {
            bits::insert(&mut self.wide, rank);
        }
        Ok(())
    }

    /// Turns the last layer from a bitset into a list.
    fn make_thin(&mut self, meter: &Meter) -> Result<(), Limit> {
        meter.in_strides::<u64>(self.wide.len(), |words| {
            let first_word = words.start;
            self.thin.extend(bits::ranks(&self.wide[words], first_word));
        })
    }

    /// The only way to learn whether a puzzle has a word hook is to call it, so it is tried on a few words.
    fn has_hook(&mut self, puzzle: &impl Puzzle) -> bool {
        let words = self.next.len().min(HOOK_WORDS);
        let scratch = &mut self.next[..words];
        scratch.fill(0);
        puzzle.successor_words(&self.wide, 0, scratch)
    }

    /// An unseen state stops at its first neighbour in the layer, so it costs about half of what a state
    /// of the layer does.
    fn is_worth_a_sweep<P: Puzzle>(&self, puzzle: &P, ranking: &impl Ranking<P::State>) -> bool {
        let unseen = ranking.rank_count() - self.total;
        // A distance table, here as when it is hashed, relies on no structure.
        let is_reversible = puzzle.structure() == Structure::Reversible && self.planes.is_none();
        is_reversible && unseen / 2 < self.last_size()
    }

    /// Block by block, lets `fill` write `next`, strikes the seen states out of it and marks the rest as
    /// seen. Returns how many those are.
    fn settle(
        &mut self,
        meter: &Meter,
        pool: Option<&Pool>,
        fill: impl Fn(Block<'_>) -> Result<(), Limit> + Sync,
    ) -> Result<u64, Limit> {
        let Self { seen, next, wide: layer, .. } = self;
        debug_assert!(seen.len() == next.len() && seen.len() == layer.len());
        let settle_block = |(number, (seen, next)): (usize, (&mut [u64], &mut [u64]))| {
            fill(Block { layer, first_word: number * BLOCK, seen, next })?;
            let new = keep_unseen(next, seen);
            meter.poll()?;
            Ok(new)
        };
        match pool {
            #[cfg(feature = "threads")]
            Some(pool) => pool.install(|| {
                let blocks = seen.par_chunks_mut(BLOCK).zip(next.par_chunks_mut(BLOCK));
                blocks.enumerate().with_max_len(MOST_BLOCKS_AT_ONCE).map(settle_block).sum()
            }),
            _ => {
                let blocks = seen.chunks_mut(BLOCK).zip(next.chunks_mut(BLOCK));
                blocks.enumerate().map(settle_block).sum()
            }
        }
    }

    /// Makes `next` the successors of the layer.
    fn mark_next<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
        pool: Option<&Pool>,
    ) -> Result<(), Limit> {
        let threads = pool.map_or(1, Pool::current_num_threads);
        let mut spares = self.spare_bitsets(threads, meter);
        self.charge(spares.len() * self.seen.len(), meter)?;
        clear(&mut self.next, meter)?;

        let sets = spares.iter_mut().chain([&mut self.next]);
        mark_successors(puzzle, ranking, &self.wide, sets, meter, pool)?;
        for marks in &spares {
            unite(&mut self.next, marks, meter)?;
        }
        Ok(())
    }

    /// More bitsets for many `threads` to mark, as far as half of the spare memory and the system allow.
    fn spare_bitsets(&self, threads: usize, meter: &Meter) -> Vec<Vec<u64>> {
        let wanted = (threads - 1) / THREADS_PER_BITSET;
        let affordable = meter.spare_memory() / (2 * size_of_val(&self.seen[..]));
        let mut spares = Vec::new();
        while spares.len() < wanted.min(affordable) {
            let Ok(set) = meter.bitset(self.seen.len()) else { break };
            spares.push(set);
        }
        spares
    }

    /// Adds the last layer, which is at `depth`, to the plane of each bit of that number.
    fn record_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<(), Limit> {
        let words = self.seen.len();
        let needs_plane = self.planes.is_some() && depth.is_power_of_two();
        if needs_plane {
            self.charge(words, meter)?;
        }
        let Some(planes) = &mut self.planes else { return Ok(()) };
        if needs_plane {
            planes.push(meter.bitset(words)?);
        }
        for bit in bits::ones(depth as u64) {
            let plane = &mut planes[bit as usize];
            if self.thin.is_empty() {
                unite(plane, &self.wide, meter)?;
            }
            for &rank in &self.thin {
                bits::insert(plane, rank);
            }
        }
        Ok(())
    }
}

/// Strikes the `seen` states out of `next`, and marks the rest as seen. Returns how many those are.
#[inline]
fn keep_unseen(next: &mut [u64], seen: &mut [u64]) -> u64 {
    let mut new = 0;
    for (seen, next) in seen.iter_mut().zip(next) {
        *next &= !*seen;
        *seen |= *next;
        new += u64::from(next.count_ones());
    }
    new
}

fn clear(set: &mut [u64], meter: &Meter) -> Result<(), Limit> {
    meter.in_strides::<u64>(set.len(), |words| set[words].fill(0))
}

/// Adds `other` to `set`.
fn unite(set: &mut [u64], other: &[u64], meter: &Meter) -> Result<(), Limit> {
    meter.in_strides::<u64>(set.len(), |words| {
        for (word, other) in set[words.clone()].iter_mut().zip(&other[words]) {
            *word |= other;
        }
    })
}
