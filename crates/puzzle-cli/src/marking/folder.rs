//! The folder that one test runs in. It is removed whatever the program has done to it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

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
        if self.output_file.is_file() { self.output_file.clone() } else { self.root.join("stdout") }
    }

    /// Whether all that is in it takes at most `room` bytes.
    pub(super) fn fits(&self, mut room: u64) -> bool {
        take_room(&self.root, &mut room).is_some()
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
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            unlock(&entry.path());
        }
    }
}

/// Windows removes a file that is read-only as it does any other.
#[cfg(not(unix))]
pub(super) fn unlock(_: &Path) {}

/// Takes the size of all that is in `folder` from `room`. `None` if it does not fit.
fn take_room(folder: &Path, room: &mut u64) -> Option<()> {
    /// Bounds the number of files too, and so the time that this takes.
    const LEAST_BYTES: u64 = 16 << 10;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(found) = entry.metadata() else { continue };
        *room = room.checked_sub(found.len().max(LEAST_BYTES))?;
        if found.is_dir() {
            take_room(&entry.path(), room)?;
        }
    }
    Some(())
}
