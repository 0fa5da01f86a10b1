//! A game's map of 100,000 cells, with walls and mud, and pairs of cells to go between.

use pathfinding::prelude::bfs_reach;

use crate::terrain::mix;

pub(crate) type Cell = (usize, usize);

pub(crate) const WIDTH: usize = 400;
pub(crate) const HEIGHT: usize = 250;

/// What it costs to enter a cell. A wall cannot be entered.
const WALL: u8 = 0;
const GROUND: u8 = 1;
const MUD: u8 = 4;
/// One cell in so many is a wall.
const CELLS_PER_WALL: u64 = 5;
/// Mud lies in square patches of this side, and covers one in so many of them.
const PATCH: usize = 5;
const PATCHES_PER_MUD: u64 = 4;

pub(crate) struct GameMap {
    costs: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
}

impl GameMap {
    /// A wall goes all round it, so that a step needs no other check.
    pub(crate) fn new() -> Self {
        let cost_of = |(x, y): Cell| {
            let is_border = x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
            let patch = WIDTH * HEIGHT + index_of((x / PATCH, y / PATCH));
            if is_border || mix(index_of((x, y)) as u64).is_multiple_of(CELLS_PER_WALL) {
                WALL
            } else if mix(patch as u64).is_multiple_of(PATCHES_PER_MUD) {
                MUD
            } else {
                GROUND
            }
        };
        Self { costs: (0..WIDTH * HEIGHT).map(cell_at).map(cost_of).collect() }
    }

    #[inline]
    pub(crate) fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        let neighbours = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        neighbours.into_iter().filter_map(|next| match self.costs[index_of(next)] {
            WALL => None,
            cost => Some((next, cost.into())),
        })
    }

    /// So many queries whose ends are connected, and whose `distance` without walls or mud is in a range.
    pub(crate) fn queries(&self, count: usize, distance: &std::ops::Range<u32>) -> Vec<Query> {
        let middle = (WIDTH * HEIGHT / 2 + WIDTH / 2..).find(|&index| self.costs[index] != WALL);
        let middle = cell_at(middle.expect("an open cell"));
        let cells: Vec<Cell> =
            bfs_reach(middle, |&cell| self.steps(cell).map(|(next, _)| next)).collect();
        assert!(cells.len() > WIDTH * HEIGHT / 2, "the middle is walled in");

        let random_cell = |seed: u64| cells[mix(seed) as usize % cells.len()];
        let pairs =
            (0..).map(|n| Query { start: random_cell(2 * n), goal: random_cell(2 * n + 1) });
        pairs.filter(|query| distance.contains(&query.estimate(query.start))).take(count).collect()
    }
}

impl Query {
    /// The Manhattan distance to the goal.
    #[inline]
    pub(crate) fn estimate(&self, (x, y): Cell) -> u32 {
        let (goal_x, goal_y) = self.goal;
        (x.abs_diff(goal_x) + y.abs_diff(goal_y)) as u32
    }
}

#[inline]
pub(crate) fn index_of((x, y): Cell) -> usize {
    y * WIDTH + x
}

#[inline]
pub(crate) fn cell_at(index: usize) -> Cell {
    (index % WIDTH, index / WIDTH)
}
