//! What a solver returns.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use search_core::{BigUint, CheapestPaths, Outcome, ShortestPaths, Stats, Stopped};

use super::method::Method;
use super::pattern::Pattern;
use crate::rules::MAX_CELLS;

/// Why there is no answer, not even "impossible".
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The method does not serve this puzzle or this question. The message says what it needs.
    #[error("{0}")]
    Unsupported(String),
    /// The sliding tiles have a solution, but only [`solve_any`](crate::Solver::solve_any) looks for one.
    #[error("the shortest solution of more than {MAX_CELLS} cells is out of reach")]
    TooManyTiles,
    /// A limit stopped the search.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The least shortest solution, or the proof that there is none.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) solution: Option<Solution>,
    pub(crate) method: Method,
    pub(crate) stats: Stats,
    /// How many moves are known to be needed, if the solution has more.
    pub(crate) lower_bound: Option<u64>,
}

/// A list of moves, which may be far too long to hold in memory.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The moves that a search found. It is empty if a pattern gives the moves.
    listed: Vec<u32>,
    pattern: Option<Pattern>,
}

/// Every shortest solution.
#[derive(Clone, Debug)]
pub struct Solutions {
    pub(crate) paths: Paths,
    pub(crate) method: Method,
    pub(crate) stats: Stats,
}

#[derive(Clone, Debug)]
pub(crate) enum Paths {
    Patterns(Vec<Pattern>),
    Listed(Arc<[Vec<u32>]>),
    Searched(Arc<dyn Listing>),
}

/// The paths of a search, whatever its states were.
pub(crate) trait Listing: Debug + Send + Sync + RefUnwindSafe {
    fn total(&self) -> BigUint;
    fn each(&self) -> Box<dyn Iterator<Item = Vec<u32>> + '_>;
    fn search_stats(&self) -> Stats;
}

/// A packed board.
pub(crate) trait State: Clone + Eq + Hash + Send + Sync + RefUnwindSafe {}

impl<T: Clone + Eq + Hash + Send + Sync + RefUnwindSafe> State for T {}

impl<S: State> Listing for ShortestPaths<'static, S, u32> {
    fn total(&self) -> BigUint {
        self.count()
    }

    fn each(&self) -> Box<dyn Iterator<Item = Vec<u32>> + '_> {
        Box::new(self.iter())
    }

    fn search_stats(&self) -> Stats {
        self.stats()
    }
}

impl<S: State> Listing for CheapestPaths<'static, S, u32, u32> {
    fn total(&self) -> BigUint {
        self.count()
    }

    fn each(&self) -> Box<dyn Iterator<Item = Vec<u32>> + '_> {
        Box::new(self.iter())
    }

    fn search_stats(&self) -> Stats {
        self.stats()
    }
}

impl Answer {
    pub(super) fn proved(solution: Option<Solution>, method: Method, stats: Stats) -> Self {
        Self { solution, method, stats, lower_bound: None }
    }

    pub(super) fn of_search<State>(outcome: Outcome<State, u32>, method: Method) -> Self {
        let stats = outcome.stats();
        let solution = outcome.into_moves().map(Solution::of_list);
        Self::proved(solution, method, stats)
    }

    /// The solution; `None` if there is none.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Whether no solution can be shorter. Only [`solve_any`](crate::Solver::solve_any) gives an answer
    /// of which that is not proved.
    pub fn is_shortest(&self) -> bool {
        self.lower_bound.is_none()
    }

    /// No solution has fewer moves than this. It is the answer's own length if that is proved shortest.
    pub fn lower_bound(&self) -> u64 {
        let length = self.solution.as_ref().map_or(0, Solution::length);
        self.lower_bound.unwrap_or(length)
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
    pub(crate) fn of_list(listed: Vec<u32>) -> Self {
        Self { listed, pattern: None }
    }

    pub(crate) fn of_pattern(pattern: Pattern) -> Self {
        Self { listed: Vec::new(), pattern: Some(pattern) }
    }

    /// The number of moves.
    pub fn length(&self) -> u64 {
        match self.pattern {
            Some(pattern) => pattern.length(),
            None => self.listed.len() as u64,
        }
    }

    /// The moves, each the 1-based position of the piece that moves, or with several holes a
    /// [code](crate::Game::code).
    pub fn moves(&self) -> impl Iterator<Item = u32> + use<> {
        // One of the two is empty.
        let listed = self.listed.clone().into_iter();
        let streamed = self.pattern.into_iter().flat_map(Pattern::moves);
        listed.chain(streamed)
    }
}

impl Solutions {
    pub(super) fn of_search(paths: impl Listing + 'static, method: Method) -> Self {
        let stats = paths.search_stats();
        Self { paths: Paths::Searched(Arc::new(paths)), method, stats }
    }

    /// How many there are; 0 if the puzzle has no solution.
    pub fn count(&self) -> BigUint {
        match &self.paths {
            Paths::Patterns(patterns) => patterns.len().into(),
            Paths::Listed(lists) => lists.len().into(),
            Paths::Searched(paths) => paths.total(),
        }
    }

    /// The solutions in ascending order, lazily.
    pub fn iter(&self) -> impl Iterator<Item = Solution> {
        let solutions: Box<dyn Iterator<Item = Solution>> = match &self.paths {
            Paths::Patterns(patterns) => {
                Box::new(patterns.iter().copied().map(Solution::of_pattern))
            }
            Paths::Listed(lists) => Box::new(lists.iter().cloned().map(Solution::of_list)),
            Paths::Searched(paths) => Box::new(paths.each().map(Solution::of_list)),
        };
        solutions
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
