//! The admissible heuristic of one grid: additive pattern databases, and what they cost to build.
//!
//! A slide moves one tile, which is in one group. So the distances of the groups of a partition add up to a
//! lower bound. There are two partitions, or *views*, and the larger sum counts. Where the grid has a mirror,
//! the second view reads the databases of the first with the board's image, and costs nothing to build.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use search_core::{Meter, Stopped};

use super::fill::{SCRATCH_DATABASES, fill};
use super::footprints::set_count;
use super::grid::{Cells, Grid, Symmetry};
use super::orders::{MOST_MEMBERS, order_count};
use super::pattern_database::{Layout, PatternDatabase, Word};
use super::{partitions, workers};

pub(super) const VIEWS: usize = 2;

/// These two cap a group's size. The largest databases then take about a gigabyte.
const MOST_SETS: u64 = 1 << 21;
const MOST_PLACINGS: u64 = 1 << 30;

/// Smaller databases are filled sooner than a thread starts.
const WORDS_FOR_THREADS: usize = 1 << 12;

/// One way to look a board up.
#[derive(Debug)]
pub(super) struct View {
    /// What is done to the board first.
    pub(super) symmetry: Symmetry,
    /// Which of the databases are added up.
    databases: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Heuristic {
    pub(super) grid: Grid,
    /// The number of tiles in the largest group.
    pub(super) size: usize,
    pub(super) views: [View; VIEWS],
    pub(super) bytes: usize,
    databases: Vec<PatternDatabase>,
}

impl Heuristic {
    /// The largest size of group that `grid` may have.
    pub(super) fn largest_size(grid: &Grid) -> usize {
        let fits = |&size: &usize| {
            set_count(grid, size) <= MOST_SETS && placings(grid, size) <= MOST_PLACINGS
        };
        let sizes = 1..=MOST_MEMBERS.min(grid.cells() - 1);
        sizes.take_while(fits).count()
    }

    /// About how many boards a search could visit in the time that [`build`](Self::build) takes.
    pub(super) fn cost(grid: &Grid, size: usize) -> u64 {
        const PLACINGS_IN_A_BOARD: u64 = 2;
        const BOARDS_IN_A_SET: u64 = 10;
        let partitions = if grid.mirror().is_some() { 1 } else { 2 };
        let full_groups = ((grid.cells() - 1) / size) as u64;
        let each =
            placings(grid, size) / PLACINGS_IN_A_BOARD + set_count(grid, size) * BOARDS_IN_A_SET;
        partitions * full_groups * each
    }

    /// Builds databases for groups of at most `size` tiles. Each entry counts as a state.
    pub(super) fn build(grid: Grid, size: usize, meter: &mut Meter) -> Result<Self, Stopped> {
        let (groups, views) = groups_and_views(&grid, size);
        let layouts = lay_out(&grid, &groups, meter)?;
        let databases = fill_all(&grid, &groups, &layouts, meter)?;
        let layout_bytes: usize = layouts.iter().map(|layout| layout.bytes()).sum();
        let words: usize = databases.iter().map(|database| database.bits.len()).sum();
        let bytes = layout_bytes + words * size_of::<Word>();
        Ok(Self { grid, size, views, bytes, databases })
    }

    pub(super) fn of_view(&self, view: usize) -> &[PatternDatabase] {
        &self.databases[self.views[view].databases.clone()]
    }
}

/// The number of ways to put `size` tiles on the grid.
fn placings(grid: &Grid, size: usize) -> u64 {
    set_count(grid, size) * order_count(size) as u64
}

/// The groups that need a database, and which of them each view reads.
fn groups_and_views(grid: &Grid, size: usize) -> (Vec<Cells>, [View; VIEWS]) {
    let plain = |databases| View { symmetry: Symmetry::default(), databases };
    if let Some(mirror) = grid.mirror() {
        let partition = partitions::for_mirror(grid, size, mirror);
        let views =
            [plain(0..partition.len()), View { symmetry: mirror, databases: 0..partition.len() }];
        return (partition, views);
    }
    let partitions = partitions::two(grid, size);
    let each = partitions[0].len();
    (partitions.concat(), [plain(0..each), plain(each..2 * each)])
}

/// A layout for each size of group, the largest first.
fn lay_out(grid: &Grid, groups: &[Cells], meter: &mut Meter) -> Result<Vec<Arc<Layout>>, Stopped> {
    let mut sizes: Vec<usize> = groups.iter().map(|group| group.count_ones() as usize).collect();
    sizes.sort_by_key(|&size| Reverse(size));
    sizes.dedup();
    let mut layouts = Vec::new();
    for size in sizes {
        layouts.push(Arc::new(Layout::new(grid, size, meter)?));
    }
    Ok(layouts)
}

fn fill_all(
    grid: &Grid,
    groups: &[Cells],
    layouts: &[Arc<Layout>],
    meter: &mut Meter,
) -> Result<Vec<PatternDatabase>, Stopped> {
    let layout_of = |group: Cells| {
        let layout = layouts.iter().find(|layout| layout.members == group.count_ones() as usize);
        layout.expect("each size of group has a layout")
    };
    let mut sizes: Vec<usize> =
        groups.iter().map(|&group| layout_of(group).database_words()).collect();
    sizes.sort_by_key(|&words| Reverse(words));
    let threads = if sizes[0] < WORDS_FOR_THREADS { 1 } else { meter.threads() };
    let kept: usize = sizes.iter().sum();
    let in_hand: usize = sizes.iter().take(threads).sum();
    meter.hold((kept + SCRATCH_DATABASES * in_hand) * size_of::<Word>())?;

    let meter = Mutex::new(meter);
    let report = |entries| meter.lock().expect("no thread panics").visit(entries);
    let databases =
        workers::share(threads, groups, |_, &group| fill(grid, layout_of(group), group, report));
    databases.into_iter().collect()
}
