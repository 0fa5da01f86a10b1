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

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::puzzle::{first_move, heap_cost, try_successors};
use crate::run::{Account, Threads};
use crate::support::bits;
use crate::{Limit, Meter, Puzzle, Ranking, Structure};

/// Words in one piece of work: a block of each bitset fits the L1 cache.
const BLOCK: usize = 512;
/// Smaller bitsets, in words, are not worth starting threads for.
const SMALLEST_SHARED: usize = 1 << 14;
const THREADS_PER_BITSET: usize = 4;
/// Ranks that a thread works out before it takes its turn at a bitset.
const MARKS_PER_TURN: usize = 1024;
const TURNS_PER_POLL: usize = 16;
/// A layer is thin if it has at most one state for this many words.
const WORDS_PER_THIN_STATE: u64 = 32;
const ALWAYS_THIN: u64 = 16;

pub(super) struct Dense {
    pub(super) sizes: Vec<u64>,
    seen: Vec<u64>,
    /// The last layer, if it is wide.
    wide: Vec<u64>,
    /// The last layer, if it is thin; otherwise empty.
    thin: Vec<u64>,
    /// Scratch for the layer being made.
    next: Vec<u64>,
    /// Bit `k` of each seen state's depth is in `planes[k]`. A census keeps none.
    planes: Option<Vec<Vec<u64>>>,
    /// The sum of `sizes`.
    total: u64,
    account: Account,
}

impl Dense {
    /// The bytes that a search of `rank_count` ranks starts with.
    pub(super) fn bytes_for(rank_count: u64) -> usize {
        bits::words_for(rank_count).saturating_mul(3 * size_of::<u64>())
    }

    pub(super) fn new<S>(
        ranking: &impl Ranking<S>,
        roots: &[S],
        keeps_depths: bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut account = Account::default();
        meter.charge(&mut account, Self::bytes_for(ranking.rank_count()))?;
        let words = bits::words_for(ranking.rank_count());
        let (mut seen, wide, next) =
            (meter.bitset(words)?, meter.bitset(words)?, meter.bitset(words)?);
        let ranks = roots.iter().map(|root| ranking.rank(root));
        let thin: Vec<u64> = ranks.filter(|&rank| bits::insert(&mut seen, rank)).collect();
        let total = thin.len() as u64;
        meter.count(total)?;
        let (sizes, planes) = (vec![total], keeps_depths.then(Vec::new));
        Ok(Self { sizes, seen, wide, thin, next, planes, total, account })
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
        let size = if self.sizes[depth - 1] <= self.most_thin() {
            self.expand_thin(puzzle, ranking, meter)?
        } else {
            let pool = (self.seen.len() >= SMALLEST_SHARED).then(|| threads.pool()).flatten();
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
        drop((self.seen, self.next));
        self.thin.sort_unstable();
        let wide = if self.thin.is_empty() { &self.wide[..] } else { &[] };
        let (mut states, mut bytes) =
            (Vec::new(), size_of_val(&self.wide[..]) + size_of_val(&self.thin[..]));
        for rank in self.thin.iter().copied().chain(bits::ranks(wide, 0)).take(count) {
            let state = ranking.unrank(rank);
            bytes += size_of::<P::State>() + heap_cost(puzzle, &state);
            meter.charge(&mut self.account, bytes)?;
            meter.push(&mut states, state)?;
            meter.tick(1)?;
        }
        Ok(states)
    }

    pub(super) fn depth_of(&self, rank: u64) -> Option<usize> {
        let planes = self.planes.as_ref().filter(|_| bits::contains(&self.seen, rank))?;
        let append_bit =
            |high: usize, plane: &Vec<u64>| 2 * high + usize::from(bits::contains(plane, rank));
        Some(planes.iter().rev().fold(0, append_bit))
    }

    fn most_thin(&self) -> u64 {
        (self.seen.len() as u64 / WORDS_PER_THIN_STATE).max(ALWAYS_THIN)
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
        pool: Option<&ThreadPool>,
    ) -> Result<u64, Limit> {
        if !self.thin.is_empty() {
            clear(&mut self.wide, meter)?;
            for rank in std::mem::take(&mut self.thin) {
                bits::insert(&mut self.wide, rank);
            }
        }
        let probe_words = self.next.len().min(64);
        self.next[..probe_words].fill(0);
        let has_hook = puzzle.successor_words(&self.wide, 0, &mut self.next[..probe_words]);
        let unseen = ranking.rank_count() - self.total;
        let few_unseen = unseen / 2 < self.sizes[self.sizes.len() - 1];
        // A distance table, here as when it is hashed, relies on no structure.
        let is_reversible = puzzle.structure() == Structure::Reversible && self.planes.is_none();
        let size = if has_hook {
            self.settle(meter, pool, |layer, first_word, _, next| {
                next.fill(0);
                puzzle.successor_words(layer, first_word, next);
            })?
        } else if few_unseen && is_reversible {
            self.settle(meter, pool, |layer, first_word, seen, next| {
                sweep_unseen(puzzle, ranking, layer, first_word, seen, next);
            })?
        } else {
            self.mark_successors(puzzle, ranking, meter, pool)?;
            self.settle(meter, pool, |_, _, _, _| {})?
        };
        if size > 0 {
            std::mem::swap(&mut self.wide, &mut self.next);
            if size <= self.most_thin() {
                let Self { thin, wide, .. } = self;
                meter.in_strides::<u64>(wide.len(), |words| {
                    thin.extend(bits::ranks(&wide[words.clone()], words.start))
                })?;
            }
        }
        Ok(size)
    }

    /// Block by block, lets `fill(layer, first word, seen, next)` write `next`, strikes the seen
    /// states out of it and marks the rest as seen. Returns how many those are.
    fn settle(
        &mut self,
        meter: &Meter,
        pool: Option<&ThreadPool>,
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
        debug_assert!(self.seen.len() == self.next.len() && self.seen.len() == self.wide.len());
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
        pool: Option<&ThreadPool>,
    ) -> Result<(), Limit> {
        let (words, threads) = (self.seen.len(), pool.map_or(1, ThreadPool::current_num_threads));
        let affordable = meter.spare_memory() / (2 * size_of_val(&self.seen[..]));
        let spares = 0..affordable.min((threads - 1) / THREADS_PER_BITSET);
        let mut spares: Vec<Vec<u64>> = spares.map_while(|_| meter.bitset(words).ok()).collect();
        self.charge(spares.len() * words, meter)?;
        clear(&mut self.next, meter)?;

        let sets: Vec<_> = spares.iter_mut().chain([&mut self.next]).map(Mutex::new).collect();
        let (meter, blocks) = (&*meter, AtomicUsize::new(0));
        let mark = |thread: usize| {
            let (mut ranks, mut count) = ([0; MARKS_PER_TURN], 0);
            let take_turn = |ranks: &[u64]| {
                let set = &mut sets[thread % sets.len()].lock().expect("ranks are in range")[..];
                ranks.iter().for_each(|&rank| _ = bits::insert(set, rank));
            };
            loop {
                let block = blocks.fetch_add(1, Ordering::Relaxed);
                let Some(layer) = self.wide.chunks(BLOCK / 8).nth(block) else { break };
                let mut turns = 0;
                for rank in bits::ranks(layer, block * (BLOCK / 8)) {
                    puzzle.successors(&ranking.unrank(rank), |_, next| {
                        ranks[count % MARKS_PER_TURN] = ranking.rank(&next);
                        count += 1;
                        if count == MARKS_PER_TURN {
                            take_turn(&ranks);
                            (count, turns) = (0, turns + 1);
                        }
                    });
                    if turns >= TURNS_PER_POLL {
                        turns = 0;
                        meter.poll()?;
                    }
                }
                meter.poll()?;
            }
            take_turn(&ranks[..count]);
            Ok(())
        };
        match pool {
            Some(pool) => pool.install(|| (0..threads).into_par_iter().try_for_each(mark))?,
            None => mark(0)?,
        }
        spares.iter().try_for_each(|marks| unite(&mut self.next, marks, meter))
    }

    fn record_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<(), Limit> {
        if self.planes.is_some() && depth.is_power_of_two() {
            self.charge(self.seen.len(), meter)?;
            self.planes.get_or_insert_default().push(meter.bitset(self.seen.len())?);
        }
        let Some(planes) = &mut self.planes else { return Ok(()) };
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

fn clear(set: &mut [u64], meter: &Meter) -> Result<(), Limit> {
    meter.in_strides::<u64>(set.len(), |words| set[words].fill(0))
}

fn unite(set: &mut [u64], other: &[u64], meter: &Meter) -> Result<(), Limit> {
    meter.in_strides::<u64>(set.len(), |words| {
        set[words.clone()].iter_mut().zip(&other[words]).for_each(|(word, other)| *word |= other);
    })
}

/// Makes `next` the unseen states of one block that a move from `layer` leads to.
///
/// An unseen state may be one that nothing leads to, whose moves need not be reversible, or even
/// stay among the ranks. So the move back is tried too. One try decides: if a state can be reached,
/// each of its moves can be undone.
fn sweep_unseen<P: Puzzle>(
    puzzle: &P,
    ranking: &impl Ranking<P::State>,
    layer: &[u64],
    first_word: usize,
    seen: &[u64],
    next: &mut [u64],
) {
    let in_layer = |state: &P::State| {
        let rank = ranking.rank(state);
        rank < ranking.rank_count() && bits::contains(layer, rank)
    };
    for ((&seen, next), word) in seen.iter().zip(next).zip(first_word as u64..) {
        *next = 0;
        for bit in bits::ones(!seen).take_while(|bit| word * 64 + bit < ranking.rank_count()) {
            let state = ranking.unrank(word * 64 + bit);
            let touches = first_move(puzzle, &state, in_layer).is_some_and(|(_, neighbour)| {
                first_move(puzzle, &neighbour, |back| *back == state).is_some()
            });
            *next |= u64::from(touches) << bit;
        }
    }
}
