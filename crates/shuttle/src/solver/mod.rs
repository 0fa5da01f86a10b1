//! Solves games. It uses `effort`, `wanted`, `rules`, `graph` and `tiles`.
//!
//! `plan` alone chooses a method, and `solve` runs what it chose: the closed form in `pattern`, a search
//! of a packed `row`, a `general` search, or that of tiles. `any` makes do with a longer
//! solution where those are too large, and `reasons` puts an answer's proof into words.

mod answer;
mod any;
mod general;
mod method;
mod pattern;
mod plan;
mod reasons;
mod row;
mod solve;

pub use answer::{Answer, Solution, Solutions, SolveError};
pub use method::Method;
pub use solve::Solver;
