//! Solves sliding tiles that fill a rectangle, whatever its size and its goal, by IDA* with additive pattern
//! databases. It uses `effort`, `wanted` and `rules`.
//!
//! | files | job |
//! |---|---|
//! | `parity` | Which games are sliding tiles, and which of those have no solution. |
//! | `solver` | The shortest solutions, or some solution soon. |
//! | `grid`, `board` | The rectangle and its symmetries; tiles, known by their homes. |
//! | `pattern_database`, `footprints`, `orders`, `fill` | The distances of one group of tiles. |
//! | `heuristic`, `partitions`, `cache` | Which groups have databases, and when those are built. |
//! | `ida_star`, `round`, `job_results`, `workers` | IDA*, on any number of threads. |
//! | `tree`, `lookup`, `gather` | Its inner loop, which takes boards in batches. |
//! | `line_by_line`, `beam` | Solutions that may be longer: one that never fails, and a beam search. |

mod beam;
mod board;
mod cache;
mod fill;
mod footprints;
mod gather;
mod grid;
mod heuristic;
mod ida_star;
mod job_results;
mod line_by_line;
mod lookup;
mod orders;
mod parity;
mod partitions;
mod pattern_database;
mod round;
mod solver;
#[cfg(test)]
mod tests;
mod tree;
mod workers;

pub(crate) use parity::{are_sliding_tiles, fill_an_open_grid};
pub(crate) use solver::TileSolver;
