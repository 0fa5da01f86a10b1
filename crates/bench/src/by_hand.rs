//! The A* that a game's programmer writes for one map: arrays that are kept and stamped by query, and a
//! binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::game_map::{Cell, GameMap, HEIGHT, Query, WIDTH, cell_at, index_of};

#[derive(Clone, Copy, Default)]
struct Record {
    query: u32,
    cost: u32,
    parent: u32,
}

pub(crate) struct ByHand {
    records: Vec<Record>,
    query: u32,
    /// An entry is packed into one number, so that one comparison orders two. From the top it has the total,
    /// the estimate and the cell. So of equal totals the one nearer the goal comes first.
    open: BinaryHeap<Reverse<u64>>,
}

/// The bits of each part of an entry.
const BITS: u32 = 20;
const MASK: u64 = (1 << BITS) - 1;

impl ByHand {
    pub(crate) fn new() -> Self {
        Self { records: vec![Record::default(); WIDTH * HEIGHT], query: 0, open: BinaryHeap::new() }
    }

    pub(crate) fn astar(&mut self, map: &GameMap, query: Query) -> Option<(Vec<Cell>, u32)> {
        self.query += 1;
        self.open.clear();
        self.reach(query.start, 0, index_of(query.start), query);
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = (entry & MASK) as usize;
            let estimate = (entry >> BITS) & MASK;
            let cost = ((entry >> (2 * BITS)) - estimate) as u32;
            if cost > self.records[index].cost {
                continue;
            }
            if index == index_of(query.goal) {
                return Some((self.path_to(index), cost));
            }
            for (next, step) in map.steps(cell_at(index)) {
                let known = self.records[index_of(next)];
                if known.query != self.query || cost + step < known.cost {
                    self.reach(next, cost + step, index, query);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn reach(&mut self, cell: Cell, cost: u32, parent: usize, query: Query) {
        let index = index_of(cell);
        self.records[index] = Record { query: self.query, cost, parent: parent as u32 };
        let estimate = u64::from(query.estimate(cell));
        let total = u64::from(cost) + estimate;
        self.open.push(Reverse((total << (2 * BITS)) | (estimate << BITS) | index as u64));
    }

    fn path_to(&self, mut index: usize) -> Vec<Cell> {
        let mut path = vec![cell_at(index)];
        while self.records[index].parent as usize != index {
            index = self.records[index].parent as usize;
            path.push(cell_at(index));
        }
        path.reverse();
        path
    }
}
