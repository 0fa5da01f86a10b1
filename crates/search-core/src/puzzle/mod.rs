//! What a puzzle tells the engine, and the audit of what it claims. It uses only `support`.

mod audit;
mod closures;
mod costs;
mod traits;
mod with_costs;

pub use audit::{FalseClaim, audit, audit_predecessors};
pub use closures::{FromFn, from_fn};
pub use costs::{Cost, Weighted};
pub use traits::{Predecessors, Puzzle, Ranking, Reversed, Structure};
pub(crate) use traits::{SAME_MOVES, first_move, heap_cost, try_successors};
pub use with_costs::WithCosts;
