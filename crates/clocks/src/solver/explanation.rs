//! Why a board has the solutions that it has, or none.

use std::collections::BTreeSet;

use search_core::BigUint;

use super::answer::SolveError;
use super::method::Method;
use super::solve::Solver;
use crate::Puzzle;
use crate::counts::combinations::steps;
use crate::counts::shortest::Metric;
use crate::linear::{Echelon, Sum};

/// Lengths are listed for at most this many solutions, and idle counts for this many generators.
const MOST_LENGTHS: f64 = 16.0;
const MOST_IDLE: usize = 3;

/// What the equations say of a puzzle. They know nothing of stops, so with stops a board that they
/// allow may still have no solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// How many boards there are.
    pub boards: BigUint,
    /// How many of them can be solved.
    pub solvable: BigUint,
    /// How many lists of move counts, each below a full turn, take such a board to one goal.
    pub solutions: BigUint,
    /// A few short lists of move counts that change nothing.
    pub idle: Vec<Vec<u32>>,
    /// The lengths of this board's solutions, ascending, if they are few.
    pub lengths: Vec<usize>,
    /// What shows that this board has no solution.
    pub invariant: Option<Invariant>,
    /// If it has none: each clock's index with a position at which the board would have one.
    pub near: Vec<(usize, u16)>,
}

/// A weighted sum of the clocks that no move changes, and that differs between the start and the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invariant {
    /// What one step of each clock counts for.
    pub weights: Vec<u16>,
    /// What the sum is taken modulo.
    pub modulus: u16,
    /// The sum at the start.
    pub at_start: u16,
    /// The sum at the goal.
    pub at_goal: u16,
}

impl Solver<'_> {
    /// Explains `puzzle`. It searches only where there are stops.
    ///
    /// # Errors
    /// If a limit stops it, or `puzzle` has other rules than the solver.
    pub fn explain(&mut self, puzzle: &Puzzle<'_>) -> Result<Explanation, SolveError> {
        let (_, mut meter) = self.begin(puzzle, Method::Auto)?;
        let (echelon, metric, goals) = (&self.echelon, Metric::of(self.rules), puzzle.goals());
        let product = |factors: &mut dyn Iterator<Item = u16>| {
            factors.map(BigUint::from).product::<BigUint>()
        };
        // Goals that moves lead between are reached from the same boards.
        let apart =
            1 + goals.iter().skip(1).take_while(|goal| echelon.solve(goal).is_none()).count();
        let mut idle = Vec::from_iter(echelon.kernel.iter().map(|generator| &generator.counts));
        idle.sort_by_key(|counts| metric.length(counts));
        let mut explanation = Explanation {
            boards: product(&mut self.rules.sizes().iter().copied()),
            solvable: product(&mut echelon.radices()) * apart,
            solutions: product(&mut echelon.kernel.iter().map(|generator| generator.order)),
            idle: idle.into_iter().take(MOST_IDLE).cloned().collect(),
            lengths: Vec::new(),
            invariant: None,
            near: Vec::new(),
        };

        let ways = Vec::from_iter(puzzle.offsets().iter().filter_map(|board| echelon.solve(board)));
        let is_allowed = !ways.is_empty();
        if echelon.solution_bits().exp2() * ways.len() as f64 <= MOST_LENGTHS + 0.5 {
            for mut counts in ways {
                explanation.lengths.push(metric.length(&counts));
                for index in
                    steps(echelon.kernel.iter().map(|generator| generator.order.into()).collect())
                {
                    metric.add(&mut counts, &echelon.kernel[index].counts);
                    explanation.lengths.push(metric.length(&counts));
                }
            }
            explanation.lengths.sort_unstable();
        }
        if is_allowed
            && (!self.rules.has_stops() || self.solve(puzzle, Method::Auto)?.moves().is_some())
        {
            return Ok(explanation);
        }

        let sums = self.echelon.invariants(&mut meter)?;
        let for_all_goals = puzzle
            .any_alike
            .then(|| Echelon::with_alike_boards(self.rules, &mut meter)?.invariants(&mut meter))
            .transpose()?;
        let differing = for_all_goals
            .as_ref()
            .unwrap_or(&sums)
            .iter()
            .filter(|sum| sum.of(puzzle.start()) != sum.of(&goals[0]));
        explanation.invariant = differing
            .min_by_key(|sum| sum.weights.iter().filter(|&&weight| weight > 0).count())
            .map(|sum| Invariant {
                weights: sum.weights.clone(),
                modulus: sum.modulus,
                at_start: sum.of(puzzle.start()),
                at_goal: sum.of(&goals[0]),
            });
        let mut near = BTreeSet::new();
        for offset in puzzle.offsets() {
            near.extend(corrections(puzzle, &offset, &sums));
            meter.visit(1)?;
        }
        for (clock, position) in near {
            let mut board = puzzle.start().to_vec();
            board[clock] = position;
            if !self.rules.has_stops()
                || self.solve(&puzzle.starting_at(&board), Method::Auto)?.moves().is_some()
            {
                explanation.near.push((clock, position));
            }
        }
        Ok(explanation)
    }
}

/// The single changes to the start that bring every sum of its `offset` to 0.
fn corrections(puzzle: &Puzzle<'_>, offset: &[u16], sums: &[Sum]) -> Vec<(usize, u16)> {
    let mut values = Vec::from_iter(sums.iter().map(|sum| (sum, u32::from(sum.of(offset)))));
    // Nearly every change fails on a sum that is wrong already.
    values.sort_by_key(|&(_, value)| value == 0);
    let changes = puzzle
        .rules()
        .sizes()
        .iter()
        .enumerate()
        .flat_map(|(clock, &size)| (1..size).map(move |steps| (clock, steps, size)));
    let mends = |&(clock, steps, _): &(usize, u16, u16)| {
        values.iter().all(|(sum, value)| {
            (value + u32::from(sum.weights[clock]) * u32::from(steps))
                .is_multiple_of(sum.modulus.into())
        })
    };
    changes
        .filter(mends)
        .map(|(clock, steps, size)| (clock, (puzzle.start()[clock] + steps) % size))
        .collect()
}
