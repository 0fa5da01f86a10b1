//! The solver, and its exact answers.

use search_core::{BigUint, Meter, Search, Stopped};

use super::answer::{Answer, Solutions, SolveError, Solved};
use super::boards::Boards;
use super::counting::Counting;
use super::method::Method;
use super::plan::Planner;
use super::task::Task;
use crate::counts::metric::{self, Metric};
use crate::counts::shortest::Wanted;
use crate::linear::Echelon;
use crate::{Puzzle, Rules};

/// Solves any number of puzzles under one set of rules. The equations are factored once, and the
/// search from the goal is shared.
#[derive(Debug)]
pub struct Solver<'a> {
    pub(super) rules: &'a Rules,
    search: Search,
    /// What the factoring has left of the limits, until the first puzzle takes it.
    after_setup: Option<Search>,
    pub(super) echelon: Echelon,
    /// `None` if they cannot be searched.
    pub(super) boards: Option<Boards>,
    pub(super) counting: Counting,
    pub(super) planner: Planner,
}

impl<'a> Solver<'a> {
    /// Factors `rules`: at once for small or sparse ones, in seconds for thousands of dense moves.
    /// The limits of `search` apply to each puzzle, and the first one's time includes the factoring.
    ///
    /// # Errors
    /// If a limit stops the factoring.
    pub fn new(rules: &'a Rules, search: &Search) -> Result<Self, SolveError> {
        let mut meter = search.meter();
        let echelon = Echelon::new(rules, &mut meter)?;
        let boards = Boards::new(rules, &echelon, meter.nested());
        let planner = Planner::new(rules, &echelon, boards.as_ref().map(Boards::space));
        Ok(Self {
            rules,
            search: search.clone(),
            after_setup: Some(meter.nested()),
            echelon,
            boards,
            counting: Counting::default(),
            planner,
        })
    }

    /// The rules that it solves under.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// Finds the shortest list of moves, and among those the least: by the lower move, then forward
    /// before back, then by the smaller amount.
    ///
    /// # Errors
    /// If `method` does not serve the rules, if it is breadth-first and 2⁶⁴ boards or more can be
    /// reached, if it has too much to try, if a limit stops it, or if `puzzle` has other rules than
    /// the solver.
    pub fn solve(&mut self, puzzle: &Puzzle<'_>, method: Method) -> Result<Answer, SolveError> {
        let mut meter = self.begin(puzzle)?;
        // Making a task and a plan would be much of a large batch's time.
        if self.planner.needs_only_equations(method)
            && let Some(board) = puzzle.only_offset()
        {
            return Ok(self.solve_by_equations(&board, &mut meter)?);
        }
        let task = Task::new(puzzle, &self.echelon, &mut meter)?;
        let solved = self.find(&task, method, Wanted::Least, &mut meter)?;
        Ok(self.answer(&solved, &meter))
    }

    /// Brings `board` to zero, where the equations have at most one solution.
    #[inline]
    fn solve_by_equations(&self, board: &[u16], meter: &mut Meter) -> Result<Answer, Stopped> {
        let mut moves = None;
        if let Some(counts) = self.echelon.solve(board) {
            meter.visit(1)?;
            moves = Some(self.listed(&counts, meter)?);
        }
        Ok(Answer { moves, lower_bound: None, method: Method::Algebra, stats: meter.stats() })
    }

    /// As [`solve`](Self::solve), and counts the shortest solutions without keeping them.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn count(
        &mut self,
        puzzle: &Puzzle<'_>,
        method: Method,
    ) -> Result<(Answer, BigUint), SolveError> {
        let mut meter = self.begin(puzzle)?;
        let task = Task::new(puzzle, &self.echelon, &mut meter)?;
        let solved = self.find(&task, method, Wanted::Count, &mut meter)?;
        Ok((self.answer(&solved, &meter), solved.found.count()))
    }

    /// Finds every shortest solution. The breadth-first methods list them lazily; the others hold
    /// them all in memory, to sort them.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle<'_>,
        method: Method,
    ) -> Result<Solutions, SolveError> {
        let mut meter = self.begin(puzzle)?;
        let task = Task::new(puzzle, &self.echelon, &mut meter)?;
        let Solved { found, method } = self.find(&task, method, Wanted::All, &mut meter)?;
        Ok(Solutions { rules: self.rules.clone(), found, method, stats: meter.stats() })
    }

    /// Starts the meter of one puzzle.
    #[inline]
    pub(super) fn begin(&mut self, puzzle: &Puzzle<'_>) -> Result<Meter, SolveError> {
        self.check_rules(puzzle)?;
        let after_setup = self.after_setup.take();
        Ok(self.meter(after_setup.as_ref())?)
    }

    /// As [`begin`](Self::begin), but the time that the factoring took still counts for the next puzzle.
    pub(super) fn begin_aside(&self, puzzle: &Puzzle<'_>) -> Result<Meter, SolveError> {
        self.check_rules(puzzle)?;
        Ok(self.meter(self.after_setup.as_ref())?)
    }

    #[inline]
    fn check_rules(&self, puzzle: &Puzzle<'_>) -> Result<(), SolveError> {
        if std::ptr::eq(puzzle.rules, self.rules) || puzzle.rules.play_alike(self.rules) {
            return Ok(());
        }
        Err(SolveError::Unsupported("the puzzle has other rules than the solver".to_owned()))
    }

    /// A meter that counts the memory of the equations.
    #[inline]
    fn meter(&self, after_setup: Option<&Search>) -> Result<Meter, Stopped> {
        if let Some(search) = after_setup {
            return Ok(search.meter());
        }
        let mut meter = self.search.meter();
        meter.hold(self.echelon.bytes())?;
        Ok(meter)
    }

    pub(super) fn answer(&self, solved: &Solved, meter: &Meter) -> Answer {
        let moves = solved.found.iter(self.rules).next();
        Answer { moves, lower_bound: None, method: solved.method, stats: meter.stats() }
    }

    /// The codes of the moves that make these `counts`.
    #[inline]
    pub(super) fn listed(&self, counts: &[u32], meter: &mut Meter) -> Result<Vec<u32>, Stopped> {
        let metric = Metric::of(self.rules);
        let length = metric.length(counts);
        meter.reach(length)?;
        meter.hold(length * size_of::<u32>())?;
        let steps = counts.iter().map(|&count| metric.steps(count));
        Ok(metric::listed(self.rules, steps, length))
    }
}
