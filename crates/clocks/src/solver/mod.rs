//! The one place that chooses a method, and the answers. It uses `linear`, `counts` and `graph`.
//!
//! `solve`, `settle` and `explanation` each make a `task` of a puzzle, ask for a `plan`, and `follow`
//! it. That runs the methods of `counting` and `boards`, and lets a `rival` take turns with algebra.
//! `census` needs no plan, since only one method serves it.

mod answer;
mod boards;
mod census;
mod counting;
mod explanation;
mod follow;
mod method;
mod plan;
mod rival;
mod settle;
mod solve;
mod task;

pub use answer::{Answer, Solutions, SolveError};
pub use explanation::{Explanation, Invariant};
pub use method::Method;
pub use solve::Solver;
