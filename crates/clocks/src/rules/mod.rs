//! Boards, moves, presets and rules files. It uses no other part of the crate, and solves nothing.

mod file;
mod model;
mod puzzle;

pub(crate) use model::add;
pub use model::{MAX_CLOCKS, MAX_MOVES, MAX_POSITIONS, Rules, RulesError};
pub use puzzle::{BoardError, Puzzle};
