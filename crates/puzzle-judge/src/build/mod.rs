//! Makes a student's program ready to run.
//!
//! A source is copied to a temporary folder, and is compiled and run there. So nothing is written beside
//! the original, and no classmate's file can stand in for a library. Each `language` is a row of a table,
//! with a `recipe` for each of its two commands.

mod copy;
mod java;
pub(crate) mod language;
mod recipe;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use crate::excerpt::{Excerpt, file_name, read_start};
use crate::fault::{Fault, Setback};
use crate::messages::{Renamed, Tidier, is_compile_error};
use crate::roll::{Program, Source, interpreter_of};
use crate::run::{End, Excess, Folder, Job, Keeper, Limits, Room, Work};
use puzzle_io::units;

const COMPILER_MEMORY: u64 = 4 << 30;
const COMPILER_ROOM: Room = Room { output_bytes: 16 << 20, other_bytes: 1 << 30 };
/// The first error is looked for in this much of a compiler's messages.
const SEARCHED_BYTES: u64 = 256 << 10;

/// Builds the programs of one task.
pub(crate) struct Builder<'a> {
    pub(crate) task: &'a str,
    pub(crate) compile_time: Duration,
}

/// A program that is ready to run.
pub(crate) struct Built {
    pub(crate) words: Vec<OsString>,
    pub(crate) tidier: Tidier,
    /// Holds what was copied and compiled, if anything was.
    _folder: Option<Folder>,
}

impl Builder<'_> {
    pub(crate) fn build(&self, program: &Program) -> Result<Built, Setback> {
        match program {
            Program::Command(words) => {
                Ok(Built { words: words.clone(), tidier: Tidier::default(), _folder: None })
            }
            Program::Source(source) => self.build_source(source),
            Program::Script(path) => self.build_script(path),
            Program::Unfit(cause) => Err(Fault::cannot_run(cause.clone()).into()),
        }
    }

    fn build_source(&self, source: &Source) -> Result<Built, Setback> {
        let folder = Folder::new(self.task)?;
        let blanks = copy::source(source, self.task, &folder)?;
        let renamed =
            Renamed { original: file_name(&source.path), copy: file_name(&blanks.source) };
        let tidier = Tidier { folders: vec![folder.place.clone()], renamed: Some(renamed) };

        let language = source.language;
        let lacking = |cause| Fault::cannot_run(format!("it is in {}, but {cause}", language.name));
        if let Some(compile) = language.compile {
            let compiler = recipe::words(compile, &blanks).map_err(lacking)?;
            self.compile(compiler, &folder, &tidier)?;
        }
        let words = recipe::words(language.run, &blanks).map_err(lacking)?;
        Ok(Built { words, tidier, _folder: Some(folder) })
    }

    /// As the system would, this gives the interpreter the rest of its line as one argument.
    fn build_script(&self, path: &Path) -> Result<Built, Setback> {
        let folder = Folder::new(self.task)?;
        let script = copy::script(path, &folder)?;
        let line = interpreter_of(&script).unwrap_or_default();
        let mut words = Vec::new();
        for word in line.trim().splitn(2, [' ', '\t']) {
            words.push(word.trim().into());
        }
        words.push(script.into());
        let tidier = Tidier { folders: vec![folder.place.clone()], renamed: None };
        Ok(Built { words, tidier, _folder: Some(folder) })
    }

    fn compile(
        &self,
        words: Vec<OsString>,
        folder: &Folder,
        tidier: &Tidier,
    ) -> Result<(), Setback> {
        let limits = Limits {
            processor_time: Some(self.compile_time),
            clock_time: None,
            waiting_time: Some(self.compile_time),
            memory: COMPILER_MEMORY,
        };
        let place = folder.place.clone();
        let job = Job { words, work: Work::Compile, place, limits, room: COMPILER_ROOM };
        let measured_or_refused = Keeper::default().run(&job)?;
        let messages = tidier.tidy(&read_start(&job.place.standard_output(), SEARCHED_BYTES));
        let reason = match measured_or_refused?.end {
            End::Finished => return Ok(()),
            End::Crashed(status) if messages.trim().is_empty() => {
                format!("the compiler failed with no message: {status}")
            }
            End::Crashed(_) | End::Exceeded(Excess::Output) => first_lines(&messages),
            End::Exceeded(excess) => self.describe(excess),
        };
        Err(Fault::compile_error(reason).into())
    }

    fn describe(&self, excess: Excess) -> String {
        if excess.is_time() {
            let seconds = self.compile_time.as_secs_f64();
            return format!("it does not compile within {seconds} s, which is --compile-time");
        }
        let (bytes, resource) = match excess {
            Excess::Memory(bytes) => (bytes, "memory"),
            _ => (COMPILER_ROOM.other_bytes, "disk"),
        };
        format!("the compiler needs more than {} of {resource}", units::bytes(bytes as usize))
    }
}

/// The first lines of a compiler's `messages`. Warnings do not push the first error out.
fn first_lines(messages: &str) -> String {
    /// A compiler may say where an error is before it says what it is.
    const LINES_BEFORE: usize = 2;

    let lines: Vec<&str> = messages.lines().collect();
    let first_error = lines.iter().position(|line| is_compile_error(line));
    let skipped = first_error.unwrap_or(0).saturating_sub(LINES_BEFORE);
    let shown = lines[skipped..].join("\n");
    Excerpt::of(shown.trim().as_bytes()).lines.join("\n")
}
