//! A file for each student, with that student's report and no one else's.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf, absolute};

use puzzle_io::{Failure, output};

use super::earlier::is_letter;
use super::write_text;
use crate::mark::Mark;
use crate::roll::Row;
use crate::suite::Test;

/// Few systems allow a name of more than 255 bytes.
const MOST_NAME_BYTES: usize = 240;
const FORBIDDEN_IN_NAMES: &str = if cfg!(windows) { r#"/\:*?"<>|"# } else { "/" };

pub(crate) struct Letters {
    /// The path of each student's letter.
    paths: Vec<PathBuf>,
}

impl Letters {
    /// Makes the `folder`. It is an error if a letter could not be written there, or would be the file
    /// that has the marks of the `whole_class`.
    pub(crate) fn prepare(
        folder: &Path,
        rows: &[Row],
        whole_class: Option<&Path>,
    ) -> Result<Self, Failure> {
        fs::create_dir_all(folder).map_err(|error| output::cannot_write(Some(folder), &error))?;
        let whole_class = whole_class.and_then(|path| absolute(path).ok());
        let mut paths = Vec::new();
        for name in file_names(rows) {
            let path = folder.join(name);
            output::require_writable(&path)?;
            if path.metadata().is_ok_and(|found| found.len() > 0) && !is_letter(&path) {
                return Err(Failure::Invalid(format!(
                    "cannot write {}: it is there already, and is no letter",
                    path.display()
                )));
            }
            if whole_class.is_some() && absolute(&path).ok() == whole_class {
                let cause = "it is both a student's letter and the file of -o";
                return Err(Failure::Invalid(format!("cannot write {}: {cause}", path.display())));
            }
            paths.push(path);
        }
        Ok(Self { paths })
    }

    pub(crate) fn write<J>(&self, marks: &[Mark<'_>], tests: &[Test<J>]) -> Result<(), Failure> {
        let of_students =
            marks.chunk_by(|first, next| first.row.student_number == next.row.student_number);
        for (path, marks) in self.paths.iter().zip(of_students) {
            output::write_to(Some(path), |out| Ok(write_text(out, marks, tests)?))?;
        }
        Ok(())
    }
}

/// A name for each student's letter. They differ even on a disk that ignores case.
fn file_names(rows: &[Row]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for own_rows in rows.chunk_by(|first, next| first.student_number == next.student_number) {
        let stem = stem(&own_rows[0].student);
        let mut name = format!("{stem}.txt");
        let mut number = 1;
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem} ({number}).txt");
        }
        names.push(name);
    }
    names
}

/// `student` as a file may be called. A path or a command becomes one name, which is not hidden.
fn stem(student: &str) -> String {
    let mut stem = String::new();
    for c in student.trim_start_matches(['.', '/']).chars() {
        if stem.len() >= MOST_NAME_BYTES {
            break;
        }
        let is_allowed = !c.is_control() && !FORBIDDEN_IN_NAMES.contains(c);
        stem.push(if is_allowed { c } else { '_' });
    }
    if stem.is_empty() { "_".to_owned() } else { stem }
}
