//! What a search of one board looks up at every step: where each tile is in the databases of each *view*, which is a
//! partition that the search reads.

use std::cmp::Reverse;

use super::board::Board;
use super::exits::Exits;
use super::grid::{Cells, Grid, each_of};
use super::heuristic::Heuristic;
use super::pattern_database::{Cursor, Reader};
use crate::rules::MAX_CELLS;

pub(super) const VIEWS: usize = 2;
pub(super) const MOST_GROUPS: usize = VIEWS * MAX_CELLS;
const MOST_EDGES: usize = 2 * MAX_CELLS;
const SLIDES: usize = MAX_CELLS * MOST_EDGES;

/// A tile, and the edge that it goes along.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide(u16);

impl Slide {
    #[inline(always)]
    pub(super) fn new(tile: usize, edge: usize) -> Self {
        Self((tile * MOST_EDGES + edge) as u16)
    }
}

/// Where one view looks a slide up.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    /// The index of the tile's group, among those of all views.
    pub(super) group: u8,
    /// The edge, as the group's database sees it.
    pub(super) edge: u8,
}

pub(super) struct View {
    /// The sum of its distances at the start.
    pub(super) bound: usize,
    probes: [Probe; SLIDES],
}

impl View {
    #[inline(always)]
    pub(super) fn probe(&self, slide: Slide) -> &Probe {
        &self.probes[usize::from(slide.0) % SLIDES]
    }
}

pub(super) struct Lookup<'a> {
    pub(super) grid: Grid,
    pub(super) exits: &'a Exits,
    pub(super) start: Board,
    /// The start's entry for each group of each view.
    pub(super) cursors: Vec<Cursor>,
    /// By group too.
    pub(super) databases: [Reader<'a>; MOST_GROUPS],
    pub(super) views: Vec<View>,
}

impl<'a> Lookup<'a> {
    /// With a view of each of the heuristic's `partitions` that have these indexes.
    pub(super) fn new(
        heuristic: &'a Heuristic,
        partitions: [usize; VIEWS],
        exits: &'a Exits,
        start: Board,
    ) -> Self {
        let mut lookup = Self {
            grid: heuristic.grid,
            exits,
            start,
            cursors: Vec::new(),
            databases: [Reader::default(); MOST_GROUPS],
            views: Vec::new(),
        };
        for partition in partitions {
            let mut view = View { bound: 0, probes: [Probe::default(); SLIDES] };
            for &group in &heuristic.partitions[partition] {
                lookup.add_group(&mut view, heuristic, group);
            }
            lookup.views.push(view);
        }
        // The higher bound mostly cuts more, and so spares the other view more looks.
        lookup.views.sort_by_key(|view| Reverse(view.bound));
        lookup
    }

    fn add_group(&mut self, view: &mut View, heuristic: &'a Heuristic, group: Cells) {
        let grid = &heuristic.grid;
        let (database, symmetry) = heuristic.of_group(group);
        let index = self.cursors.len();
        self.databases[index] = database.reader();
        for (edge, ends) in grid.edges().into_iter().enumerate() {
            let probe = Probe { group: index as u8, edge: symmetry.edge(grid, ends) as u8 };
            for tile in each_of(group) {
                view.probes[usize::from(Slide::new(tile, edge).0)] = probe;
            }
        }
        let cursor = database.locate(&self.start.image(grid, symmetry));
        view.bound += database.distance(cursor);
        self.cursors.push(cursor);
    }

    /// No solution has fewer moves.
    pub(super) fn bound(&self) -> usize {
        self.views.iter().map(|view| view.bound).max().unwrap_or(0)
    }
}
