//! Temporary folders: one for the whole marking, and in it one for each run. They are removed whatever a program
//! has done to them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_io::interrupt::{self, Promise};
use serde::{Deserialize, Serialize};

/// Each file counts as at least this large. That bounds their number, and so the time to measure them.
const LEAST_FILE_BYTES: u64 = 16 << 10;

/// It lasts until it is dropped, or a signal ends the judge.
pub(crate) struct Folder {
    pub(crate) place: Place,
    /// Only the outermost folder needs one.
    _removal: Option<Promise>,
}

/// Where things are in a [`Folder`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Place {
    /// Not a `PathBuf`, which must be Unicode to be sent to a keeper.
    root: OsString,
    /// What the judge's two files are named after.
    task: String,
}

impl Folder {
    pub(crate) fn new(task: &str) -> io::Result<Self> {
        let signals = interrupt::defer();
        let mut builder = tempfile::Builder::new();
        // The class's work is copied here, so it is not for other users to read.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root = builder.prefix("judge-").tempdir()?.keep();
        let place = Place { root: root.clone().into(), task: task.to_owned() };
        Ok(Self { place, _removal: Some(signals.promise(move || remove(&root))) })
    }

    /// A new folder in this one.
    pub(crate) fn folder(&self) -> io::Result<Self> {
        let place = Place { root: self.lasting_folder()?.into(), task: self.place.task.clone() };
        Ok(Self { place, _removal: None })
    }

    /// A new folder that lasts as long as this one.
    pub(crate) fn lasting_folder(&self) -> io::Result<PathBuf> {
        let _not_interrupted = interrupt::defer();
        Ok(tempfile::Builder::new().prefix("judge-").tempdir_in(self.place.root())?.keep())
    }

    /// Makes a folder in this one, and those between the two.
    pub(crate) fn make_folder(&self, path: &Path) -> io::Result<()> {
        // Otherwise this could make the folder again, after a signal has had it removed.
        let _not_interrupted = interrupt::defer();
        fs::create_dir_all(path)
    }

    /// Makes a file in this folder, likewise.
    pub(crate) fn create(&self, path: &Path) -> io::Result<File> {
        let _not_interrupted = interrupt::defer();
        fs::create_dir_all(path.with_file_name(""))?;
        File::create(path)
    }

    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.create(path)?.write_all(bytes)
    }

    pub(crate) fn copy_executable(&self, original: &Path, path: &Path) -> io::Result<()> {
        self.make_folder(&path.with_file_name(""))?;
        // No keeper starts meanwhile. It would hold the file open for writing, and then that could not run.
        let _not_interrupted = interrupt::defer();
        io::copy(&mut File::open(original)?, &mut File::create(path)?)?;
        make_executable(path);
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(self.place.root());
    }
}

impl Place {
    /// Holds the program's two output streams, and its working folder.
    pub(crate) fn root(&self) -> &Path {
        Path::new(&self.root)
    }

    pub(crate) fn working(&self) -> PathBuf {
        self.root().join("work")
    }

    pub(crate) fn input_file(&self) -> PathBuf {
        self.working().join(format!("{}.in", self.task))
    }

    pub(crate) fn output_name(&self) -> String {
        format!("{}.out", self.task)
    }

    pub(crate) fn output_file(&self) -> PathBuf {
        self.working().join(self.output_name())
    }

    /// A link is no output.
    pub(crate) fn has_output_file(&self) -> bool {
        self.output_file().symlink_metadata().is_ok_and(|found| found.is_file())
    }

    /// The judge's `.out` file if the program has written it, and else standard output.
    pub(crate) fn output(&self) -> PathBuf {
        if self.has_output_file() { self.output_file() } else { self.standard_output() }
    }

    pub(crate) fn standard_output(&self) -> PathBuf {
        self.root().join("stdout")
    }

    pub(crate) fn standard_error(&self) -> PathBuf {
        self.root().join("stderr")
    }

    /// Whether all that is here takes at most `room` bytes. If it `must_be_seen`, a folder that cannot be listed does not.
    pub(super) fn fits(&self, room: u64, must_be_seen: bool) -> bool {
        room_left(self.root(), room, must_be_seen).is_some()
    }

    /// Makes all that is here readable again.
    pub(super) fn unlock(&self) {
        unlock_all(self.root());
    }
}

/// The size of a file, or 0 if there is none.
pub(super) fn size(path: &Path) -> u64 {
    path.symlink_metadata().map_or(0, |found| found.len())
}

/// Lets the file at `path` run, if there is one.
#[cfg(unix)]
pub(crate) fn make_executable(path: &Path) {
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
}

#[cfg(not(unix))]
pub(crate) fn make_executable(_: &Path) {}

fn remove(root: &Path) {
    if fs::remove_dir_all(root).is_err() {
        unlock_all(root);
        let _ = fs::remove_dir_all(root);
    }
}

/// Unlocks `root` and all below it. What lies very deep is moved to the top, since to remove a folder takes an open
/// file for each level.
fn unlock_all(root: &Path) {
    const LONGEST_PATH: usize = 400;
    let mut paths = vec![root.to_owned()];
    let mut moved = 0;
    while let Some(mut path) = paths.pop() {
        unlock(&path);
        if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            continue;
        }
        if path.as_os_str().len() > root.as_os_str().len() + LONGEST_PATH {
            moved += 1;
            let at_top = root.join(format!("deep-{moved}"));
            if fs::rename(&path, &at_top).is_ok() {
                path = at_top;
            }
        }
        paths.extend(entries(&path).map(|entry| entry.path()));
    }
}

/// Gives the owner back the right to read and to remove `path`. A link is not
/// followed, and a file that is linked from elsewhere is left as it is.
#[cfg(unix)]
fn unlock(path: &Path) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let Ok(found) = path.symlink_metadata() else { return };
    let is_own_file = found.is_file() && found.nlink() == 1;
    let needed = if found.is_dir() { 0o700 } else { 0o400 };
    if (found.is_dir() || is_own_file) && found.mode() & needed != needed {
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(0o700));
    }
}

/// Windows removes a file that is read-only as it does any other.
#[cfg(not(unix))]
fn unlock(_: &Path) {}

/// What is left of `room` after all that is in `folder`; `None` as soon as that does not fit.
fn room_left(folder: &Path, mut room: u64, must_be_seen: bool) -> Option<u64> {
    let listed = match fs::read_dir(folder) {
        Ok(listed) => listed,
        Err(error) if must_be_seen && !is_gone(&error) => return None,
        Err(_) => return Some(room),
    };
    for entry in listed.flatten() {
        let Ok(found) = entry.metadata() else { continue };
        room = room.checked_sub(found.len().max(LEAST_FILE_BYTES))?;
        if found.is_dir() {
            room = room_left(&entry.path(), room, must_be_seen)?;
        }
    }
    Some(room)
}

fn is_gone(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The entries of `folder` that can be read. A running program may remove or lock any of them.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}
