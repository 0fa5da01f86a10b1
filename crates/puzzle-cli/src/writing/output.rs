//! Writes to standard output, or replaces a file with a whole answer.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::Args;

use super::scratch::Scratch;
use crate::Failure;
use crate::reading::sources;
use crate::reading::text;
use crate::run::progress;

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
        Highlight(self.output.is_none() && choice == anstream::ColorChoice::AlwaysAnsi)
    }
}

/// Colours text, if the terminal and `NO_COLOR` allow.
#[derive(Clone, Copy, Debug)]
pub struct Highlight(bool);

impl Highlight {
    /// `text`, made to stand out.
    pub fn of(self, text: impl Display) -> String {
        let style = if self.0 { AnsiColor::Cyan.on_default().bold() } else { Style::new() };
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
    let path = path.filter(|path| !text::is_standard(path));
    match write_whole(path, body) {
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(Failure::Write(error)) => {
            let name = path.map_or("standard output".to_owned(), text::name);
            Err(Failure::Invalid(format!("cannot write {name}: {error}")))
        }
        other => other,
    }
}

fn write_whole(
    path: Option<&Path>,
    body: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let sink = match path {
        Some(path) => Sink::open(path)?,
        None => Sink::Standard,
    };
    let mut out = BufWriter::with_capacity(1 << 15, sink);
    body(&mut out)?;
    let sink = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok(sink.finish()?)
}

enum Sink {
    Standard,
    Device(File),
    /// The scratch file is made on the first write, so a search that is killed leaves none.
    Replacing {
        target: PathBuf,
        scratch: Option<Scratch>,
    },
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let mut target = path.to_owned();
        // Links are followed by hand, since one may point to a file that does not exist yet.
        loop {
            if ["/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&&*target) {
                return Ok(Self::Standard);
            }
            // These name a stream that is open already, even where a regular file is behind it.
            let is_stream = target.starts_with("/dev/fd") || target.starts_with("/proc");
            match fs::metadata(&target) {
                Ok(found) if is_stream || !found.is_file() => {
                    return OpenOptions::new().append(true).open(target).map(Self::Device);
                }
                Ok(_) => drop(OpenOptions::new().append(true).open(&target)?),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
            match fs::read_link(&target) {
                Ok(link) => target.set_file_name(link),
                Err(_) => break,
            }
        }
        if sources::includes(&target) {
            return Err(io::Error::other("it is also an input, which the answer would replace"));
        }
        // Say now, not after a long search, that the folder cannot be written to.
        Scratch::beside(&target)?;
        Ok(Self::Replacing { target, scratch: None })
    }

    fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        match self {
            Self::Replacing { target, scratch } => {
                scratch.map_or_else(|| Scratch::beside(&target), Ok)?.replace(&target)
            }
            _ => Ok(()),
        }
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
                scratch.insert(Scratch::beside(target)?).file().write(bytes)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if matches!(self, Self::Standard) { io::stdout().flush() } else { Ok(()) }
    }
}
