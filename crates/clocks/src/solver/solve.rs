//! Runs the method that the plan names.

use search_core::{BigUint, Census, Limit, Meter, Search, Stopped};

use super::answer::{Answer, Found, Solutions, SolveError};
use super::boards::Boards;
use super::method::Method;
use super::plan::{Plan, Planner};
use crate::counts::shortest::{self, Metric, Shortest};
use crate::counts::{algebra, combinations, dfs};
use crate::linear::Echelon;
use crate::rules::add;
use crate::{Puzzle, Rules};

/// Solves any number of puzzles under one set of rules. The equations are factored once, and the
/// search from the goal is shared.
#[derive(Debug)]
pub struct Solver<'a> {
    pub(super) rules: &'a Rules,
    pub(super) search: Search,
    pub(super) echelon: Echelon,
    /// `None` if they cannot be searched.
    boards: Option<Boards>,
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
        Ok(Self { rules, search: search.clone(), echelon, boards, planner })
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
        let moves = match plan.method {
            Method::Bfs | Method::Bidirectional => {
                let boards =
                    self.boards.as_mut().ok_or_else(|| self.planner.too_large_to_search())?;
                let indexes = boards.least(puzzle, &self.echelon, plan.method, &mut meter)?;
                indexes.map(|indexes| {
                    indexes.into_iter().map(|index| self.rules.code_at(index)).collect()
                })
            }
            // With no kernel there are no solutions to compare, which is much of a large batch's time.
            Method::Algebra if self.echelon.kernel.is_empty() && !puzzle.any_alike => {
                let counts = puzzle.only_offset().and_then(|board| self.echelon.solve(&board));
                counts
                    .map(|counts| meter.visit(1).and_then(|()| self.listed(&counts, &mut meter)))
                    .transpose()?
            }
            _ => self.count_moves(puzzle, plan, false, &mut meter)?.iter(self.rules).next(),
        };
        Ok(Answer { moves, is_shortest: true, method: plan.method, stats: meter.stats() })
    }

    /// As [`solve`](Self::solve), but where `Auto` or `Algebra` would take more than a moment, or
    /// runs out of time or memory, it settles for some solution of the equations, and
    /// [`Answer::is_shortest`] is false. "No solution" is always proved.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), but those two methods never have too much to try.
    pub fn solve_any(&mut self, puzzle: &Puzzle<'_>, method: Method) -> Result<Answer, SolveError> {
        let ((plan, mut meter), metric) = (self.begin(puzzle, method)?, Metric::of(self.rules));
        let solutions = puzzle.offsets().into_iter().filter_map(|board| self.echelon.solve(&board));
        let may_settle =
            matches!(method, Method::Auto | Method::Algebra) && !self.rules.has_stops();
        let counts = solutions.min_by_key(|counts| metric.length(counts));
        let Some(counts) = counts.filter(|counts| may_settle && metric.length(counts) > 0) else {
            return self.solve(puzzle, method);
        };
        if plan.is_quick {
            match self.solve(puzzle, method) {
                Err(SolveError::Stopped(stopped))
                    if !matches!(stopped.limit(), Limit::Depth(_) | Limit::Cancelled) => {}
                result => return result,
            }
        }
        let counts = algebra::shorten(counts, &self.echelon.kernel, metric, &mut meter);
        let moves = Some(self.listed(&counts, &mut meter)?);
        Ok(Answer { moves, is_shortest: false, method: Method::Algebra, stats: meter.stats() })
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
        let found = self.find_all(puzzle, plan, false, &mut meter)?;
        let moves = found.iter(self.rules).next();
        Ok((
            Answer { moves, is_shortest: true, method: plan.method, stats: meter.stats() },
            found.count(),
        ))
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
        let found = self.find_all(puzzle, plan, true, &mut meter)?;
        Ok(Solutions {
            rules: self.rules.clone(),
            found,
            method: plan.method,
            stats: meter.stats(),
        })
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

    fn find_all(
        &mut self,
        puzzle: &Puzzle<'_>,
        plan: Plan,
        keeps_all: bool,
        meter: &mut Meter,
    ) -> Result<Found, SolveError> {
        if !matches!(plan.method, Method::Bfs | Method::Bidirectional) {
            return self.count_moves(puzzle, plan, keeps_all, meter);
        }
        let boards = self.boards.as_mut().ok_or_else(|| self.planner.too_large_to_search())?;
        Ok(Found::Paths(boards.all(puzzle, &self.echelon, plan.method, meter)?))
    }

    /// Runs one of the methods that work on counts of moves, not on boards.
    fn count_moves(
        &self,
        puzzle: &Puzzle<'_>,
        plan: Plan,
        keeps_all: bool,
        meter: &mut Meter,
    ) -> Result<Found, SolveError> {
        let (mut shortest, mut boards) = (Shortest::new(self.rules, keeps_all), puzzle.offsets());
        let solved = boards.iter().position(|board| board.iter().all(|&value| value == 0));
        if let Some(solved) = solved {
            boards = vec![boards.swap_remove(solved)];
        }
        for board in boards {
            match plan.method {
                Method::Dfs => dfs::dfs(self.rules, board, &mut shortest, meter)?,
                Method::Enumerate if !plan.is_in_reach => {
                    let (turn, moves) = (self.rules.full_turn(), self.rules.moves());
                    return Err(SolveError::OutOfReach(format!(
                        "there are {turn}^{moves} combinations to try"
                    )));
                }
                Method::Enumerate => {
                    combinations::enumerate(self.rules, board, &mut shortest, meter)?
                }
                _ => match self.echelon.solve(&board) {
                    None => {}
                    Some(counts) if solved.is_some() => {
                        algebra::offer_all(counts, &[], &mut shortest, meter)?
                    }
                    Some(_) if !plan.is_in_reach => return Err(self.planner.out_of_reach()),
                    Some(counts) => {
                        algebra::offer_all(counts, &self.echelon.kernel, &mut shortest, meter)?
                    }
                },
            }
        }
        let length = if shortest.is_empty() { 0 } else { shortest.length };
        meter.reach(length)?;
        meter.hold(length * size_of::<u32>())?;
        Ok(Found::Steps {
            length,
            count: std::mem::take(&mut shortest.count),
            sorted: shortest.into_sorted(),
        })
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
