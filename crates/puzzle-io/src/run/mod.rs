//! What every run has: limits, progress, signals, messages and an exit code. It uses no other part.

pub(crate) mod failure;
pub mod interrupt;
pub mod limits;
pub mod progress;
pub mod units;
