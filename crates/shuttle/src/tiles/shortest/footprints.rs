//! Where a group of tiles can lie, whichever tile is which, and how a slide changes that.
//!
//! A *footprint* is the cells that the group covers, and the region between them that the hole is in. The
//! other tiles move for nothing, so the hole's very cell does not matter:
//!
//! ```text
//! . X . .
//! X . . .      These three cells make two footprints. In one the hole is shut in the corner, and
//! . . X .      only two slides are possible. In the other it is anywhere else.
//! ```
//!
//! The slides between footprints are the same for every group of one size, so they are worked out once.

use search_core::{Meter, Stopped, prefer_huge_pages};

use super::grid::{Cells, Grid, each_of};
use super::orders::{self, MOST_MEMBERS};
use crate::rules::MAX_CELLS;

/// The footprints between two looks at the clock.
const POLL_INTERVAL: usize = 1024;

/// `CHOOSE[n][k]` is the number of ways to choose `k` of `n` cells.
const CHOOSE: [[u64; MOST_MEMBERS + 1]; MAX_CELLS + 1] = {
    let mut choose = [[0; MOST_MEMBERS + 1]; MAX_CELLS + 1];
    choose[0][0] = 1;
    let mut n = 1;
    while n <= MAX_CELLS {
        choose[n][0] = 1;
        let mut k = 1;
        while k <= MOST_MEMBERS {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    choose
};

/// The number of sets of cells that so many tiles can cover.
pub(super) fn set_count(grid: &Grid, members: usize) -> u64 {
    CHOOSE[grid.cells()][members]
}

/// A slide: the footprint that it leads to, and the [shift](orders::shift) that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step(u32);

impl Step {
    /// There is no such slide, as the edge does not lead from a tile of the group to where the hole can get.
    pub(super) const BLOCKED: Self = Self(u32::MAX);
    const SHIFTS: usize = MOST_MEMBERS * MOST_MEMBERS;

    fn new(footprint: usize, shift: usize) -> Self {
        Self((footprint * Self::SHIFTS + shift) as u32)
    }

    #[inline]
    pub(super) fn footprint(self) -> usize {
        self.0 as usize / Self::SHIFTS
    }

    #[inline]
    pub(super) fn shift(self) -> usize {
        self.0 as usize % Self::SHIFTS
    }
}

#[derive(Clone, Copy, Debug)]
struct Footprint {
    covered: Cells,
    hole_region: Cells,
}

/// Every footprint of some number of tiles. Each is known by its index.
#[derive(Debug)]
pub(super) struct Footprints {
    members: usize,
    /// In ascending order of what they cover.
    all: Vec<Footprint>,
    /// By the rank of a set of cells: the first footprint that covers it.
    firsts: Vec<u32>,
    /// The footprints that cover an even number of a chessboard's dark cells, and the others. Each slide
    /// leads from one kind to the other.
    pub(super) by_parity: [Vec<u32>; 2],
    dark_cells: Cells,
    pub(super) edges: usize,
    /// By footprint, and then by the edge that a tile slides along.
    pub(super) steps: Vec<Step>,
}

impl Footprints {
    pub(super) fn new(grid: &Grid, members: usize, meter: &mut Meter) -> Result<Self, Stopped> {
        let set_count = set_count(grid, members) as usize;
        let mut count = 0;
        for covered in sets(members).take(set_count) {
            count += regions(grid, covered).count();
        }
        meter.hold(Self::bytes_for(grid.edge_count(), set_count, count))?;

        let is_dark = |&cell: &usize| grid.distance(0, cell) % 2 == 1;
        let mut footprints = Self {
            members,
            all: Vec::with_capacity(count),
            firsts: Vec::with_capacity(set_count),
            by_parity: [Vec::new(), Vec::new()],
            dark_cells: (0..grid.cells()).filter(is_dark).map(|cell| 1 << cell).sum(),
            edges: grid.edge_count(),
            steps: Vec::with_capacity(count * grid.edge_count()),
        };
        prefer_huge_pages(&footprints.steps);
        for covered in sets(members).take(set_count) {
            footprints.add_set(grid, covered);
        }
        let edges = grid.edges();
        for index in 0..count {
            if index % POLL_INTERVAL == 0 {
                meter.visit(0)?;
            }
            footprints.add_steps(&edges, footprints.all[index]);
        }
        Ok(footprints)
    }

    fn add_set(&mut self, grid: &Grid, covered: Cells) {
        self.firsts.push(self.all.len() as u32);
        for hole_region in regions(grid, covered) {
            let index = self.all.len();
            self.all.push(Footprint { covered, hole_region });
            let parity = self.parity(index);
            self.by_parity[parity].push(index as u32);
        }
    }

    fn add_steps(&mut self, edges: &[[usize; 2]], Footprint { covered, hole_region }: Footprint) {
        for &[one, other] in edges {
            let ends = (1 << one) | (1 << other);
            let step = if ends & covered == 0 || ends & hole_region == 0 {
                Step::BLOCKED
            } else if covered & (1 << one) != 0 {
                self.step(covered, one, other)
            } else {
                self.step(covered, other, one)
            };
            self.steps.push(step);
        }
    }

    fn step(&self, covered: Cells, from: usize, to: usize) -> Step {
        let covered_after = covered ^ (1 << from) ^ (1 << to);
        let shift = orders::shift(self.members, slot_of(covered, from), slot_of(covered_after, to));
        Step::new(self.index_of(covered_after, from), shift)
    }

    pub(super) fn index_of(&self, covered: Cells, hole: usize) -> usize {
        let mut index = self.firsts[rank_of(covered)] as usize;
        while self.all[index].hole_region & (1 << hole) == 0 {
            index += 1;
        }
        index
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn parity(&self, index: usize) -> usize {
        (self.all[index].covered & self.dark_cells).count_ones() as usize % 2
    }

    /// By edge. Most are blocked.
    pub(super) fn steps_from(&self, index: usize) -> &[Step] {
        &self.steps[index * self.edges..][..self.edges]
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.edges, self.firsts.len(), self.len())
    }

    fn bytes_for(edges: usize, sets: usize, footprints: usize) -> usize {
        let each = size_of::<Footprint>() + size_of::<u32>() + edges * size_of::<Step>();
        sets * size_of::<u32>() + footprints * each
    }
}

/// How many cells of `covered` come before `cell`.
pub(super) fn slot_of(covered: Cells, cell: usize) -> usize {
    (covered & ((1 << cell) - 1)).count_ones() as usize
}

/// The sets of `size` cells in ascending order, by Gosper's rule.
fn sets(size: usize) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some((1 << size) - 1), |&set: &Cells| {
        let carried = set.checked_add(1 << set.trailing_zeros())?;
        let left_behind = ((set ^ carried) >> 2) >> set.trailing_zeros();
        Some(carried | left_behind)
    })
}

/// The position of `set` among the [`sets`] of its size.
fn rank_of(set: Cells) -> usize {
    let mut rank = 0;
    for (slot, cell) in each_of(set).enumerate() {
        rank += CHOOSE[cell][slot + 1];
    }
    rank as usize
}

/// The parts that `covered` cuts the rest of the grid into.
fn regions(grid: &Grid, covered: Cells) -> impl Iterator<Item = Cells> {
    let mut open = grid.all() & !covered;
    std::iter::from_fn(move || {
        let region = grid.region(each_of(open).next()?, covered);
        open &= !region;
        Some(region)
    })
}
