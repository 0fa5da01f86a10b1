#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod answer;
mod board;
mod check;
mod dot;
mod lookahead;
mod method;
mod packed;
mod pattern;
mod puzzle;
mod ranks;
mod rules;
mod solve;
mod svg;
mod word;

pub use answer::{Answer, Solution, Solutions, SolveError};
pub use board::{Board, BoardError, Cell, MAX_PIECES};
pub use check::Mistake;
pub use method::Method;
pub use puzzle::{Puzzle, TooLargeToDraw};
pub use rules::{IllegalMove, Rules};
pub use search_core::{BigUint, Census, Limit, Search, Stats, Stopped, Store};
