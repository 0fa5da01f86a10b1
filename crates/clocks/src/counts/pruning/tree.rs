//! Which groups merge after each generator is fixed. It is the same for every board.

use std::collections::BTreeMap;

use super::order::arranged;
use crate::budget::Work;
use crate::linear::Generator;
use crate::{MAX_MOVES, Rules};

/// Branches that go side by side in one vector.
pub(super) const LANES: usize = 32;
/// A table has an entry for each step of a full turn, so longer turns gain nothing.
const LONGEST_TURN: u32 = 8;
const _: () = assert!(MAX_MOVES * (LONGEST_TURN as usize - 1) <= i16::MAX as usize);
/// For each move and level, making the tree compares the counts of every generator, and sorts for as
/// long as this many more would take.
const COMPARED_COUNT: Work = 60;
const SORTING: usize = 50;
/// The work of a table modulo 2. Any other needs its shift, and then each entry.
const BINARY_TABLE: Work = 40;
const SHIFT: Work = 120;
const ENTRY: Work = 75;

#[derive(Debug)]
pub(crate) struct Tree {
    pub(super) full_turn: u32,
    /// The generators whose combinations fill the lanes.
    pub(super) across: Vec<Generator>,
    /// The others, one for each level.
    pub(super) levels: Vec<Generator>,
    /// `stages[n]` runs once `n` levels are fixed.
    pub(super) stages: Vec<Stage>,
    /// Each move is a group, and each merge makes one more.
    pub(super) groups: usize,
}

#[derive(Debug, Default)]
pub(super) struct Stage {
    pub(super) merges: Vec<Merge>,
    /// Groups that no generator changes any more, whose cost is then known.
    pub(super) settled: Vec<Group>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    /// Where its table is.
    pub(super) index: u32,
    /// One of its moves, whose count the table's shift is measured by.
    pub(super) leader: u32,
    /// The levels that turn that move, and were fixed since the table was made.
    pub(super) shifted_by: u64,
}

#[derive(Debug)]
pub(super) struct Merge {
    pub(super) parts: [Group; 2],
    /// Whether the second part shifts against the first.
    pub(super) is_opposed: bool,
    pub(super) into: u32,
}

impl Tree {
    pub(crate) fn suits(rules: &Rules, kernel: &[Generator]) -> bool {
        rules.full_turn() <= LONGEST_TURN && kernel.len() <= u64::BITS as usize
    }

    /// What [`new`](Self::new) costs.
    pub(crate) fn work_to_make(rules: &Rules, kernel: &[Generator]) -> Work {
        (rules.moves() * kernel.len() * (kernel.len() + SORTING)) as Work * COMPARED_COUNT
    }

    /// What it costs to make or to read one table.
    #[inline(always)]
    pub(super) fn work_of_table(&self) -> Work {
        if self.full_turn == 2 { BINARY_TABLE } else { SHIFT + Work::from(self.full_turn) * ENTRY }
    }

    #[inline(always)]
    pub(super) fn table_length(&self) -> usize {
        if self.full_turn == 2 { 1 } else { self.full_turn as usize }
    }

    pub(crate) fn new(rules: &Rules, kernel: &[Generator]) -> Self {
        let (full_turn, mut lanes) = (rules.full_turn(), 1);
        let mut across = arranged(kernel, full_turn);
        let overflows = |generator: &Generator| {
            lanes *= usize::from(generator.order);
            lanes > LANES
        };
        let levels = across.split_off(across.iter().position(overflows).unwrap_or(across.len()));
        let mut open = Vec::from_iter((0..rules.moves() as u32).map(|index| Group {
            index,
            leader: index,
            shifted_by: 0,
        }));
        let (mut stages, mut groups) = (Vec::new(), rules.moves());
        for fixed in 0..=levels.len() {
            let (mut stage, mut by_column) =
                (Stage::default(), BTreeMap::<Vec<u8>, (Group, bool)>::new());
            for mut group in open {
                let counts = |levels: &'_ [Generator]| {
                    Vec::from_iter(
                        levels.iter().map(|level| level.counts[group.leader as usize] as u8),
                    )
                };
                let column = counts(&levels[fixed..]);
                if fixed > 0 && levels[fixed - 1].counts[group.leader as usize] > 0 {
                    group.shifted_by |= 1 << (fixed - 1);
                }
                if column.iter().all(|&count| count == 0) {
                    stage.settled.push(group);
                    continue;
                }
                let opposite = Vec::from_iter(
                    column.iter().map(|&count| (full_turn as u8 - count) % full_turn as u8),
                );
                let is_turned = opposite < column;
                by_column
                    .entry(column.min(opposite))
                    .and_modify(|(first, first_is_turned)| {
                        let into = groups as u32;
                        stage.merges.push(Merge {
                            parts: [*first, group],
                            is_opposed: is_turned != *first_is_turned,
                            into,
                        });
                        (*first, groups) = (
                            Group { index: into, leader: first.leader, shifted_by: 0 },
                            groups + 1,
                        );
                    })
                    .or_insert((group, is_turned));
            }
            open = by_column.into_values().map(|(group, _)| group).collect();
            stages.push(stage);
        }
        Self { full_turn, across, levels, stages, groups }
    }
}
