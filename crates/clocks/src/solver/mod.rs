//! The one place that chooses a method, and the answers. It uses `linear`, `counts` and `graph`.
//!
//! `solve`, `any` and `explanation` each make a `task` of a puzzle, ask for a `plan`, and `run` it. That calls
//! the methods of `counting` and `boards`, and lets the `bidirectional` search take turns with algebra.
//! `census` needs no plan, since only one method serves it.

mod answer;
mod any;
mod bidirectional;
mod boards;
mod census;
mod counting;
mod explanation;
mod method;
mod plan;
mod run;
mod solve;
mod task;

pub use answer::{Answer, Solutions, SolveError};
pub use explanation::{Explanation, Invariant};
pub use method::Method;
pub use solve::Solver;
