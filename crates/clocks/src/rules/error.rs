//! The limits of rules, and why some are not valid.

use std::ops::RangeInclusive;

/// The most clocks that rules may have.
pub const MAX_CLOCKS: usize = 4096;
/// The most moves that rules may have.
pub const MAX_MOVES: usize = 4096;
/// The most positions that a clock may have.
pub const MAX_POSITIONS: usize = 1000;
/// The most steps in a [full turn](crate::Rules::full_turn).
pub const MAX_FULL_TURN: usize = 1_000_000;

/// Why rules are not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A size is outside its limits.
    #[error("{name} is {value}: expected {} to {}", allowed.start(), allowed.end())]
    #[non_exhaustive]
    OutOfRange {
        /// Which size.
        name: &'static str,
        /// What was given.
        value: usize,
        /// What would do.
        allowed: RangeInclusive<usize>,
    },
    /// A move names a clock that does not exist.
    #[error(
        "move {number} names clock {clock}: expected 1 to {clocks}, or its negative for a step back"
    )]
    #[non_exhaustive]
    NoSuchClock {
        /// Which move.
        number: usize,
        /// What it names.
        clock: i32,
        /// How many clocks there are.
        clocks: usize,
    },
    /// The text is not a rules file. The message gives the line and the cause.
    #[error("{0}")]
    Syntax(String),
    /// A part of the rules is not valid, or contradicts another. The message names it.
    #[error("{0}")]
    Invalid(String),
}

pub(super) fn check_range(
    name: &'static str,
    value: usize,
    allowed: RangeInclusive<usize>,
) -> Result<(), RulesError> {
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(RulesError::OutOfRange { name, value, allowed })
    }
}

pub(super) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), RulesError> {
    if holds { Ok(()) } else { Err(RulesError::Invalid(cause())) }
}
