//! The one place that chooses a method, and the answers. It uses `linear`, `counts` and `graph`.

mod answer;
mod boards;
mod counting;
mod explanation;
mod method;
mod plan;
mod solve;

pub use answer::{Answer, Solutions, SolveError};
pub use explanation::{Explanation, Invariant};
pub use method::Method;
pub use solve::Solver;
