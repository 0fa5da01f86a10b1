//! The puzzle as linear equations. It uses only `rules`.

mod echelon;

pub(crate) use echelon::{Echelon, Generator};
