//! What a student has handed in, and what kind of program a file is.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_io::text;

use crate::excerpt::read_start;
use crate::language::Language;

/// Far more than contests allow, and little enough for every thread to hold a source at once.
pub(crate) const MOST_SOURCE_BYTES: u64 = 1 << 20;
/// The first bytes of an executable of Linux, of macOS (for one processor or for several) and of Windows.
const BINARY_OPENINGS: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];
/// Files of these kinds open as executables do, but are only parts of programs.
const PART_EXTENSIONS: [&str; 5] = ["o", "so", "dylib", "dll", "class"];
const HEADER_EXTENSIONS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
/// No system reads more of a `#!` line.
const OPENING_BYTES: u64 = 512;

pub(crate) enum Program {
    /// The coach has named these words, and what they name runs where it is.
    Command(Vec<OsString>),
    Project(Project),
    /// There is nothing to run, for this reason.
    Unfit(String),
}

/// A program of one file or several. It is built and run as a copy.
#[derive(Clone)]
pub(crate) struct Project {
    pub(crate) main: File,
    pub(crate) kind: Kind,
    /// The sources that are compiled with it.
    pub(crate) helpers: Vec<File>,
    /// All that the student has handed in.
    pub(crate) own_files: Arc<[File]>,
    /// Those that the whole class may include.
    pub(crate) shared_headers: Arc<[File]>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct File {
    /// Where it is.
    pub(crate) path: PathBuf,
    /// What the student has called it, from the top of their work.
    pub(crate) name: PathBuf,
    /// Where the coach finds it, which may be inside an archive.
    pub(crate) shown: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Source(Language),
    /// A file with a `#!` line.
    Script,
    Binary,
}

impl Project {
    pub(crate) fn alone(main: File, kind: Kind) -> Self {
        Self {
            main,
            kind,
            helpers: Vec::new(),
            own_files: Arc::default(),
            shared_headers: Arc::default(),
        }
    }
}

impl File {
    /// The file at `path`, under its own name.
    pub(crate) fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            name: path.file_name().unwrap_or_default().into(),
            shown: path.to_owned(),
        }
    }

    /// The folder of its `name`.
    pub(crate) fn folder(&self) -> &Path {
        self.name.parent().unwrap_or(&self.name)
    }

    /// A key by which the files that are nearest to this one come last.
    pub(crate) fn nearness(&self, other: &Self) -> (usize, Reverse<usize>) {
        (self.common_folders(other), Reverse(other.folder().iter().count()))
    }

    pub(crate) fn common_folders(&self, other: &Self) -> usize {
        self.folder().iter().zip(other.folder()).take_while(|(own, others)| own == others).count()
    }

    /// A link to a folder is none.
    pub(crate) fn is_folder(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|found| found.is_dir())
    }

    pub(crate) fn is_header(&self) -> bool {
        has_extension(&self.name, &HEADER_EXTENSIONS)
    }

    /// `None` if it is no program. The extension counts for more than the contents, and permissions count for
    /// nothing: on a memory stick, every file may run.
    pub(crate) fn kind(&self) -> Option<Kind> {
        Language::of(&self.name).map(Kind::Source).or_else(|| self.kind_by_contents())
    }

    fn kind_by_contents(&self) -> Option<Kind> {
        if interpreter_of(&self.path).is_some() {
            return Some(Kind::Script);
        }
        let opening = read_start(&self.path, OPENING_BYTES);
        let is_binary = BINARY_OPENINGS.iter().any(|magic| opening.starts_with(magic));
        (is_binary && !has_extension(&self.name, &PART_EXTENSIONS)).then_some(Kind::Binary)
    }

    /// Whether the system can start it as it is. A script may have Windows's line ends or a byte-order mark.
    pub(crate) fn starts_by_itself(&self) -> bool {
        if !may_run(&self.path) {
            return false;
        }
        match interpreter_of(&self.path) {
            Some(line) => read_start(&self.path, 2) == b"#!" && !line.ends_with('\r'),
            None => self.kind_by_contents().is_some(),
        }
    }
}

/// Whether `path` has one of the `extensions`, in either case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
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

#[cfg(unix)]
fn may_run(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

/// Windows goes by the extension alone.
#[cfg(not(unix))]
fn may_run(path: &Path) -> bool {
    has_extension(path, &["exe"])
}
