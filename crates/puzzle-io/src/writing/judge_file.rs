//! The judge's `.out` file, which may hold someone's own answer.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::scratch::is_locked;
use crate::note;

/// Keeps the file at `old` under another name, unless it is empty or the file at `new` holds the same.
pub(super) fn keep_if_other(old: &Path, new: &Path) -> io::Result<()> {
    let has_contents = old.metadata().is_ok_and(|found| found.len() > 0);
    if !has_contents || hold_the_same(old, new)? {
        return Ok(());
    }
    // An earlier copy may be the only one of someone's work, so it stays too.
    let mut copy = with_suffix(old, "~");
    for number in 2.. {
        if copy.symlink_metadata().is_err() {
            copy = copy_to(old, copy)?;
            break;
        }
        if copy.is_file() && hold_the_same(old, &copy)? {
            break;
        }
        copy = with_suffix(old, &format!("~{number}"));
    }
    note(format_args!(
        "note: {} held something else, which is now in {}",
        old.display(),
        copy.display()
    ));
    Ok(())
}

/// Where the folder is locked, the copy goes among the temporary files. Says where it is.
fn copy_to(old: &Path, copy: PathBuf) -> io::Result<PathBuf> {
    match fs::copy(old, &copy) {
        Err(error) if is_locked(&error) => {
            let (mut file, path) =
                NamedTempFile::with_prefix(copy.file_name().unwrap_or_default())?.keep()?;
            io::copy(&mut File::open(old)?, &mut file)?;
            Ok(path)
        }
        copied => copied.map(|_| copy),
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// An answer may be too long to hold, so the files are compared piece by piece.
fn hold_the_same(first: &Path, second: &Path) -> io::Result<bool> {
    let mut first = BufReader::new(File::open(first)?);
    let mut second = BufReader::new(File::open(second)?);
    loop {
        let of_first = first.fill_buf()?;
        let of_second = second.fill_buf()?;
        let length = of_first.len().min(of_second.len());
        if length == 0 || of_first[..length] != of_second[..length] {
            return Ok(of_first.is_empty() && of_second.is_empty());
        }
        first.consume(length);
        second.consume(length);
    }
}
