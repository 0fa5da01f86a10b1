//! The layer loop for ranked puzzles where order does not matter: three bits a state, no queue.
//!
//! Each layer is expanded in the cheapest of four ways:
//! - a thin layer is a list of ranks, so a long chain never pays for scanning the bitsets;
//! - the puzzle's word hook, if it has one, moves whole words of states at once;
//! - once few states are unseen and moves can be undone, each of those looks for a neighbour in
//!   the layer, and stops at the first;
//! - otherwise each state of the layer marks its successors.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::ordered::batch::BATCH;
use crate::puzzle::first_move;
use crate::run::memory;
use crate::support::bits;
use crate::{Limit, Meter, Puzzle, Ranking, Structure};

/// Words in one piece of work: a block of each bitset fits the L1 cache.
const BLOCK: usize = 512;
/// Smaller bitsets, in words, are not worth starting threads for.
const SMALLEST_SHARED: usize = 1 << 14;
const THREADS_PER_BITSET: usize = 4;

pub(crate) struct Dense {
    pub(crate) sizes: Vec<u64>,
    seen: Vec<u64>,
    /// The last layer, if it is wide.
    wide: Vec<u64>,
    /// The last layer, if it is thin; otherwise empty.
    thin: Vec<u64>,
    /// Scratch for the layer being made.
    next: Vec<u64>,
    /// Bit `k` of each seen state's depth is in `planes[k]`. A census keeps none.
    planes: Option<Vec<Vec<u64>>>,
    account: usize,
}

impl Dense {
    /// The bytes that a search of `rank_count` ranks starts with.
    pub(crate) fn bytes_for(rank_count: u64) -> usize {
        bits::words_for(rank_count).saturating_mul(3 * size_of::<u64>())
    }

    pub(crate) fn new<S>(
        ranking: &impl Ranking<S>,
        roots: &[S],
        keeps_depths: bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut account = 0;
        meter.charge(&mut account, Self::bytes_for(ranking.rank_count()))?;
        let words = bits::words_for(ranking.rank_count());
        let (mut seen, wide, next) =
            (memory::bitset(words)?, memory::bitset(words)?, memory::bitset(words)?);
        let ranks = roots.iter().map(|root| ranking.rank(root));
        let thin: Vec<u64> = ranks.filter(|&rank| bits::insert(&mut seen, rank)).collect();
        meter.tally.states += thin.len() as u64;
        let (sizes, planes) = (vec![thin.len() as u64], keeps_depths.then(Vec::new));
        Ok(Self { sizes, seen, wide, thin, next, planes, account })
    }

    /// Adds the next layer, and says whether there was one.
    pub(crate) fn advance<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let depth = self.sizes.len();
        let size = if self.sizes[depth - 1] <= self.most_thin() {
            self.expand_thin(puzzle, ranking, meter)?
        } else {
            self.expand_wide(puzzle, ranking, meter)?
        };
        if size == 0 {
            return Ok(false);
        }
        if meter.at_max_depth() {
            return Err(Limit::Depth(meter.options.max_depth));
        }
        self.record_depth(depth, meter)?;
        memory::push(&mut self.sizes, size)?;
        meter.tally.states += size;
        meter.tally.depth += 1;
        Ok(true)
    }

    /// The ranks of the last layer, lowest first.
    pub(crate) fn last_layer(&mut self) -> impl Iterator<Item = u64> {
        self.thin.sort_unstable();
        let wide = if self.thin.is_empty() { &self.wide[..] } else { &[] };
        self.thin.iter().copied().chain(bits::ranks(wide, 0))
    }

    pub(crate) fn depth_of(&self, rank: u64) -> Option<usize> {
        let planes = self.planes.as_ref().filter(|_| bits::contains(&self.seen, rank))?;
        let append_bit =
            |high: usize, plane: &Vec<u64>| 2 * high + usize::from(bits::contains(plane, rank));
        Some(planes.iter().rev().fold(0, append_bit))
    }

    fn most_thin(&self) -> u64 {
        (self.seen.len() as u64 / 32).max(16)
    }

    /// Charges for all that is held, and for `extra` words.
    fn charge(&mut self, extra: usize, meter: &mut Meter) -> Result<(), Limit> {
        let bitsets = 3 + self.planes.as_ref().map_or(0, Vec::len);
        let words = bitsets * self.seen.len() + self.thin.len() + self.sizes.len() + extra;
        meter.charge(&mut self.account, words * size_of::<u64>())
    }

    fn expand_thin<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
    ) -> Result<u64, Limit> {
        let (mut found, mut emitted) = (Vec::new(), Vec::new());
        for index in 0..self.thin.len() {
            puzzle.successors(&ranking.unrank(self.thin[index]), |_, next| {
                emitted.push(ranking.rank(&next))
            });
            memory::reserve(&mut found, emitted.len())?;
            found.extend(emitted.drain(..).filter(|&rank| bits::insert(&mut self.seen, rank)));
            self.charge(found.len(), meter)?;
            meter.tick(1)?;
        }
        let size = found.len() as u64;
        if size > 0 {
            self.thin = found;
        }
        Ok(size)
    }

    fn expand_wide<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
    ) -> Result<u64, Limit> {
        if !self.thin.is_empty() {
            self.wide.fill(0);
            for rank in std::mem::take(&mut self.thin) {
                bits::insert(&mut self.wide, rank);
            }
        }
        let probe_words = self.next.len().min(64);
        self.next[..probe_words].fill(0);
        let has_hook = puzzle.successor_words(&self.wide, 0, &mut self.next[..probe_words]);
        let unseen = ranking.rank_count() - meter.tally.states;
        let few_unseen = unseen / 2 < self.sizes[self.sizes.len() - 1];
        let size = if has_hook {
            self.settle(meter, |layer, first_word, _, next| {
                next.fill(0);
                puzzle.successor_words(layer, first_word, next);
            })?
        } else if few_unseen && puzzle.structure() == Structure::Reversible {
            self.settle(meter, |layer, first_word, seen, next| {
                sweep_unseen(puzzle, ranking, layer, first_word, seen, next);
            })?
        } else {
            self.mark_successors(puzzle, ranking, meter)?;
            self.settle(meter, |_, _, _, _| {})?
        };
        if size > 0 {
            std::mem::swap(&mut self.wide, &mut self.next);
            if size <= self.most_thin() {
                self.thin.extend(bits::ranks(&self.wide, 0));
            }
        }
        Ok(size)
    }

    /// Block by block, lets `fill(layer, first word, seen, next)` write `next`, strikes the seen
    /// states out of it and marks the rest as seen. Returns how many those are.
    fn settle(
        &mut self,
        meter: &Meter,
        fill: impl Fn(&[u64], usize, &[u64], &mut [u64]) + Sync,
    ) -> Result<u64, Limit> {
        let settle_block = |(block, (seen, next)): (usize, (&mut [u64], &mut [u64]))| {
            fill(&self.wide, block * BLOCK, seen, next);
            let mut new = 0;
            for (seen, next) in seen.iter_mut().zip(next) {
                *next &= !*seen;
                *seen |= *next;
                new += u64::from(next.count_ones());
            }
            meter.poll().map(|()| new)
        };
        let pool = if self.seen.len() >= SMALLEST_SHARED { meter.pool() } else { None };
        let (seen, next) = (&mut self.seen, &mut self.next);
        match pool {
            Some(pool) => pool.install(|| {
                let blocks = seen.par_chunks_mut(BLOCK).zip(next.par_chunks_mut(BLOCK));
                blocks.enumerate().with_max_len(8).map(settle_block).sum()
            }),
            None => seen
                .chunks_mut(BLOCK)
                .zip(next.chunks_mut(BLOCK))
                .enumerate()
                .map(settle_block)
                .sum(),
        }
    }

    /// Makes `next` the successors of the layer. Working a rank out costs several times what marking
    /// it does, so a few threads take turns at one bitset, a batch at a time. More threads get more
    /// bitsets, as far as the memory limit allows.
    fn mark_successors<P: Puzzle>(
        &mut self,
        puzzle: &P,
        ranking: &impl Ranking<P::State>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let words = self.seen.len();
        let pool = if words >= SMALLEST_SHARED { meter.pool() } else { None };
        let threads = pool.as_ref().map_or(1, |pool| pool.current_num_threads());
        let affordable = meter.spare_memory() / (2 * size_of_val(&self.seen[..]));
        let spares = 0..affordable.min((threads - 1) / THREADS_PER_BITSET);
        let mut spares: Vec<Vec<u64>> = spares.map_while(|_| memory::bitset(words).ok()).collect();
        self.charge(spares.len() * words, meter)?;
        self.next.fill(0);

        let sets: Vec<_> = spares.iter_mut().chain([&mut self.next]).map(Mutex::new).collect();
        let (meter, blocks) = (&*meter, AtomicUsize::new(0));
        let mark = |thread: usize| {
            let mut batch = Vec::new();
            let flush = |batch: &mut Vec<u64>| {
                let set = &mut sets[thread % sets.len()].lock().expect("ranks are in range")[..];
                batch.drain(..).for_each(|rank| _ = bits::insert(set, rank));
            };
            loop {
                let block = blocks.fetch_add(1, Ordering::Relaxed);
                let Some(layer) = self.wide.chunks(BLOCK / 8).nth(block) else { return Ok(()) };
                bits::ranks(layer, block * (BLOCK / 8)).for_each(|rank| {
                    let state = ranking.unrank(rank);
                    puzzle.successors(&state, |_, next| batch.push(ranking.rank(&next)));
                    if batch.len() >= BATCH {
                        flush(&mut batch);
                    }
                });
                flush(&mut batch);
                meter.poll()?;
            }
        };
        match pool {
            Some(pool) => pool.install(|| (0..threads).into_par_iter().try_for_each(mark))?,
            None => mark(0)?,
        }
        spares.iter().for_each(|marks| unite(&mut self.next, marks));
        Ok(())
    }

    fn record_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<(), Limit> {
        if self.planes.is_some() && depth.is_power_of_two() {
            self.charge(self.seen.len(), meter)?;
            self.planes.get_or_insert_default().push(memory::bitset(self.seen.len())?);
        }
        let Some(planes) = &mut self.planes else { return Ok(()) };
        for bit in bits::ones(depth as u64) {
            let plane = &mut planes[bit as usize];
            if self.thin.is_empty() {
                unite(plane, &self.wide);
            }
            for &rank in &self.thin {
                bits::insert(plane, rank);
            }
        }
        Ok(())
    }
}

fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// Makes `next` the unseen states of one block that have a neighbour in `layer`.
fn sweep_unseen<P: Puzzle>(
    puzzle: &P,
    ranking: &impl Ranking<P::State>,
    layer: &[u64],
    first_word: usize,
    seen: &[u64],
    next: &mut [u64],
) {
    let in_layer = |state: &P::State| bits::contains(layer, ranking.rank(state));
    for ((&seen, next), word) in seen.iter().zip(next).zip(first_word as u64..) {
        *next = 0;
        for bit in bits::ones(!seen).take_while(|bit| word * 64 + bit < ranking.rank_count()) {
            let touches = first_move(puzzle, &ranking.unrank(word * 64 + bit), in_layer).is_some();
            *next |= u64::from(touches) << bit;
        }
    }
}
