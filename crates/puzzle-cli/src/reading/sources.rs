//! Remembers which files are inputs, so that no output replaces one, by whatever name.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

static SOURCES: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// `None` stands for standard input, which may be a redirected file.
pub(super) fn add(path: Option<&Path>) {
    // Opening a pipe a second time would wait for a second writer.
    let handle = match path {
        None => Handle::stdin().ok(),
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
    };
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).extend(handle);
}

pub(crate) fn includes(path: &Path) -> bool {
    let sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    path.is_file() && Handle::from_path(path).is_ok_and(|handle| sources.contains(&handle))
}
