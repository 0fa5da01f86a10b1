//! Keeps the pattern databases from board to board, and decides when to build larger ones.
//!
//! Databases of one more tile in a group cost about ten times as much, and nobody knows beforehand whether a
//! board needs them. So they are built once the search has spent, or is about to spend, what they cost. An
//! easy board never pays for them, and a hard one or a long batch pays at most a few times too much.

use std::time::Duration;

use search_core::{Limit, Meter, Stopped};

use super::grid::Grid;
use super::heuristic::Heuristic;

const FIRST_SIZE: usize = 1;

/// More than a slow machine takes for a unit of [`Heuristic::cost`].
const MOST_TIME_FOR_A_BOARD: Duration = Duration::from_nanos(100);
/// More entries than any database has for a unit of [`Heuristic::cost`].
const MOST_STATES_FOR_A_BOARD: u64 = 16;

#[derive(Debug)]
pub(super) struct DatabaseCache {
    pub(super) heuristic: Heuristic,
    /// The boards that have been visited with these databases.
    pub(super) spent: u64,
    /// No larger group is tried.
    largest_size: usize,
}

impl DatabaseCache {
    /// The cache that was `kept`, if it is for `grid` and fits the memory; or else a new one.
    pub(super) fn open(kept: Option<Self>, grid: Grid, meter: &mut Meter) -> Result<Self, Stopped> {
        if let Some(cache) = kept
            && cache.heuristic.grid == grid
            && meter.nested().meter().hold(cache.heuristic.bytes).is_ok()
        {
            meter.hold(cache.heuristic.bytes)?;
            return Ok(cache);
        }
        let heuristic = meter.scoped(|meter| Heuristic::build(grid, FIRST_SIZE, meter))?;
        meter.hold(heuristic.bytes)?;
        Ok(Self { heuristic, spent: 0, largest_size: Heuristic::largest_size(&grid) })
    }

    /// Builds the largest databases that are worth it, with `expected_boards` about to be visited. Where there
    /// is no room for them, the search goes on without.
    pub(super) fn improve(
        &mut self,
        expected_boards: u64,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let grid = self.heuristic.grid;
        let budget = self.spent.saturating_add(expected_boards).min(room_in_limits(meter));
        for size in (self.heuristic.size + 1..=self.largest_size).rev() {
            if Heuristic::cost(&grid, size) > budget {
                continue;
            }
            match meter.scoped(|meter| Heuristic::build(grid, size, meter)) {
                Ok(heuristic) => {
                    meter.hold(heuristic.bytes.saturating_sub(self.heuristic.bytes))?;
                    self.heuristic = heuristic;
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

/// The dearest databases that would be finished within the limits on time and states.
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
