//! The two methods that search boards, and the census. Each takes all goals in one search.

use std::sync::OnceLock;

use search_core::{BothEnds, Census, DistanceTable, Meter, Reversed, Search, Stopped};

use super::answer::Found;
use super::task::Task;
use crate::Rules;
use crate::counts::shortest::Wanted;
use crate::graph::{Listing, Packed, Space};
use crate::linear::Echelon;

/// The boards of one set of rules, and the search from the goals that later puzzles share.
#[derive(Debug)]
pub(super) struct Boards {
    space: Space,
    /// Made when a search first needs it.
    packed: OnceLock<Packed>,
    table: Option<Table>,
    search: Search,
}

#[derive(Debug)]
struct Table {
    goals: Vec<u64>,
    distances: DistanceTable<Packed>,
}

/// The boards to search between, as numbers.
struct Journey {
    start: u64,
    /// Ascending.
    goals: Vec<u64>,
}

impl Boards {
    /// `None` if there are too many boards or moves.
    pub(super) fn new(rules: &Rules, echelon: &Echelon, search: Search) -> Option<Self> {
        let space = Space::new(rules, echelon)?;
        Some(Self { space, packed: OnceLock::new(), table: None, search })
    }

    pub(super) fn space(&self) -> &Space {
        &self.space
    }

    pub(super) fn packed(&self, rules: &Rules, echelon: &Echelon) -> &Packed {
        self.packed.get_or_init(|| Packed::new(rules, echelon, &self.space))
    }

    /// Answers from the table, which grows as far as it has to.
    pub(super) fn look_up(
        &mut self,
        task: &Task<'_>,
        echelon: &Echelon,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Found, Stopped> {
        let Some(Journey { start, goals }) = self.journey(task, echelon, meter)? else {
            return Ok(Found::Least(None));
        };
        let distances = self.table_for(goals, task.puzzle.rules(), echelon);
        distances.distance_within(&start, meter)?;
        meter.absorb(distances.stats());
        if wanted == Wanted::Least {
            return Ok(Found::Least(distances.solve(start)?.into_moves()));
        }
        // The table stays while the paths are listed. Its memory includes that of the equations, which
        // the meter holds already.
        let table_bytes = distances.stats().peak_memory().saturating_sub(echelon.bytes());
        meter.hold(table_bytes)?;
        let listing =
            Listing::new(distances.puzzle(), start, |board| distances.get(&board), meter)?;
        Ok(Found::Paths(listing))
    }

    /// The table of an earlier puzzle if that had the same `goals`, and else a new one in its place.
    fn table_for(
        &mut self,
        goals: Vec<u64>,
        rules: &Rules,
        echelon: &Echelon,
    ) -> &mut DistanceTable<Packed> {
        let table = match self.table.take() {
            Some(table) if table.goals == goals => table,
            _ => {
                let packed = self.packed(rules, echelon).clone();
                Table { distances: self.search.distance_table(packed, goals.clone()), goals }
            }
        };
        &mut self.table.insert(table).distances
    }

    /// Begins a search from both ends; `None` if the equations allow no goal.
    pub(super) fn both_ends(
        &self,
        task: &Task<'_>,
        echelon: &Echelon,
        meter: &Meter,
    ) -> Result<Option<BothEnds<'_, Packed>>, Stopped> {
        let Some(Journey { start, goals }) = self.journey(task, echelon, meter)? else {
            return Ok(None);
        };
        let packed = self.packed(task.puzzle.rules(), echelon);
        meter.nested().both_ends(packed, start, goals).map(Some)
    }

    /// The boards by their distance from the nearest of `goals`.
    pub(super) fn census(
        &self,
        rules: &Rules,
        echelon: &Echelon,
        goals: &[Vec<u16>],
        meter: &Meter,
    ) -> Result<Census<Vec<u16>>, Stopped> {
        let packed = self.packed(rules, echelon);
        let goals = goals.iter().filter_map(|goal| packed.pack(echelon, goal));
        let census = meter.nested().census(&Reversed(packed), goals)?;
        Ok(census.map(|board| packed.unpack(echelon, board)))
    }

    /// The start and the goals of `task`; `None` if the equations allow no goal.
    ///
    /// Without stops only the boards that moves can make have numbers. So every board is measured from
    /// the first goal that the start can reach, and puzzles with different goals can share a table.
    fn journey(
        &self,
        task: &Task<'_>,
        echelon: &Echelon,
        meter: &Meter,
    ) -> Result<Option<Journey>, Stopped> {
        let rules = task.puzzle.rules();
        let start;
        let goals;
        if rules.has_stops() {
            start = task.puzzle.start();
            goals = task.puzzle.goals();
        } else {
            let Some(first) = task.ways.first() else { return Ok(None) };
            start = &first.offset;
            // Both offsets are measured from the start, so their difference is that of their goals.
            let from_first = task.puzzle.starting_at(&first.offset);
            goals = task.ways.iter().map(|way| from_first.offset_from(&way.offset)).collect();
        }

        let packed = self.packed(rules, echelon);
        let mut journey = Journey { start: number_of(start, packed, echelon), goals: Vec::new() };
        // There may be a thousand goals, so the time limit is checked after each.
        let mut timer = meter.nested().meter();
        for goal in &goals {
            journey.goals.push(number_of(goal, packed, echelon));
            timer.visit(0)?;
        }
        journey.goals.sort_unstable();
        Ok(Some(journey))
    }
}

fn number_of(board: &[u16], packed: &Packed, echelon: &Echelon) -> u64 {
    packed.pack(echelon, board).expect("moves lead between the boards of a journey")
}

/// What is `wanted` of a search from both ends that is over.
pub(super) fn found_between(
    ends: BothEnds<'_, Packed>,
    packed: &Packed,
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Found, Stopped> {
    if wanted == Wanted::Least {
        let outcome = ends.solve()?;
        meter.absorb(outcome.stats());
        return Ok(Found::Least(outcome.into_moves()));
    }
    let in_any_order = ends.shortest_paths()?;
    meter.absorb(in_any_order.stats());
    // Each board on a shortest path, with its distance from the goal. The start comes last. The list
    // takes the room of the two sides, which have ended.
    let mut distances = Vec::with_capacity(in_any_order.states().count());
    distances.extend(in_any_order.states().map(|(&board, left)| (board, left)));
    drop(in_any_order);
    let Some(&(start, _)) = distances.last() else { return Ok(Found::Least(None)) };
    meter.hold(size_of_val(&distances[..]))?;
    distances.sort_unstable();
    let listing = Listing::new(packed, start, |board| distance_among(&distances, board), meter)?;
    Ok(Found::Paths(listing))
}

/// Looks `board` up in a sorted list of boards and their distances.
fn distance_among(distances: &[(u64, usize)], board: u64) -> Option<usize> {
    let place = distances.binary_search_by_key(&board, |&(known, _)| known).ok()?;
    let (_, distance) = distances[place];
    Some(distance)
}
