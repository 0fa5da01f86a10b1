//! Walks one subtree after another, depth first, and can pause anywhere.

use std::array::from_fn;

use super::tree::{Group, LANES, Stage, Tree};
use crate::budget::Work;
use crate::counts::shortest::Metric;
use crate::counts::vectors::vectorised;
use crate::linear::Generator;

/// The work of one stage, beside that of its tables.
const STAGE: Work = 60;
/// The work of one count, each time that a generator is added to a solution.
const ADDED_COUNT: Work = 3;
const MOST_LEVELS: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes([i16; LANES]);

/// What all descents have in common.
pub(super) struct Root<'a> {
    pub(super) tree: &'a Tree,
    pub(super) metric: Metric,
    /// One solution for each lane in use.
    pub(super) lanes: Vec<Vec<u32>>,
    /// A subtree is one choice for each of this many levels.
    pub(super) top: usize,
}

/// What a descent has done since it was last asked.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) solutions: Vec<Vec<u32>>,
    pub(super) entries: u64,
    pub(super) work: Work,
}

/// Modulo 2, a table is kept as one number: what a shift costs more than none.
pub(super) struct Descent<'a, const BINARY: bool> {
    root: &'a Root<'a>,
    /// Each table's least entry has been taken out, into the bound.
    tables: Vec<Lanes>,
    multiples: [u8; MOST_LEVELS],
    /// The levels whose multiple is odd.
    odd: u64,
    /// For each number of fixed levels, the bound that they give.
    bounds: [Lanes; MOST_LEVELS + 1],
    /// How many levels are fixed; `None` between two subtrees.
    fixed: Option<usize>,
    /// The length of the best solution that it knows of.
    best: usize,
    findings: Findings,
}

impl<'a, const BINARY: bool> Descent<'a, BINARY> {
    pub(super) fn new(root: &'a Root<'a>) -> Self {
        let Root { tree, metric, lanes, .. } = root;
        let mut tables = vec![Lanes([0; LANES]); tree.groups * tree.table_length()];
        for (lane, counts) in lanes.iter().enumerate() {
            for (table, &count) in tables.chunks_mut(tree.table_length()).zip(counts) {
                let cost = |shift: u32| metric.cost((count + shift) % tree.full_turn) as i16;
                for (entry, shift) in table.iter_mut().zip(0..) {
                    entry.0[lane] = if BINARY { cost(1) - cost(0) } else { cost(shift) };
                }
            }
        }
        let unused = Lanes(from_fn(|lane| if lane < lanes.len() { 0 } else { i16::MAX }));
        let mut descent = Self {
            root,
            tables,
            multiples: [0; MOST_LEVELS],
            odd: 0,
            bounds: [unused; MOST_LEVELS + 1],
            fixed: None,
            best: usize::MAX,
            findings: Findings::default(),
        };
        descent.bounds[0] = descent.stage(&tree.stages[0], unused);
        descent
    }

    /// Another descent of the same root. This one must not have begun.
    pub(super) fn twin(&self) -> Self {
        Self { tables: self.tables.clone(), findings: Findings::default(), ..*self }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.fixed.is_none()
    }

    /// Moves to the top of the subtree with this number.
    pub(super) fn begin(&mut self, subtree: usize) {
        let Root { tree, top, .. } = *self.root;
        let mut rest = subtree;
        for (level, generator) in tree.levels[..top].iter().enumerate() {
            self.fix(level, (rest % usize::from(generator.order)) as u8);
            self.bounds[level + 1] = self.stage(&tree.stages[level + 1], self.bounds[level]);
            rest /= usize::from(generator.order);
        }
        self.fixed = Some(top);
    }

    /// Goes on for this much `work`, or to the end of its subtree. No solution is of interest that is
    /// longer than `best`.
    pub(super) fn resume(&mut self, best: usize, work: Work) {
        self.best = best;
        if let Some(fixed) = self.fixed {
            self.fixed = vectorised(
                #[inline(always)]
                || self.descend(fixed, work),
            );
        }
    }

    pub(super) fn take_findings(&mut self) -> Findings {
        std::mem::take(&mut self.findings)
    }

    /// Returns how many levels are fixed when it pauses; `None` if the subtree is done.
    #[inline(always)]
    fn descend(&mut self, mut fixed: usize, work: Work) -> Option<usize> {
        let Root { tree, top, .. } = *self.root;
        while self.findings.work < work {
            let best = self.best.min(i16::MAX as usize - 1) as i16;
            let is_open =
                self.bounds[fixed].0.iter().fold(false, |any, &bound| any | (bound <= best));
            if is_open && fixed < tree.levels.len() {
                self.fix(fixed, 0);
                fixed += 1;
            } else {
                if is_open {
                    self.keep_solutions(self.bounds[fixed]);
                }
                let has_more = |&level: &usize| {
                    u16::from(self.multiples[level]) + 1 < tree.levels[level].order
                };
                let level = (top..fixed).rfind(has_more)?;
                self.fix(level, self.multiples[level] + 1);
                fixed = level + 1;
            }
            self.bounds[fixed] = self.stage(&tree.stages[fixed], self.bounds[fixed - 1]);
        }
        Some(fixed)
    }

    #[inline(always)]
    fn fix(&mut self, level: usize, multiple: u8) {
        self.multiples[level] = multiple;
        self.odd = self.odd & !(1 << level) | u64::from(multiple & 1) << level;
    }

    /// Makes the stage's tables, and returns the bound that they raise `bound` to.
    #[inline(always)]
    fn stage(&mut self, stage: &Stage, bound: Lanes) -> Lanes {
        let tables = (stage.merges.len() + stage.settled.len()) as u64;
        self.findings.entries += 1 + tables * self.root.tree.table_length() as u64;
        self.findings.work += STAGE + tables * self.root.tree.work_of_table();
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
        let turn = self.root.tree.full_turn as usize;
        let mut rise = [0i16; LANES];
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
        let tree = self.root.tree;
        let mut left = group.shifted_by;
        let mut shift = 0;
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
    fn keep_solutions(&mut self, lengths: Lanes) {
        let Root { tree, metric, lanes, .. } = self.root;
        let least = lengths.0.into_iter().min().unwrap_or(i16::MAX);
        self.best = least as usize;
        for (start, _) in lanes.iter().zip(lengths.0).filter(|&(_, length)| length == least) {
            let mut counts = start.clone();
            for (generator, &times) in tree.levels.iter().zip(&self.multiples) {
                add_times(*metric, &mut counts, generator, times);
                self.findings.work +=
                    (counts.len() * (1 + usize::from(times))) as Work * ADDED_COUNT;
            }
            debug_assert_eq!(metric.length(&counts), self.best);
            self.findings.solutions.push(counts);
        }
    }
}

fn add_times(metric: Metric, counts: &mut [u32], generator: &Generator, times: u8) {
    for _ in 0..times {
        metric.add(counts, &generator.counts);
    }
}
