//! A class's folder. Each entry is one student: a program, or a folder that holds one.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use same_file::is_same_file;
use walkdir::WalkDir;

use super::Student;
use super::program::{self, Kind, Program, is_named_after};
use crate::Failure;
use crate::judge::building::language;
use crate::judge::excerpt::one_line;
use crate::judge::order::name_parts;
use crate::reading::text;
use crate::run::units;

/// A student's folder may hold this many files and folders.
const MOST_ENTRIES: usize = 10_000;
/// A verdict names at most this many of a student's programs.
const MOST_NAMED: usize = 10;

pub(super) struct ClassFolder {
    /// In order of name.
    pub(super) students: Vec<Student>,
    /// The files that are no programs.
    pub(super) other_files: Vec<PathBuf>,
}

/// The files of a student's folder, at any depth.
#[derive(Default)]
struct Files {
    sources: Vec<PathBuf>,
    executables: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

impl ClassFolder {
    pub(super) fn read(path: &Path, task: &str, coachs_folders: &[&Path]) -> Result<Self, Failure> {
        let mut entries = entries(path).map_err(|error| text::cannot_read(path, error))?;
        entries.sort_by_cached_key(|entry| {
            let name = students_name(entry).to_lowercase();
            (name_parts(name.as_ref()), entry.clone())
        });
        let mut class = Self { students: Vec::new(), other_files: Vec::new() };
        for entry in &entries {
            if entry.is_dir() {
                class.add_folder(entry, task, coachs_folders);
            } else {
                class.add_file(entry, task);
            }
        }
        Ok(class)
    }

    fn add_file(&mut self, entry: &Path, task: &str) {
        if let Some(cause) = program::broken_link(entry) {
            self.add_student(entry, Program::Unfit(cause));
        } else if let Some(kind) = Kind::of(entry) {
            text::protect(entry);
            self.add_student(entry, Program::handed_in(entry, kind, task));
        } else {
            self.other_files.push(entry.to_owned());
        }
    }

    fn add_folder(&mut self, entry: &Path, task: &str, coachs_folders: &[&Path]) {
        let files = match Files::below(entry) {
            Ok(files) => files,
            Err(cause) => return self.add_student(entry, Program::Unfit(cause)),
        };
        let is_coachs = |folder| is_same_file(folder, entry).unwrap_or(false);
        if files.candidates().is_empty() && coachs_folders.iter().any(is_coachs) {
            return;
        }
        for file in [&files.sources, &files.executables, &files.others].into_iter().flatten() {
            text::protect(file);
        }
        self.add_student(entry, files.program(entry, task));
        self.other_files.extend(files.others);
    }

    fn add_student(&mut self, entry: &Path, program: Program) {
        let given_as = entry.to_string_lossy().into_owned();
        self.students.push(Student { name: students_name(entry), given_as, program });
    }
}

impl Files {
    /// An error says why the student cannot be marked. A link to a folder inside is not followed, since
    /// it may loop, or lead to another student's work.
    fn below(folder: &Path) -> Result<Self, String> {
        if leads_back_to_the_class(folder) {
            return Err("it is a link that loops: it leads back to the class's folder".to_owned());
        }
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let visible = walk.filter_entry(|entry| !is_passed_over(entry.file_name()));
        let mut files = Self::default();
        for (count, entry) in visible.enumerate() {
            if count == MOST_ENTRIES {
                let most = units::count(MOST_ENTRIES as u64);
                return Err(format!("the folder holds more than the limit of {most} files"));
            }
            let entry = entry.map_err(|error| format!("the folder cannot be read: {error}"))?;
            if entry.file_type().is_dir() {
                continue;
            }
            let path = entry.into_path();
            match Kind::of(&path) {
                Some(Kind::Source(_)) => files.sources.push(path),
                Some(Kind::Script | Kind::Binary) => files.executables.push(path),
                None => files.others.push(path),
            }
        }
        Ok(files)
    }

    /// An executable beside a source was most likely made from it, on another machine.
    fn candidates(&self) -> &[PathBuf] {
        if self.sources.is_empty() { &self.executables } else { &self.sources }
    }

    /// The one program among these files of `folder`.
    fn program(&self, folder: &Path, task: &str) -> Program {
        let mut candidates: Vec<&PathBuf> = self.candidates().iter().collect();
        let some_are_named = candidates.iter().any(|path| is_named_after(path, task));
        if some_are_named {
            candidates.retain(|path| is_named_after(path, task));
        }
        if let [only] = candidates[..]
            && let Some(kind) = Kind::of(only)
        {
            return Program::handed_in(only, kind, task);
        }
        if candidates.is_empty() {
            return Program::Unfit(holds_no_program());
        }
        let names = names_within(folder, &candidates);
        let how_many = if some_are_named { "more than one" } else { "none" };
        Program::Unfit(format!(
            "the folder holds several programs, and {how_many} is named `{task}`: {names}"
        ))
    }
}

pub(super) fn holds_no_program() -> String {
    format!("the folder holds no executable, and no source in {}", language::names())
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

/// What is hidden, and the folder that macOS adds to an archive.
fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// A folder has no extension, even if it is called `j.smith`.
fn students_name(entry: &Path) -> String {
    let name = if entry.is_dir() { entry.file_name() } else { entry.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn leads_back_to_the_class(entry: &Path) -> bool {
    let Ok(target) = entry.canonicalize() else { return false };
    let class = entry.with_file_name(".").canonicalize();
    class.is_ok_and(|class| class.starts_with(target))
}

fn names_within(folder: &Path, paths: &[&PathBuf]) -> String {
    let mut names = Vec::new();
    for path in paths {
        let within = path.strip_prefix(folder).unwrap_or(path);
        names.push(one_line(&within.to_string_lossy()));
    }
    units::list_at_most(&names, MOST_NAMED)
}
