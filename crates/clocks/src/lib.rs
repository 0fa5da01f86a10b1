#![doc = include_str!("../README.md")]

mod algebra;
mod answer;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod check;
mod combinations;
mod dfs;
mod echelon;
mod method;
mod packed;
mod puzzle;
mod rules;
mod rules_file;
mod search;
mod shortest;
mod solve;
mod svg;
mod words;

pub use answer::{Answer, Solutions, SolveError};
pub use check::Mistake;
pub use method::Method;
pub use puzzle::{BoardError, Puzzle};
pub use rules::{MAX_CLOCKS, MAX_MOVES, MAX_POSITIONS, Rules, RulesError};
pub use search_core::{BigUint, Census, Limit, Search, Stats, Stopped, Store};
pub use solve::Solver;
pub use svg::TooLargeToDraw;
