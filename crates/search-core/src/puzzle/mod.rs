//! What a puzzle tells the engine, and the audit of what it claims. It uses only `support`.

mod audit;
mod closures;
mod traits;

pub use audit::{FalseClaim, audit, audit_predecessors};
pub use closures::from_fn;
pub(crate) use traits::first_move;
pub use traits::{Predecessors, Puzzle, Ranking, Reversed, Structure};
