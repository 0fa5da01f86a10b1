//! Looks for a student's answer where the judge does not read it.

use std::path::{Path, PathBuf};

use crate::excerpt::file_name;
use crate::run::{Place, entries};

/// No more of a program's own files are looked at.
const MOST_FILES: usize = 16;
/// A name that opens with this many letters of the task's is near it.
const NEAR_LETTERS: usize = 4;

/// A sentence on where else the program that ran in `place` has put its answer, if it seems to have.
pub(crate) fn misplaced_answer(
    place: &Place,
    holds_the_answer: impl Fn(&Path) -> bool,
) -> Option<String> {
    let wanted = place.output_name();
    if place.has_output_file() && holds_the_answer(&place.standard_output()) {
        return Some(format!(
            "Standard output holds the right answer, but {wanted} is read if the program makes it"
        ));
    }
    let files = own_files(place);
    if let Some(file) = files.iter().find(|file| holds_the_answer(file)) {
        return Some(format!(
            "{} holds the right answer, but the name must be {wanted}",
            file_name(file)
        ));
    }
    if holds_the_answer(&place.standard_error()) {
        return Some("Standard error holds the right answer, but is not read".to_owned());
    }
    if place.has_output_file() {
        return None;
    }
    let near = files.iter().find(|file| is_near(&file_name(file), &wanted))?;
    Some(format!("It wrote {}, but the name must be {wanted}", file_name(near)))
}

/// What the program has made in its working folder, but for the judge's own output file.
fn own_files(place: &Place) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = entries(&place.working()).map(|entry| entry.path()).collect();
    files.retain(|file| *file != place.input_file() && *file != place.output_file());
    files.sort();
    files.truncate(MOST_FILES);
    files
}

/// Such as `clock.out`, `Clocks.txt` or `output.txt`, for `clocks.out`.
fn is_near(name: &str, wanted: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("out") || name.starts_with(&wanted[..NEAR_LETTERS])
}
