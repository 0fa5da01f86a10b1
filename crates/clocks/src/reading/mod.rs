//! From text to boards, and back. It uses `rules`, and solves nothing.
//!
//! Every board goes one way:
//!
//! 1. The crate `puzzle-text` takes out titles and comments, and leaves lines.
//! 2. An `alphabet` turns a line into rows of cells. There are two, `numbers` and `symbols`.
//! 3. `cut` parts the rows into `boards`, of a stated size or of their own shape.
//! 4. The `reader` gives each shape its rules and its `goal`, which make a `setting`.
//!
//! A scramble of Rubik's Clock is played by `scrambles`, in place of steps 2 and 3. The
//! judge's own batches have a short cut, `plain`.
//!
//! **Internal.** This module is public for the program's sake, and changes without notice. `library`
//! has what is promised.

mod alphabet;
mod boards;
mod count;
mod cut;
mod encoding;
mod error;
mod goal;
mod layout;
mod library;
mod numbers;
mod plain;
mod reader;
mod scrambles;
mod setting;
mod survey;
mod symbols;
mod wca;

pub use alphabet::GAP;
pub use boards::{Batch, Case};
pub use encoding::Encoding;
pub use error::{ReadError, ReadErrorKind};
pub use goal::Goal;
pub use reader::{Lights, Reader};
pub use setting::Setting;
pub use wca::{PinNames, Wca, WcaWord};
