//! The ways to solve, and how much work each is.

use std::fmt;

/// A way to solve. Every method that serves the rules gives the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// `Algebra` or `Bfs`: whichever of the solutions and the reachable boards is less work.
    #[default]
    Auto,
    /// Solves linear equations, then tries every solution of them.
    Algebra,
    /// Breadth-first search from the goal, which is kept for later boards.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Depth-first search over the count of each move.
    Dfs,
    /// Tries every combination of counts.
    Enumerate,
}

impl Method {
    /// Every method, `Auto` first and then from the plainest to the cleverest.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Enumerate, Self::Dfs, Self::Bfs, Self::Bidirectional, Self::Algebra];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Algebra => "algebra",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Dfs => "dfs",
            Self::Enumerate => "enumerate",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Estimates, in steps of about a tenth of a nanosecond. They depend on the rules alone, so every
/// machine chooses alike.
#[derive(Debug)]
pub(crate) struct Work {
    pub(crate) algebra: f64,
    pub(crate) bfs: f64,
    pub(crate) enumerate: f64,
}

impl Work {
    /// What is tried before any solution will do: about two seconds.
    pub(crate) const QUICK: f64 = 2e10;
    /// What `Auto` attempts: about twenty.
    pub(crate) const PATIENT: f64 = 2e11;
    /// What a method chosen by name attempts: some hours.
    pub(crate) const DETERMINED: f64 = 1e14;

    pub(crate) fn new(
        moves: usize,
        positions: u16,
        solutions: f64,
        boards: f64,
        has_word_hook: bool,
    ) -> Self {
        let moves = moves as f64;
        Self {
            algebra: solutions * (moves + 50.0),
            bfs: (boards + 1000.0) * (moves + 1.0) * if has_word_hook { 3.0 } else { 50.0 },
            enumerate: f64::from(positions).powf(moves) * 100.0,
        }
    }
}
