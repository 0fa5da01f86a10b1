//! From a file to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use puzzle_text::{normalize, quoted};

use super::sources;
use crate::Failure;

/// No input is larger.
pub const MAX_BYTES: u64 = 256 << 20;

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the file at `path`.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`; `None` if there are more than `most`.
pub fn read_bytes(path: &Path, most: u64) -> Result<Option<Vec<u8>>, Failure> {
    read_at_most(path, most).map_err(|error| cannot_read(path, error))
}

fn read_at_most(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let source: Box<dyn Read> = if is_standard(path) {
        Box::new(io::stdin().lock())
    } else if path.is_dir() {
        return Err(io::Error::other("it is a folder, not a file"));
    } else if path.metadata()?.len() > most {
        return Ok(None);
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    let length = source.take(most + 1).read_to_end(&mut bytes)?;
    Ok(if length as u64 <= most { Some(bytes) } else { None })
}

/// The failure for a file that cannot be read.
pub fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Invalid(format!("cannot read {}: {cause}", name(path)))
}

/// Keeps every output of this run from replacing the file at `path`.
pub fn protect(path: &Path) {
    sources::add(if is_standard(path) { None } else { Some(path) });
}

/// The bytes of an input, or of standard input for `-`, if there are at most 256 MiB.
pub fn read_input(path: &Path) -> Result<Vec<u8>, Failure> {
    protect(path);
    read_bytes(path, MAX_BYTES)?
        .ok_or_else(|| cannot_read(path, "it is larger than the limit of 256 MiB"))
}

/// The text of such an input.
pub fn read(path: &Path) -> Result<String, Failure> {
    Ok(normalize(&decode(&read_input(path)?)))
}

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `text` with no line longer than a screen or two.
pub fn clipped(text: &str) -> String {
    const MOST_CHARACTERS: usize = 160;
    let mut lines = Vec::new();
    for line in text.lines() {
        lines.push(match line.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.to_owned(),
        });
    }
    lines.join("\n")
}
