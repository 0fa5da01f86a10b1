//! The grids that the searches over closures run on.

use crate::terms::Size;

pub(crate) type Cell = (i32, i32);
/// An index in `AROUND`.
pub(crate) type Heading = u8;

pub(crate) const CORNER: Cell = (0, 0);
/// The steps to a cell's neighbours, clockwise.
const AROUND: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A square of costs from 1 to 9. The goal is the far corner.
pub(crate) struct Terrain {
    width: i32,
    costs: Vec<u8>,
}

impl Terrain {
    pub(crate) fn new(width: i32) -> Self {
        Self::numbered(width, 0)
    }

    pub(crate) fn large(size: Size) -> Self {
        Self::new(if size == Size::Quick { 500 } else { 1500 })
    }

    /// So many different ones. A processor would learn the branches of a single small search by heart.
    pub(crate) fn many(width: i32, count: u64) -> Vec<Self> {
        (0..count).map(|number| Self::numbered(width, number)).collect()
    }

    /// Every cell costs 1.
    pub(crate) fn level(width: i32) -> Self {
        Self { width, costs: vec![1; (width * width) as usize] }
    }

    fn numbered(width: i32, number: u64) -> Self {
        let cells = (width * width) as u64;
        let seeds = number * cells..(number + 1) * cells;
        Self { width, costs: seeds.map(|seed| 1 + (mix(seed) % 9) as u8).collect() }
    }

    /// What it costs to enter a cell; `None` outside the square.
    #[inline]
    pub(crate) fn cost(&self, (x, y): Cell) -> Option<u32> {
        let is_inside = (0..self.width).contains(&x) && (0..self.width).contains(&y);
        if is_inside { Some(self.costs[(y * self.width + x) as usize].into()) } else { None }
    }

    #[inline]
    pub(crate) fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        AROUND.into_iter().filter_map(move |(right, down)| {
            let next = (x + right, y + down);
            Some((next, self.cost(next)?))
        })
    }

    /// As a maze, its walls are the cells that cost 1 or 2, except near the start and the goal.
    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        let (x, y) = cell;
        self.cost(cell).is_some_and(|cost| cost > 2 || x + y < 4 || self.steps_left(cell) < 4)
    }

    #[inline]
    pub(crate) fn open_neighbours(&self, (x, y): Cell) -> impl Iterator<Item = Cell> {
        let neighbours = AROUND.into_iter().map(move |(right, down)| (x + right, y + down));
        neighbours.filter(|&next| self.is_open(next))
    }

    /// The steps to the goal.
    #[inline]
    pub(crate) fn steps_left(&self, (x, y): Cell) -> u32 {
        (2 * self.width - 2 - x - y) as u32
    }

    pub(crate) fn goal(&self) -> Cell {
        (self.width - 1, self.width - 1)
    }

    #[inline]
    pub(crate) fn is_goal(&self, cell: Cell) -> bool {
        self.steps_left(cell) == 0
    }
}

#[inline]
pub(crate) fn ahead((x, y): Cell, heading: Heading) -> Cell {
    let (right, down) = AROUND[usize::from(heading)];
    (x + right, y + down)
}

#[inline]
pub(crate) fn turned_right(heading: Heading) -> Heading {
    (heading + 1) % 4
}

#[inline]
pub(crate) fn turned_left(heading: Heading) -> Heading {
    (heading + 3) % 4
}

/// A number that looks random, by two of the multipliers of SplitMix64.
pub(crate) fn mix(seed: u64) -> u64 {
    let once = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (once ^ (once >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}
