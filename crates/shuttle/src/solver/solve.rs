//! The fast path: chooses a method for the classic row, and runs it.

use std::sync::Arc;

use search_core::{Census, Search, Stats, Stopped};

use crate::graph::lookahead::{self, Lookahead};
use crate::graph::packed::Packed;
use crate::graph::word::Word;
use crate::solver::answer::Paths;
use crate::solver::pattern::Pattern;
use crate::{Answer, Board, Game, Method, Puzzle, Solution, Solutions, SolveError};

impl Puzzle {
    /// Finds the shortest list of moves, and among those the least, number by number.
    ///
    /// # Errors
    /// If `method` does not serve the puzzle, if it is a search and the board has more than 121
    /// cells, or if one of `search`'s limits stops it.
    pub fn solve(&self, method: Method, search: &Search) -> Result<Answer, SolveError> {
        if let (Method::Auto | Method::Pattern, Some(pattern)) = (method, Pattern::of(self)) {
            let (solution, stats) =
                (Some(Solution::of_pattern(pattern)), pattern_cost(pattern, search)?);
            return Ok(Answer { solution, method: Method::Pattern, stats });
        }
        if method == Method::Estimate {
            return Game::from(self).solve_in_general(method, search);
        }
        let method = self.search_method(method)?;
        Ok(match Packed::<u64>::new(self, search) {
            Some(narrow) => narrow.solve(method, search)?,
            None => self.wide(search)?.solve(method, search)?,
        })
    }

    /// Finds every shortest solution, to count or to list.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), and for [`Method::Pattern`] where a side has one piece.
    pub fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, SolveError> {
        if let (Method::Auto | Method::Pattern, Some(all)) =
            (method, Pattern::of(self).and_then(Pattern::all))
        {
            let stats = pattern_cost(all[0], search)?;
            return Ok(Solutions { paths: Paths::Patterns(all), method: Method::Pattern, stats });
        }
        if method == Method::Estimate {
            return Game::from(self).solutions_in_general(method, search);
        }
        let method = self.search_method(method)?;
        Ok(match Packed::<u64>::new(self, search) {
            Some(narrow) => narrow.solutions(method, search)?,
            None => self.wide(search)?.solutions(method, search)?,
        })
    }

    /// Counts the boards at each distance from the start. The order of the farthest depends
    /// on the store.
    ///
    /// # Errors
    /// If the board has more than 121 cells, or a limit stops the search.
    pub fn census(&self, search: &Search) -> Result<Census<Board>, SolveError> {
        Ok(match Packed::<u64>::new(self, search) {
            Some(narrow) => narrow.census(search)?,
            None => self.wide(search)?.census(search)?,
        })
    }

    fn search_method(&self, method: Method) -> Result<Method, SolveError> {
        let refuse = |reason: &str| Err(SolveError::Unsupported(reason.to_owned()));
        match method {
            Method::Auto | Method::Lookahead if lookahead::serves(self) => Ok(Method::Lookahead),
            Method::Auto => Ok(Method::Bidirectional),
            Method::Bfs | Method::Bidirectional | Method::Estimate => Ok(method),
            Method::Lookahead => {
                refuse("lookahead needs the classic forward-only rules and the usual goal")
            }
            Method::Pattern if Pattern::of(self).is_some() => {
                refuse("pattern cannot count or list the many solutions of a lone piece")
            }
            Method::Pattern => {
                refuse("pattern needs the usual start, the usual goal and the classic jumps")
            }
        }
    }

    fn wide(&self, search: &Search) -> Result<Packed<u128>, SolveError> {
        Packed::new(self, search).ok_or_else(|| {
            let (cells, most) = (self.start.cells().len(), u128::CELLS);
            SolveError::Unsupported(format!(
                "the board has {cells} cells: the limit for a search is {most}"
            ))
        })
    }
}

/// The closed form costs nothing, but keeps to the depth limit as every other method does.
fn pattern_cost(pattern: Pattern, search: &Search) -> Result<Stats, Stopped> {
    let mut meter = search.meter();
    meter.reach(usize::try_from(pattern.length()).unwrap_or(usize::MAX))?;
    Ok(meter.stats())
}

impl<W: Word> Packed<W> {
    fn solve(&self, method: Method, search: &Search) -> Result<Answer, Stopped> {
        let outcome = match method {
            Method::Lookahead => search.solve(&Lookahead(self), self.start),
            Method::Bidirectional => search.solve_between(self, self.start, self.goal),
            _ => search.solve(self, self.start),
        }?;
        let stats = outcome.stats();
        let solution = outcome.into_moves().map(Solution::of_list);
        Ok(Answer { solution, method, stats })
    }

    fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, Stopped> {
        let paths = match method {
            Method::Lookahead => search.shortest_paths(&Lookahead(self), [self.start]),
            Method::Bidirectional => search.shortest_paths_between(self, self.start, self.goal),
            _ => search.shortest_paths(self, [self.start]),
        }?;
        Ok(Solutions { stats: paths.stats(), paths: Paths::Searched(Arc::new(paths)), method })
    }

    fn census(&self, search: &Search) -> Result<Census<Board>, Stopped> {
        Ok(search.census(self, [self.start])?.map(|board| self.unpack(board)))
    }
}
