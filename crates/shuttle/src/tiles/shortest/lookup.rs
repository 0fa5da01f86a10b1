//! What a search of one board looks up at every step: where each tile is in the databases, and where the hole
//! can go.

use super::board::Board;
use super::footprints::slot_of;
use super::grid::{Heading, each_of};
use super::heuristic::{Heuristic, VIEWS};
use super::pattern_database::{Cursor, Reader};

pub(super) const MOST_EXITS: usize = Heading::ALL.len();

/// The hole comes to a cell by one of the headings, or is there from the start.
const ARRIVALS: usize = MOST_EXITS + 1;

/// A move of the hole.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    pub(super) cell: u8,
    /// Which of the [`ARRIVALS`] it is.
    arrival: u8,
    /// As each view sees it.
    pub(super) headings: [Heading; VIEWS],
}

impl Exit {
    pub(super) fn before_start(hole: usize) -> Self {
        Self { cell: hole as u8, arrival: MOST_EXITS as u8, ..Self::default() }
    }
}

/// The moves that may follow another, in order. No shortest path goes straight back.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    pub(super) padded: [Exit; MOST_EXITS],
    pub(super) count: usize,
}

/// Where one view looks a tile up.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe<'a> {
    pub(super) database: Reader<'a>,
    /// The index of the group's cursor.
    pub(super) group: usize,
    pub(super) member: usize,
}

pub(super) struct Lookup<'a> {
    pub(super) cells: usize,
    pub(super) start: Board,
    /// The start's entry for each group of each view.
    pub(super) cursors: Vec<Cursor>,
    /// For each view, the sum of its distances at the start.
    pub(super) bounds: [u16; VIEWS],
    /// By view, and then by tile.
    pub(super) probes: [Vec<Probe<'a>>; VIEWS],
    /// By cell, and then by arrival.
    exits: Vec<[Exits; ARRIVALS]>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(heuristic: &'a Heuristic, start: Board) -> Self {
        let cells = heuristic.grid.cells();
        let exits_of = |cell| std::array::from_fn(|arrival| exits(heuristic, cell, arrival));
        let mut lookup = Self {
            cells,
            start,
            cursors: Vec::new(),
            bounds: [0; VIEWS],
            probes: std::array::from_fn(|_| vec![Probe::default(); cells]),
            exits: (0..cells).map(exits_of).collect(),
        };
        for view in 0..VIEWS {
            lookup.add_view(heuristic, view);
        }
        lookup
    }

    fn add_view(&mut self, heuristic: &'a Heuristic, view: usize) {
        let grid = &heuristic.grid;
        let symmetry = heuristic.views[view].symmetry;
        let image = self.start.image(grid, symmetry);
        for database in heuristic.of_view(view) {
            let group = self.cursors.len();
            let cursor = database.locate(&image);
            self.cursors.push(cursor);
            self.bounds[view] += cursor.distance;
            for tile in each_of(grid.homes()) {
                let home = symmetry.cell(grid, tile);
                if database.group & (1 << home) != 0 {
                    let member = slot_of(database.group, home);
                    self.probes[view][tile] = Probe { database: database.reader(), group, member };
                }
            }
        }
    }

    /// No solution has fewer moves.
    pub(super) fn bound(&self) -> usize {
        usize::from(self.bounds[0].max(self.bounds[1]))
    }

    #[inline(always)]
    pub(super) fn exits(&self, after: Exit) -> &Exits {
        &self.exits[usize::from(after.cell)][usize::from(after.arrival)]
    }
}

fn exits(heuristic: &Heuristic, hole: usize, arrival: usize) -> Exits {
    let mut exits = Exits::default();
    for heading in Heading::ALL {
        let goes_back = heading.opposite() as usize == arrival;
        if !goes_back && let Some(cell) = heuristic.grid.neighbour(hole, heading) {
            let headings = heuristic.views.each_ref().map(|view| view.symmetry.heading(heading));
            exits.padded[exits.count] = Exit { cell: cell as u8, arrival: heading as u8, headings };
            exits.count += 1;
        }
    }
    exits
}
