//! A simpler front for one row of white and black pieces with one hole. A [`Board`] is a `Tray`, a
//! [`Puzzle`] is a `Game`, and a [`Mistake`] is a `GameMistake`, each in the terms of that row.
//!
//! The front converts, and leaves all the work to the model. No other part of the library uses it.

mod board;
mod mistake;
mod puzzle;

pub use board::{Board, BoardError};
pub use mistake::Mistake;
pub use puzzle::Puzzle;
