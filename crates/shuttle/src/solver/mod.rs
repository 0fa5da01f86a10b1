//! The one place that chooses a method, the closed form, and the answers. It uses `graph`.

mod answer;
mod games;
mod general;
mod method;
mod pattern;
mod reasons;
mod solve;

pub use answer::{Answer, Solution, Solutions, SolveError};
pub use method::Method;
