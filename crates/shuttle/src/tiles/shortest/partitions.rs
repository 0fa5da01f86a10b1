//! Partitions the tiles into groups, from the shape of the grid and the home of the hole alone.
//!
//! A database knows how the tiles of its group get in each other's way. So each pair of homes has a *worth*,
//! and a partition is as good as the pairs that it keeps together. A few plain partitions are improved by swapping
//! tiles, and the best is taken. At 4 by 4, groups of six come out like this:
//!
//! ```text
//! c c c b
//! a a b b
//! a a b b
//! a a b _
//! ```
//!
//! The worths were fitted to the boards visited under 176 partitions of that grid.

use std::cmp::Reverse;

use super::grid::{Cells, Grid, Symmetry, each_of};
use super::pattern_database::Pattern;

/// Homes that share an edge, that share a corner, or that are otherwise within two rows and columns.
const WORTH_BY_EDGE: i32 = 9;
const WORTH_BY_CORNER: i32 = 4;
const WORTH_NEARBY: i32 = 1;
/// More for two homes beside the hole's. Their database then knows that one of those tiles moves last.
const WORTH_BESIDE_HOLE: i32 = 20;
/// Less for homes that share an edge and are together in two partitions, as the second then adds little.
const LOSS_BY_REPEAT: i32 = 2;

/// Groups of homes that do not overlap, and leave no tile out.
pub(super) type Partition = Vec<Cells>;

/// The partitions into groups of at most `size` that a search begins with: two that go well together.
/// Where the grid has a mirror, the second is the image of the first, and so needs no more databases.
pub(super) fn first(grid: &Grid, size: usize) -> Vec<Partition> {
    let worths = Worths::new(grid);
    let candidates = improved(plain(grid, size), &worths);
    match grid.mirror() {
        Some(mirror) => {
            let merit = |partition: &Partition| {
                let repeats = repeats(grid, partition, &image(grid, partition, mirror));
                worths.of_partition(partition) - LOSS_BY_REPEAT * repeats
            };
            let first = best(&candidates, merit);
            vec![first.clone(), image(grid, first, mirror)]
        }
        None => {
            let first = best(&candidates, |partition| worths.of_partition(partition));
            // Twice the loss, as only this partition has a say in it.
            let merit = |partition: &Partition| {
                worths.of_partition(partition)
                    - 2 * LOSS_BY_REPEAT * repeats(grid, partition, first)
            };
            vec![first.clone(), best(&candidates, merit).clone()]
        }
    }
}

/// Each pattern of the groups of `partitions`, once.
pub(super) fn patterns(grid: &Grid, partitions: &[Partition]) -> Vec<Pattern> {
    let groups = partitions.iter().flatten();
    let mut patterns: Vec<Pattern> = groups.map(|&group| Pattern::of(grid, group).0).collect();
    patterns.sort();
    patterns.dedup();
    patterns
}

fn best(candidates: &[Partition], merit: impl Fn(&Partition) -> i32) -> &Partition {
    candidates.iter().max_by_key(|partition| merit(partition)).expect("there is a candidate")
}

/// The grid is read from each corner, by rows and by columns, and cut into groups.
pub(super) fn plain(grid: &Grid, size: usize) -> Vec<Partition> {
    let mut partitions = Vec::new();
    for symmetry in grid.symmetries() {
        let mut homes: Vec<usize> = each_of(grid.homes()).collect();
        homes.sort_by_key(|&home| symmetry.cell(grid, home));
        partitions.push(cut(&homes, size));
        homes.sort_by_key(|&home| grid.column_of(symmetry.cell(grid, home)));
        partitions.push(cut(&homes, size));
        homes.sort_by_key(|&home| grid.distance(home, grid.hole_home));
        partitions.push(cut(&homes, size));
    }
    partitions
}

/// What `partitions` become when no swap is left to improve them, each once.
pub(super) fn improved(mut partitions: Vec<Partition>, worths: &Worths) -> Vec<Partition> {
    partitions.sort();
    partitions.dedup();
    for partition in &mut partitions {
        while worths.improve(partition) {}
        put_in_order(partition);
    }
    partitions.sort();
    partitions.dedup();
    partitions
}

pub(super) fn cut(homes: &[usize], size: usize) -> Partition {
    let cells_of = |group: &[usize]| group.iter().map(|home| 1 << home).sum();
    let mut partition: Partition = homes.chunks(size).map(cells_of).collect();
    put_in_order(&mut partition);
    partition
}

pub(super) fn image(grid: &Grid, partition: &Partition, symmetry: Symmetry) -> Partition {
    let mut image: Partition = partition.iter().map(|&group| symmetry.cells(grid, group)).collect();
    put_in_order(&mut image);
    image
}

/// Equal partitions then look alike, and the largest groups come first.
fn put_in_order(partition: &mut Partition) {
    partition.sort_by_key(|&group| (Reverse(group.count_ones()), group));
}

/// How many pairs of homes that share an edge are together in both partitions.
pub(super) fn repeats(grid: &Grid, one: &Partition, other: &Partition) -> i32 {
    let mut ends = 0;
    for group in one {
        for other_group in other {
            let common = group & other_group;
            for home in each_of(common) {
                ends += (grid.beside(1 << home) & common).count_ones();
            }
        }
    }
    ends as i32 / 2
}

/// By one home, and then by the other.
pub(super) struct Worths(Vec<Vec<i32>>);

impl Worths {
    pub(super) fn new(grid: &Grid) -> Self {
        let with_each = |one| (0..grid.cells()).map(|other| worth(grid, one, other)).collect();
        Self((0..grid.cells()).map(with_each).collect())
    }

    fn of_joining(&self, home: usize, group: Cells) -> i32 {
        each_of(group).map(|other| self.0[home][other]).sum()
    }

    pub(super) fn of_partition(&self, partition: &Partition) -> i32 {
        let mut twice = 0;
        for &group in partition {
            for home in each_of(group) {
                twice += self.of_joining(home, group);
            }
        }
        twice / 2
    }

    /// Tries a swap between each two groups, and says whether any was made.
    fn improve(&self, partition: &mut Partition) -> bool {
        let mut has_improved = false;
        for one in 0..partition.len() {
            for other in 0..one {
                if let Some(swapped) = self.gainful_swap(partition[one], partition[other]) {
                    partition[one] ^= swapped;
                    partition[other] ^= swapped;
                    has_improved = true;
                }
            }
        }
        has_improved
    }

    /// A home of each group, if the groups are worth more with those two swapped.
    fn gainful_swap(&self, one: Cells, other: Cells) -> Option<Cells> {
        for leaving in each_of(one) {
            for coming in each_of(other) {
                let swapped = (1 << leaving) | (1 << coming);
                let before = self.of_joining(leaving, one) + self.of_joining(coming, other);
                let after = self.of_joining(coming, one & !swapped)
                    + self.of_joining(leaving, other & !swapped);
                if after > before {
                    return Some(swapped);
                }
            }
        }
        None
    }
}

fn worth(grid: &Grid, one: usize, other: usize) -> i32 {
    let down = grid.row_of(one).abs_diff(grid.row_of(other));
    let across = grid.column_of(one).abs_diff(grid.column_of(other));
    let by_nearness = match (down, across) {
        (0, 0) => return 0,
        (0, 1) | (1, 0) => WORTH_BY_EDGE,
        (1, 1) => WORTH_BY_CORNER,
        (0..=2, 0..=2) => WORTH_NEARBY,
        _ => 0,
    };
    let is_beside_hole = |home| grid.distance(home, grid.hole_home) == 1;
    if is_beside_hole(one) && is_beside_hole(other) {
        by_nearness + WORTH_BESIDE_HOLE
    } else {
        by_nearness
    }
}
