//! What a solver returns.

use search_core::{BigUint, Stats, Stopped};

use crate::Method;
use crate::counts::shortest;
use crate::graph::AscendingPaths;

/// Why there is no answer, not even "impossible".
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The method does not serve these rules. The message says what it needs.
    #[error("{0}")]
    Unsupported(String),
    /// There is too much to try, so nothing was. The message says how much.
    #[error("the shortest solution is out of reach: {0}")]
    OutOfReach(String),
    /// A limit stopped the search.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// A solution, or the proof that there is none.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) moves: Option<Vec<u32>>,
    pub(crate) is_shortest: bool,
    pub(crate) method: Method,
    pub(crate) stats: Stats,
}

impl Answer {
    /// The moves, ascending and numbered from 1; `None` if there is no solution.
    pub fn moves(&self) -> Option<&[u32]> {
        self.moves.as_deref()
    }

    /// Whether the answer is proved the least shortest. Only
    /// [`solve_any`](crate::Solver::solve_any) gives one that is not.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// The method that ran, never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// What it cost. A state is a board for the searches, and a set of counts for the others.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// Every shortest solution. Two orders of the same moves are one solution.
#[derive(Clone, Debug)]
pub struct Solutions {
    /// A method gives either the counts of each solution, least first, or paths.
    pub(crate) counts: Vec<Vec<u16>>,
    pub(crate) paths: Option<AscendingPaths>,
    /// How many solutions `counts` stands for.
    pub(crate) counted: u64,
    pub(crate) method: Method,
    pub(crate) stats: Stats,
}

impl Solutions {
    /// How many there are; 0 if the puzzle has no solution.
    pub fn count(&self) -> BigUint {
        self.paths.as_ref().map_or(self.counted.into(), AscendingPaths::count)
    }

    /// The solutions in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = Vec<u32>> {
        let listed = self.counts.iter().map(|counts| shortest::listed(counts));
        listed.chain(self.paths.iter().flat_map(AscendingPaths::iter))
    }

    /// The method that ran, never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// What it cost, as for [`Answer::stats`].
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn least(&self) -> Answer {
        let least = self.counts.first().map(|counts| shortest::listed(counts));
        let moves = least.or_else(|| self.paths.as_ref()?.iter().next());
        Answer { moves, is_shortest: true, method: self.method, stats: self.stats }
    }
}
