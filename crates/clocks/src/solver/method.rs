//! The ways to solve.

use std::fmt;

use crate::Rules;

/// A way to solve. Every method that serves the rules gives the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whichever of `Algebra`, `Bidirectional` and `Bfs` proves quickest.
    #[default]
    Auto,
    /// Solves linear equations, then searches their solutions for the shortest.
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

    /// Whether this method is for these `rules`, though they may be too large for it. With stops the order of
    /// moves matters, which only the searches of boards allow for.
    pub fn serves(self, rules: &Rules) -> bool {
        !rules.has_stops() || !matches!(self, Self::Algebra | Self::Dfs | Self::Enumerate)
    }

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
