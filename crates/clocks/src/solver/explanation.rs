//! Why a board has the solutions that it has, or none.

use std::collections::BTreeSet;

use search_core::{BigUint, Meter, Stopped};

use super::answer::SolveError;
use super::method::Method;
use super::plan::Effort;
use super::settle::guided;
use super::solve::Solver;
use super::task::Task;
use crate::Puzzle;
use crate::budget::{Halt, MILLISECOND, Work};
use crate::counts::combinations::steps;
use crate::counts::shortest::{Metric, Shortest, Wanted};
use crate::linear::{Echelon, Sum};

/// Lengths are listed for at most this many solutions, and idle counts for this many generators.
const MOST_LENGTHS: f64 = 16.0;
const MOST_IDLE: usize = 3;
/// With stops, the searches that try the changes to one clock share this much work.
const NEAR_SEARCHES: Work = 400 * MILLISECOND;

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
    /// How many goals those lists can take this board to; if none, how many they can take a solved one to.
    pub goals: usize,
    /// A few short lists of move counts that change nothing.
    pub idle: Vec<Vec<u32>>,
    /// The lengths of this board's solutions, ascending, if they are few.
    pub lengths: Vec<usize>,
    /// What shows that this board has no solution.
    pub invariant: Option<Invariant>,
    /// If it has none: each clock's index with a position at which the board would have one.
    pub near: Vec<(usize, u16)>,
    /// Whether `near` has them all. With stops each needs a search, and one that is long is given up.
    pub is_near_complete: bool,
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
        let mut meter = self.begin(puzzle)?;
        let task = Task::new(puzzle, &self.echelon, &mut meter)?;
        let mut explanation = self.explain_rules(puzzle, &mut meter)?;
        if !task.ways.is_empty() {
            explanation.goals = task.ways.len();
            explanation.lengths = self.lengths(&task);
            if !self.rules.has_stops() || self.has_solution(&task, &meter)? {
                return Ok(explanation);
            }
        }

        let sums = self.echelon.invariants(&mut meter)?;
        explanation.invariant = if puzzle.any_alike {
            let with_goals = Echelon::with_alike_boards(self.rules, &mut meter)?;
            simplest_invariant(puzzle, &with_goals.invariants(&mut meter)?)
        } else {
            simplest_invariant(puzzle, &sums)
        };

        let mut changes = BTreeSet::new();
        for offset in puzzle.offsets() {
            changes.extend(corrections(puzzle, &offset, &sums));
            meter.visit(1)?;
        }
        let work = NEAR_SEARCHES / changes.len().max(1) as Work;
        for (clock, position) in changes {
            let mut board = puzzle.start().to_vec();
            board[clock] = position;
            match self.gets_past_stops(&puzzle.starting_at(&board), work, &meter)? {
                Some(true) => explanation.near.push((clock, position)),
                Some(false) => {}
                None => explanation.is_near_complete = false,
            }
        }
        Ok(explanation)
    }

    /// What holds for every start.
    fn explain_rules(
        &self,
        puzzle: &Puzzle<'_>,
        meter: &mut Meter,
    ) -> Result<Explanation, Stopped> {
        let echelon = &self.echelon;
        // Goals that moves lead between are reached from the same boards.
        let mut goals = 1;
        let mut goals_apart = 1;
        if puzzle.any_alike {
            let from_zero = echelon.solve_alike(&vec![0; self.rules.clocks()], meter)?;
            goals = from_zero.len();
            goals_apart = match from_zero.get(1) {
                Some(&(value, _)) => value.into(),
                None => puzzle.goals().len(),
            };
        }
        let metric = Metric::of(self.rules);
        let mut idle = Vec::from_iter(echelon.kernel.iter().map(|generator| &generator.counts));
        idle.sort_by_cached_key(|counts| metric.length(counts));
        Ok(Explanation {
            boards: product(self.rules.sizes().iter().copied()),
            solvable: product(echelon.radices()) * goals_apart,
            solutions: product(echelon.kernel.iter().map(|generator| generator.order)),
            goals,
            idle: idle.into_iter().take(MOST_IDLE).cloned().collect(),
            lengths: Vec::new(),
            invariant: None,
            near: Vec::new(),
            is_near_complete: true,
        })
    }

    /// Those of every solution, ascending; none if they are many.
    fn lengths(&self, task: &Task<'_>) -> Vec<usize> {
        let mut lengths = Vec::new();
        if self.echelon.solutions() * task.ways.len() as f64 > MOST_LENGTHS {
            return lengths;
        }
        let metric = Metric::of(self.rules);
        let kernel = &self.echelon.kernel;
        for way in &task.ways {
            let mut counts = way.counts.clone();
            lengths.push(metric.length(&counts));
            for index in steps(kernel.iter().map(|generator| generator.order.into()).collect()) {
                metric.add(&mut counts, &kernel[index].counts);
                lengths.push(metric.length(&counts));
            }
        }
        lengths.sort_unstable();
        lengths
    }

    fn has_solution(&mut self, task: &Task<'_>, meter: &Meter) -> Result<bool, SolveError> {
        let (found, _) =
            self.find(task, Method::Auto, Wanted::Least, &mut meter.nested().meter())?;
        Ok(found.exists())
    }

    /// Whether a puzzle that the equations allow has a solution; `None` if it takes more than `work`, in
    /// each of two searches, to tell.
    fn gets_past_stops(
        &mut self,
        puzzle: &Puzzle<'_>,
        work: Work,
        meter: &Meter,
    ) -> Result<Option<bool>, SolveError> {
        if !self.rules.has_stops() {
            return Ok(Some(true));
        }
        let mut own = meter.nested().meter();
        let task = Task::new(puzzle, &self.echelon, &mut own)?;
        let plan = self.planner.plan(Method::Auto, &task, Effort::Aside(work))?;
        match self.follow(plan, &task, &mut Shortest::new(self.rules, Wanted::Least), &mut own) {
            Ok((found, _)) => Ok(Some(found.exists())),
            Err(Halt::Stopped(stopped)) => Err(stopped.into()),
            Err(Halt::Spent) => Ok(guided(puzzle, work, &mut own).map(|_| true)),
        }
    }
}

fn product(factors: impl Iterator<Item = u16>) -> BigUint {
    factors.map(BigUint::from).product()
}

/// Of the `sums` that tell the start from the goals, the one with the fewest clocks.
fn simplest_invariant(puzzle: &Puzzle<'_>, sums: &[Sum]) -> Option<Invariant> {
    let goal = &puzzle.goals()[0];
    let differing = sums.iter().filter(|sum| sum.of(puzzle.start()) != sum.of(goal));
    let sum =
        differing.min_by_key(|sum| sum.weights.iter().filter(|&&weight| weight > 0).count())?;
    Some(Invariant {
        weights: sum.weights.clone(),
        modulus: sum.modulus,
        at_start: sum.of(puzzle.start()),
        at_goal: sum.of(goal),
    })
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
