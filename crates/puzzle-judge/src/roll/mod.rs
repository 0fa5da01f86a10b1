//! Who is marked: from the PROGRAM arguments to a row for each program. Nothing here runs anything.
//!
//! An argument is a `class`, or else a `command` or a file. The entries of a class may be in an `archive`, may be
//! named as in the `downloads` of a school's site, and may be `strays` that are no student's. A student's entries
//! make a `work`, which is searched for its `programs`.

mod archive;
mod class;
mod command;
mod downloads;
mod names;
mod programs;
mod strays;
mod student;
mod work;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use puzzle_io::Failure;

pub(crate) use self::class::Setting;
pub(crate) use self::command::split;
pub(crate) use self::names::name_of;
use self::student::{Offer, Student};
use self::work::is_archive;
use crate::program::Program;

/// One program to mark, or why a student has none.
pub(crate) struct Row {
    pub(crate) student: String,
    /// It is the same in all the rows of one student, which follow each other.
    pub(crate) student_number: usize,
    /// The argument as it was given, or the path in a class.
    pub(crate) given_as: String,
    /// Which of the student's programs it is, if there are several.
    pub(crate) which: Option<String>,
    pub(crate) program: Program,
}

pub(crate) struct Roll {
    pub(crate) rows: Vec<Row>,
    /// The arguments that are classes.
    pub(crate) classes: Vec<PathBuf>,
}

/// The rows that `arguments` name, in order. No output of this run may replace a student's work.
pub(crate) fn enrol(arguments: &[OsString], setting: Setting<'_>) -> Result<Roll, Failure> {
    let mut students = Vec::new();
    let mut classes = Vec::new();
    for argument in arguments {
        let path = Path::new(argument);
        let is_class = path.is_dir() || path.is_file() && is_archive(path);
        if !is_class {
            students
                .push(Student::of_argument(argument, command::program(argument, setting.task)?));
            continue;
        }
        let class = class::read(path, setting)?;
        // `judge clocks` means the installed program, even beside a folder of notes with that name.
        let has_program = class.iter().flatten().any(Student::has_program);
        if !has_program && which::which(argument).is_ok() && path.is_dir() {
            students
                .push(Student::of_argument(argument, command::of_words(argument, setting.task)?));
            continue;
        }
        classes.push(path.to_owned());
        match class {
            Ok(class) => students.extend(class),
            Err(cause) if arguments.len() == 1 => {
                return Err(Failure::Invalid(cause).within(argument.display()));
            }
            Err(cause) => students.push(Student::of_argument(argument, Program::Unfit(cause))),
        }
    }

    let mut rows = Vec::new();
    let names = names::tell_apart(&students);
    for (student_number, (student, name)) in students.into_iter().zip(names).enumerate() {
        for Offer { given_as, which, program } in student.programs {
            rows.push(Row { student: name.clone(), student_number, given_as, which, program });
        }
    }
    Ok(Roll { rows, classes })
}

impl Roll {
    /// Whether no argument is a class, a file or a command, as when the name of a class is mistyped.
    pub(crate) fn names_nothing(&self) -> bool {
        self.rows.iter().all(|row| command::is_missing(&row.program))
    }
}

impl Student {
    fn of_argument(argument: &OsStr, program: Program) -> Self {
        let given_as = name_of(argument);
        Self {
            names: vec![given_as.clone()],
            programs: vec![Offer { given_as, which: None, program }],
        }
    }

    fn has_program(&self) -> bool {
        self.programs.iter().any(|offer| !matches!(offer.program, Program::Unfit(_)))
    }
}

impl Row {
    /// The student, and which program it is if there are several.
    pub(crate) fn title(&self) -> String {
        match &self.which {
            Some(which) => format!("{} ({which})", self.student),
            None => self.student.clone(),
        }
    }
}
