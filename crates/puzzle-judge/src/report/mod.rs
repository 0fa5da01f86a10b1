//! What `judge` writes: text for people, JSON for scripts, CSV for a spreadsheet, and a letter for each
//! student.

mod earlier;
mod gradebook;
mod json;
mod letters;
mod text;

pub(crate) use earlier::{is_letter, is_marks, require_no_ones_work};
pub(crate) use gradebook::write_csv;
pub(crate) use json::write_json;
pub(crate) use letters::Letters;
pub(crate) use text::write_text;
