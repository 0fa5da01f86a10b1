#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

// Each module uses only those before it in this list: effort, wanted, rules, graph, tiles, solver, check, draw.
mod check;
mod draw;
mod effort;
mod graph;
mod rules;
mod solver;
mod tiles;
mod wanted;

pub use check::GameMistake;
#[doc(inline)]
pub use draw::TooLargeToDraw;
#[doc(hidden)]
pub use draw::{Heading, Push};
#[doc(hidden)]
pub use rules::Pieces;
pub use rules::{
    Arrangement, Game, GameError, GameErrorKind, IllegalMove, MAX_CELLS, MAX_PIECES,
    MAX_TILE_CELLS, Notation, Place, Rules, Setup, Tray,
};
pub use search_core::{BigUint, Census, Limit, Search, Stats, Stopped, Store};
pub use solver::{Answer, Method, Solution, Solutions, SolveError, Solver};
