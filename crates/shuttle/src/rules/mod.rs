//! Boards, and which moves are legal on them. It uses no other part of the crate, and solves nothing.

mod board;
mod model;
mod puzzle;

pub use board::{Board, BoardError, Cell, MAX_PIECES};
pub use model::{IllegalMove, Rules};
pub use puzzle::Puzzle;
