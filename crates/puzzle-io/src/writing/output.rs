//! Writes to standard output, or replaces a file with a whole answer.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::Args;

pub use super::sink::OldFile;
use super::sink::Sink;
use crate::Failure;
use crate::reading::text;

const BUFFER_BYTES: usize = 32 << 10;

/// The flag that says where to write.
#[derive(Args, Debug)]
pub struct OutputFlag {
    /// Write to FILE, which only a whole answer replaces
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    /// The file to write, if any.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// How to mark text that is written there.
    pub fn highlight(&self) -> Highlight {
        let choice = anstream::stdout().current_choice();
        let takes_colour = choice == anstream::ColorChoice::AlwaysAnsi;
        Highlight { is_on: self.output.is_none() && takes_colour }
    }
}

/// Colours text, if the terminal and `NO_COLOR` allow.
#[derive(Clone, Copy, Debug)]
pub struct Highlight {
    is_on: bool,
}

impl Highlight {
    /// `text`, made to stand out.
    pub fn of(self, text: impl Display) -> String {
        let style = if self.is_on { AnsiColor::Cyan.on_default().bold() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

/// Runs `body` with a writer to `path`, or to standard output for `None` and `-`. A regular file is
/// replaced only if `body` succeeds; a device or a pipe is written to.
///
/// A closed pipe cuts `body` short but is no failure, so the run still ends with the exit code of
/// what it has found.
pub fn write_to(
    path: Option<&Path>,
    body: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    write_over(path, OldFile::Drop, body)
}

/// As [`write_to`], with a say in what becomes of the `old_file`.
pub fn write_over(
    path: Option<&Path>,
    old_file: OldFile,
    body: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let path = path.filter(|path| !text::is_standard(path));
    match write_whole(path, old_file, body) {
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(Failure::Write(error)) => Err(cannot_write(path, &error)),
        other => other,
    }
}

/// As [`write_to`], for a `text` that is ready.
pub fn write_text(path: Option<&Path>, text: impl Display) -> Result<(), Failure> {
    write_to(path, |out| Ok(write!(out, "{text}")?))
}

/// Refuses now a file that [`write_to`] would refuse later.
pub fn require_writable(path: &Path) -> Result<(), Failure> {
    match Sink::open(path) {
        Ok(_unused) => Ok(()),
        Err(error) => Err(cannot_write(Some(path), &error)),
    }
}

/// `None` stands for standard output.
pub fn cannot_write(path: Option<&Path>, error: &io::Error) -> Failure {
    let name = path.map_or("standard output".to_owned(), text::name);
    Failure::Invalid(format!("cannot write {name}: {error}"))
}

fn write_whole(
    path: Option<&Path>,
    old_file: OldFile,
    body: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let sink = match path {
        Some(path) => Sink::open(path)?,
        None => Sink::Standard,
    };
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, sink);
    body(&mut out)?;
    let sink = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok(sink.finish(old_file)?)
}
