//! How many boards lie at each distance from the goal.

use search_core::Census;

use super::answer::SolveError;
use super::boards::Boards;
use super::solve::Solver;
use crate::Puzzle;
use crate::linear::Echelon;

impl Solver<'_> {
    /// Counts the boards at each distance from the goal of `puzzle`, whose start does not matter.
    ///
    /// # Errors
    /// If 2⁶⁴ boards or more can be reached, a limit stops the search, or `puzzle` has other rules than the solver.
    pub fn census_for(&self, puzzle: &Puzzle<'_>) -> Result<Census<Vec<u16>>, SolveError> {
        let mut meter = self.begin_aside(puzzle)?;
        let rules = self.rules;
        let goals = puzzle.goals();
        let Some(boards) = &self.boards else { return Err(self.planner.too_large_to_search()) };
        if rules.has_stops() {
            return Ok(boards.census(rules, &self.echelon, &goals, &meter)?);
        }

        // Without stops, only the boards that moves can make have numbers. Several goals need a
        // numbering that takes them all in.
        if puzzle.any_alike {
            let echelon = Echelon::with_alike_boards(rules, &mut meter)?;
            let Some(boards) = Boards::new(rules, &echelon, meter.nested()) else {
                return Err(self.planner.too_large_to_search());
            };
            return Ok(boards.census(rules, &echelon, &goals, &meter)?);
        }

        // One goal is taken as all zeros, and added back afterwards.
        let zeros = vec![0; rules.clocks()];
        let offsets = boards.census(rules, &self.echelon, &[zeros], &meter)?;
        Ok(offsets.map(|offset| board_past(&goals[0], offset, rules.sizes())))
    }
}

/// The board whose clocks are so far past those of `goal`.
fn board_past(goal: &[u16], mut offset: Vec<u16>, sizes: &[u16]) -> Vec<u16> {
    for (clock, value) in offset.iter_mut().enumerate() {
        *value = (*value + goal[clock]) % sizes[clock];
    }
    offset
}
