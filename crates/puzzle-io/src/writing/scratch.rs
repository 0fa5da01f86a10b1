//! A file that either replaces another or disappears.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::run::interrupt::{self, Promise};

pub(super) struct Scratch {
    file: NamedTempFile,
    /// Whether it is in another folder than its target, which must then be written in place.
    is_elsewhere: bool,
    _removal: Promise,
}

impl Scratch {
    /// A new file with the permissions of `target`, and with its owner where the system allows.
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        let signals = interrupt::defer();
        let folder = target.parent().unwrap_or(Path::new("."));
        let beside = tempfile::Builder::new().make_in(folder, create);
        // A judge may let its output file be written, and not the folder.
        let is_elsewhere = beside.as_ref().is_err_and(is_locked) && target.is_file();
        let file = if is_elsewhere { NamedTempFile::new()? } else { beside? };
        let path = file.path().to_owned();
        let removal = signals.promise(move || {
            let _ = fs::remove_file(path);
        });
        let scratch = Self { file, is_elsewhere, _removal: removal };
        if !is_elsewhere && let Ok(old) = fs::metadata(target) {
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
        if self.is_elsewhere {
            return io::copy(&mut self.file.reopen()?, &mut File::create(target)?).map(drop);
        }
        match self.file.persist(target) {
            Ok(_file) => Ok(()),
            Err(failed) => Err(failed.error),
        }
    }
}

pub(super) fn is_locked(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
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
