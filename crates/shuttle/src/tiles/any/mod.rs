//! Some solution of a board of any size.
//!
//! | files | job |
//! |---|---|
//! | `board` | A board, and what is left of it when an edge is finished. |
//! | `edges` | The plan: one edge after another, and who finishes each. |
//! | `beam`, `heuristic`, `sieve` | A beam search, which mostly does. |
//! | `by_hand` | The way that never fails. |

mod beam;
mod board;
mod by_hand;
mod edges;
mod heuristic;
mod sieve;
#[cfg(test)]
mod tests;

pub(super) use board::Board;
pub(super) use edges::solve;
