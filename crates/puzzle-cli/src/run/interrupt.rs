//! Leaves nothing behind on Ctrl-C: no scratch file, and no progress bar.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

use crate::run::progress;

/// The latest scratch file. The handler holds the lock until the process has ended.
static SCRATCH: Mutex<Option<PathBuf>> = Mutex::new(None);

fn latest_scratch() -> MutexGuard<'static, Option<PathBuf>> {
    SCRATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Installs the handler. It costs a thread, so it waits until there is something to clean up.
pub(crate) fn watch() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // This fails where Ctrl-C is being ignored, and then no handler is wanted.
        let _ = ctrlc::try_set_handler(|| {
            let scratch = latest_scratch();
            let _ = scratch.as_ref().map(fs::remove_file);
            let _no_more_drawing = progress::clear_and_hold();
            // Only a death by the signal tells a shell to stop its loop and start a new line.
            let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
        });
    });
}

/// A file that either replaces another or disappears.
pub(crate) struct Scratch(NamedTempFile);

impl Scratch {
    pub(crate) fn beside(target: &Path) -> io::Result<Self> {
        watch();
        let mut latest = latest_scratch();
        let folder = target.parent().unwrap_or(Path::new("."));
        // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().make_in(folder, create)?;
        *latest = Some(file.path().to_owned());
        if let Ok(old) = fs::metadata(target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self(file))
    }

    pub(crate) fn file(&self) -> &File {
        self.0.as_file()
    }

    pub(crate) fn replace(self, target: &Path) -> io::Result<()> {
        let _not_interrupted = latest_scratch();
        self.0.persist(target).map(drop).map_err(|failed| failed.error)
    }
}
