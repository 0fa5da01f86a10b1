//! Remembers which files are inputs, so that no output replaces one, by whatever name.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

/// A hash of what the system knows each file by. A class may have more files than a process can have open.
static SOURCES: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

/// `None` stands for standard input, which may be a redirected file.
pub(super) fn add(path: Option<&Path>) {
    let handle = path.map_or_else(|| Handle::stdin().ok(), open);
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).extend(handle.map(identity));
}

pub(crate) fn includes(path: &Path) -> bool {
    let sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    open(path).is_some_and(|handle| sources.contains(&identity(handle)))
}

fn identity(handle: Handle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(handle)
}

/// Opens only a regular file. Opening a pipe a second time would wait for a second writer.
fn open(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
