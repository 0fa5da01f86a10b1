//! A class's folder. Each entry is one student: a program, or a folder that holds one.

use std::io;
use std::path::{Path, PathBuf};

use super::Student;
use super::program::{self, Kind, Program};
use super::work::{Work, is_passed_over};
use crate::order::name_parts;
use puzzle_io::text;
use puzzle_io::{Failure, note};

pub(super) struct ClassFolder {
    /// In order of name.
    pub(super) students: Vec<Student>,
    /// The files that are no programs.
    pub(super) other_files: Vec<PathBuf>,
}

/// The folders that flags name. An entry of a class that is one of them is no student.
#[derive(Clone, Copy)]
pub(crate) struct CoachsFolders<'a> {
    pub(crate) tests: Option<&'a Path>,
    pub(crate) letters: Option<&'a Path>,
}

impl ClassFolder {
    pub(super) fn read(
        path: &Path,
        task: &str,
        coachs: CoachsFolders<'_>,
    ) -> Result<Self, Failure> {
        if is_same(coachs.letters, path) {
            return Err(no_place_for_letters(path, "the class's folder"));
        }
        let mut entries = entries(path).map_err(|error| text::cannot_read(path, error))?;
        entries.sort_by_cached_key(|entry| {
            let name = students_name(entry).to_lowercase();
            (name_parts(name.as_ref()), entry.clone())
        });
        let mut class = Self { students: Vec::new(), other_files: Vec::new() };
        for entry in &entries {
            if !entry.is_dir() {
                class.add_file(entry);
                continue;
            }
            match Work::read(entry) {
                Ok(work) => class.add_folder(entry, work, task, coachs)?,
                Err(cause) => class.students.push(student(entry, Program::Unfit(cause))),
            }
        }
        Ok(class)
    }

    fn add_file(&mut self, entry: &Path) {
        if let Some(cause) = program::broken_link(entry) {
            self.students.push(student(entry, Program::Unfit(cause)));
        } else if let Some(kind) = Kind::of(entry) {
            text::protect(entry);
            self.students.push(student(entry, Program::handed_in(entry, kind, &[])));
        } else {
            self.other_files.push(entry.to_owned());
        }
    }

    fn add_folder(
        &mut self,
        entry: &Path,
        work: Work<'_>,
        task: &str,
        coachs: CoachsFolders<'_>,
    ) -> Result<(), Failure> {
        let is_for_letters = is_same(coachs.letters, entry);
        if is_for_letters && work.files().all(|file| is_letter(file)) {
            return Ok(());
        }
        for file in work.files() {
            text::protect(file);
        }
        if is_same(coachs.tests, entry) {
            note(format_args!("note: {} holds the tests, so it is no student", entry.display()));
            return Ok(());
        }
        if is_for_letters {
            return Err(no_place_for_letters(entry, "a student's folder"));
        }
        let mut student = student(entry, work.program(task));
        student.choice = work.choice(task);
        self.students.push(student);
        self.other_files.extend(work.others);
        Ok(())
    }
}

fn student(entry: &Path, program: Program) -> Student {
    let given_as = entry.to_string_lossy().into_owned();
    Student { name: students_name(entry), given_as, program, choice: None }
}

/// A folder has no extension, even if it is called `j.smith`.
fn students_name(entry: &Path) -> String {
    let name = if entry.is_dir() { entry.file_name() } else { entry.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// The entries of a class's folder, but for those that are passed over.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if !is_passed_over(&entry.file_name()) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

fn is_same(folder: Option<&Path>, other: &Path) -> bool {
    folder.is_some_and(|folder| same_file::is_same_file(folder, other).unwrap_or(false))
}

/// Whether `file` could be left from an earlier marking.
fn is_letter(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "txt") && Kind::of(file).is_none()
}

fn no_place_for_letters(folder: &Path, what_it_is: &str) -> Failure {
    Failure::Invalid(format!("cannot write letters to {}: it is {what_it_is}", folder.display()))
}
