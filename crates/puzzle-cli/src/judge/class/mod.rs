//! Who is marked: from the PROGRAM arguments to students. Nothing here runs or writes anything.
//!
//! An argument is a `folder` of students, a file whose contents say what `program` it is, or a `command`.

mod command;
mod folder;
mod names;
mod program;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub(super) use command::split;
pub(super) use program::{Program, interpreter_of};

use self::folder::ClassFolder;
use super::excerpt::one_line;
use crate::run::units;
use crate::{Failure, note};

/// A note names at most this many of the files that are no programs.
const MOST_NAMED_FILES: usize = 50;

pub(super) struct Student {
    pub(super) name: String,
    /// The argument as it was given, or the path of the entry in a folder.
    pub(super) given_as: String,
    pub(super) program: Program,
}

/// The students that `arguments` name, in order. No output of this run may replace their work.
///
/// The `coachs_folders` hold tests or letters, so an entry that is one of them is no student.
pub(super) fn enrol(
    arguments: &[OsString],
    task: &str,
    coachs_folders: &[&Path],
) -> Result<Vec<Student>, Failure> {
    let mut students = Vec::new();
    let mut other_files = Vec::new();
    for argument in arguments {
        let path = Path::new(argument);
        if !path.is_dir() {
            students.push(Student::of_argument(argument, program_of(argument, task)?));
            continue;
        }
        let class = ClassFolder::read(path, task, coachs_folders)?;
        if !class.students.is_empty() {
            students.extend(class.students);
        } else if command::is_on_the_path(argument) {
            students.push(Student::of_argument(argument, program_of(argument, task)?));
            continue;
        } else if arguments.len() > 1 {
            let program = Program::Unfit(folder::holds_no_program());
            students.push(Student::of_argument(argument, program));
        } else {
            note_other_files(class.other_files);
            return Err(Failure::Invalid(folder::holds_no_program()).within(path.display()));
        }
        other_files.extend(class.other_files);
    }
    note_other_files(other_files);
    names::tell_apart(&mut students);
    Ok(students)
}

impl Student {
    fn of_argument(argument: &OsStr, program: Program) -> Self {
        let name = argument.to_string_lossy().into_owned();
        Self { given_as: name.clone(), name, program }
    }
}

fn program_of(argument: &OsStr, task: &str) -> Result<Program, Failure> {
    let path = Path::new(argument);
    if path.is_file() {
        return Ok(Program::named_by_coach(path, task));
    }
    if let Some(cause) = program::broken_link(path) {
        return Ok(Program::Unfit(cause));
    }
    Ok(Program::Command(command::words(&argument.to_string_lossy(), task)?))
}

fn note_other_files(mut files: Vec<PathBuf>) {
    if files.is_empty() {
        return;
    }
    // One at the top may be a student's whole work, such as an archive, so those come first.
    files.sort_by_key(|file| file.components().count());
    let names: Vec<String> = files.iter().map(|file| one_line(&file.to_string_lossy())).collect();
    let names = units::list_at_most(&names, MOST_NAMED_FILES);
    note(format_args!("note: no source or executable, so not marked: {names}"));
}
