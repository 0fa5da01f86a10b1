//! What the command line has of its own. The driver, in the crate `puzzle-cli`, has all the rest.
//!
//! `app` implements the driver's trait, and hands each job on:
//!
//! | file | job |
//! |---|---|
//! | `input` | From flags and text to puzzles. |
//! | `answers` | Keeps a solver for a batch, and puts its answers in the driver's terms. |
//! | `notation` | Moves as words, as counts, and in JSON. |
//! | `marking` | What is wrong with someone's moves. |
//! | `show`, `explain` | The text of those subcommands. |
//! | `grid` | A number for each clock, in the shape of the board. |
//! | `generate` | Random boards, and the suite. |

mod answers;
mod app;
mod explain;
mod generate;
mod grid;
mod input;
mod marking;
mod notation;
mod show;

pub(crate) use app::Clocks;
