//! What the command line has of its own. The driver, in the crate `puzzle-cli`, has all the rest.
//!
//! `app` implements the driver's trait, and hands each job on:
//!
//! | file | job |
//! |---|---|
//! | `input` | From flags and text to games. |
//! | `answers` | The library's answers, in the driver's terms. |
//! | `notation`, `letters` | Moves as words, and in JSON. |
//! | `marking` | What is wrong with someone's moves. |
//! | `pushes`, `diagram` | The text of `show`, for tiles and for other boards. |
//! | `explain`, `compare` | The text of `explain`, and the rows of `compare`. |
//! | `suite`, `scramble` | The inputs of `generate`. |

mod answers;
mod app;
mod compare;
mod diagram;
mod explain;
mod input;
mod letters;
mod marking;
mod notation;
mod pushes;
mod scramble;
mod suite;

pub(crate) use app::Shuttle;
