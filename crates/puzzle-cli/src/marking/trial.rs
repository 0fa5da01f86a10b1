//! Runs one program on one input, in a new folder, within limits of time and disk.
//!
//! Its three streams are files, so nothing that it does with them can block the judge.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::folder::{self, Folder};
use super::process::Family;
use crate::run::interrupt;

/// What a program may write beside its output: standard error, and any other file.
const MOST_OTHER_BYTES: u64 = 64 << 20;
/// The judge looks at a program, and then sleeps for this fraction of the time gone by, within these bounds.
/// So a quick program is not kept waiting, and a slow one is not watched busily.
const NAP_DIVISOR: u32 = 16;
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(4);
/// How much of the end of standard error is kept.
const LAST_WORDS_BYTES: u64 = 1000;

pub(super) struct Trial<'a> {
    /// The program and its arguments.
    pub(super) words: &'a [OsString],
    /// What the judge's two files are named after.
    pub(super) task: &'a str,
    pub(super) input: &'a [u8],
    pub(super) timeout: Duration,
    pub(super) most_output: u64,
}

pub(super) enum End {
    NotStarted(io::Error),
    Exited(ExitStatus),
    TimedOut,
    WroteTooMuch,
}

pub(super) struct Outcome {
    pub(super) end: End,
    /// The output, or as much of it as is allowed.
    pub(super) output: Vec<u8>,
    /// The end of standard error.
    pub(super) last_words: Vec<u8>,
}

impl Trial<'_> {
    /// An error is the judge's own, such as a full disk.
    pub(super) fn run(&self) -> io::Result<Outcome> {
        let signals = interrupt::defer();
        let folder = Folder::new(self.task)?;
        let family = match Family::start(self.command(&folder)?) {
            Ok(family) => Arc::new(Mutex::new(family)),
            Err(error) => return Ok(Outcome::not_started(error)),
        };
        let family_to_kill = Arc::clone(&family);
        let folder_to_remove = folder.root.clone();
        let _removal = signals.promise(move || {
            lock(&family_to_kill).kill();
            folder::remove(&folder_to_remove);
        });

        let mut end = self.watch(&folder, &family);
        lock(&family).kill();
        folder::unlock(&folder.root);
        if self.is_overfull(&folder) {
            end = Ok(End::WroteTooMuch);
        }
        let output = read_start(&folder.output(), self.most_output).unwrap_or_default();
        let last_words = read_end(&folder.standard_error(), LAST_WORDS_BYTES).unwrap_or_default();
        // The folder must be gone before the promise to remove it ends.
        drop(folder);
        Ok(Outcome { end: end?, output, last_words })
    }

    fn command(&self, folder: &Folder) -> io::Result<Command> {
        let input = folder.working.join(format!("{}.in", self.task));
        fs::write(&input, self.input)?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&folder.working).stdin(File::open(input)?);
        command.stdout(File::create(folder.standard_output())?);
        command.stderr(File::create(folder.standard_error())?);
        Ok(command)
    }

    /// Waits until the program ends, or passes a limit.
    fn watch(&self, folder: &Folder, family: &Mutex<Family>) -> io::Result<End> {
        let started = Instant::now();
        loop {
            let elapsed = started.elapsed();
            if let Some(status) = lock(family).status()? {
                return Ok(End::Exited(status));
            }
            if elapsed > self.timeout {
                return Ok(End::TimedOut);
            }
            // Most programs end before the folder is worth measuring.
            if elapsed > LONGEST_NAP && self.is_overfull(folder) {
                return Ok(End::WroteTooMuch);
            }
            std::thread::sleep((elapsed / NAP_DIVISOR).clamp(SHORTEST_NAP, LONGEST_NAP));
        }
    }

    fn is_overfull(&self, folder: &Folder) -> bool {
        let output_bytes = folder.output().metadata().map_or(0, |output| output.len());
        let room = self.most_output + self.input.len() as u64 + MOST_OTHER_BYTES;
        output_bytes > self.most_output || !folder.fits(room)
    }
}

impl Outcome {
    fn not_started(error: io::Error) -> Self {
        Self { end: End::NotStarted(error), output: Vec::new(), last_words: Vec::new() }
    }
}

/// The handler of signals shares the family, to kill it.
fn lock(family: &Mutex<Family>) -> MutexGuard<'_, Family> {
    family.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first `most` bytes of a regular file.
fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    read_from(path, 0, most)
}

/// The last `most` bytes of a regular file.
fn read_end(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let length = path.metadata()?.len();
    read_from(path, length.saturating_sub(most), most)
}

fn read_from(path: &Path, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A program may have left a pipe or a link to a device there, and to read that could block.
    let found = path.metadata()?;
    if found.is_file() && found.len() > 0 {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(start))?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
