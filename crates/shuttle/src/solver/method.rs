//! The ways to solve.

use std::fmt;

/// A way to solve. Every method that serves a puzzle gives the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The first of `Pattern`, `Lookahead` and `Bidirectional` that serves the puzzle; but `Estimate` for
    /// sliding tiles that all differ, and for a goal with no hole.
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
    /// A* or IDA*, with pattern databases as the heuristic, after a test of parity.
    #[doc(alias("heuristic", "astar", "idastar"))]
    Estimate,
}

impl Method {
    /// Every method, `Auto` first and then from the most work to the least.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Bfs,
        Self::Bidirectional,
        Self::Estimate,
        Self::Lookahead,
        Self::Pattern,
    ];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Pattern => "pattern",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Estimate => "estimate",
            Self::Lookahead => "lookahead",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
