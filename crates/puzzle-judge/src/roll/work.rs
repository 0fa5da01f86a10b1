//! A student's own folder, and which of its files is marked.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::program::{Kind, Program, is_named_after};
use crate::build::language;
use crate::excerpt::one_line;
use puzzle_io::units;

/// A student's folder may hold this many files and folders.
const MOST_ENTRIES: usize = 10_000;
/// A message names at most this many of a student's programs.
const MOST_NAMED: usize = 10;

/// The files of a student's folder, at any depth.
pub(super) struct Work<'a> {
    folder: &'a Path,
    sources: Vec<PathBuf>,
    executables: Vec<PathBuf>,
    /// Those that are no programs.
    pub(super) others: Vec<PathBuf>,
}

impl<'a> Work<'a> {
    /// An error says why the student cannot be marked. A link to a folder inside is not followed, since
    /// it may loop, or lead to another student's work.
    pub(super) fn read(folder: &'a Path) -> Result<Self, String> {
        if leads_back_to_the_class(folder) {
            return Err("it is a link that loops: it leads back to the class's folder".to_owned());
        }
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let visible = walk.filter_entry(|entry| !is_passed_over(entry.file_name()));
        let mut work =
            Self { folder, sources: Vec::new(), executables: Vec::new(), others: Vec::new() };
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
                Some(Kind::Source(_)) => work.sources.push(path),
                Some(Kind::Script | Kind::Binary) => work.executables.push(path),
                None => work.others.push(path),
            }
        }
        Ok(work)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.iter().chain(&self.executables).chain(&self.others)
    }

    /// The one program that counts.
    pub(super) fn program(&self, task: &str) -> Program {
        let finalists = self.finalists(task);
        if let [only] = finalists[..]
            && let Some(kind) = Kind::of(only)
        {
            return Program::handed_in(only, kind, &self.sources);
        }
        let Some(first) = finalists.first() else { return Program::Unfit(holds_no_program()) };
        let how_many = if is_named_after(first, task) { "more than one" } else { "none" };
        let names = self.names(&finalists);
        Program::Unfit(format!(
            "the folder holds several programs, and {how_many} is named `{task}`: {names}"
        ))
    }

    /// Which program counts and which do not, if one was chosen from several.
    pub(super) fn choice(&self, task: &str) -> Option<String> {
        let [chosen] = self.finalists(task)[..] else { return None };
        let others: Vec<&PathBuf> =
            self.candidates().iter().filter(|&path| path != chosen).collect();
        if others.is_empty() {
            return None;
        }
        Some(format!("{} is marked, and not {}", self.names(&[chosen]), self.names(&others)))
    }

    /// An executable beside a source was most likely made from it, on another machine.
    fn candidates(&self) -> &[PathBuf] {
        if self.sources.is_empty() { &self.executables } else { &self.sources }
    }

    /// The candidates that are named after the task, or all of them if none is.
    fn finalists(&self, task: &str) -> Vec<&PathBuf> {
        let mut finalists: Vec<&PathBuf> = self.candidates().iter().collect();
        if finalists.iter().any(|path| is_named_after(path, task)) {
            finalists.retain(|path| is_named_after(path, task));
        }
        finalists
    }

    fn names(&self, paths: &[&PathBuf]) -> String {
        let mut names = Vec::new();
        for path in paths {
            let within = path.strip_prefix(self.folder).unwrap_or(path);
            names.push(one_line(&within.to_string_lossy()));
        }
        units::list_at_most(&names, MOST_NAMED)
    }
}

pub(super) fn holds_no_program() -> String {
    format!("the folder holds no executable, and no source in {}", language::names())
}

/// What is hidden, and the folder that macOS adds to an archive.
pub(super) fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

fn leads_back_to_the_class(entry: &Path) -> bool {
    let Ok(target) = entry.canonicalize() else { return false };
    let class = entry.with_file_name(".").canonicalize();
    class.is_ok_and(|class| class.starts_with(target))
}
