//! The puzzle as linear equations, as if there were no stops. It uses only `rules`.

mod echelon;
mod invariant;
pub(crate) mod modular;
mod part;

pub(crate) use echelon::{Echelon, Generator};
pub(crate) use invariant::Sum;
