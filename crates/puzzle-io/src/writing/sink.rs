//! Where the bytes of an output go.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::judge_file;
use super::scratch::Scratch;
use crate::reading::sources;
use crate::run::progress;

/// What becomes of a file that an output replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldFile {
    /// It is gone.
    Drop,
    /// No one asked for it to be replaced, so it is kept under another name.
    Keep,
}

pub(super) enum Sink {
    Standard,
    /// A device or a pipe, which is written to as it is.
    Device(File),
    /// A regular file, which a scratch file replaces at the end. That is made on the first write, so a search
    /// that is killed leaves none.
    Replacing {
        target: PathBuf,
        scratch: Option<Scratch>,
    },
}

impl Sink {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut target = path.to_owned();
        // Links are followed by hand, since one may point to a file that does not exist yet.
        loop {
            if let Some(stream) = Self::stream_at(&target)? {
                return Ok(stream);
            }
            let Ok(link) = fs::read_link(&target) else { break };
            target.set_file_name(link);
        }
        if sources::includes(&target) {
            return Err(io::Error::other("it is also an input, which the answer would replace"));
        }
        // Say now, not after a long search, that the folder cannot be written to.
        Scratch::beside(&target)?;
        Ok(Self::Replacing { target, scratch: None })
    }

    /// The stream that `path` names; `None` if it names a regular file that may be written, or nothing yet.
    fn stream_at(path: &Path) -> io::Result<Option<Self>> {
        if path == Path::new("/dev/fd/1") || path == Path::new("/proc/self/fd/1") {
            return Ok(Some(Self::Standard));
        }
        let found = match fs::metadata(path) {
            Ok(found) => found,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        };
        // A regular file is opened too, so that one that is read-only is refused and not replaced.
        let file = OpenOptions::new().append(true).open(path)?;
        // These name a stream that is open already, even where a regular file is behind it.
        let is_open_stream = path.starts_with("/dev/fd") || path.starts_with("/proc");
        if is_open_stream || !found.is_file() {
            return Ok(Some(Self::Device(file)));
        }
        Ok(None)
    }

    /// Ends a whole output, which only now replaces a file.
    pub(super) fn finish(mut self, old_file: OldFile) -> io::Result<()> {
        self.flush()?;
        let Self::Replacing { target, scratch } = self else { return Ok(()) };
        let scratch = match scratch {
            Some(scratch) => scratch,
            None => Scratch::beside(&target)?,
        };
        if old_file == OldFile::Keep {
            judge_file::keep_if_other(&target, scratch.path())?;
        }
        scratch.replace(&target)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        match self {
            Self::Standard => io::stdout().write(bytes),
            Self::Device(file) => file.write(bytes),
            Self::Replacing { scratch: Some(scratch), .. } => scratch.file().write(bytes),
            Self::Replacing { target, scratch } => {
                let first = scratch.insert(Scratch::beside(target)?);
                first.file().write(bytes)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard => io::stdout().flush(),
            Self::Device(_) | Self::Replacing { .. } => Ok(()),
        }
    }
}
