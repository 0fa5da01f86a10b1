//! Chooses a method and runs it.

use search_core::{BigUint, Census, DistanceTable, Limit, Reversed, Search, Stats, Stopped};

use crate::counts::algebra;
use crate::counts::combinations;
use crate::counts::dfs;
use crate::counts::shortest::{self, Shortest};
use crate::graph::{Packed, ascending_paths};
use crate::linear::{Echelon, Generator};
use crate::solver::method::Work;
use crate::{Answer, Method, Puzzle, Rules, Solutions, SolveError};

/// Solves any number of puzzles under one set of rules. The equations are factored once, and the
/// search from the goal is shared.
#[derive(Debug)]
pub struct Solver<'a> {
    rules: &'a Rules,
    search: Search,
    echelon: Echelon,
    /// `None` if there are too many boards to search.
    table: Option<DistanceTable<Packed>>,
    work: Work,
}

impl<'a> Solver<'a> {
    /// Factors `rules`: at once for small or sparse ones, in seconds for thousands of dense moves.
    /// The limits of `search` apply to that, and then to each puzzle.
    ///
    /// # Errors
    /// If a limit stops the factoring.
    pub fn new(rules: &'a Rules, search: &Search) -> Result<Self, SolveError> {
        let echelon = Echelon::new(rules, &mut search.meter())?;
        let packed = Packed::new(rules, &echelon);
        let has_word_hook = packed.as_ref().is_some_and(Packed::has_word_hook);
        let (solutions, boards) = (echelon.solution_bits().exp2(), echelon.board_bits().exp2());
        let work = Work::new(rules.moves(), rules.positions(), solutions, boards, has_word_hook);
        let mut meter = search.meter();
        meter.hold(echelon.bytes())?;
        let table = packed.map(|packed| meter.nested().distance_table(packed, [0]));
        Ok(Self { rules, search: search.clone(), echelon, table, work })
    }

    /// Finds the shortest list of moves, and among those the least, number by number.
    ///
    /// # Errors
    /// If `method` is breadth-first and 2⁶⁴ boards or more can be reached, if it has too much to
    /// try, if a limit stops it, or if `puzzle` has other rules than the solver.
    pub fn solve(&mut self, puzzle: &Puzzle<'_>, method: Method) -> Result<Answer, SolveError> {
        let board = self.offset(puzzle)?;
        let chosen = self.choose(method);
        if chosen == Method::Algebra && self.echelon.kernel.is_empty() {
            return Ok(self.only_solution(board)?);
        }
        if !matches!(chosen, Method::Bfs | Method::Bidirectional) {
            return Ok(self.try_counts(board, method, false)?.least());
        }
        let table = self.table.as_mut().ok_or_else(|| too_many_boards(&self.echelon))?;
        let (moves, stats) = match table.puzzle().pack(&self.echelon, board) {
            None => (None, Stats::default()),
            Some(start) => {
                let outcome = match chosen {
                    Method::Bfs => table.solve(start),
                    _ => self.search.solve_between(table.puzzle(), start, 0),
                }?;
                (outcome.moves().map(<[u32]>::to_vec), outcome.stats())
            }
        };
        Ok(Answer { moves, is_shortest: true, method: chosen, stats })
    }

    /// As [`solve`](Self::solve), but where `Auto` or `Algebra` would take more than a moment, or
    /// runs out of time or memory, it settles for some solution of the equations, and
    /// [`Answer::is_shortest`] is false. "No solution" is always proved.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), but those two methods never have too much to try.
    pub fn solve_any(&mut self, puzzle: &Puzzle<'_>, method: Method) -> Result<Answer, SolveError> {
        let counts =
            self.echelon.solve(self.offset(puzzle)?).filter(|counts| shortest::length(counts) > 0);
        let is_slow = match self.choose(method) {
            Method::Algebra => self.work.algebra > Work::QUICK,
            _ => self.work.bfs > Work::QUICK,
        };
        let Some(counts) = counts.filter(|_| matches!(method, Method::Auto | Method::Algebra))
        else {
            return self.solve(puzzle, method);
        };
        if !is_slow {
            match self.solve(puzzle, method) {
                Err(SolveError::Stopped(stopped))
                    if matches!(
                        stopped.limit(),
                        Limit::Time(_) | Limit::Memory(_) | Limit::Allocation
                    ) => {}
                result => return result,
            }
        }
        let mut meter = self.search.meter();
        let counts =
            algebra::shorten(counts, &self.echelon.kernel, self.rules.positions(), &mut meter);
        meter.reach(shortest::length(&counts))?;
        let moves = Some(shortest::listed(&counts));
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
        let solutions = self.shortest(puzzle, method, false)?;
        Ok((solutions.least(), solutions.count()))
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
        self.shortest(puzzle, method, true)
    }

    /// Counts the boards at each distance from all zeros. Another goal has the same counts, and its
    /// farthest boards are these plus that goal.
    ///
    /// # Errors
    /// If 2⁶⁴ boards or more can be reached, or a limit stops the search.
    pub fn census(&self) -> Result<Census<Vec<u16>>, SolveError> {
        let packed = self.table.as_ref().ok_or_else(|| too_many_boards(&self.echelon))?.puzzle();
        let census = self.search.census(&Reversed(packed), [0])?;
        Ok(census.map(|board| self.echelon.compose(packed.digits(board))))
    }

    fn offset(&self, puzzle: &Puzzle<'_>) -> Result<Vec<u16>, SolveError> {
        if std::ptr::eq(puzzle.rules, self.rules) || puzzle.rules.play_alike(self.rules) {
            return Ok(puzzle.offset());
        }
        Err(SolveError::Unsupported("the puzzle has other rules than the solver".to_owned()))
    }

    /// Where both are out of reach, algebra can still prove a board solved or unsolvable.
    fn choose(&self, method: Method) -> Method {
        match method {
            Method::Auto if self.work.bfs < self.work.algebra.min(Work::PATIENT) => Method::Bfs,
            Method::Auto => Method::Algebra,
            named => named,
        }
    }

    fn shortest(
        &mut self,
        puzzle: &Puzzle<'_>,
        method: Method,
        keeps_all: bool,
    ) -> Result<Solutions, SolveError> {
        let board = self.offset(puzzle)?;
        let chosen = self.choose(method);
        if !matches!(chosen, Method::Bfs | Method::Bidirectional) {
            return self.try_counts(board, method, keeps_all);
        }
        let table = self.table.as_mut().ok_or_else(|| too_many_boards(&self.echelon))?;
        let Some(start) = table.puzzle().pack(&self.echelon, board) else {
            return Ok(Solutions {
                counts: Vec::new(),
                paths: None,
                counted: 0,
                method: chosen,
                stats: Stats::default(),
            });
        };
        let mut meter = self.search.meter();
        let paths = if chosen == Method::Bfs {
            table.distance(&start)?;
            meter.absorb(table.stats());
            meter.hold(table.stats().peak_memory())?;
            ascending_paths(table.puzzle(), start, |board| table.get(&board), &meter.nested())?
        } else {
            meter.hold(self.echelon.bytes())?;
            let in_any_order = meter.nested().shortest_paths_between(table.puzzle(), start, 0)?;
            meter.absorb(in_any_order.stats());
            // This takes the room of the two searches, which have ended.
            let mut distances: Vec<(u64, usize)> =
                Vec::with_capacity(in_any_order.states().count());
            distances.extend(in_any_order.states().map(|(&board, left)| (board, left)));
            drop(in_any_order);
            meter.hold(size_of_val(&distances[..]))?;
            distances.sort_unstable();
            let distance = |board| {
                Some(distances[distances.binary_search_by_key(&board, |known| known.0).ok()?].1)
            };
            ascending_paths(table.puzzle(), start, distance, &meter.nested())?
        };
        meter.absorb(paths.stats());
        let (paths, stats) = (Some(paths), meter.stats());
        Ok(Solutions { counts: Vec::new(), paths, counted: 0, method: chosen, stats })
    }

    /// With no kernel there are no solutions to compare, which is much of a large batch's time.
    fn only_solution(&self, board: Vec<u16>) -> Result<Answer, Stopped> {
        let mut meter = self.search.meter();
        let moves = self.echelon.solve(board).map(|counts| shortest::listed(&counts));
        if let Some(moves) = &moves {
            meter.visit(1)?;
            meter.hold(size_of_val(&moves[..]))?;
            meter.reach(moves.len())?;
        }
        Ok(Answer { moves, is_shortest: true, method: Method::Algebra, stats: meter.stats() })
    }

    /// Runs one of the methods that work on counts of moves, not on boards.
    fn try_counts(
        &self,
        board: Vec<u16>,
        method: Method,
        keeps_all: bool,
    ) -> Result<Solutions, SolveError> {
        let (mut shortest, mut meter) = (Shortest::new(keeps_all), self.search.meter());
        match method {
            Method::Dfs => dfs::dfs(self.rules, board, &mut shortest, &mut meter)?,
            Method::Enumerate if self.work.enumerate > Work::DETERMINED => {
                let (positions, moves) = (self.rules.positions(), self.rules.moves());
                return Err(SolveError::OutOfReach(format!(
                    "there are {positions}^{moves} combinations to try"
                )));
            }
            Method::Enumerate => {
                combinations::enumerate(self.rules, board, &mut shortest, &mut meter)?
            }
            _ => {
                if let Some(counts) = self.echelon.solve(board) {
                    let is_solved = shortest::length(&counts) == 0;
                    let kernel = if is_solved { &[] } else { self.kernel_in_reach(method)? };
                    algebra::offer_all(
                        counts,
                        kernel,
                        self.rules.positions(),
                        &mut shortest,
                        &mut meter,
                    )?;
                }
            }
        }
        if shortest.count > 0 {
            meter.reach(shortest.length)?;
        }
        let (counted, method, stats) = (shortest.count, self.choose(method), meter.stats());
        Ok(Solutions { counts: shortest.into_sorted(), paths: None, counted, method, stats })
    }

    fn kernel_in_reach(&self, method: Method) -> Result<&[Generator], SolveError> {
        if self.work.algebra
            <= if method == Method::Auto { Work::PATIENT } else { Work::DETERMINED }
        {
            return Ok(&self.echelon.kernel);
        }
        let (solutions, boards) = (self.echelon.solution_bits(), self.echelon.board_bits());
        Err(SolveError::OutOfReach(format!(
            "there are about 2^{solutions:.0} solutions to compare, or 2^{boards:.0} boards to search"
        )))
    }
}

fn too_many_boards(echelon: &Echelon) -> SolveError {
    let bits = echelon.board_bits();
    SolveError::Unsupported(format!(
        "about 2^{bits:.0} boards can be reached: a search needs fewer than 2^64"
    ))
}
