//! What is no student's, and what in a student's folder is not their own writing.

use std::ffi::OsStr;
use std::path::Path;

use super::downloads::is_of_moodle;
use crate::language::Language;
use crate::program::File;
use crate::report::{is_letter, is_marks};
use crate::run::entries;

/// What systems add to folders and archives, in lower case.
const OF_SYSTEMS: [&str; 7] = [
    "__macosx",
    "thumbs.db",
    "desktop.ini",
    "icon\r",
    "$recycle.bin",
    "system volume information",
    "lost+found",
];
/// Folders that only tools write.
const OF_TOOLS: [&str; 4] = ["__pycache__", "site-packages", "node_modules", "CMakeFiles"];

/// Whether a file or a folder is hidden, or is a system's or a tool's.
pub(super) fn is_passed_over(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    // Office keeps a lock beside each file that is open.
    name.starts_with('.')
        || name.starts_with("~$")
        || OF_SYSTEMS.contains(&&*name.to_lowercase())
        || OF_TOOLS.contains(&&*name)
}

/// Likewise, at the top of a class. A name from Moodle may open with a dot.
pub(super) fn is_hidden_entry(name: &OsStr) -> bool {
    let text = name.to_string_lossy();
    is_passed_over(name) && (text.starts_with("._") || !is_of_moodle(&text))
}

pub(super) fn is_readme(name: &Path) -> bool {
    name.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        && Language::of(name).is_none()
}

/// Whether `folder` is one of Python's or conda's, whatever its name.
pub(super) fn is_virtual_environment(folder: &Path) -> bool {
    ["pyvenv.cfg", "conda-meta"].iter().any(|mark| folder.join(mark).symlink_metadata().is_ok())
}

/// Whether a `file` at the top of a class is a README, or marks of this run or an earlier one.
pub(super) fn is_coachs_file(file: &File) -> bool {
    let is_standard_output =
        || same_file::Handle::from_path(&file.path).ok() == same_file::Handle::stdout().ok();
    file.kind().is_none() && (is_readme(&file.name) || is_marks(&file.path) || is_standard_output())
}

/// Whether `folder` holds earlier letters, and nothing else.
pub(super) fn has_only_letters(folder: &Path) -> bool {
    entries(folder).all(|entry| is_passed_over(&entry.file_name()) || is_letter(&entry.path()))
}
