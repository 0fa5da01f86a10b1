//! The folder that one test runs in. It is removed whatever the program has done to it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Each file counts as at least this large. That bounds their number, and so the time to measure them.
const LEAST_FILE_BYTES: u64 = 16 << 10;

pub(super) struct Folder {
    /// Holds the program's two output streams, and `working`.
    pub(super) root: PathBuf,
    pub(super) working: PathBuf,
    output_file: PathBuf,
}

impl Folder {
    /// The judge's two files are named after `task`.
    pub(super) fn new(task: &str) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("judge-").tempdir()?.keep();
        let working = root.join("work");
        let output_file = working.join(format!("{task}.out"));
        let folder = Self { root, working, output_file };
        fs::create_dir(&folder.working)?;
        Ok(folder)
    }

    /// The judge's `.out` file if the program has written it, and else standard output.
    pub(super) fn output(&self) -> PathBuf {
        if self.output_file.is_file() { self.output_file.clone() } else { self.standard_output() }
    }

    pub(super) fn standard_output(&self) -> PathBuf {
        self.root.join("stdout")
    }

    pub(super) fn standard_error(&self) -> PathBuf {
        self.root.join("stderr")
    }

    /// Whether all that is in it takes at most `room` bytes.
    pub(super) fn fits(&self, room: u64) -> bool {
        room_left(&self.root, room).is_some()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(&self.root);
    }
}

pub(super) fn remove(root: &Path) {
    if fs::remove_dir_all(root).is_err() {
        unlock(root);
        let _ = fs::remove_dir_all(root);
    }
}

/// Gives the owner back the right to read and to remove `path`, and all below it. A link is not
/// followed, and a file that is linked from elsewhere is left as it is.
#[cfg(unix)]
pub(super) fn unlock(path: &Path) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let Ok(found) = path.symlink_metadata() else { return };
    let is_own_file = found.is_file() && found.nlink() == 1;
    if found.is_dir() || is_own_file {
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(0o700));
    }
    if found.is_dir() {
        for entry in entries(path) {
            unlock(&entry.path());
        }
    }
}

/// Windows removes a file that is read-only as it does any other.
#[cfg(not(unix))]
pub(super) fn unlock(_: &Path) {}

/// What is left of `room` after all that is in `folder`; `None` as soon as that does not fit.
fn room_left(folder: &Path, mut room: u64) -> Option<u64> {
    for entry in entries(folder) {
        let Ok(found) = entry.metadata() else { continue };
        room = room.checked_sub(found.len().max(LEAST_FILE_BYTES))?;
        if found.is_dir() {
            room = room_left(&entry.path(), room)?;
        }
    }
    Some(room)
}

/// The entries of `folder` that can be read. A running program may remove or lock any of them.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}
