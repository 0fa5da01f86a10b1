//! Solves sliding tiles that fill a rectangle, whatever its size and its goal. It uses `effort` and `rules`.
//!
//! | files | job |
//! |---|---|
//! | `parity` | Which games are sliding tiles, and which of those have no solution. |
//! | `solver` | The shortest solutions, or some solution soon. |
//! | `grid`, `board` | The rectangle and its symmetries; tiles, known by their homes. |
//! | `footprints`, `orders`, `table`, `fill` | The distances of one group of tiles. |
//! | `groups`, `tables`, `shelf` | Which groups have tables, and when those are built. |
//! | `deepening`, `round`, `ledger`, `workers` | IDA*, on any number of threads. |
//! | `tree`, `course`, `fetcher` | Its inner loop, which takes boards in batches. |
//! | `line_by_line`, `guide` | Solutions that may be longer: one that never fails, and a beam search. |

mod board;
mod course;
mod deepening;
mod fetcher;
mod fill;
mod footprints;
mod grid;
mod groups;
mod guide;
mod ledger;
mod line_by_line;
mod orders;
mod parity;
mod round;
mod shelf;
mod solver;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod tree;
mod workers;

pub(crate) use ledger::Wanted;
pub(crate) use parity::{are_sliding_tiles, fill_an_open_grid, have_wrong_parity};
pub(crate) use solver::TileSolver;
