//! What `judge` writes: text for people, JSON for scripts, CSV for a spreadsheet, and a letter for each
//! student.

mod gradebook;
mod json;
mod letters;
mod text;

pub(super) use gradebook::write_csv;
pub(super) use json::write_json;
pub(super) use letters::Letters;
pub(super) use text::write_text;
