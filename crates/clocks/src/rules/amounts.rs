//! How far one move may go.

/// How far one move may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Amounts {
    /// One step forward.
    #[default]
    Forward,
    /// One step either way.
    Either,
    /// Any number of steps, which count as one move.
    Any,
}

/// One move of an answer. Lists of moves hold its [code](crate::Rules::code).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Which move of the rules, from 1.
    pub number: u32,
    /// How many steps it goes; negative for backward.
    pub steps: i32,
}
