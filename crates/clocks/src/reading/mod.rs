//! From text to boards, and back. It uses `rules`, and solves nothing.
//!
//! The crate `puzzle-text` finds the boards of a text, and `positions` says what their words mean. The
//! `reader` then gives each `Outline` of a board its rules and its `goal`, which make a `setting`.
//!
//! A scramble of Rubik's Clock is played by `scrambles`. The judge's own batches have a short cut, `plain`.
//!
//! **Internal.** This module is public for the program's sake, and changes without notice. `library`
//! has what is promised.

mod boards;
mod encoding;
mod error;
mod goal;
mod library;
mod lights;
mod plain;
mod positions;
mod reader;
mod scrambles;
mod setting;
mod wca;

pub use boards::{Batch, Case};
pub use encoding::Encoding;
pub use error::{ReadError, ReadErrorKind};
pub use goal::Goal;
pub use lights::Lights;
pub use positions::GAP;
pub use reader::Reader;
pub use setting::Setting;
pub use wca::{Grip, PinNames, Wca, WcaWord};
