//! A file that either replaces another or disappears.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::run::interrupt::{self, Promise};

pub(super) struct Scratch {
    file: NamedTempFile,
    _removal: Promise,
}

impl Scratch {
    /// A new file with the permissions of `target`, and with its owner where the system allows.
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        let signals = interrupt::defer();
        let folder = target.parent().unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().make_in(folder, create)?;
        let path = file.path().to_owned();
        let removal = signals.promise(move || {
            let _ = fs::remove_file(path);
        });
        let scratch = Self { file, _removal: removal };
        if let Ok(old) = fs::metadata(target) {
            #[cfg(unix)]
            copy_owner(&old, scratch.file());
            scratch.file().set_permissions(old.permissions())?;
        }
        Ok(scratch)
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(super) fn replace(self, target: &Path) -> io::Result<()> {
        let _not_interrupted = interrupt::defer();
        match self.file.persist(target) {
            Ok(_file) => Ok(()),
            Err(failed) => Err(failed.error),
        }
    }
}

/// The file is opened by hand to get a new file's usual permissions, not a temporary file's private ones.
fn create(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).open(path)
}

/// The group is set apart from the user, since the system may allow only that.
#[cfg(unix)]
fn copy_owner(old: &fs::Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}
