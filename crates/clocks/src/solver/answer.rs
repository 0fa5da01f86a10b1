//! What a solver returns.

use search_core::{BigUint, Stats, Stopped};

use super::method::Method;
use crate::Rules;
use crate::counts::metric;
use crate::graph::Listing;

/// Why there is no answer, not even "impossible".
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The method does not serve these rules. The message says what it needs.
    #[error("{0}")]
    Unsupported(String),
    /// There is too much to try. The message says how much.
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
    /// `None` if the answer is proved.
    pub(crate) lower_bound: Option<usize>,
    pub(crate) method: Method,
    pub(crate) stats: Stats,
}

impl Answer {
    /// The moves' [codes](Rules::code), by ascending move unless there are stops; `None` if there is no solution.
    pub fn moves(&self) -> Option<&[u32]> {
        self.moves.as_deref()
    }

    /// As [`moves`](Self::moves), with no copy.
    pub fn into_moves(self) -> Option<Vec<u32>> {
        self.moves
    }

    /// Whether the answer is proved the least shortest. Only
    /// [`solve_any`](crate::Solver::solve_any) gives one that is not.
    pub fn is_shortest(&self) -> bool {
        self.lower_bound.is_none()
    }

    /// No solution has fewer moves than this. It is the answer's own length if that is proved shortest.
    pub fn lower_bound(&self) -> usize {
        let length = self.moves.as_ref().map_or(0, Vec::len);
        self.lower_bound.unwrap_or(length)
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

/// Every shortest solution. Two orders of the same moves are one solution, unless there are stops.
#[derive(Clone, Debug)]
pub struct Solutions {
    pub(crate) rules: Rules,
    pub(crate) found: Found,
    pub(crate) method: Method,
    pub(crate) stats: Stats,
}

/// What a plan has found, and the method that found it.
pub(super) struct Solved {
    pub(super) found: Found,
    pub(super) method: Method,
}

/// What a method finds.
#[derive(Clone, Debug)]
pub(crate) enum Found {
    /// The net steps of each solution, or only of the least, and how many solutions there are.
    Steps { sorted: Vec<Vec<i32>>, length: usize, count: BigUint },
    /// The least solution, as indexes of codes, where no more was asked; or that there is none.
    Least(Option<Vec<u32>>),
    /// Every shortest path.
    Paths(Listing),
}

impl Found {
    pub(crate) fn count(&self) -> BigUint {
        match self {
            Self::Steps { count, .. } => count.clone(),
            Self::Least(Some(_)) => BigUint::from(1u8),
            Self::Least(None) => BigUint::ZERO,
            Self::Paths(listing) => listing.count(),
        }
    }

    pub(crate) fn exists(&self) -> bool {
        self.count() != BigUint::ZERO
    }

    /// The codes of each solution that it holds, least solution first.
    pub(crate) fn iter<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> Box<dyn Iterator<Item = Vec<u32>> + Send + Sync + 'a> {
        match self {
            Self::Steps { sorted, length, .. } => Box::new(
                sorted.iter().map(|steps| metric::listed(rules, steps.iter().copied(), *length)),
            ),
            Self::Least(least) => Box::new(least.iter().map(|path| codes_of(rules, path.clone()))),
            Self::Paths(listing) => Box::new(listing.iter().map(|path| codes_of(rules, path))),
        }
    }
}

/// The searches of boards know a move by its index among the codes.
fn codes_of(rules: &Rules, indexes: Vec<u32>) -> Vec<u32> {
    indexes.into_iter().map(|index| rules.code_at(index)).collect()
}

impl Solutions {
    /// How many there are; 0 if the puzzle has no solution.
    pub fn count(&self) -> BigUint {
        self.found.count()
    }

    /// The solutions in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = Vec<u32>> {
        self.found.iter(&self.rules)
    }

    /// The method that ran, never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// What it cost, as for [`Answer::stats`].
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
