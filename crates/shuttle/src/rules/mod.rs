//! The model: boards, and which moves are legal on them. It uses no other part of the crate, and solves
//! nothing.
//!
//! A `tray` is pieces and holes in some `shape`, and `parse` reads one. `setup` makes a `game` of a start,
//! a goal and the `options` of movement. Every move that is played goes through the `referee`. `row`
//! recognises the simplest games, which have faster methods, and `describe` puts a game into words.

mod describe;
mod error;
mod game;
mod options;
mod parse;
mod play;
mod referee;
mod row;
mod setup;
mod shape;
mod tray;

pub use error::{GameError, GameErrorKind};
pub use game::Game;
pub use options::Rules;
pub use referee::IllegalMove;
pub(crate) use referee::{Referee, Side};
pub use row::{Cell, MAX_PIECES};
pub(crate) use row::{ROW_SIDES, Row};
pub use setup::Setup;
pub(crate) use shape::{Direction, Shape, Way};
pub(crate) use tray::{HOLE, Kind};
pub use tray::{MAX_CELLS, Place, Tray};
