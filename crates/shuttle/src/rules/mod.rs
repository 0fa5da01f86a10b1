//! The model: boards, and which moves are legal on them. It uses no other part of the crate, and solves
//! nothing.
//!
//! A `tray` is pieces and holes in some `shape`. `parse` says what its words mean, and `tiles` those of sliding tiles.
//! `setup` makes a `game` of a start, a goal, the `options` of movement and a `notation`. Every move that is
//! played goes through the `referee`. `row` recognises the simplest games, which have faster methods, and
//! `describe` and `spelling` put a game and its moves into words.

mod describe;
mod error;
mod game;
mod notation;
mod options;
mod parse;
mod play;
mod referee;
mod row;
mod setup;
mod shape;
mod spelling;
mod tiles;
mod tray;

pub use error::{GameError, GameErrorKind};
pub use game::Game;
pub use notation::Notation;
pub use options::Rules;
pub use parse::Pieces;
pub use referee::IllegalMove;
pub(crate) use referee::Side;
pub use row::MAX_PIECES;
pub(crate) use row::{Cell, Row};
pub use setup::Setup;
pub(crate) use shape::{Direction, Shape, Way};
pub use tiles::Arrangement;
pub(crate) use tray::{HOLE, Kind};
pub use tray::{MAX_CELLS, MAX_TILE_CELLS, Place, Tray};
