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
        // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().make_in(folder, create)?;
        let path = file.path().to_owned();
        let scratch = Self { file, _removal: signals.promise(move || drop(fs::remove_file(path))) };
        if let Ok(old) = fs::metadata(target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(scratch.file(), None, Some(old.gid()));
                let _ = fchown(scratch.file(), Some(old.uid()), None);
            }
            scratch.file().set_permissions(old.permissions())?;
        }
        Ok(scratch)
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(super) fn replace(self, target: &Path) -> io::Result<()> {
        let _not_interrupted = interrupt::defer();
        self.file.persist(target).map(drop).map_err(|failed| failed.error)
    }
}
