//! The solver, and its exact answers.

use search_core::{BigUint, Census, Meter, Search, Stopped};

use super::answer::{Answer, Found, Solutions, SolveError};
use super::boards::Boards;
use super::counting::Counting;
use super::method::Method;
use super::plan::Planner;
use super::task::Task;
use crate::counts::shortest::{self, Metric, Wanted};
use crate::linear::Echelon;
use crate::rules::add;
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
            let mut moves = None;
            if let Some(counts) = self.echelon.solve(&board) {
                meter.visit(1)?;
                moves = Some(self.listed(&counts, &mut meter)?);
            }
            let stats = meter.stats();
            return Ok(Answer { moves, lower_bound: None, method: Method::Algebra, stats });
        }
        let task = Task::new(puzzle, &self.echelon, &mut meter)?;
        let (found, method) = self.find(&task, method, Wanted::Least, &mut meter)?;
        Ok(self.answer(&found, method, &meter))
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
        let (found, method) = self.find(&task, method, Wanted::Count, &mut meter)?;
        Ok((self.answer(&found, method, &meter), found.count()))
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
        let (found, method) = self.find(&task, method, Wanted::All, &mut meter)?;
        Ok(Solutions { rules: self.rules.clone(), found, method, stats: meter.stats() })
    }

    /// Counts the boards at each distance from all zeros. Without stops, another goal has the same
    /// counts, and its farthest boards are these plus that goal.
    ///
    /// # Errors
    /// If 2⁶⁴ boards or more can be reached, or a limit stops the search.
    pub fn census(&self) -> Result<Census<Vec<u16>>, SolveError> {
        let zeros = vec![0; self.rules.clocks()];
        self.census_for(&Puzzle::new(self.rules, &zeros).expect("zeros fit any rules"))
    }

    /// Counts the boards at each distance from the goal of `puzzle`, whose start does not matter.
    ///
    /// # Errors
    /// As [`census`](Self::census), and if `puzzle` has other rules than the solver.
    pub fn census_for(&self, puzzle: &Puzzle<'_>) -> Result<Census<Vec<u16>>, SolveError> {
        self.check_rules(puzzle)?;
        let mut meter = self.meter(self.after_setup.as_ref())?;
        let rules = self.rules;
        let goals = puzzle.goals();
        let too_large = || self.planner.too_large_to_search();
        let boards = self.boards.as_ref().ok_or_else(too_large)?;
        if rules.has_stops() {
            return Ok(boards.census(rules, &self.echelon, &goals, &meter)?);
        }
        if puzzle.any_alike {
            let echelon = Echelon::with_alike_boards(rules, &mut meter)?;
            let boards = Boards::new(rules, &echelon, meter.nested()).ok_or_else(too_large)?;
            return Ok(boards.census(rules, &echelon, &goals, &meter)?);
        }
        let offsets = boards.census(rules, &self.echelon, &[vec![0; rules.clocks()]], &meter)?;
        let past_goal = |offset: Vec<u16>| {
            offset
                .iter()
                .zip(&goals[0])
                .zip(self.rules.sizes())
                .map(|((&offset, &goal), &size)| add(offset, goal, size))
                .collect()
        };
        Ok(offsets.map(past_goal))
    }

    /// Starts the meter of one puzzle.
    #[inline]
    pub(super) fn begin(&mut self, puzzle: &Puzzle<'_>) -> Result<Meter, SolveError> {
        self.check_rules(puzzle)?;
        let after_setup = self.after_setup.take();
        Ok(self.meter(after_setup.as_ref())?)
    }

    #[inline]
    fn check_rules(&self, puzzle: &Puzzle<'_>) -> Result<(), SolveError> {
        if std::ptr::eq(puzzle.rules, self.rules) || puzzle.rules.play_alike(self.rules) {
            return Ok(());
        }
        Err(SolveError::Unsupported("the puzzle has other rules than the solver".to_owned()))
    }

    /// A meter that holds the equations.
    #[inline]
    fn meter(&self, after_setup: Option<&Search>) -> Result<Meter, Stopped> {
        if let Some(search) = after_setup {
            return Ok(search.meter());
        }
        let mut meter = self.search.meter();
        meter.hold(self.echelon.bytes())?;
        Ok(meter)
    }

    pub(super) fn answer(&self, found: &Found, method: Method, meter: &Meter) -> Answer {
        Answer {
            moves: found.iter(self.rules).next(),
            lower_bound: None,
            method,
            stats: meter.stats(),
        }
    }

    #[inline]
    pub(super) fn listed(&self, counts: &[u32], meter: &mut Meter) -> Result<Vec<u32>, Stopped> {
        let metric = Metric::of(self.rules);
        let length = metric.length(counts);
        meter.reach(length)?;
        meter.hold(length * size_of::<u32>())?;
        Ok(shortest::listed(self.rules, counts.iter().map(|&count| metric.steps(count)), length))
    }
}
