//! Boards, moves, presets and rules files. It uses no other part of the crate, and solves nothing.
//!
//! There is one `model`. Everything that makes rules, a `grid`, a `file` or a preset, goes through the
//! `builder`.

mod amounts;
mod builder;
mod classic;
mod error;
mod file;
mod grid;
mod long_lists;
mod model;
mod press;
mod puzzle;
mod rubik;
mod spelling;
mod symbols;
mod toml_values;

pub use amounts::{Amounts, Move};
pub use builder::RulesBuilder;
pub use error::{MAX_CLOCKS, MAX_FULL_TURN, MAX_MOVES, MAX_POSITIONS, RulesError};
pub use grid::Grid;
pub use model::Rules;
pub(crate) use model::{Slot, Tiling, add, gcd};
pub use press::Press;
pub use puzzle::{BoardError, Puzzle};
pub(crate) use rubik::{FACES, Face, PIN_SETS, PINS, PinSet};
pub use symbols::Symbols;
