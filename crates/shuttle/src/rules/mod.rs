//! Boards, and which moves are legal on them. It uses no other part of the crate, and solves nothing.
//!
//! A `game` on a `tray` is the general model. A `puzzle` on a `board` is its simplest case, one row of two
//! sides with one hole, which has faster methods.

mod board;
mod game;
mod model;
mod play;
mod puzzle;
mod tray;

pub use board::{Board, BoardError, Cell, MAX_PIECES};
pub(crate) use game::Side;
pub use game::{Game, Setup};
pub use model::{IllegalMove, Rules};
pub use puzzle::Puzzle;
pub(crate) use tray::HOLE;
pub use tray::{GameError, MAX_CELLS, Place, Tray};
