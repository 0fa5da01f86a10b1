//! The admissible heuristic of one grid: additive pattern databases, and what they cost to build.
//!
//! A slide moves one tile, which is in one group. So the distances of the groups of a partition add up to a
//! lower bound. A search may take several partitions, of which the largest sum counts.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use search_core::{Meter, Stopped};

use super::fill::{fill, scratch_bytes};
use super::footprints::set_count;
use super::grid::{Cells, Grid, Symmetry};
use super::orders::{MOST_MEMBERS, order_count};
use super::partitions::{self, Partition};
use super::pattern_database::{Layout, Pattern, PatternDatabase};
use super::workers;

/// These two cap a group's size. The largest databases then take about a gigabyte to fill.
const MOST_STEPS: u64 = 1 << 27;
const MOST_PLACINGS: u64 = 1 << 30;

/// Smaller databases are filled sooner than a thread starts.
const BYTES_FOR_THREADS: usize = 1 << 15;

#[derive(Debug)]
pub(super) struct Heuristic {
    pub(super) grid: Grid,
    /// The number of tiles in the largest group.
    pub(super) size: usize,
    pub(super) partitions: Vec<Partition>,
    layouts: Vec<Arc<Layout>>,
    databases: Vec<PatternDatabase>,
}

impl Heuristic {
    /// The largest size of group that `grid` may have.
    pub(super) fn largest_size(grid: &Grid) -> usize {
        let fits = |&size: &usize| {
            let steps = set_count(grid, size) * grid.edge_count() as u64;
            steps <= MOST_STEPS && placings(grid, size) <= MOST_PLACINGS
        };
        let sizes = 1..=MOST_MEMBERS.min(grid.cells() - 1);
        sizes.take_while(fits).count()
    }

    /// About how many boards a search could visit in the time that one database takes to fill.
    pub(super) fn database_cost(grid: &Grid, size: usize) -> u64 {
        const STEPS_IN_A_BOARD: u64 = 2;
        let footprints = footprint_estimate(grid, size);
        let entries = footprints * order_count(size) as u64;
        let steps = footprints * grid.edge_count() as u64;
        // The cost grows more slowly than the entries: long rows are filled faster, and a board is dearer beside a
        // large database. The factor and the power of three quarters are fitted to measured times.
        let for_entries = 11 * entries.isqrt().isqrt().pow(3);
        for_entries + steps / STEPS_IN_A_BOARD
    }

    /// Likewise, for [`build`](Self::build). About every second group shares a database, and one alone leaves a core idle.
    pub(super) fn cost(grid: &Grid, size: usize) -> u64 {
        let partitions = if grid.mirror().is_some() { 1 } else { 2 };
        let full_groups = partitions * (grid.cells() - 1) / size;
        full_groups.div_ceil(2).max(2) as u64 * Self::database_cost(grid, size)
    }

    /// Builds the databases of the first partitions into groups of at most `size` tiles. Each entry counts as a state.
    pub(super) fn build(grid: Grid, size: usize, meter: &mut Meter) -> Result<Self, Stopped> {
        let partitions = partitions::first(&grid, size);
        let mut sizes: Vec<u32> = partitions[0].iter().map(|group| group.count_ones()).collect();
        sizes.dedup();
        let mut layouts = Vec::new();
        for size in sizes {
            layouts.push(Arc::new(Layout::new(&grid, size as usize, meter)?));
        }
        let mut heuristic =
            Self { grid, size, partitions: Vec::new(), layouts, databases: Vec::new() };
        heuristic.add(&partitions, meter)?;
        Ok(heuristic)
    }

    /// The patterns of `partitions` that have no database yet, the largest first.
    fn missing(&self, partitions: &[Partition]) -> Vec<Pattern> {
        let mut patterns = partitions::patterns(&self.grid, partitions);
        patterns.retain(|&pattern| self.database(pattern).is_none());
        patterns.sort_by_key(|pattern| Reverse(pattern.members()));
        patterns
    }

    /// Builds what more `partitions` need. If it is stopped, nothing has changed.
    pub(super) fn add(
        &mut self,
        partitions: &[Partition],
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let databases = self.fill_all(&self.missing(partitions), meter)?;
        self.databases.extend(databases);
        self.partitions.extend_from_slice(partitions);
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let layouts: usize = self.layouts.iter().map(|layout| layout.bytes()).sum();
        let databases: usize =
            self.databases.iter().map(|database| database.layout.database_bytes()).sum();
        layouts + databases
    }

    /// What it would cost to add `partitions`.
    pub(super) fn cost_of(&self, partitions: &[Partition]) -> u64 {
        let cost = |pattern: Pattern| Self::database_cost(&self.grid, pattern.members());
        self.missing(partitions).into_iter().map(cost).sum()
    }

    /// What it would take with more `partitions`.
    pub(super) fn bytes_with(&self, partitions: &[Partition]) -> usize {
        let bytes_of = |pattern| self.layout(pattern).database_bytes();
        self.bytes() + self.missing(partitions).into_iter().map(bytes_of).sum::<usize>()
    }

    /// The database of a `group` of one of the partitions, and what is done to a board to look it up there.
    pub(super) fn of_group(&self, group: Cells) -> (&PatternDatabase, Symmetry) {
        let (pattern, symmetry) = Pattern::of(&self.grid, group);
        (self.database(pattern).expect("each group has a database"), symmetry)
    }

    fn database(&self, pattern: Pattern) -> Option<&PatternDatabase> {
        self.databases.iter().find(|database| database.pattern == pattern)
    }

    fn layout(&self, pattern: Pattern) -> &Arc<Layout> {
        let layout = self.layouts.iter().find(|layout| layout.members == pattern.members());
        layout.expect("all partitions have the same sizes of group")
    }

    fn fill_all(
        &self,
        patterns: &[Pattern],
        meter: &mut Meter,
    ) -> Result<Vec<PatternDatabase>, Stopped> {
        let layouts = || patterns.iter().map(|&pattern| self.layout(pattern));
        let is_large = layouts().any(|layout| layout.database_bytes() >= BYTES_FOR_THREADS);
        let threads = if is_large { meter.threads() } else { 1 };
        let kept: usize = layouts().map(|layout| layout.database_bytes()).sum();
        let scratch: usize = layouts().take(threads).map(|layout| scratch_bytes(layout)).sum();
        meter.hold(kept + scratch)?;

        let meter = Mutex::new(meter);
        let report = |entries| meter.lock().expect("no thread panics").visit(entries);
        let fill = |_, &pattern: &Pattern| fill(self.layout(pattern), pattern, report);
        workers::share(threads, patterns, fill).into_iter().collect()
    }
}

/// The number of ways to put `size` tiles on the grid.
fn placings(grid: &Grid, size: usize) -> u64 {
    set_count(grid, size) * order_count(size) as u64
}

/// About how many footprints `size` tiles have. The more of the grid that they cover, the more regions they cut the
/// rest into.
fn footprint_estimate(grid: &Grid, size: usize) -> u64 {
    let sets = set_count(grid, size);
    let further_regions = sets * 8 * (size as u64).pow(2) / (grid.cells() as u64).pow(2);
    sets + further_regions
}
