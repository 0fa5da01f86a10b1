#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

// Each module uses only those before it in this list: effort, rules, graph, tiles, solver, check, draw, front.
mod check;
mod draw;
mod effort;
mod front;
mod graph;
mod rules;
mod solver;
mod tiles;

pub use check::GameMistake;
pub use draw::TooLargeToDraw;
pub use front::{Board, BoardError, Mistake, Puzzle};
#[doc(hidden)]
pub use rules::Pieces;
pub use rules::{
    Arrangement, Cell, Game, GameError, GameErrorKind, IllegalMove, MAX_CELLS, MAX_PIECES,
    Notation, Place, Rules, Setup, Tray,
};
pub use search_core::{BigUint, Census, Limit, Search, Stats, Stopped, Store};
pub use solver::{Answer, Method, Solution, Solutions, SolveError, Solver};
