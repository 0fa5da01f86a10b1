//! Tells what an earlier marking has written from someone's work.

use std::path::{Path, PathBuf};

use puzzle_io::{Failure, text};

use crate::excerpt::read_start;
use crate::program::has_extension;

/// Enough for the headings of a table with the longest names.
const OPENING_BYTES: u64 = 256;

fn opening(path: &Path) -> String {
    text::decode(&read_start(path, OPENING_BYTES)).into_owned()
}

/// Whether the file at `path` opens with the table of marks.
fn is_table(path: &Path) -> bool {
    opening(path)
        .split_whitespace()
        .take(5)
        .eq(["student", "passed", "verdict", "seconds", "memory"])
}

pub(crate) fn is_letter(path: &Path) -> bool {
    has_extension(path, &["txt"]) && is_table(path)
}

/// Whether it holds marks in any of their forms. A spreadsheet may have saved the gradebook again.
pub(crate) fn is_marks(path: &Path) -> bool {
    let opening = opening(path);
    let is_gradebook =
        puzzle_text::words_of(&opening).take(4).eq(["student", "passed", "tests", "not_run"]);
    is_gradebook || opening.starts_with(r#"{"program":"#) || is_table(path)
}

/// Requires that to write the marks to `path` replaces nothing in one of the `classes` but earlier marks.
pub(crate) fn require_no_ones_work(path: &Path, classes: &[PathBuf]) -> Result<(), Failure> {
    // A student's link would take the marks wherever it leads.
    let places = [path.canonicalize(), path.with_file_name(".").canonicalize()];
    let is_in = |class: &PathBuf| {
        class
            .canonicalize()
            .is_ok_and(|class| places.iter().flatten().any(|place| place.starts_with(&class)))
    };
    let holds_work = path
        .symlink_metadata()
        .is_ok_and(|found| found.is_symlink() || found.len() > 0 && !is_marks(path));
    if holds_work && classes.iter().any(is_in) {
        let cause = "it is also an input: in a class, only earlier marks are replaced";
        return Err(Failure::Invalid(format!("cannot write {}: {cause}", path.display())));
    }
    Ok(())
}
