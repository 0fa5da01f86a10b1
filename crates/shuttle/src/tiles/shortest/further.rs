//! Partitions to follow the first two. Each parts the tiles in another way than those before it, and needs few more
//! databases.

use super::grid::{Grid, each_of};
use super::partitions::{Partition, Worths, cut, image, improved, patterns, plain, repeats};
use super::pattern_database::Pattern;
use crate::rules::MAX_CELLS;
use crate::tiles::scatter::scatter;

/// A candidate loses so much of its worth for each pair of neighbours that is together in a chosen partition too,
/// counted in the one that has most. And it loses so much for each database of a full group that it needs.
const LOSS_BY_LIKENESS: i32 = 12;
const LOSS_BY_PATTERN: i32 = 60;

/// About so many partitions are chosen in all.
const MOST_PARTITIONS: usize = 20;
/// The candidates are what the plain partitions, and so many scattered ones, become when they are improved.
const SCATTERED_PARTITIONS: u64 = 400;

struct Candidate {
    partition: Partition,
    worth: i32,
    /// The patterns of its full groups that no chosen partition has.
    new_patterns: Vec<Pattern>,
    likeness: i32,
}

impl Candidate {
    fn merit(&self) -> i32 {
        self.worth
            - LOSS_BY_LIKENESS * self.likeness
            - LOSS_BY_PATTERN * self.new_patterns.len() as i32
    }
}

/// The partitions into groups of at most `size` that follow the `first`, the best first. Each comes with its mirror
/// images.
pub(super) fn partitions(grid: &Grid, size: usize, first: &[Partition]) -> Vec<Partition> {
    let mut candidates = candidates(grid, size);
    take_note(grid, first, &mut candidates);
    let mut chosen = Vec::new();
    while first.len() + chosen.len() < MOST_PARTITIONS
        && let Some(best) = candidates.iter().max_by_key(|candidate| candidate.merit())
    {
        let mut images = Vec::new();
        for image in grid.mirrors().map(|mirror| image(grid, &best.partition, mirror)) {
            if !images.contains(&image) && !first.contains(&image) {
                images.push(image);
            }
        }
        take_note(grid, &images, &mut candidates);
        chosen.extend(images);
    }
    chosen
}

fn candidates(grid: &Grid, size: usize) -> Vec<Candidate> {
    let worths = Worths::new(grid);
    let candidate = |partition: Partition| {
        let mut new_patterns = patterns(grid, std::slice::from_ref(&partition));
        new_patterns.retain(|pattern| pattern.members() == size);
        Candidate { worth: worths.of_partition(&partition), partition, new_patterns, likeness: 0 }
    };
    let partitions = improved([plain(grid, size), scattered(grid, size)].concat(), &worths);
    partitions.into_iter().map(candidate).collect()
}

/// Tells the `candidates` that some partitions have been `chosen`.
fn take_note(grid: &Grid, chosen: &[Partition], candidates: &mut Vec<Candidate>) {
    let known = patterns(grid, chosen);
    candidates.retain(|candidate| !chosen.contains(&candidate.partition));
    for candidate in candidates {
        candidate.new_patterns.retain(|pattern| !known.contains(pattern));
        for partition in chosen {
            candidate.likeness =
                candidate.likeness.max(repeats(grid, &candidate.partition, partition));
        }
    }
}

/// Partitions of no order at all, which are the same on every run.
fn scattered(grid: &Grid, size: usize) -> Vec<Partition> {
    let mut homes: Vec<usize> = each_of(grid.homes()).collect();
    let shuffle = |seed| {
        homes.sort_by_key(|&home| scatter(seed * MAX_CELLS as u64 + home as u64));
        cut(&homes, size)
    };
    (0..SCATTERED_PARTITIONS).map(shuffle).collect()
}
