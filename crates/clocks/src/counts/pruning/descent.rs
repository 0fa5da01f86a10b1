//! Walks the tree, depth first, on as many threads as pay.

use std::array::from_fn;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use search_core::{Meter, Stopped};

use super::tree::{Group, LANES, Stage, Tree};
use crate::counts::shortest::{Metric, Shortest};
use crate::counts::vectors::vectorised;
use crate::linear::Generator;

/// Trees with fewer branches than this are done before threads would pay.
const SMALLEST_SHARED: f64 = 1e6;
/// Threads take subtrees in turn, from at least this many.
const SUBTREES: usize = 256;
/// Table entries to work out between two looks at the meter.
const METERED_WORK: u64 = 1 << 18;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; LANES]);

/// What the threads share.
struct Shared<'a> {
    tree: &'a Tree,
    metric: Metric,
    /// One solution for each lane in use.
    lanes: Vec<Vec<u32>>,
    /// The length of the best solution, which may lag behind `results`.
    best: AtomicUsize,
    next_subtree: AtomicUsize,
    results: Mutex<(&'a mut Shortest, &'a mut Meter)>,
}

/// Modulo 2, a table is kept as one number: what a shift costs more than none.
struct Descent<'a, const BINARY: bool> {
    shared: &'a Shared<'a>,
    /// Each table's least entry has been taken out, into the bound.
    tables: Vec<Lanes>,
    multiples: [u8; 64],
    /// The levels whose multiple is odd.
    odd: u64,
    work: u64,
}

impl Tree {
    /// Offers every solution, among `counts` plus the kernel, that is as short as any. A state, for
    /// the meter, is one table entry.
    pub(crate) fn offer_shortest(
        &self,
        counts: Vec<u32>,
        threads: usize,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (metric, mut lanes) = (shortest.metric, vec![counts]);
        for generator in &self.across {
            for earlier in 0..lanes.len() * (usize::from(generator.order) - 1) {
                lanes.push(plus(metric, lanes[earlier].clone(), generator, 1));
            }
        }
        let branches: f64 = self.levels.iter().map(|level| f64::from(level.order)).product();
        let threads = if branches * LANES as f64 >= SMALLEST_SHARED { threads } else { 1 };
        meter.hold(threads * self.groups * self.table_length() * size_of::<Lanes>())?;
        let (best, results) = (AtomicUsize::new(shortest.length), Mutex::new((shortest, meter)));
        let shared =
            Shared { tree: self, metric, lanes, best, next_subtree: AtomicUsize::new(0), results };
        let work = || {
            if self.full_turn == 2 {
                Descent::<true>::run(&shared)
            } else {
                Descent::<false>::run(&shared)
            }
        };
        std::thread::scope(|scope| {
            let helpers = Vec::from_iter(
                (1..threads).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work)),
            );
            helpers.into_iter().fold(work(), |result, helper| {
                result.and(helper.join().expect("a descent does not panic"))
            })
        })
    }

    fn table_length(&self) -> usize {
        if self.full_turn == 2 { 1 } else { self.full_turn as usize }
    }
}

impl<'a, const BINARY: bool> Descent<'a, BINARY> {
    fn run(shared: &'a Shared<'a>) -> Result<(), Stopped> {
        let (tree, mut descent) = (shared.tree, Self::new(shared));
        let unused = Lanes(from_fn(|lane| if lane < shared.lanes.len() { 0 } else { i16::MAX }));
        let root = descent.stage(&tree.stages[0], unused);
        let (mut top, mut subtrees) = (0, 1);
        while top < tree.levels.len() / 2 && subtrees < SUBTREES {
            (top, subtrees) = (top + 1, subtrees * usize::from(tree.levels[top].order));
        }
        while let subtree = shared.next_subtree.fetch_add(1, Relaxed)
            && subtree < subtrees
        {
            let (mut bound, mut rest) = (root, subtree);
            for (level, generator) in tree.levels[..top].iter().enumerate() {
                descent.fix(level, (rest % usize::from(generator.order)) as u8);
                (bound, rest) = (
                    descent.stage(&tree.stages[level + 1], bound),
                    rest / usize::from(generator.order),
                );
            }
            vectorised(
                #[inline(always)]
                || descent.below(top, bound),
            )?;
        }
        descent.report()
    }

    fn new(shared: &'a Shared<'a>) -> Self {
        let Shared { tree, metric, lanes, .. } = shared;
        let mut tables = vec![Lanes([0; LANES]); tree.groups * tree.table_length()];
        for (lane, counts) in lanes.iter().enumerate() {
            for (table, &count) in tables.chunks_mut(tree.table_length()).zip(counts) {
                let cost = |shift: u32| metric.cost((count + shift) % tree.full_turn) as i16;
                for (entry, shift) in table.iter_mut().zip(0..) {
                    entry.0[lane] = if BINARY { cost(1) - cost(0) } else { cost(shift) };
                }
            }
        }
        Self { shared, tables, multiples: [0; 64], odd: 0, work: 0 }
    }

    /// Searches below the first `top` levels, which are fixed and give that `bound`.
    #[inline(always)]
    fn below(&mut self, top: usize, bound: Lanes) -> Result<(), Stopped> {
        let (tree, mut fixed) = (self.shared.tree, top);
        let mut bounds = [bound; 65];
        loop {
            let best = self.shared.best.load(Relaxed).min(i16::MAX as usize - 1) as i16;
            let is_open = bounds[fixed].0.iter().fold(false, |any, &bound| any | (bound <= best));
            if is_open && fixed < tree.levels.len() {
                self.fix(fixed, 0);
                fixed += 1;
            } else {
                if is_open {
                    self.offer(bounds[fixed])?;
                }
                let has_more = |&level: &usize| {
                    u16::from(self.multiples[level]) + 1 < tree.levels[level].order
                };
                let Some(level) = (top..fixed).rfind(has_more) else { return Ok(()) };
                self.fix(level, self.multiples[level] + 1);
                fixed = level + 1;
            }
            bounds[fixed] = self.stage(&tree.stages[fixed], bounds[fixed - 1]);
            if self.work >= METERED_WORK {
                self.report()?;
            }
        }
    }

    #[inline(always)]
    fn fix(&mut self, level: usize, multiple: u8) {
        self.multiples[level] = multiple;
        self.odd = self.odd & !(1 << level) | u64::from(multiple & 1) << level;
    }

    /// Makes the stage's tables, and returns the bound that they raise `bound` to.
    #[inline(always)]
    fn stage(&mut self, stage: &Stage, bound: Lanes) -> Lanes {
        self.work += (1
            + (stage.merges.len() + stage.settled.len()) * self.shared.tree.table_length())
            as u64;
        let rise = if BINARY { self.binary_rise(stage) } else { self.rise(stage) };
        Lanes(from_fn(|lane| bound.0[lane].saturating_add(rise[lane])))
    }

    /// Two groups that want opposite shifts cost the smaller of their stakes.
    #[inline(always)]
    fn binary_rise(&mut self, stage: &Stage) -> [i16; LANES] {
        let (tables, odd, mut twice) = (&mut self.tables[..], self.odd, [0i16; LANES]);
        let sign = |group: Group| 1 - 2 * ((group.shifted_by & odd).count_ones() & 1) as i16;
        for merge in &stage.merges {
            let [first, second] = merge.parts;
            let (a, b, signs) = (
                tables[first.index as usize].0,
                tables[second.index as usize].0,
                (sign(first), sign(second)),
            );
            let mut sum = [0; LANES];
            for lane in 0..LANES {
                sum[lane] =
                    a[lane].wrapping_mul(signs.0).wrapping_add(b[lane].wrapping_mul(signs.1));
                let stakes = a[lane].wrapping_abs().wrapping_add(b[lane].wrapping_abs());
                twice[lane] =
                    twice[lane].wrapping_add(stakes).wrapping_sub(sum[lane].wrapping_abs());
            }
            tables[merge.into as usize] = Lanes(sum);
        }
        for &group in &stage.settled {
            let (stake, sign) = (tables[group.index as usize].0, sign(group));
            for lane in 0..LANES {
                twice[lane] = twice[lane]
                    .wrapping_add(stake[lane].wrapping_abs())
                    .wrapping_sub(stake[lane].wrapping_mul(sign));
            }
        }
        twice.iter_mut().for_each(|twice| *twice >>= 1);
        twice
    }

    #[inline(always)]
    fn rise(&mut self, stage: &Stage) -> [i16; LANES] {
        let (turn, mut rise) = (self.shared.tree.full_turn as usize, [0i16; LANES]);
        let mut add = |more: [i16; LANES]| {
            (0..LANES).for_each(|lane| rise[lane] = rise[lane].wrapping_add(more[lane]))
        };
        for merge in &stage.merges {
            let [first, second] = merge.parts;
            let (mut shifts, into, mut least) = (
                [self.shift(first), self.shift(second)],
                merge.into as usize * turn,
                [i16::MAX; LANES],
            );
            let steps = [1, if merge.is_opposed { turn - 1 } else { 1 }];
            for entry in into..into + turn {
                let (a, b) = (
                    self.tables[first.index as usize * turn + shifts[0]].0,
                    self.tables[second.index as usize * turn + shifts[1]].0,
                );
                let sum = &mut self.tables[entry].0;
                for lane in 0..LANES {
                    sum[lane] = a[lane].wrapping_add(b[lane]);
                    least[lane] = least[lane].min(sum[lane]);
                }
                shifts = [0, 1].map(|part| {
                    (shifts[part] + steps[part])
                        .checked_sub(turn)
                        .unwrap_or(shifts[part] + steps[part])
                });
            }
            for entry in &mut self.tables[into..into + turn] {
                (0..LANES).for_each(|lane| entry.0[lane] = entry.0[lane].wrapping_sub(least[lane]));
            }
            add(least);
        }
        for &group in &stage.settled {
            add(self.tables[group.index as usize * turn + self.shift(group)].0);
        }
        rise
    }

    /// How far the levels fixed since its table was made have turned the group.
    #[inline(always)]
    fn shift(&self, group: Group) -> usize {
        let (tree, mut left, mut shift) = (self.shared.tree, group.shifted_by, 0);
        while left != 0 {
            let level = left.trailing_zeros() as usize;
            shift +=
                u32::from(self.multiples[level]) * tree.levels[level].counts[group.leader as usize];
            left &= left - 1;
        }
        (shift % tree.full_turn) as usize
    }

    /// With every level fixed, the bounds are the lanes' `lengths`.
    #[inline(never)]
    fn offer(&mut self, lengths: Lanes) -> Result<(), Stopped> {
        let Shared { tree, metric, lanes, best, results, .. } = self.shared;
        let mut order =
            Vec::from_iter(lengths.0.into_iter().map(|length| length as usize).zip(lanes));
        order.sort_by_key(|&(length, _)| length);
        for (length, counts) in
            order.into_iter().filter(|&(length, _)| length <= best.load(Relaxed))
        {
            let add =
                |counts, (level, &times): (&Generator, &u8)| plus(*metric, counts, level, times);
            let counts = tree.levels.iter().zip(&self.multiples).fold(counts.clone(), add);
            debug_assert_eq!(metric.length(&counts), length);
            self.work += (counts.len() * (1 + tree.levels.len()) / LANES) as u64;
            let (shortest, meter) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
            shortest.offer(&counts, meter)?;
            best.store(shortest.length, Relaxed);
        }
        Ok(())
    }

    #[inline(never)]
    fn report(&mut self) -> Result<(), Stopped> {
        self.shared
            .results
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .1
            .visit(std::mem::take(&mut self.work))
    }
}

fn plus(metric: Metric, mut counts: Vec<u32>, generator: &Generator, times: u8) -> Vec<u32> {
    (0..times).for_each(|_| metric.add(&mut counts, &generator.counts));
    counts
}
