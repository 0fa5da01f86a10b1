//! Solves games. It uses `rules` and `graph`.
//!
//! `plan` alone chooses a method, and `solve` runs what it chose: the closed form in `pattern`, a search
//! of a packed `row`, or a `general` search. `tiles` knows the parity of sliding tiles, and `reasons` puts
//! an answer's proof into words.

mod answer;
mod general;
mod method;
mod pattern;
mod plan;
mod reasons;
mod row;
mod solve;
mod tiles;

pub use answer::{Answer, Solution, Solutions, SolveError};
pub use method::Method;
