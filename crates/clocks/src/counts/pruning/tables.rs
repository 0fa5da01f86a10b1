//! What each group of moves costs at each shift, and how much a stage raises the bound.
//!
//! Each table's least entry has been taken out of it, into the bound. So the bound rises only where two
//! tables merge whose zeros differ, or where a group is settled at a shift other than its best.
//!
//! No sum here can overflow. The loops say that they wrap only so that a build with overflow checks can
//! vectorise them too.

use std::array::from_fn;

use super::tree::{Group, LANES, MOST_LEVELS, Merge, Stage, Tree};
use crate::counts::metric::Metric;

/// One number for each of the branches that go side by side.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [i16; LANES]);

/// How many times each fixed level's generator is added.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub(super) multiples: [u8; MOST_LEVELS],
    /// A bit for each level whose multiple is odd, which is all that matters modulo 2.
    odd: u64,
}

/// The table of every group, one after another.
///
/// If `BINARY`, a turn is two steps, and a table is one number, its *stake*: what a shift costs more than
/// none. A stake of 3 stands for the table `0 3`, and one of -2 for `2 0`.
#[derive(Clone)]
pub(super) struct Tables<'a, const BINARY: bool> {
    tree: &'a Tree,
    entries: Vec<Lanes>,
}

impl Lanes {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn add(&mut self, more: Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(more.0[lane]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, less: Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_sub(less.0[lane]);
        }
    }

    #[inline(always)]
    pub(super) fn saturating_add(self, more: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].saturating_add(more.0[lane])))
    }

    /// It looks at every lane, since a loop with no early exit vectorises.
    #[inline(always)]
    pub(super) fn any_at_most(&self, most: i16) -> bool {
        let mut any = false;
        for &value in &self.0 {
            any |= value <= most;
        }
        any
    }
}

impl Choices {
    pub(super) const NONE: Self = Self { multiples: [0; MOST_LEVELS], odd: 0 };

    #[inline(always)]
    pub(super) fn fix(&mut self, level: usize, multiple: u8) {
        self.multiples[level] = multiple;
        let other_levels = self.odd & !(1 << level);
        self.odd = other_levels | (u64::from(multiple % 2) << level);
    }

    /// Modulo 2: -1 if the levels that were fixed since its table was made have shifted `group`, else 1.
    #[inline(always)]
    fn sign_of(&self, group: Group) -> i16 {
        let shift = (group.shifted_by & self.odd).count_ones() % 2;
        1 - 2 * shift as i16
    }

    /// How far the levels that were fixed since its table was made have shifted `group`.
    #[inline(always)]
    fn shift_of(&self, group: Group, tree: &Tree) -> usize {
        let mut shift = 0;
        let mut levels = group.shifted_by;
        while levels != 0 {
            let level = levels.trailing_zeros() as usize;
            let count = tree.levels[level].counts[group.leader as usize];
            shift += u32::from(self.multiples[level]) * count;
            levels &= levels - 1;
        }
        (shift % tree.full_turn) as usize
    }
}

impl<'a, const BINARY: bool> Tables<'a, BINARY> {
    /// The tables of the single moves, given the solution that each lane `starts` from.
    pub(super) fn new(tree: &'a Tree, metric: Metric, starts: &[Vec<u32>]) -> Self {
        let mut entries = vec![Lanes::ZERO; tree.groups * tree.table_length()];
        for (lane, counts) in starts.iter().enumerate() {
            for (table, &count) in entries.chunks_mut(tree.table_length()).zip(counts) {
                let cost = |shift: u32| metric.cost((count + shift) % tree.full_turn) as i16;
                for (entry, shift) in table.iter_mut().zip(0..) {
                    entry.0[lane] = if BINARY { cost(1) - cost(0) } else { cost(shift) };
                }
            }
        }
        Self { tree, entries }
    }

    /// Makes the tables of `stage`, and returns how much that raises the bound.
    #[inline(always)]
    pub(super) fn run(&mut self, stage: &Stage, choices: &Choices) -> Lanes {
        if BINARY { self.run_on_stakes(stage, choices) } else { self.run_on_tables(stage, choices) }
    }

    #[inline(always)]
    fn run_on_tables(&mut self, stage: &Stage, choices: &Choices) -> Lanes {
        let mut rise = Lanes::ZERO;
        for merge in &stage.merges {
            rise.add(self.merge_tables(merge, choices));
        }
        for &group in &stage.settled {
            let table = group.index as usize * self.tree.full_turn as usize;
            rise.add(self.entries[table + choices.shift_of(group, self.tree)]);
        }
        rise
    }

    /// Adds two tables, each from the shift that it stands at. Takes the least entry out of the sum, and
    /// returns it.
    #[inline(always)]
    fn merge_tables(&mut self, merge: &Merge, choices: &Choices) -> Lanes {
        let turn = self.tree.full_turn as usize;
        let [first, second] = merge.parts;
        let first_table = first.index as usize * turn;
        let second_table = second.index as usize * turn;
        let merged_table = merge.into as usize * turn;
        let second_step = if merge.is_opposed { turn - 1 } else { 1 };

        let mut first_shift = choices.shift_of(first, self.tree);
        let mut second_shift = choices.shift_of(second, self.tree);
        let mut least = Lanes([i16::MAX; LANES]);
        for entry in merged_table..merged_table + turn {
            let first_cost = self.entries[first_table + first_shift].0;
            let second_cost = self.entries[second_table + second_shift].0;
            let sum = &mut self.entries[entry].0;
            for lane in 0..LANES {
                sum[lane] = first_cost[lane].wrapping_add(second_cost[lane]);
                least.0[lane] = least.0[lane].min(sum[lane]);
            }
            first_shift = wrapped(first_shift + 1, turn);
            second_shift = wrapped(second_shift + second_step, turn);
        }
        for entry in &mut self.entries[merged_table..merged_table + turn] {
            entry.subtract(least);
        }
        least
    }

    /// Two groups that want opposite shifts cost the smaller of their stakes, and two that agree cost
    /// nothing. Either way that is half of `|a| + |b| - |a + b|`. A settled group costs its stake if it
    /// has not got the shift that it wants. The halving is done once, at the end.
    #[inline(always)]
    fn run_on_stakes(&mut self, stage: &Stage, choices: &Choices) -> Lanes {
        let stakes = &mut self.entries[..];
        let mut twice_rise = [0i16; LANES];
        for merge in &stage.merges {
            let [first, second] = merge.parts;
            let first_stake = stakes[first.index as usize].0;
            let second_stake = stakes[second.index as usize].0;
            let first_sign = choices.sign_of(first);
            let second_sign = choices.sign_of(second);
            let mut merged = [0; LANES];
            for lane in 0..LANES {
                let a = first_stake[lane];
                let b = second_stake[lane];
                merged[lane] = a.wrapping_mul(first_sign).wrapping_add(b.wrapping_mul(second_sign));
                let apart = a.wrapping_abs().wrapping_add(b.wrapping_abs());
                let together = merged[lane].wrapping_abs();
                twice_rise[lane] = twice_rise[lane].wrapping_add(apart).wrapping_sub(together);
            }
            stakes[merge.into as usize] = Lanes(merged);
        }
        for &group in &stage.settled {
            let stake = stakes[group.index as usize].0;
            let sign = choices.sign_of(group);
            for lane in 0..LANES {
                let size = stake[lane].wrapping_abs();
                let shifted = stake[lane].wrapping_mul(sign);
                twice_rise[lane] = twice_rise[lane].wrapping_add(size).wrapping_sub(shifted);
            }
        }
        Lanes(from_fn(|lane| twice_rise[lane] >> 1))
    }
}

/// `shift % turn`, for a shift below two turns.
#[inline(always)]
fn wrapped(shift: usize, turn: usize) -> usize {
    if shift >= turn { shift - turn } else { shift }
}
