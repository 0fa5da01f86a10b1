//! Walks one subtree after another, depth first, and can pause anywhere.

use std::array::from_fn;

use super::tables::{Choices, Lanes, Tables};
use super::tree::{MOST_LEVELS, Stage, Tree};
use crate::budget::Work;
use crate::counts::metric::Metric;
use crate::counts::vectors::vectorised;

/// The work of one stage, beside that of its tables.
const WORK_OF_STAGE: Work = 60;
/// The work of one count, each time that a generator is added to a solution.
const WORK_OF_ADDED_COUNT: Work = 3;
/// The bound of a lane that holds no branch. It is above every length of interest.
const UNUSED: i16 = i16::MAX;

/// What all descents have in common.
pub(super) struct Root<'a> {
    pub(super) tree: &'a Tree,
    pub(super) metric: Metric,
    /// The solution that each lane in use starts from.
    pub(super) starts: Vec<Vec<u32>>,
    /// A subtree is one choice for each of the first so many levels.
    pub(super) top_levels: usize,
}

/// What a descent has done since it was last asked.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) solutions: Vec<Vec<u32>>,
    /// How many table entries it has gone through.
    pub(super) entries: u64,
    pub(super) work: Work,
}

/// `BINARY` says that a full turn is two steps.
pub(super) struct Descent<'a, const BINARY: bool> {
    root: &'a Root<'a>,
    tables: Tables<'a, BINARY>,
    choices: Choices,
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
        let no_bound = Lanes(from_fn(|lane| if lane < root.starts.len() { 0 } else { UNUSED }));
        let mut descent = Self {
            root,
            tables: Tables::new(root.tree, root.metric, &root.starts),
            choices: Choices::NONE,
            bounds: [no_bound; MOST_LEVELS + 1],
            fixed: None,
            best: usize::MAX,
            findings: Findings::default(),
        };
        descent.bounds[0] = descent.run_stage(&root.tree.stages[0], no_bound);
        descent
    }

    /// Another descent of the same root. This one must not have begun.
    pub(super) fn twin(&self) -> Self {
        Self { tables: self.tables.clone(), findings: Findings::default(), ..*self }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.fixed.is_none()
    }

    /// Moves to the top of the subtree with this number, whose digits are the top levels' multiples.
    pub(super) fn begin(&mut self, subtree: usize) {
        let Root { tree, top_levels, .. } = *self.root;
        let mut rest = subtree;
        for (level, generator) in tree.levels[..top_levels].iter().enumerate() {
            let order = usize::from(generator.order);
            self.choices.fix(level, (rest % order) as u8);
            self.bounds[level + 1] = self.run_stage(&tree.stages[level + 1], self.bounds[level]);
            rest /= order;
        }
        self.fixed = Some(top_levels);
    }

    /// Goes on for this much `work`, or to the end of its subtree. A solution that is longer than `best`
    /// is of no interest.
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
        let tree = self.root.tree;
        while self.findings.work < work {
            let longest_of_interest = self.best.min(UNUSED as usize - 1) as i16;
            let is_promising = self.bounds[fixed].any_at_most(longest_of_interest);
            if is_promising && fixed < tree.levels.len() {
                self.choices.fix(fixed, 0);
                fixed += 1;
            } else {
                if is_promising {
                    self.keep_solutions(self.bounds[fixed]);
                }
                let level = self.deepest_unfinished_level(fixed)?;
                self.choices.fix(level, self.choices.multiples[level] + 1);
                fixed = level + 1;
            }
            self.bounds[fixed] = self.run_stage(&tree.stages[fixed], self.bounds[fixed - 1]);
        }
        Some(fixed)
    }

    /// The last of the subtree's `fixed` levels that has a multiple left to try.
    #[inline(always)]
    fn deepest_unfinished_level(&self, fixed: usize) -> Option<usize> {
        let Root { tree, top_levels, .. } = *self.root;
        (top_levels..fixed)
            .rfind(|&level| u16::from(self.choices.multiples[level]) + 1 < tree.levels[level].order)
    }

    /// Makes the stage's tables, and returns the bound that they raise `bound` to.
    #[inline(always)]
    fn run_stage(&mut self, stage: &Stage, bound: Lanes) -> Lanes {
        let tree = self.root.tree;
        let tables = (stage.merges.len() + stage.settled.len()) as u64;
        self.findings.entries += 1 + tables * tree.table_length() as u64;
        self.findings.work += WORK_OF_STAGE + tables * tree.work_of_table();
        let rise = self.tables.run(stage, &self.choices);
        bound.saturating_add(rise)
    }

    /// Keeps the shortest of the lanes' solutions. With every level fixed, the bounds are their `lengths`.
    #[inline(never)]
    fn keep_solutions(&mut self, lengths: Lanes) {
        let root = self.root;
        let least = lengths.0.into_iter().min().unwrap_or(UNUSED);
        self.best = least as usize;
        for (start, length) in root.starts.iter().zip(lengths.0) {
            if length == least {
                let solution = self.solution_from(start);
                debug_assert_eq!(root.metric.length(&solution), self.best);
                self.findings.solutions.push(solution);
            }
        }
    }

    /// `start` plus the chosen multiple of each level's generator.
    fn solution_from(&mut self, start: &[u32]) -> Vec<u32> {
        let Root { tree, metric, .. } = *self.root;
        let mut counts = start.to_vec();
        for (generator, &multiple) in tree.levels.iter().zip(&self.choices.multiples) {
            for _ in 0..multiple {
                metric.add(&mut counts, &generator.counts);
            }
            let added_counts = counts.len() * (1 + usize::from(multiple));
            self.findings.work += added_counts as Work * WORK_OF_ADDED_COUNT;
        }
        counts
    }
}
