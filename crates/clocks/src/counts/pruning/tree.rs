//! Which groups merge after each generator is fixed. It is the same for every board.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::order::arranged;
use crate::budget::Work;
use crate::linear::Generator;
use crate::{MAX_MOVES, Rules};

/// Branches that go side by side in one vector.
pub(super) const LANES: usize = 32;
/// A set of levels is one word.
pub(super) const MOST_LEVELS: usize = u64::BITS as usize;
/// A table has an entry for each step of a full turn, so longer turns gain nothing.
const LONGEST_TURN: u32 = 8;
// The length of any solution fits a lane.
const _: () = assert!(MAX_MOVES * (LONGEST_TURN as usize - 1) <= i16::MAX as usize);

/// For each move and level, making the tree compares a count of every generator, at this work each.
const WORK_OF_COMPARED_COUNT: Work = 60;
/// It also sorts, which takes as long as comparing this many more counts.
const COUNTS_PER_SORTING: usize = 50;
/// The work of a table modulo 2.
const WORK_OF_BINARY_TABLE: Work = 40;
/// Any other table needs its shift to be found, and then some work for each entry.
const WORK_OF_SHIFT: Work = 120;
const WORK_OF_ENTRY: Work = 75;

#[derive(Debug)]
pub(crate) struct Tree {
    pub(super) full_turn: u32,
    /// The generators whose combinations fill the lanes.
    pub(super) across: Vec<Generator>,
    /// The others, one for each level.
    pub(super) levels: Vec<Generator>,
    /// `stages[n]` runs once `n` levels are fixed.
    pub(super) stages: Vec<Stage>,
    /// How many groups there are in all. Each move is one, and each merge makes one more.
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
    /// The index of the group that they make.
    pub(super) into: u32,
}

/// A group, filed under its column or under the opposite of that, whichever is less. Groups whose columns
/// are opposite change together too, so this brings them to one place.
struct Filed {
    group: Group,
    is_under_opposite: bool,
}

impl Tree {
    /// Whether this technique serves the rules.
    pub(crate) fn suits(rules: &Rules, kernel: &[Generator]) -> bool {
        rules.full_turn() <= LONGEST_TURN && kernel.len() <= MOST_LEVELS
    }

    /// What [`new`](Self::new) costs.
    pub(crate) fn work_to_make(rules: &Rules, kernel: &[Generator]) -> Work {
        let counts = rules.moves() * kernel.len() * (kernel.len() + COUNTS_PER_SORTING);
        counts as Work * WORK_OF_COMPARED_COUNT
    }

    pub(crate) fn new(rules: &Rules, kernel: &[Generator]) -> Self {
        let full_turn = rules.full_turn();
        let mut across = arranged(kernel, full_turn);
        let levels = across.split_off(generators_across(&across));
        let mut tree =
            Self { full_turn, across, levels, stages: Vec::new(), groups: rules.moves() };

        let mut unsettled: Vec<Group> = (0..rules.moves() as u32)
            .map(|index| Group { index, leader: index, shifted_by: 0 })
            .collect();
        for fixed in 0..=tree.levels.len() {
            unsettled = tree.add_stage(fixed, unsettled);
        }
        tree
    }

    /// What it costs to make or to read one table.
    #[inline(always)]
    pub(super) fn work_of_table(&self) -> Work {
        if self.full_turn == 2 {
            WORK_OF_BINARY_TABLE
        } else {
            WORK_OF_SHIFT + Work::from(self.full_turn) * WORK_OF_ENTRY
        }
    }

    #[inline(always)]
    pub(super) fn table_length(&self) -> usize {
        if self.full_turn == 2 { 1 } else { self.full_turn as usize }
    }

    /// Adds the stage that runs once so many levels are `fixed`. Returns the groups that it leaves
    /// unsettled.
    fn add_stage(&mut self, fixed: usize, groups: Vec<Group>) -> Vec<Group> {
        let mut stage = Stage::default();
        let mut by_column: BTreeMap<Vec<u8>, Filed> = BTreeMap::new();
        for mut group in groups {
            if fixed > 0 && self.levels[fixed - 1].counts[group.leader as usize] > 0 {
                group.shifted_by |= 1 << (fixed - 1);
            }
            let column = self.column_of(group, fixed);
            if column.iter().all(|&count| count == 0) {
                stage.settled.push(group);
                continue;
            }
            let opposite = self.opposite_of(&column);
            let filed = Filed { group, is_under_opposite: opposite < column };
            match by_column.entry(column.min(opposite)) {
                Entry::Vacant(place) => {
                    place.insert(filed);
                }
                Entry::Occupied(mut place) => stage.merges.push(self.merge(place.get_mut(), filed)),
            }
        }
        self.stages.push(stage);
        by_column.into_values().map(|filed| filed.group).collect()
    }

    /// Makes a new group of two, which takes the place of the `first`.
    fn merge(&mut self, first: &mut Filed, second: Filed) -> Merge {
        let into = self.groups as u32;
        self.groups += 1;
        let parts = [first.group, second.group];
        first.group = Group { index: into, leader: first.group.leader, shifted_by: 0 };
        Merge { parts, is_opposed: first.is_under_opposite != second.is_under_opposite, into }
    }

    /// How far each level after the `fixed` ones turns the leader of `group`.
    fn column_of(&self, group: Group, fixed: usize) -> Vec<u8> {
        self.levels[fixed..].iter().map(|level| level.counts[group.leader as usize] as u8).collect()
    }

    fn opposite_of(&self, column: &[u8]) -> Vec<u8> {
        let turn = self.full_turn as u8;
        column.iter().map(|&count| (turn - count) % turn).collect()
    }
}

/// How many of the first `generators` can have a lane for each of their combinations.
fn generators_across(generators: &[Generator]) -> usize {
    let mut combinations = 1;
    for (index, generator) in generators.iter().enumerate() {
        combinations *= usize::from(generator.order);
        if combinations > LANES {
            return index;
        }
    }
    generators.len()
}
