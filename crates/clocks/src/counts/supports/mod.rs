//! The fewest moves of any amount.
//!
//! The length of a solution is then the size of its *support*, the set of moves that it uses. A set
//! will do if the board is a sum of multiples of its moves, so the sets are tried by size, with the
//! equations of `quotient`.
//!
//! Few sets need a try. A solution is also one modulo 3, or modulo 2, on some of the same moves; and the
//! short solutions modulo a prime are rare, and quick to list, as `seeds` does. Each is grown to the
//! size that is being tried.

mod growth;
mod quotient;
mod seeds;

pub(crate) use growth::Supports;
