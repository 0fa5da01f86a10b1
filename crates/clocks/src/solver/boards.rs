//! The two methods that search boards, and the census.

use search_core::{Census, DistanceTable, Meter, Reversed, Search, Stopped};

use super::answer::Found;
use super::method::Method;
use crate::counts::shortest::Wanted;
use crate::graph::{Listing, Packed, list_solutions};
use crate::linear::Echelon;
use crate::{Puzzle, Rules};

/// A search lists every amount of every move, so they must be few enough.
const MOST_CODES: u64 = 1 << 16;

/// The boards of one set of rules, and the search from the goals that later puzzles share.
#[derive(Debug)]
pub(super) struct Boards {
    table: DistanceTable<Packed>,
    goals: Vec<u64>,
    search: Search,
}

impl Boards {
    /// `None` if there are too many boards or moves.
    pub(super) fn new(rules: &Rules, echelon: &Echelon, search: Search) -> Option<Self> {
        let packed = (rules.moves() as u64 * u64::from(rules.ways()) <= MOST_CODES)
            .then(|| Packed::new(rules, echelon))??;
        Some(Self { table: search.distance_table(packed, [0]), goals: vec![0], search })
    }

    pub(super) fn has_word_hook(&self) -> bool {
        self.table.puzzle().has_word_hook()
    }

    pub(super) fn find(
        &mut self,
        puzzle: &Puzzle<'_>,
        echelon: &Echelon,
        method: Method,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Found, Stopped> {
        match wanted {
            Wanted::Least => self.least(puzzle, echelon, method, meter).map(Found::Least),
            Wanted::Count | Wanted::All => {
                self.all(puzzle, echelon, method, meter).map(Found::Paths)
            }
        }
    }

    /// The least shortest solution, as indexes of codes.
    fn least(
        &mut self,
        puzzle: &Puzzle<'_>,
        echelon: &Echelon,
        method: Method,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        let mut solutions = Vec::new();
        for (start, goal) in self.journeys(puzzle, echelon, method) {
            let outcome = match method {
                Method::Bfs => self.table.solve(start),
                _ => meter.nested().solve_between(self.table.puzzle(), start, goal),
            }?;
            meter.absorb(outcome.stats());
            solutions.extend(outcome.into_moves());
        }
        Ok(solutions.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))))
    }

    /// Every shortest solution.
    fn all(
        &mut self,
        puzzle: &Puzzle<'_>,
        echelon: &Echelon,
        method: Method,
        meter: &mut Meter,
    ) -> Result<Vec<Listing>, Stopped> {
        let journeys = self.journeys(puzzle, echelon, method);
        let mut listings = Vec::new();
        if method == Method::Bfs {
            for (start, _) in &journeys {
                self.table.distance(start)?;
                meter.absorb(self.table.stats());
            }
            meter.hold(self.table.stats().peak_memory().saturating_sub(echelon.bytes()))?;
        }
        let (table, packed) = (&self.table, self.table.puzzle());
        let nearest = journeys.iter().filter_map(|(start, _)| table.get(start)).min();
        for (start, goal) in journeys {
            let listing = match method {
                Method::Bfs if table.get(&start) != nearest => continue,
                Method::Bfs => {
                    list_solutions(packed, start, &|board| table.get(&board), &meter.nested())?
                }
                _ => {
                    let distances = distances_on_the_way(packed, start, goal, meter)?;
                    let distance = |board| {
                        Some(
                            distances
                                [distances.binary_search_by_key(&board, |known| known.0).ok()?]
                            .1,
                        )
                    };
                    list_solutions(packed, start, &distance, &meter.nested())?
                }
            };
            meter.absorb(listing.stats());
            listings.push(listing);
        }
        let shortest = listings.iter().filter_map(Listing::length).min();
        listings.retain(|listing| listing.length() == shortest);
        Ok(listings)
    }

    /// The starts and goals to search between. Without stops the goal is always zero, and the start is
    /// how far the board is past a goal. The table has all goals at once, so it needs each start once.
    fn journeys(
        &mut self,
        puzzle: &Puzzle<'_>,
        echelon: &Echelon,
        method: Method,
    ) -> Vec<(u64, u64)> {
        let pack = |board: &Vec<u16>| self.table.puzzle().pack(echelon, board);
        if !puzzle.rules().has_stops() {
            return puzzle.offsets().iter().filter_map(pack).map(|start| (start, 0)).collect();
        }
        let (start, goals) = (
            pack(&puzzle.start().to_vec()),
            Vec::from_iter(puzzle.goals().iter().filter_map(pack)),
        );
        let journeys = start.iter().flat_map(|&start| goals.iter().map(move |&goal| (start, goal)));
        let journeys = journeys.take(if method == Method::Bfs { 1 } else { usize::MAX }).collect();
        if goals != self.goals {
            self.table = self.search.distance_table(self.table.puzzle().clone(), goals.clone());
            self.goals = goals;
        }
        journeys
    }

    /// The boards by their distance from the nearest of `goals`.
    pub(super) fn census(
        &self,
        echelon: &Echelon,
        goals: &[Vec<u16>],
        search: &Search,
    ) -> Result<Census<Vec<u16>>, Stopped> {
        let packed = self.table.puzzle();
        let goals = goals.iter().filter_map(|goal| packed.pack(echelon, goal));
        Ok(search.census(&Reversed(packed), goals)?.map(|board| packed.unpack(echelon, board)))
    }
}

/// Each board on a shortest path with its distance from `goal`, sorted.
fn distances_on_the_way(
    packed: &Packed,
    start: u64,
    goal: u64,
    meter: &mut Meter,
) -> Result<Vec<(u64, usize)>, Stopped> {
    let in_any_order = meter.nested().shortest_paths_between(packed, start, goal)?;
    meter.absorb(in_any_order.stats());
    // This takes the room of the two searches, which have ended.
    let mut distances = Vec::with_capacity(in_any_order.states().count());
    distances.extend(in_any_order.states().map(|(&board, left)| (board, left)));
    drop(in_any_order);
    meter.hold(size_of_val(&distances[..]))?;
    distances.sort_unstable();
    Ok(distances)
}
