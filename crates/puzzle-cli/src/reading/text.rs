//! From a file to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::sources;
use crate::Failure;

pub(crate) const MAX_BYTES: u64 = 256 << 20;

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the file at `path`.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`; `None` if there are more than `most`.
pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Option<Vec<u8>>, Failure> {
    let read = || {
        let source: Box<dyn Read> = match is_standard(path) {
            true => Box::new(io::stdin().lock()),
            false if path.is_dir() => return Err(io::Error::other("it is a folder, not a file")),
            false if path.metadata()?.len() > most => return Ok(None),
            false => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        let length = source.take(most + 1).read_to_end(&mut bytes)?;
        Ok((length as u64 <= most).then_some(bytes))
    };
    read().map_err(|error| cannot_read(path, error))
}

pub(crate) fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Invalid(format!("cannot read {}: {cause}", name(path)))
}

/// Keeps every output of this run from replacing the file at `path`.
pub fn protect(path: &Path) {
    sources::add(Some(path).filter(|path| !is_standard(path)));
}

/// The bytes of an input, or of standard input for `-`, if there are at most 256 MiB.
pub(crate) fn read_input(path: &Path) -> Result<Vec<u8>, Failure> {
    protect(path);
    read_bytes(path, MAX_BYTES)?
        .ok_or_else(|| cannot_read(path, "it is larger than the limit of 256 MiB"))
}

/// The text of such an input.
pub fn read(path: &Path) -> Result<String, Failure> {
    Ok(normalize(&decode(&read_input(path)?)))
}

/// UTF-8, or what a byte-order mark says.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `text` with plain characters for full-width ones and for every space, and `\n` for every line
/// end. Nothing else is folded: `10³` is not 103.
pub fn normalize(text: &str) -> String {
    /// Some keyboards put it after a symbol such as ⬜, and some do not.
    const EMOJI_STYLE: char = '\u{fe0f}';
    let plain = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '､' => '、',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    };
    let text = if text.is_ascii() {
        text.to_owned()
    } else {
        text.chars().filter(|&c| c != EMOJI_STYLE).map(plain).collect()
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// `text` with no line longer than a screen or two.
pub fn clipped(text: &str) -> String {
    const MOST: usize = 160;
    let clip = |line: &str| match line.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    text.lines().map(clip).collect::<Vec<_>>().join("\n")
}

/// A user's text as a message shows it: short, in quotes, and with nothing invisible.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 32;
    let visible =
        |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    let start: String = text.chars().take(MOST).map(visible).collect();
    format!("`{start}{}`", if text.chars().nth(MOST).is_some() { "…" } else { "" })
}
