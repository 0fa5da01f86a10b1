//! Why a board has the solutions that it has, or none.

use std::collections::BTreeSet;

use search_core::{BigUint, Meter, Stopped};

use super::answer::SolveError;
use super::any::greedy;
use super::method::Method;
use super::plan::Effort;
use super::solve::Solver;
use super::task::Task;
use crate::Puzzle;
use crate::budget::{Halt, MILLISECOND, Work};
use crate::counts::combinations::steps_through_kernel;
use crate::counts::metric::Metric;
use crate::counts::shortest::{Shortest, Wanted};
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

/// What a search with little work to spend can say of a puzzle.
enum Verdict {
    Solvable,
    Unsolvable,
    Unknown,
}

/// How the goals of a puzzle lie. Goals that moves lead between form a class, and are reached from the
/// same boards.
struct GoalClasses {
    count: usize,
    goals_in_each: usize,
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
        explanation.invariant = self.invariant(puzzle, &sums, &mut meter)?;
        self.add_near_boards(&mut explanation, puzzle, &sums, &mut meter)?;
        Ok(explanation)
    }

    /// The simplest sum that tells the start from every goal, given the `sums` that no move changes.
    fn invariant(
        &self,
        puzzle: &Puzzle<'_>,
        sums: &[Sum],
        meter: &mut Meter,
    ) -> Result<Option<Invariant>, Stopped> {
        if !puzzle.any_alike {
            return Ok(simplest_invariant(puzzle, sums));
        }
        // Only a sum that is the same for all the goals will do.
        let sums = Echelon::with_alike_boards(self.rules, meter)?.invariants(meter)?;
        Ok(simplest_invariant(puzzle, &sums))
    }

    /// Adds each change to one clock that would give `puzzle` a solution.
    fn add_near_boards(
        &mut self,
        explanation: &mut Explanation,
        puzzle: &Puzzle<'_>,
        sums: &[Sum],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let mut changes = BTreeSet::new();
        for offset in puzzle.offsets() {
            changes.extend(corrections(puzzle, &offset, sums));
            meter.visit(1)?;
        }
        let work = NEAR_SEARCHES / changes.len().max(1) as Work;
        for (clock, position) in changes {
            let mut board = puzzle.start().to_vec();
            board[clock] = position;
            match self.try_past_stops(&puzzle.starting_at(&board), work, meter)? {
                Verdict::Solvable => explanation.near.push((clock, position)),
                Verdict::Unsolvable => {}
                Verdict::Unknown => explanation.is_near_complete = false,
            }
        }
        Ok(())
    }

    /// What holds for every start.
    fn explain_rules(
        &self,
        puzzle: &Puzzle<'_>,
        meter: &mut Meter,
    ) -> Result<Explanation, Stopped> {
        let echelon = &self.echelon;
        let classes = self.goal_classes(puzzle, meter)?;
        Ok(Explanation {
            boards: product(self.rules.sizes().iter().copied()),
            solvable: product(echelon.radices()) * classes.count,
            solutions: product(echelon.kernel.iter().map(|generator| generator.order)),
            goals: classes.goals_in_each,
            idle: self.shortest_generators(),
            lengths: Vec::new(),
            invariant: None,
            near: Vec::new(),
            is_near_complete: true,
        })
    }

    fn goal_classes(&self, puzzle: &Puzzle<'_>, meter: &mut Meter) -> Result<GoalClasses, Stopped> {
        if !puzzle.any_alike {
            return Ok(GoalClasses { count: 1, goals_in_each: 1 });
        }
        let from_zero = self.echelon.solve_alike(&vec![0; self.rules.clocks()], meter)?;
        // If all zeros lead next to all threes, then the classes are those of 0, 1 and 2.
        let count = match from_zero.get(1) {
            Some(next) => next.value.into(),
            None => puzzle.goals().len(),
        };
        Ok(GoalClasses { count, goals_in_each: from_zero.len() })
    }

    /// The counts of the few generators of the kernel that take the fewest moves.
    fn shortest_generators(&self) -> Vec<Vec<u32>> {
        let metric = Metric::of(self.rules);
        let mut idle: Vec<_> =
            self.echelon.kernel.iter().map(|generator| &generator.counts).collect();
        idle.sort_by_cached_key(|counts| metric.length(counts));
        idle.into_iter().take(MOST_IDLE).cloned().collect()
    }

    /// The length of every solution, ascending; none if they are many.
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
            for index in steps_through_kernel(kernel) {
                metric.add(&mut counts, &kernel[index].counts);
                lengths.push(metric.length(&counts));
            }
        }
        lengths.sort_unstable();
        lengths
    }

    fn has_solution(&mut self, task: &Task<'_>, meter: &Meter) -> Result<bool, SolveError> {
        let mut own_meter = meter.nested().meter();
        let solved = self.find(task, Method::Auto, Wanted::Least, &mut own_meter)?;
        Ok(solved.found.exists())
    }

    /// Whether the stops allow a puzzle that the equations do. An exact search may do this much `work`,
    /// and then a greedy one may do as much again.
    fn try_past_stops(
        &mut self,
        puzzle: &Puzzle<'_>,
        work: Work,
        meter: &Meter,
    ) -> Result<Verdict, SolveError> {
        if !self.rules.has_stops() {
            return Ok(Verdict::Solvable);
        }
        let mut own_meter = meter.nested().meter();
        let task = Task::new(puzzle, &self.echelon, &mut own_meter)?;
        let plan = self.planner.plan(Method::Auto, &task, Effort::Aside(work))?;
        let mut shortest = Shortest::new(self.rules, Wanted::Least);
        match self.run(plan, &task, &mut shortest, &mut own_meter) {
            Ok(solved) if solved.found.exists() => Ok(Verdict::Solvable),
            Ok(_) => Ok(Verdict::Unsolvable),
            Err(Halt::Stopped(stopped)) => Err(stopped.into()),
            Err(Halt::Spent) => match greedy(puzzle, work, &mut own_meter) {
                Some(_) => Ok(Verdict::Solvable),
                None => Ok(Verdict::Unknown),
            },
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
    let sum = differing.min_by_key(|sum| sum.clocks())?;
    Some(Invariant {
        weights: sum.weights.clone(),
        modulus: sum.modulus,
        at_start: sum.of(puzzle.start()),
        at_goal: sum.of(goal),
    })
}

/// Each clock of the start, with a position for it, that would bring every sum of its `offset` to 0.
fn corrections(puzzle: &Puzzle<'_>, offset: &[u16], sums: &[Sum]) -> Vec<(usize, u16)> {
    let mut values: Vec<(&Sum, u16)> = sums.iter().map(|sum| (sum, sum.of(offset))).collect();
    // Nearly every change fails on a sum that is wrong already, so those are checked first.
    values.sort_by_key(|&(_, value)| value == 0);

    let mut corrections = Vec::new();
    for (clock, &size) in puzzle.rules().sizes().iter().enumerate() {
        for steps in 1..size {
            if values.iter().all(|&(sum, value)| sum.is_mended_by(value, clock, steps)) {
                corrections.push((clock, (puzzle.start()[clock] + steps) % size));
            }
        }
    }
    corrections
}
