#![doc = include_str!("../README.md")]

mod budget;
mod check;
mod counts;
mod draw;
mod graph;
mod linear;
#[doc(hidden)]
pub mod reading;
mod rules;
mod solver;

pub use check::Mistake;
#[doc(hidden)]
pub use draw::Step;
#[doc(inline)]
pub use draw::TooLargeToDraw;
#[doc(inline)]
pub use reading::{Goal, ReadError, ReadErrorKind};
pub use rules::{
    Amounts, BoardError, Grid, MAX_CLOCKS, MAX_FULL_TURN, MAX_MOVES, MAX_POSITIONS, Move, Press,
    Puzzle, Rules, RulesBuilder, RulesError, Symbols,
};
pub use search_core::{BigUint, Census, Limit, Search, Stats, Stopped, Store};
pub use solver::{Answer, Explanation, Invariant, Method, Solutions, SolveError, Solver};
