//! Who is marked: from the PROGRAM arguments to students. Nothing here runs or writes anything.
//!
//! An argument is a `folder` of students, a file whose contents say what `program` it is, or a `command`.
//! A student in a folder has handed in one file, or a folder of `work`.

mod command;
mod folder;
mod names;
mod program;
mod work;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub(crate) use command::split;
pub(crate) use folder::CoachsFolders;
pub(crate) use program::{Program, Source, interpreter_of};

use self::folder::ClassFolder;
use crate::excerpt::one_line;
use puzzle_io::units;
use puzzle_io::{Failure, note};

/// A note names at most this many of the files that are no programs.
const MOST_NAMED_FILES: usize = 50;

pub(crate) struct Student {
    pub(crate) name: String,
    /// The argument as it was given, or the path of the entry in a folder.
    pub(crate) given_as: String,
    pub(crate) program: Program,
    /// Which file that is, in words, if it was chosen from several.
    pub(crate) choice: Option<String>,
}

/// The students that `arguments` name, in order. No output of this run may replace their work.
pub(crate) fn enrol(
    arguments: &[OsString],
    task: &str,
    coachs_folders: CoachsFolders<'_>,
) -> Result<Vec<Student>, Failure> {
    let mut students = Vec::new();
    let mut other_files = Vec::new();
    for argument in arguments {
        let Some(class) = class_of(argument, task, coachs_folders)? else {
            students.push(Student::of_argument(argument, program_of(argument, task)?));
            continue;
        };
        if class.students.is_empty() && arguments.len() == 1 {
            note_other_files(class.other_files);
            return Err(Failure::Invalid(work::holds_no_program()).within(argument.display()));
        }
        if class.students.is_empty() {
            students.push(Student::of_argument(argument, Program::Unfit(work::holds_no_program())));
        }
        students.extend(class.students);
        other_files.extend(class.other_files);
    }
    note_other_files(other_files);
    names::tell_apart(&mut students);
    note_choices(&students);
    Ok(students)
}

/// The class that `argument` names, if it names one.
fn class_of(
    argument: &OsStr,
    task: &str,
    coachs_folders: CoachsFolders<'_>,
) -> Result<Option<ClassFolder>, Failure> {
    if !Path::new(argument).is_dir() {
        return Ok(None);
    }
    let class = ClassFolder::read(Path::new(argument), task, coachs_folders)?;
    // `judge clocks` means the installed program, even beside a folder of notes with that name.
    let is_command = class.students.is_empty() && command::is_on_the_path(argument);
    Ok(if is_command { None } else { Some(class) })
}

impl Student {
    fn of_argument(argument: &OsStr, program: Program) -> Self {
        let name = argument.to_string_lossy().into_owned();
        Self { given_as: name.clone(), name, program, choice: None }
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
    note(format_args!("note: these files are no programs: {names}"));
}

fn note_choices(students: &[Student]) {
    for student in students {
        if let Some(choice) = &student.choice {
            note(format_args!("note: {}: {choice}", one_line(&student.name)));
        }
    }
}
