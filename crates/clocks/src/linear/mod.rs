//! The puzzle as linear equations, which know nothing of the order of moves. It uses `rules` and `budget`.

mod echelon;
mod elimination;
mod invariant;
mod least_squares;
pub(crate) mod modular;
mod part;

pub(crate) use echelon::{AlikeSolution, Echelon, Generator};
pub(crate) use invariant::Sum;
pub(crate) use least_squares::{LeastSquares, WORK_OF_PRODUCT, change_of_move};
pub(crate) use part::Part;
