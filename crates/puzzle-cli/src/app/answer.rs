//! What a solver is asked, and what it gives.

use puzzle_io::{Failure, limits};
use search_core::{Search, Stats, Stopped};

/// How a puzzle is to be solved.
#[derive(Clone, Copy)]
pub struct Question<'a, Method> {
    /// By which method.
    pub method: Method,
    /// Whether a solution that is not the shortest will do, where that one is out of reach.
    pub any: bool,
    /// Within which limits.
    pub search: &'a Search,
}

/// A solution, or the proof that there is none.
pub struct Answer<Solution> {
    /// The least of the shortest solutions, unless `any` would do.
    pub solution: Option<Solution>,
    /// If the solution is not proved shortest, how many moves are known to be needed.
    pub lower_bound: Option<u64>,
    /// The name of the method that ran.
    pub method: &'static str,
    /// What it cost.
    pub stats: Stats,
}

/// A list of moves, which may be too long to hold. A move is a number that only its puzzle understands. Without
/// a [notation](crate::App::notation) it is printed as it is, and must be below ten million.
pub trait Solution {
    /// How many moves it has.
    fn length(&self) -> u64;
    /// The moves.
    fn moves(&self) -> impl Iterator<Item = u32>;
}

impl Solution for Vec<u32> {
    fn length(&self) -> u64 {
        self.len() as u64
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        self.iter().copied()
    }
}

/// Why there is no answer, not even "impossible".
pub enum Unsolved {
    /// A limit stopped the search.
    Stopped(Stopped),
    /// The method has too much to try, as these words say.
    OutOfReach(String),
    /// The method cannot serve the puzzle, as these words say.
    Unsupported(String),
}

impl Unsolved {
    /// The failure, with the `alternative` that the user could try, if there is one.
    pub fn advising(self, alternative: Option<&str>) -> Failure {
        match (self, alternative) {
            (Self::Stopped(stopped), _) => limits::stopped(&stopped, alternative),
            (Self::OutOfReach(cause), Some(alternative)) => {
                Failure::Stopped(format!("{cause}. Try {alternative}"))
            }
            (Self::OutOfReach(cause), None) => Failure::Stopped(cause),
            (Self::Unsupported(cause), _) => Failure::Invalid(cause),
        }
    }
}

impl From<Stopped> for Unsolved {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<Unsolved> for Failure {
    fn from(unsolved: Unsolved) -> Self {
        unsolved.advising(None)
    }
}
