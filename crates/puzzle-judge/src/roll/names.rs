//! Keeps two students from having one name.

use std::collections::HashMap;
use std::ffi::OsStr;

use puzzle_io::{note, units};

use super::student::Student;
use crate::excerpt::one_line;

/// `name` as text. A byte that is not UTF-8 is written as `%D5`, so that names in another encoding still differ.
pub(crate) fn name_of(name: impl AsRef<OsStr>) -> String {
    of_bytes(name.as_ref().as_encoded_bytes())
}

pub(super) fn of_bytes(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// The first name of each student that is no other's, or else the last.
pub(super) fn tell_apart(students: &[Student]) -> Vec<String> {
    let mut chosen: Vec<&String> = students.iter().map(|student| &student.names[0]).collect();
    let mut is_renamed = vec![false; students.len()];
    let most_names = students.iter().map(|student| student.names.len()).max().unwrap_or(0);
    for level in 1..most_names {
        let mut counts: HashMap<&String, usize> = HashMap::new();
        for &name in &chosen {
            *counts.entry(name).or_default() += 1;
        }
        for (index, student) in students.iter().enumerate() {
            if let Some(fuller) = student.names.get(level).filter(|_| counts[chosen[index]] > 1) {
                chosen[index] = fuller;
                is_renamed[index] = true;
            }
        }
    }
    let renamed = (0..students.len()).filter(|&index| is_renamed[index]);
    let renamed: Vec<String> = renamed.map(|index| one_line(chosen[index])).collect();
    if !renamed.is_empty() {
        let names = units::list(&renamed, "and");
        note(format_args!("note: some entries share a name, so they are marked as {names}"));
    }
    chosen.into_iter().cloned().collect()
}
