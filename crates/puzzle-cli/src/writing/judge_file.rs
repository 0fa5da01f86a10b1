//! Tells the user when an answer has gone to the judge's `.out` file.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use crate::note;
use crate::reading::input::JudgeOutput;

/// The judge's output file, as it was before the answer was written.
pub(super) struct JudgeFile {
    pub(super) path: PathBuf,
    /// A hash of what it held, if that may have been someone's own work.
    old_contents: Option<u64>,
}

impl JudgeFile {
    pub(super) fn before_writing(output: JudgeOutput) -> Self {
        let old_contents = if output.is_asked_for { None } else { fingerprint(&output.path) };
        Self { path: output.path, old_contents }
    }

    pub(super) fn note_written(&self) {
        let path = self.path.display();
        if self.old_contents.is_some() && self.old_contents != fingerprint(&self.path) {
            note(format_args!("note: replaced {path}, which held something else"));
        } else if io::stderr().is_terminal() {
            note(format_args!("wrote {path}"));
        }
    }
}

/// A hash of a regular file that has something in it. An answer may be too long to hold.
fn fingerprint(path: &Path) -> Option<u64> {
    let found = path.metadata().ok()?;
    if !found.is_file() || found.len() == 0 {
        return None;
    }
    let mut reader = BufReader::new(File::open(path).ok()?);
    let mut hasher = DefaultHasher::new();
    loop {
        let chunk = reader.fill_buf().ok()?;
        if chunk.is_empty() {
            return Some(hasher.finish());
        }
        hasher.write(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
}
