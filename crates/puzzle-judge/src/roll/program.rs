//! What kind of program a file is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::command::absolute;
use crate::build::language::Language;
use crate::excerpt::read_start;
use crate::run::entries;
use puzzle_io::text;

/// The first bytes of an executable of Linux, of macOS (for one processor or for several) and of Windows.
const BINARY_OPENINGS: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];
/// Files of these kinds open as executables do, but are only parts of programs.
const PART_EXTENSIONS: [&str; 5] = ["o", "so", "dylib", "dll", "class"];
/// No system reads more of a `#!` line.
const OPENING_BYTES: u64 = 512;

/// What a student has handed in.
pub(crate) enum Program {
    /// These words start it.
    Command(Vec<OsString>),
    Source(Source),
    /// A file with a `#!` line that the system will not start as it is: it has Windows's line ends, or
    /// has lost its permission to run, as files in an archive do.
    Script(PathBuf),
    /// There is nothing to run, for this reason.
    Unfit(String),
}

pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) language: &'static Language,
    /// The student's other sources, which this one may import. Their paths start from its folder.
    pub(crate) companions: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Source(&'static Language),
    Script,
    Binary,
}

impl Kind {
    /// `None` if `path` is no program. The extension counts for more than the contents, and permissions
    /// count for nothing: on a memory stick, every file may run.
    pub(super) fn of(path: &Path) -> Option<Self> {
        if !path.is_file() {
            return None;
        }
        match Language::of(path) {
            Some(language) => Some(Self::Source(language)),
            None => Self::by_contents(path),
        }
    }

    fn by_contents(path: &Path) -> Option<Self> {
        if interpreter_of(path).is_some() {
            return Some(Self::Script);
        }
        let opening = read_start(path, OPENING_BYTES);
        let is_binary = BINARY_OPENINGS.iter().any(|magic| opening.starts_with(magic));
        let extension = path.extension().unwrap_or_default();
        let is_part = PART_EXTENSIONS.iter().any(|part| extension.eq_ignore_ascii_case(part));
        if is_binary && !is_part { Some(Self::Binary) } else { None }
    }
}

impl Program {
    /// The file of a PROGRAM argument. If it can start by itself, it does, whatever its extension.
    pub(super) fn named_by_coach(path: &Path, task: &str) -> Self {
        text::protect(path);
        let Some(kind) = Kind::of(path) else { return Self::executable(path) };
        if starts_by_itself(path) {
            return Self::executable(path);
        }
        // The files beside a source that is named after its student are the classmates'.
        let own_files = if is_named_after(path, task) { files_beside(path) } else { Vec::new() };
        Self::handed_in(path, kind, &own_files)
    }

    /// The program at `path`, by a student who has these `own_files`.
    pub(super) fn handed_in(path: &Path, kind: Kind, own_files: &[PathBuf]) -> Self {
        match kind {
            Kind::Source(language) => {
                let companions = companions(path, language, own_files);
                Self::Source(Source { path: path.to_owned(), language, companions })
            }
            Kind::Script if !starts_by_itself(path) => Self::Script(path.to_owned()),
            Kind::Script | Kind::Binary => Self::executable(path),
        }
    }

    fn executable(path: &Path) -> Self {
        Self::Command(vec![absolute(path)])
    }
}

/// Whether the file is called `clocks.cpp`, say, or `Clocks.java`.
pub(super) fn is_named_after(path: &Path, task: &str) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(task))
}

/// What is wrong with `path`, if it is a link that loops or leads nowhere.
pub(super) fn broken_link(path: &Path) -> Option<String> {
    if !path.is_symlink() {
        return None;
    }
    let error = path.metadata().err()?;
    Some(format!("it is a link that loops, or leads nowhere: {error}"))
}

/// The interpreter's path after the `#!` that opens the file, and the rest of that line with any
/// carriage return.
pub(crate) fn interpreter_of(path: &Path) -> Option<String> {
    let opening = read_start(path, OPENING_BYTES);
    let opening = text::decode(&opening);
    let line = opening.strip_prefix("#!")?.split('\n').next()?.trim_start();
    // A Rust source may open with `#![`.
    if line.starts_with('/') { Some(line.to_owned()) } else { None }
}

fn starts_by_itself(path: &Path) -> bool {
    if !may_run(path) {
        return false;
    }
    match interpreter_of(path) {
        // A byte-order mark hides the `#!` from the system.
        Some(line) => read_start(path, 2) == b"#!" && !line.ends_with('\r'),
        None => Kind::by_contents(path).is_some(),
    }
}

#[cfg(unix)]
fn may_run(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

/// Windows goes by the extension alone.
#[cfg(not(unix))]
fn may_run(_: &Path) -> bool {
    false
}

fn files_beside(path: &Path) -> Vec<PathBuf> {
    let neighbours = entries(&path.with_file_name("."));
    let paths = neighbours.map(|entry| path.with_file_name(entry.file_name()));
    paths.filter(|path| path.is_file()).collect()
}

/// Those of `own_files` that are in the language of `source`, and beside it or below.
fn companions(source: &Path, language: &Language, own_files: &[PathBuf]) -> Vec<PathBuf> {
    let folder = source.with_file_name("");
    let mut companions = Vec::new();
    for file in own_files {
        if file != source
            && language.has(file)
            && let Ok(from_folder) = file.strip_prefix(&folder)
        {
            text::protect(file);
            companions.push(from_folder.to_owned());
        }
    }
    companions
}
