//! Runs the method that the plan names.

use search_core::{BigUint, Census, Limit, Meter, Search, Stopped};

use super::answer::{Answer, Found, Solutions, SolveError};
use super::boards::Boards;
use super::counting::{Counting, Task, Unfinished, within};
use super::method::Method;
use super::plan::{Plan, Planner, QUICK};
use crate::counts::algebra;
use crate::counts::shortest::{self, Metric, Shortest, Wanted};
use crate::linear::Echelon;
use crate::rules::add;
use crate::{Puzzle, Rules};

/// What a shortcut may cost, in boards for a search from both ends, and in counts for `dfs`.
const SHORTCUT_BOARDS: u64 = 3_000_000;
const SHORTCUT_COUNTS: u64 = 30_000_000;

/// Solves any number of puzzles under one set of rules. The equations are factored once, and the
/// search from the goal is shared.
#[derive(Debug)]
pub struct Solver<'a> {
    pub(super) rules: &'a Rules,
    pub(super) search: Search,
    pub(super) echelon: Echelon,
    /// `None` if they cannot be searched.
    boards: Option<Boards>,
    counting: Counting,
    planner: Planner,
}

impl<'a> Solver<'a> {
    /// Factors `rules`: at once for small or sparse ones, in seconds for thousands of dense moves.
    /// The limits of `search` apply to that, and then to each puzzle.
    ///
    /// # Errors
    /// If a limit stops the factoring.
    pub fn new(rules: &'a Rules, search: &Search) -> Result<Self, SolveError> {
        let mut meter = search.meter();
        let echelon = Echelon::new(rules, &mut meter)?;
        let boards = Boards::new(rules, &echelon, meter.nested());
        let planner = Planner::new(rules, &echelon, boards.as_ref().map(Boards::has_word_hook));
        Ok(Self {
            rules,
            search: search.clone(),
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
        let (plan, mut meter) = self.begin(puzzle, method)?;
        // With no kernel there are no solutions to compare, which is much of a large batch's time.
        if plan.method == Method::Algebra
            && self.echelon.kernel.is_empty()
            && let Some(board) = puzzle.only_offset()
        {
            let counts = self.echelon.solve(&board);
            let moves = counts
                .map(|counts| meter.visit(1).and_then(|()| self.listed(&counts, &mut meter)))
                .transpose()?;
            return Ok(Answer {
                moves,
                lower_bound: None,
                method: plan.method,
                stats: meter.stats(),
            });
        }
        let (found, method) = self.find(puzzle, plan, Wanted::Least, &mut meter)?;
        Ok(self.answer(&found, method, &meter))
    }

    /// As [`solve`](Self::solve), but where `Auto` or `Algebra` would take more than a moment, or runs
    /// out of time or memory, it settles for the best solution so far, and [`Answer::is_shortest`] is
    /// false. "No solution" is always proved.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), but without stops those two methods never have too much to try.
    pub fn solve_any(&mut self, puzzle: &Puzzle<'_>, method: Method) -> Result<Answer, SolveError> {
        let (plan, mut meter) = self.begin(puzzle, method)?;
        let task = Task::new(puzzle, &self.echelon);
        if !matches!(method, Method::Auto | Method::Algebra)
            || self.rules.has_stops()
            || task.is_trivial()
        {
            return self.solve(puzzle, method);
        }
        let mut shortest = Shortest::new(self.rules, Wanted::Least);
        let shortened = task.ways.iter().map(|(_, counts)| {
            algebra::shorten(counts.clone(), &self.echelon.kernel, shortest.metric, &mut meter)
        });
        let fallback = shortened
            .min_by_key(|counts| shortest.metric.length(counts))
            .expect("the task has a way");
        let (fewest, may_settle) =
            (task.fewest_conceivable(), |limit| !matches!(limit, Limit::Depth(_)));

        let exact = match plan.method {
            Method::Bfs if plan.work <= QUICK => self
                .search_boards(puzzle, plan.method, Wanted::Least, &mut meter)
                .map(|found| Some((found, plan.method))),
            _ => self.shortcut(puzzle, &task, plan, Wanted::Least, &mut meter),
        };
        match exact {
            Ok(Some((found, method))) => return Ok(self.answer(&found, method, &meter)),
            Err(SolveError::Stopped(stopped)) if !may_settle(stopped.limit()) => {
                return Err(stopped.into());
            }
            _ => {}
        }
        shortest.length = shortest.metric.length(&fallback);
        let plan = self.planner.settling()?;
        let lower_bound =
            match self.counting.run(&task, &self.echelon, plan, &mut shortest, &mut meter) {
                Ok(()) => None,
                Err(Unfinished::Stopped(stopped)) if !may_settle(stopped.limit()) => {
                    return Err(stopped.into());
                }
                Err(_) => Some(fewest.max(shortest.ruled_out)),
            };
        let moves = match shortest.is_empty() {
            true => Some(self.listed(&fallback, &mut meter)?),
            false => finished(shortest, &mut meter)?.iter(self.rules).next(),
        };
        Ok(Answer { moves, lower_bound, method: Method::Algebra, stats: meter.stats() })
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
        let (plan, mut meter) = self.begin(puzzle, method)?;
        let (found, method) = self.find(puzzle, plan, Wanted::Count, &mut meter)?;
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
        let (plan, mut meter) = self.begin(puzzle, method)?;
        let (found, method) = self.find(puzzle, plan, Wanted::All, &mut meter)?;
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
        let ((_, mut meter), goals) = (self.begin(puzzle, Method::Bfs)?, puzzle.goals());
        let too_large = || self.planner.too_large_to_search();
        let boards = self.boards.as_ref().ok_or_else(too_large)?;
        if self.rules.has_stops() {
            return Ok(boards.census(&self.echelon, &goals, &meter.nested())?);
        }
        if puzzle.any_alike {
            let echelon = Echelon::with_alike_boards(self.rules, &mut meter)?;
            let boards = Boards::new(self.rules, &echelon, meter.nested()).ok_or_else(too_large)?;
            return Ok(boards.census(&echelon, &goals, &meter.nested())?);
        }
        let offsets =
            boards.census(&self.echelon, &[vec![0; self.rules.clocks()]], &meter.nested())?;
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

    #[inline]
    pub(super) fn begin(
        &self,
        puzzle: &Puzzle<'_>,
        method: Method,
    ) -> Result<(Plan, Meter), SolveError> {
        if !std::ptr::eq(puzzle.rules, self.rules) && !puzzle.rules.play_alike(self.rules) {
            return Err(SolveError::Unsupported(
                "the puzzle has other rules than the solver".to_owned(),
            ));
        }
        let mut meter = self.search.meter();
        meter.hold(self.echelon.bytes())?;
        Ok((self.planner.plan(method)?, meter))
    }

    /// What is wanted, and the method that found it.
    fn find(
        &mut self,
        puzzle: &Puzzle<'_>,
        plan: Plan,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<(Found, Method), SolveError> {
        if matches!(plan.method, Method::Bfs | Method::Bidirectional) {
            return Ok((self.search_boards(puzzle, plan.method, wanted, meter)?, plan.method));
        }
        let task = Task::new(puzzle, &self.echelon);
        if let Some(found) = self.shortcut(puzzle, &task, plan, wanted, meter)? {
            return Ok(found);
        }
        let mut shortest = Shortest::new(self.rules, wanted);
        match self.counting.run(&task, &self.echelon, plan, &mut shortest, meter) {
            Ok(()) => Ok((finished(shortest, meter)?, plan.method)),
            Err(Unfinished::Stopped(stopped)) => Err(stopped.into()),
            Err(Unfinished::OutOfPatience) if plan.method == Method::Enumerate => {
                let (turn, moves) = (self.rules.full_turn(), self.rules.moves());
                Err(SolveError::OutOfReach(format!("there are {turn}^{moves} combinations to try")))
            }
            Err(Unfinished::OutOfPatience) => Err(self.planner.out_of_reach()),
        }
    }

    fn search_boards(
        &mut self,
        puzzle: &Puzzle<'_>,
        method: Method,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Found, SolveError> {
        let boards = self.boards.as_mut().ok_or_else(|| self.planner.too_large_to_search())?;
        Ok(boards.find(puzzle, &self.echelon, method, wanted, meter)?)
    }

    /// A brief search for a solution of a few moves, if the plan has one. `None` if there is none so short.
    fn shortcut(
        &mut self,
        puzzle: &Puzzle<'_>,
        task: &Task<'_>,
        plan: Plan,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Option<(Found, Method)>, SolveError> {
        if !plan.tries_shortcuts || task.is_trivial() {
            return Ok(None);
        }
        let result = match &mut self.boards {
            Some(boards) => within(SHORTCUT_BOARDS, meter, |meter| {
                Ok((
                    boards.find(puzzle, &self.echelon, Method::Bidirectional, wanted, meter)?,
                    Method::Bidirectional,
                ))
            }),
            None => within(SHORTCUT_COUNTS, meter, |meter| {
                let mut shortest = Shortest::new(self.rules, wanted);
                task.deepen(&mut shortest, meter)?;
                Ok((finished(shortest, meter)?, Method::Dfs))
            }),
        };
        match result {
            Err(Unfinished::Stopped(stopped))
                if !matches!(stopped.limit(), Limit::Memory(_) | Limit::Allocation) =>
            {
                Err(stopped.into())
            }
            result => Ok(result.ok()),
        }
    }

    fn answer(&self, found: &Found, method: Method, meter: &Meter) -> Answer {
        Answer {
            moves: found.iter(self.rules).next(),
            lower_bound: None,
            method,
            stats: meter.stats(),
        }
    }

    #[inline]
    fn listed(&self, counts: &[u32], meter: &mut Meter) -> Result<Vec<u32>, Stopped> {
        let metric = Metric::of(self.rules);
        let length = metric.length(counts);
        meter.reach(length)?;
        meter.hold(length * size_of::<u32>())?;
        Ok(shortest::listed(self.rules, counts.iter().map(|&count| metric.steps(count)), length))
    }
}

fn finished(mut shortest: Shortest, meter: &mut Meter) -> Result<Found, Stopped> {
    let length = if shortest.is_empty() { 0 } else { shortest.length };
    meter.reach(length)?;
    meter.hold(length * size_of::<u32>())?;
    Ok(Found::Steps {
        length,
        count: std::mem::take(&mut shortest.count),
        sorted: shortest.into_sorted(),
    })
}
