//! From a file to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::Failure;

const MAX_BYTES: u64 = 256 << 20;

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the file at `path`.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`, if there are at most 256 MiB.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let too_large = || io::Error::other("it is larger than the limit of 256 MiB");
    let read = || {
        let source: Box<dyn Read> = match is_standard(path) {
            true => Box::new(io::stdin().lock()),
            false if path.metadata()?.len() > MAX_BYTES => return Err(too_large()),
            false if path.is_dir() => return Err(io::Error::other("it is a folder, not a file")),
            false => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        let length = source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if length as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
    };
    read().map_err(|error| Failure::Invalid(format!("cannot read {}: {error}", name(path))))
}

/// The text of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<String, Failure> {
    Ok(decode(&read_bytes(path)?))
}

/// UTF-8, or what a byte-order mark says, in NFKC and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let text = normalize(&encoding_rs::UTF_8.decode(bytes).0);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// NFKC, which turns full-width digits and non-breaking spaces into plain ones.
pub fn normalize(text: &str) -> String {
    // ASCII is its own normal form, and normalising it would be most of a large batch's time.
    if text.is_ascii() { text.to_owned() } else { text.nfkc().collect() }
}

/// A user's text as a message shows it: short, in quotes, and with nothing invisible.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 32;
    let visible =
        |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    let start: String = text.chars().take(MOST).map(visible).collect();
    format!("`{start}{}`", if text.chars().nth(MOST).is_some() { "…" } else { "" })
}
