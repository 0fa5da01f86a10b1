//! Keeps the tables from board to board, and decides when to build larger ones.
//!
//! Tables of one more tile in a group cost about ten times as much, and nobody knows beforehand whether a
//! board needs them. So they are built once the search has spent, or is about to spend, what they cost. An
//! easy board never pays for them, and a hard one or a long batch pays at most a few times too much.

use std::time::Duration;

use search_core::{Limit, Meter, Stopped};

use super::grid::Grid;
use super::tables::Tables;

const FIRST_SIZE: usize = 1;

/// More than a slow machine takes for a unit of [`Tables::cost`].
const MOST_TIME_FOR_A_BOARD: Duration = Duration::from_nanos(100);
/// More entries than any table has for a unit of [`Tables::cost`].
const MOST_STATES_FOR_A_BOARD: u64 = 16;

#[derive(Debug)]
pub(super) struct Shelf {
    pub(super) tables: Tables,
    /// The boards that have been visited with these tables.
    pub(super) spent: u64,
    /// No larger group is tried.
    largest_size: usize,
}

impl Shelf {
    /// The shelf that was `kept`, if it is for `grid` and fits the memory; or else a new one.
    pub(super) fn open(kept: Option<Self>, grid: Grid, meter: &mut Meter) -> Result<Self, Stopped> {
        if let Some(shelf) = kept
            && shelf.tables.grid == grid
            && meter.nested().meter().hold(shelf.tables.bytes).is_ok()
        {
            meter.hold(shelf.tables.bytes)?;
            return Ok(shelf);
        }
        let tables = build(grid, FIRST_SIZE, meter)?;
        meter.hold(tables.bytes)?;
        Ok(Self { tables, spent: 0, largest_size: Tables::largest_size(&grid) })
    }

    /// Builds the largest tables that are worth it, with `expected_boards` about to be visited. Where there
    /// is no room for them, the search goes on without.
    pub(super) fn improve(
        &mut self,
        expected_boards: u64,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let grid = self.tables.grid;
        let budget = self.spent.saturating_add(expected_boards).min(room_in_limits(meter));
        for size in (self.tables.size + 1..=self.largest_size).rev() {
            if Tables::cost(&grid, size) > budget {
                continue;
            }
            match build(grid, size, meter) {
                Ok(tables) => {
                    meter.hold(tables.bytes.saturating_sub(self.tables.bytes))?;
                    self.tables = tables;
                    self.spent = 0;
                    return Ok(());
                }
                Err(stopped) if lacks_memory(&stopped) => self.largest_size = size - 1,
                Err(stopped) => return Err(stopped),
            }
        }
        Ok(())
    }
}

/// Builds tables as a part of the run, which is not left holding the memory that it took.
fn build(grid: Grid, size: usize, meter: &mut Meter) -> Result<Tables, Stopped> {
    let mut nested = meter.nested().meter();
    let tables = Tables::build(grid, size, &mut nested)?;
    meter.absorb(nested.stats());
    Ok(tables)
}

/// The dearest tables that would be finished within the limits on time and states.
fn room_in_limits(meter: &Meter) -> u64 {
    let states_left = meter.most_states().saturating_sub(meter.stats().states());
    let by_states = states_left / MOST_STATES_FOR_A_BOARD;
    match meter.time_left() {
        Some(time) => by_states.min(time.div_duration_f64(MOST_TIME_FOR_A_BOARD) as u64),
        None => by_states,
    }
}

fn lacks_memory(stopped: &Stopped) -> bool {
    matches!(stopped.limit(), Limit::Memory(_) | Limit::Allocation)
}
