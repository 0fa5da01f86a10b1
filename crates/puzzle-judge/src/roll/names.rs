//! Keeps two students from having one name.

use std::collections::HashMap;
use std::path::Path;

use super::Student;
use crate::excerpt::one_line;
use puzzle_io::note;
use puzzle_io::units;

/// Gives each student who shares a name the entry's whole name, or if that is not enough its path.
pub(super) fn tell_apart(students: &mut [Student]) {
    let mut renamed = Vec::new();
    for index in namesakes(students) {
        let student = &mut students[index];
        if student.name != student.given_as {
            student.name = file_name(&student.given_as);
            renamed.push(index);
        }
    }
    for index in namesakes(students) {
        students[index].name = students[index].given_as.clone();
    }
    if !renamed.is_empty() {
        let names: Vec<String> =
            renamed.iter().map(|&index| one_line(&students[index].name)).collect();
        let names = units::list(&names, "and");
        note(format_args!("note: some entries share a name, so they are marked as {names}"));
    }
}

/// The places of the students whose name is another's too.
fn namesakes(students: &[Student]) -> Vec<usize> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for student in students {
        *counts.entry(&student.name).or_default() += 1;
    }
    (0..students.len()).filter(|&index| counts[students[index].name.as_str()] > 1).collect()
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
