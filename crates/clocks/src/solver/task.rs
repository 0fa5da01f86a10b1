//! A puzzle, with what its equations say. That is the cheapest proof, so it comes first.

use search_core::{Meter, Stopped};

use crate::Puzzle;
use crate::linear::{AlikeSolution, Echelon};

pub(super) struct Task<'a> {
    pub(super) puzzle: Puzzle<'a>,
    /// One for each goal that the moves could reach if there were no stops.
    pub(super) ways: Vec<Way>,
}

/// A way to one goal.
pub(super) struct Way {
    /// How far the start is past the goal.
    pub(super) offset: Vec<u16>,
    /// Some move counts that undo that.
    pub(super) counts: Vec<u32>,
}

impl<'a> Task<'a> {
    pub(super) fn new(
        puzzle: &Puzzle<'a>,
        echelon: &Echelon,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let mut ways = Vec::new();
        if let Some(offset) = puzzle.only_offset() {
            if let Some(counts) = echelon.solve(&offset) {
                ways.push(Way { offset, counts });
            }
        } else {
            for AlikeSolution { value, counts } in echelon.solve_alike(puzzle.start(), meter)? {
                meter.hold(size_of_val(puzzle.start()))?;
                let offset = puzzle.offset_from(&vec![value; puzzle.start().len()]);
                ways.push(Way { offset, counts });
            }
        }
        Ok(Self { puzzle: *puzzle, ways })
    }

    pub(super) fn is_solved(&self) -> bool {
        self.ways.iter().any(|way| wrong_clocks(&way.offset) == 0)
    }

    /// Whether it is solved already, or proved to have no solution. What cannot be solved without stops
    /// cannot with them.
    pub(super) fn is_trivial(&self) -> bool {
        self.ways.is_empty() || self.is_solved()
    }

    /// A lower bound on the moves: each wrong clock must be turned, and no move turns more clocks than
    /// the widest does.
    pub(super) fn fewest_conceivable(&self) -> usize {
        let widest = self.puzzle.rules().all_turns().iter().map(Vec::len).fold(1, usize::max);
        let fewest_wrong = self.ways.iter().map(|way| wrong_clocks(&way.offset)).min();
        fewest_wrong.unwrap_or(0).div_ceil(widest)
    }

    /// How far the start is past each goal, for the methods that use no equations. If it is a goal, the
    /// others do not matter.
    pub(super) fn offsets(&self) -> Vec<Vec<u16>> {
        if self.is_solved() {
            return vec![vec![0; self.puzzle.start().len()]];
        }
        self.puzzle.offsets()
    }
}

fn wrong_clocks(offset: &[u16]) -> usize {
    offset.iter().filter(|&&steps| steps > 0).count()
}
