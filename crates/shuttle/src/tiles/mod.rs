//! Solves sliding tiles that fill a rectangle, whatever its size and its goal. It uses `effort`, `wanted` and `rules`.
//!
//! | files | job |
//! |---|---|
//! | `parity` | Which games of sliding tiles have no solution. |
//! | `solver` | The two questions. |
//! | `shortest/` | The shortest solutions, by IDA*. |
//! | `any/` | Some solution soon, by beam searches. |
//! | `homes`, `scatter` | What those share: tiles known by their homes, and numbers that look random. |

mod any;
mod homes;
mod parity;
mod scatter;
mod shortest;
mod solver;

pub(crate) use solver::TileSolver;
