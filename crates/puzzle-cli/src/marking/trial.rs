//! Runs one program on one input, in a new folder, within limits of time and disk.
//!
//! Its three streams are files, so nothing that it does with them can block the judge.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::folder::{self, Folder};
use super::process::Family;
use crate::run::interrupt;

/// What a program may write beside its output: standard error, and any other file.
const MOST_OTHER_BYTES: u64 = 64 << 20;
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(4);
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
            Err(error) => {
                return Ok(Outcome {
                    end: End::NotStarted(error),
                    output: Vec::new(),
                    last_words: Vec::new(),
                });
            }
        };
        let (shared, root) = (Arc::clone(&family), folder.root.clone());
        let _removal = signals.promise(move || {
            shared.lock().unwrap_or_else(PoisonError::into_inner).kill();
            folder::remove(&root);
        });
        let family = || family.lock().unwrap_or_else(PoisonError::into_inner);
        let end = self.watch(&folder, || family().status());
        family().kill();
        folder::unlock(&folder.root);
        let end = if self.is_overfull(&folder) { Ok(End::WroteTooMuch) } else { end };

        let output = read_part(&folder.output(), |_| 0, self.most_output);
        let last_words = read_part(
            &folder.root.join("stderr"),
            |length| length.saturating_sub(LAST_WORDS_BYTES),
            LAST_WORDS_BYTES,
        );
        // Before the promise to remove it ends.
        drop(folder);
        Ok(Outcome {
            end: end?,
            output: output.unwrap_or_default(),
            last_words: last_words.unwrap_or_default(),
        })
    }

    fn command(&self, folder: &Folder) -> io::Result<Command> {
        let input = folder.working.join(format!("{}.in", self.task));
        fs::write(&input, self.input)?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&folder.working).stdin(File::open(input)?);
        command.stdout(File::create(folder.root.join("stdout"))?);
        command.stderr(File::create(folder.root.join("stderr"))?);
        Ok(command)
    }

    /// Naps grow with the time gone by, so a quick program is not kept waiting.
    fn watch(
        &self,
        folder: &Folder,
        status: impl Fn() -> io::Result<Option<ExitStatus>>,
    ) -> io::Result<End> {
        let started = Instant::now();
        loop {
            let elapsed = started.elapsed();
            match status()? {
                Some(status) => return Ok(End::Exited(status)),
                None if elapsed > self.timeout => return Ok(End::TimedOut),
                None if elapsed > LONGEST_NAP && self.is_overfull(folder) => {
                    return Ok(End::WroteTooMuch);
                }
                None => std::thread::sleep((elapsed / 16).clamp(SHORTEST_NAP, LONGEST_NAP)),
            }
        }
    }

    fn is_overfull(&self, folder: &Folder) -> bool {
        let room = self.most_output + self.input.len() as u64 + MOST_OTHER_BYTES;
        folder.output().metadata().is_ok_and(|output| output.len() > self.most_output)
            || !folder.fits(room)
    }
}

/// At most `most` bytes of a regular file, from the `start` that its length gives.
fn read_part(path: &Path, start: impl Fn(u64) -> u64, most: u64) -> Option<Vec<u8>> {
    let length = path.metadata().ok().filter(|found| found.is_file() && found.len() > 0)?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(start(length))).ok()?;
    file.take(most).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
