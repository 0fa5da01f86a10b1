//! Chooses a method and runs it.

use std::fmt;

use search_core::{BigUint, Census, Search, ShortestPaths, Stats, Stopped};

use crate::lookahead::{self, Lookahead};
use crate::packed::Packed;
use crate::pattern::Pattern;
use crate::word::Word;
use crate::{Board, Puzzle};

/// A way to solve. Every method that serves a puzzle gives the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The first of `Pattern`, `Lookahead` and `Bidirectional` that serves the puzzle.
    #[default]
    Auto,
    /// The closed form, for the usual start, goal and jumps. It streams any number of moves.
    Pattern,
    /// Breadth-first search of every board that the rules allow.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Breadth-first search that drops lost boards, for the classic rules and goal.
    Lookahead,
}

/// Why there is no answer, not even "impossible".
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The method does not serve this puzzle or this question. The message says what it needs.
    #[error("{0}")]
    Unsupported(String),
    /// A limit stopped the search.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The least shortest solution, or the proof that there is none.
#[derive(Clone, Debug)]
pub struct Answer {
    solution: Option<Solution>,
    method: Method,
    stats: Stats,
}

/// A list of moves, which may be far too long to hold in memory.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Where there is a pattern, nothing is listed.
    listed: Vec<u32>,
    pattern: Option<Pattern>,
}

/// Every shortest solution.
#[derive(Clone, Debug)]
pub struct Solutions {
    paths: Paths,
    method: Method,
}

#[derive(Clone, Debug)]
enum Paths {
    Narrow(ShortestPaths<u64, u32>),
    Wide(ShortestPaths<u128, u32>),
}

impl Puzzle {
    /// Finds the shortest list of moves, and among those the least, number by number.
    ///
    /// # Errors
    /// If `method` does not serve the puzzle, if it is a search and the board has more than 121
    /// cells, or if one of `search`'s limits stops it.
    pub fn solve(&self, method: Method, search: &Search) -> Result<Answer, SolveError> {
        if let (Method::Auto | Method::Pattern, Some(pattern)) = (method, Pattern::of(self)) {
            let mut meter = search.meter();
            meter.reach(usize::try_from(pattern.length()).unwrap_or(usize::MAX))?;
            let solution = Some(Solution { listed: Vec::new(), pattern: Some(pattern) });
            return Ok(Answer { solution, method: Method::Pattern, stats: meter.stats() });
        }
        let method = self.search_method(method)?;
        Ok(match Packed::<u64>::new(self, search) {
            Some(narrow) => narrow.solve(method, search)?,
            None => self.wide(search)?.solve(method, search)?,
        })
    }

    /// Finds every shortest solution, to count or to list. This always takes a search.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), and for [`Method::Pattern`].
    pub fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, SolveError> {
        let method = self.search_method(method)?;
        let paths = match Packed::<u64>::new(self, search) {
            Some(narrow) => Paths::Narrow(narrow.shortest_paths(method, search)?),
            None => Paths::Wide(self.wide(search)?.shortest_paths(method, search)?),
        };
        Ok(Solutions { paths, method })
    }

    /// Counts the boards at each distance from the start. The farthest are given in the order of
    /// their numbers in the dense store if that is chosen, and otherwise in the order found.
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
            Method::Bfs | Method::Bidirectional => Ok(method),
            Method::Lookahead => {
                refuse("lookahead needs the classic forward-only rules and the usual goal")
            }
            Method::Pattern if Pattern::of(self).is_some() => {
                refuse("pattern gives only the least solution, and cannot count or list the others")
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

impl<W: Word> Packed<W> {
    fn solve(&self, method: Method, search: &Search) -> Result<Answer, Stopped> {
        let outcome = match method {
            Method::Lookahead => search.solve(&Lookahead(self), self.start),
            Method::Bidirectional => search.solve_between(self, self.start, self.goal),
            _ => search.solve(self, self.start),
        }?;
        let stats = outcome.stats();
        let solution = outcome.into_moves().map(|listed| Solution { listed, pattern: None });
        Ok(Answer { solution, method, stats })
    }

    fn shortest_paths(
        &self,
        method: Method,
        search: &Search,
    ) -> Result<ShortestPaths<W, u32>, Stopped> {
        match method {
            Method::Lookahead => search.shortest_paths(&Lookahead(self), [self.start]),
            Method::Bidirectional => search.shortest_paths_between(self, self.start, self.goal),
            _ => search.shortest_paths(self, [self.start]),
        }
    }

    fn census(&self, search: &Search) -> Result<Census<Board>, Stopped> {
        Ok(search.census(self, [self.start])?.map(|board| self.unpack(board)))
    }
}

impl Answer {
    /// The solution; `None` if there is none.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The method that ran, never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// What it cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Solution {
    /// The number of moves.
    pub fn length(&self) -> u64 {
        self.pattern.map_or(self.listed.len() as u64, Pattern::length)
    }

    /// The moves, each the 1-based position of the piece that moves.
    pub fn moves(&self) -> impl Iterator<Item = u32> {
        self.listed.iter().copied().chain(self.pattern.into_iter().flat_map(Pattern::moves))
    }
}

impl Solutions {
    /// How many there are; 0 if the puzzle has no solution.
    pub fn count(&self) -> BigUint {
        match &self.paths {
            Paths::Narrow(paths) => paths.count(),
            Paths::Wide(paths) => paths.count(),
        }
    }

    /// The solutions in ascending order, lazily.
    pub fn iter(&self) -> impl Iterator<Item = Vec<u32>> {
        let solutions: Box<dyn Iterator<Item = Vec<u32>>> = match &self.paths {
            Paths::Narrow(paths) => Box::new(paths.iter()),
            Paths::Wide(paths) => Box::new(paths.iter()),
        };
        solutions
    }

    /// The method that ran, never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// What it cost.
    pub fn stats(&self) -> Stats {
        match &self.paths {
            Paths::Narrow(paths) => paths.stats(),
            Paths::Wide(paths) => paths.stats(),
        }
    }
}

impl Method {
    /// Every method, `Auto` first and then from the most work to the least.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Bfs, Self::Bidirectional, Self::Lookahead, Self::Pattern];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Pattern => "pattern",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Lookahead => "lookahead",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
