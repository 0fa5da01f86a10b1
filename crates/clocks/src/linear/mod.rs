//! The puzzle as linear equations, as if there were no stops. It uses only `rules`.

mod echelon;
pub(crate) mod modular;
mod part;

pub(crate) use echelon::{Echelon, Generator};
