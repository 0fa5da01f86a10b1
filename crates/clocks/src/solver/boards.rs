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
        let table = match self.table.take() {
            Some(table) if table.goals == goals => table,
            _ => {
                let packed = self.packed(task.puzzle.rules(), echelon).clone();
                Table { distances: self.search.distance_table(packed, goals.clone()), goals }
            }
        };
        let distances = &mut self.table.insert(table).distances;
        distances.distance_within(&start, meter)?;
        meter.absorb(distances.stats());
        if wanted == Wanted::Least {
            return Ok(Found::Least(distances.solve(start)?.into_moves()));
        }
        meter.hold(distances.stats().peak_memory().saturating_sub(echelon.bytes()))?;
        let listing =
            Listing::new(distances.puzzle(), start, |board| distances.get(&board), meter)?;
        Ok(Found::Paths(listing))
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

    /// Without stops only the boards that moves can make have numbers. So every board is measured from
    /// the first goal that the start can reach, and puzzles with different goals can share a table.
    fn journey(
        &self,
        task: &Task<'_>,
        echelon: &Echelon,
        meter: &Meter,
    ) -> Result<Option<Journey>, Stopped> {
        let rules = task.puzzle.rules();
        let (start, goals) = if rules.has_stops() {
            (task.puzzle.start(), task.puzzle.goals())
        } else {
            let Some(first) = task.ways.first() else { return Ok(None) };
            // Both offsets are measured from the start, so their difference is that of their goals.
            let from_first = task.puzzle.starting_at(&first.offset);
            let goals = task.ways.iter().map(|way| from_first.offset_from(&way.offset));
            (&first.offset[..], goals.collect())
        };
        let packed = self.packed(rules, echelon);
        let number = |board| packed.pack(echelon, board).expect("moves lead between these boards");
        let mut journey = Journey { start: number(start), goals: Vec::new() };
        let mut clock = meter.nested().meter();
        for goal in &goals {
            journey.goals.push(number(goal));
            clock.visit(0)?;
        }
        journey.goals.sort_unstable();
        Ok(Some(journey))
    }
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
    // This takes the room of the two sides, which have ended. The start comes last.
    let mut distances = Vec::with_capacity(in_any_order.states().count());
    distances.extend(in_any_order.states().map(|(&board, left)| (board, left)));
    drop(in_any_order);
    let Some(&(start, _)) = distances.last() else { return Ok(Found::Least(None)) };
    meter.hold(size_of_val(&distances[..]))?;
    distances.sort_unstable();
    let distance = |board| {
        let place = distances.binary_search_by_key(&board, |&(known, _)| known).ok()?;
        Some(distances[place].1)
    };
    Ok(Found::Paths(Listing::new(packed, start, distance, meter)?))
}
