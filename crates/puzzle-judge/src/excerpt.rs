//! Short pieces of what a program has written, safe to print.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use puzzle_io::{harmless, text};

const MOST_LINES: usize = 10;
/// An excerpt of the start of a file never needs more than this.
pub(crate) const MOST_BYTES: usize = 2 << 10;
/// Java and Go say what went wrong at the start of their messages, and Python at the end.
const FIRST_MESSAGE_LINES: usize = 6;
const LAST_MESSAGE_LINES: usize = 6;
/// This much is read of each end of standard error.
const MESSAGE_BYTES: u64 = 4 << 10;
/// The line that stands for those that are left out.
const GAP: &str = "…";

pub(crate) struct Excerpt {
    pub(crate) lines: Vec<String>,
}

impl Excerpt {
    /// The first lines of an input or an output.
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let is_cut = bytes.len() > MOST_BYTES;
        let text = text::decode(if is_cut { &bytes[..MOST_BYTES] } else { bytes });
        if !is_cut && text.trim_ascii().is_empty() {
            let blank = if text.contains('\n') { "(an empty line)" } else { "(nothing)" };
            return Self { lines: vec![blank.to_owned()] };
        }
        let mut lines = shown(text.lines().take(MOST_LINES));
        if is_cut || text.lines().count() > MOST_LINES {
            lines.push(GAP.to_owned());
        }
        Self { lines }
    }

    /// The first and the last lines of `messages`. There are none if those are blank.
    pub(crate) fn of_both_ends(messages: &str) -> Self {
        let mut lines: Vec<&str> = messages.lines().collect();
        lines.retain(|line| !line.trim().is_empty());
        if lines.len() > FIRST_MESSAGE_LINES + 1 + LAST_MESSAGE_LINES {
            let middle = FIRST_MESSAGE_LINES..lines.len() - LAST_MESSAGE_LINES;
            lines.splice(middle, [GAP]);
        }
        Self { lines: shown(lines) }
    }
}

fn shown<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    lines.into_iter().map(|line| text::clipped(&harmless(line))).collect()
}

/// A name, on one line that is safe to print.
pub(crate) fn one_line(name: &str) -> String {
    harmless(name).replace('\n', "\\n")
}

/// The name of the file at `path`, likewise.
pub(crate) fn file_name(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The start and the end of the messages in a file.
pub(crate) fn read_both_ends(path: &Path) -> Vec<u8> {
    let length = path.symlink_metadata().map_or(0, |found| found.len());
    if length <= 2 * MESSAGE_BYTES {
        return read_output(path, 2 * MESSAGE_BYTES);
    }
    let start = read_output(path, MESSAGE_BYTES);
    let end = read_part(path, length - MESSAGE_BYTES, MESSAGE_BYTES).unwrap_or_default();
    [start, format!("\n{GAP}\n").into_bytes(), end].concat()
}

/// The first `most` bytes of a regular file, or none if it cannot be read.
pub(crate) fn read_start(path: &Path, most: u64) -> Vec<u8> {
    path.canonicalize().map(|real| read_output(&real, most)).unwrap_or_default()
}

/// Likewise, of a file that a program has left. A link is not followed, since the judge can read what the program
/// cannot.
pub(crate) fn read_output(path: &Path, most: u64) -> Vec<u8> {
    read_part(path, 0, most).unwrap_or_default()
}

fn read_part(path: &Path, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A program may have left a pipe there, and to read that could block.
    let found = path.symlink_metadata()?;
    if found.is_file() && found.len() > 0 {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            libc::O_NOFOLLOW | libc::O_NONBLOCK,
        );
        let mut file = options.read(true).open(path)?;
        file.seek(SeekFrom::Start(start))?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
