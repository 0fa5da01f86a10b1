//! Keeps the pattern databases and the exits from board to board, and decides when to build better ones.
//!
//! Databases of one more tile in a group cost about ten times as much, and nobody knows beforehand whether a
//! board needs them. So they are built once the search has spent, or is about to spend, about what they cost. An easy
//! board never pays for them, and a hard one or a long batch pays at most a few times too much. Further partitions and
//! better exits gain less, so they get only a small part of what is spent.

use std::time::Duration;

use search_core::{Limit, Meter, Stopped};

use super::board::Board;
use super::exits::Exits;
use super::further;
use super::grid::Grid;
use super::heuristic::Heuristic;
use super::lookup::{Lookup, VIEWS};
use super::partitions::Partition;
use crate::wanted::Wanted;

/// The indexes of the two partitions that every heuristic has.
pub(super) const FIRST_PARTITIONS: [usize; VIEWS] = [0, 1];
/// A smaller round just takes those.
const BOARDS_FOR_A_CHOICE: u64 = 2_000_000;
/// Further partitions are added only while all the databases take no more.
const MOST_BYTES: usize = 512 << 20;

const FIRST_SIZE: usize = 1;
/// One more tile in a group divides the boards of a round by about so much.
const GAIN_BY_A_TILE: u64 = 4;
/// A glance takes so small a part of what it may save.
const GLANCE_PARTS: u64 = 32;

/// Exits are learnt from one sequence for so many boards of work, and up to a limit.
const BOARDS_FOR_A_SEQUENCE: u64 = 300;
const MOST_SEQUENCES: u64 = 1 << 20;
/// Their effort is a power of this.
const EFFORT_GROWTH: u64 = 4;

/// More than a slow machine takes for a unit of [`Heuristic::cost`].
const MOST_TIME_FOR_A_BOARD: Duration = Duration::from_nanos(100);
/// More entries than any database has for a unit of [`Heuristic::cost`].
const MOST_STATES_FOR_A_BOARD: u64 = 32;

#[derive(Debug)]
pub(super) struct DatabaseCache {
    heuristic: Heuristic,
    exits: Exits,
    /// The boards that have been visited with groups of this size.
    pub(super) spent: u64,
    further: Option<Further>,
    /// No larger group is tried, and no greater effort.
    largest_size: usize,
    most_effort: u64,
}

/// The partitions that may follow the first.
#[derive(Debug)]
struct Further {
    /// Those that have not been added yet, the best first.
    waiting: Vec<Partition>,
    /// What the others have cost.
    invested: u64,
}

impl DatabaseCache {
    /// The cache that was `kept`, if it is for `grid` and fits the memory; or else a new one.
    pub(super) fn open(
        kept: Option<Self>,
        grid: Grid,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let fits = |cache: &Self| meter.nested().meter().hold(cache.bytes()).is_ok();
        let mut cache = match kept.filter(|cache| cache.heuristic.grid == grid && fits(cache)) {
            Some(cache) => cache,
            None => Self::new(grid, wanted, meter)?,
        };
        if cache.exits.wanted != wanted {
            cache.exits = Exits::learn(&grid, wanted, 0, meter)?;
        }
        meter.hold(cache.bytes())?;
        Ok(cache)
    }

    fn new(grid: Grid, wanted: Wanted, meter: &mut Meter) -> Result<Self, Stopped> {
        Ok(Self {
            heuristic: meter.scoped(|meter| Heuristic::build(grid, FIRST_SIZE, meter))?,
            exits: Exits::learn(&grid, wanted, 0, meter)?,
            spent: 0,
            further: None,
            largest_size: Heuristic::largest_size(&grid),
            most_effort: MOST_SEQUENCES,
        })
    }

    pub(super) fn lookup(&self, partitions: [usize; VIEWS], start: Board) -> Lookup<'_> {
        Lookup::new(&self.heuristic, partitions, &self.exits, start)
    }

    /// How many partitions a round of so many boards has to choose from.
    pub(super) fn partitions_for(&self, expected_boards: u64) -> usize {
        if expected_boards < BOARDS_FOR_A_CHOICE { VIEWS } else { self.heuristic.partitions.len() }
    }

    fn bytes(&self) -> usize {
        self.heuristic.bytes() + self.exits.bytes()
    }

    /// What larger groups may cost. A large round is mostly followed by a larger, but a batch may end at any board.
    fn budget_for_groups(&self, expected_boards: u64, meter: &Meter) -> u64 {
        let work = expected_boards.saturating_mul(2).saturating_add(self.spent / 3);
        work.min(room_in_limits(meter))
    }

    /// The boards for which a round should be tried before [`improve`](Self::improve), if that would build larger
    /// groups. The last round may come to its least solution at once.
    pub(super) fn boards_for_a_glance(&self, expected_boards: u64, meter: &Meter) -> Option<u64> {
        let size = self.heuristic.size + 1;
        if size > self.largest_size || self.exits.wanted == Wanted::All {
            return None;
        }
        let cost = Heuristic::cost(&self.heuristic.grid, size);
        (cost <= self.budget_for_groups(expected_boards, meter)).then_some(cost / GLANCE_PARTS)
    }

    /// Builds what is worth it, with `expected_boards` about to be visited, and says how many to expect now. Where
    /// there is no room for something, the search goes on without.
    pub(super) fn improve(
        &mut self,
        mut expected_boards: u64,
        meter: &mut Meter,
    ) -> Result<u64, Stopped> {
        let bytes_before = self.bytes();
        let size_before = self.heuristic.size;
        let work = self.spent.saturating_add(expected_boards);
        self.improve_exits(work.min(room_in_limits(meter)), meter)?;
        self.enlarge_groups(self.budget_for_groups(expected_boards, meter), meter)?;
        expected_boards /= GAIN_BY_A_TILE.pow((self.heuristic.size - size_before) as u32);
        if expected_boards >= BOARDS_FOR_A_CHOICE {
            self.add_partitions(self.spent.min(room_in_limits(meter)), meter)?;
        }
        meter.hold(self.bytes().saturating_sub(bytes_before))?;
        Ok(expected_boards)
    }

    fn improve_exits(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stopped> {
        let sequences = (work / BOARDS_FOR_A_SEQUENCE).clamp(1, self.most_effort);
        let effort = EFFORT_GROWTH.pow(sequences.ilog(EFFORT_GROWTH));
        if effort <= self.exits.effort {
            return Ok(());
        }
        let learnt = Exits::learn(&self.heuristic.grid, self.exits.wanted, effort, meter);
        match unless_out_of_memory(learnt)? {
            Some(exits) => self.exits = exits,
            None => self.most_effort = self.exits.effort,
        }
        Ok(())
    }

    fn enlarge_groups(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stopped> {
        let grid = self.heuristic.grid;
        for size in (self.heuristic.size + 1..=self.largest_size).rev() {
            if Heuristic::cost(&grid, size) > work {
                continue;
            }
            match unless_out_of_memory(meter.scoped(|meter| Heuristic::build(grid, size, meter)))? {
                Some(heuristic) => {
                    self.heuristic = heuristic;
                    self.spent = 0;
                    self.further = None;
                    return Ok(());
                }
                None => self.largest_size = size - 1,
            }
        }
        Ok(())
    }

    fn add_partitions(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stopped> {
        let heuristic = &mut self.heuristic;
        let Heuristic { grid, size, .. } = *heuristic;
        let budget = further_budget(Heuristic::database_cost(&grid, size), work);
        if budget == 0 {
            return Ok(());
        }
        let further = self.further.get_or_insert_with(|| Further {
            waiting: further::partitions(&grid, size, &heuristic.partitions),
            invested: 0,
        });
        let is_affordable = |&count: &usize| {
            let partitions = &further.waiting[..count];
            further.invested + heuristic.cost_of(partitions) <= budget
                && heuristic.bytes_with(partitions) <= MOST_BYTES
        };
        let count = (1..=further.waiting.len()).take_while(is_affordable).count();
        let added: Vec<Partition> = further.waiting.drain(..count).collect();
        further.invested += heuristic.cost_of(&added);
        if unless_out_of_memory(meter.scoped(|meter| heuristic.add(&added, meter)))?.is_none() {
            further.waiting.clear();
        }
        Ok(())
    }
}

/// What further partitions may cost in all. The first of them, which mostly needs two databases, gains much on some
/// boards. Each database after those gains a few hundredths.
fn further_budget(database_cost: u64, work: u64) -> u64 {
    const WORK_FOR_A_UNIT: u64 = 40;
    let for_the_first = 2 * database_cost;
    if work < 2 * for_the_first { 0 } else { for_the_first + work / WORK_FOR_A_UNIT }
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

fn unless_out_of_memory<T>(built: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
    match built {
        Err(stopped) if matches!(stopped.limit(), Limit::Memory(_) | Limit::Allocation) => Ok(None),
        other => other.map(Some),
    }
}
