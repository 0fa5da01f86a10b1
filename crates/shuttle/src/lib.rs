#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod check;
mod draw;
mod graph;
mod rules;
mod solver;

pub use check::Mistake;
pub use draw::TooLargeToDraw;
pub use rules::{
    Board, BoardError, Cell, Game, GameError, IllegalMove, MAX_CELLS, MAX_PIECES, Place, Puzzle,
    Rules, Setup, Tray,
};
pub use search_core::{BigUint, Census, Limit, Search, Stats, Stopped, Store};
pub use solver::{Answer, Method, Solution, Solutions, SolveError};
