//! Remembers which files are inputs, so that no output replaces one, by whatever name.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

/// `None` stands for standard input, which may be a redirected file. Paths are kept, not handles,
/// since a folder of tests may hold more files than a process can have open.
static SOURCES: Mutex<Vec<Option<PathBuf>>> = Mutex::new(Vec::new());

pub(super) fn add(path: Option<&Path>) {
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).push(path.map(Path::to_owned));
}

pub(crate) fn includes(path: &Path) -> bool {
    let Some(target) = open(path) else { return false };
    let sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    sources.iter().any(|source| {
        let handle = match source {
            Some(source) => open(source),
            None => Handle::stdin().ok(),
        };
        handle.is_some_and(|handle| handle == target)
    })
}

/// Opens only a regular file. Opening a pipe a second time would wait for a second writer.
fn open(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
