//! Makes a student's program ready to run.
//!
//! A source is copied to a temporary folder, and is compiled and run there. So nothing is written beside
//! the original, and no classmate's file can stand in for a library. Each `language` is a row of a table,
//! with a `recipe` for each of its two commands.

mod copy;
mod java;
pub(super) mod language;
mod recipe;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::language::Language;
use super::class::{Program, interpreter_of};
use super::excerpt::{Excerpt, read_start, tidy_messages};
use super::fault::{Fault, Setback, is_compile_error};
use super::running::{End, Excess, Folder, Job, Keeper, Limits, Work};
use crate::run::units;

const COMPILER_MEMORY: u64 = 4 << 30;
const COMPILER_MESSAGE_BYTES: u64 = 16 << 20;
const COMPILER_FILE_BYTES: u64 = 1 << 30;
/// The first error is looked for in this much of a compiler's messages.
const SEARCHED_BYTES: u64 = 256 << 10;

/// Builds the programs of one task.
pub(super) struct Builder<'a> {
    pub(super) task: &'a str,
    pub(super) compile_time: Duration,
}

/// A program that is ready to run.
pub(super) struct Built {
    pub(super) words: Vec<OsString>,
    /// Holds what was copied and compiled, if anything was.
    pub(super) folder: Option<Folder>,
}

impl Builder<'_> {
    pub(super) fn build(&self, program: &Program) -> Result<Built, Setback> {
        match program {
            Program::Command(words) => Ok(Built { words: words.clone(), folder: None }),
            Program::Source { path, language, companions } => {
                self.build_source(path, language, companions)
            }
            Program::Script(path) => self.build_script(path),
            Program::Unfit(cause) => Err(Fault::cannot_run(cause.clone()).into()),
        }
    }

    fn build_source(
        &self,
        path: &Path,
        language: &Language,
        companions: &[PathBuf],
    ) -> Result<Built, Setback> {
        let folder = Folder::new(self.task)?;
        let blanks = copy::source(path, language, self.task, &folder)?;
        copy::companions(companions, &blanks.source, &folder)?;

        let lacking = |cause| Fault::cannot_run(format!("it is in {}, but {cause}", language.name));
        if let Some(compile) = language.compile {
            let compiler = recipe::words(compile, &blanks).map_err(lacking)?;
            self.compile(compiler, &folder)?;
        }
        let words = recipe::words(language.run, &blanks).map_err(lacking)?;
        Ok(Built { words, folder: Some(folder) })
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
        Ok(Built { words, folder: Some(folder) })
    }

    fn compile(&self, words: Vec<OsString>, folder: &Folder) -> Result<(), Setback> {
        let limits = Limits {
            processor_time: Some(self.compile_time),
            clock_time: None,
            waiting_time: Some(self.compile_time),
            memory: COMPILER_MEMORY,
            output_bytes: COMPILER_MESSAGE_BYTES,
            other_bytes: COMPILER_FILE_BYTES,
        };
        let job = Job { words, work: Work::Compile, place: folder.place.clone(), limits };
        let fault = match Keeper::default().run(&job)??.end {
            End::Finished => return Ok(()),
            End::Crashed(status) => Fault::compile_error(first_messages(folder, &status)),
            End::Exceeded(Excess::Output) => {
                Fault::compile_error(first_messages(folder, "too many messages"))
            }
            End::Exceeded(excess) => Fault::compile_error(self.describe(excess)),
        };
        Err(fault.into())
    }

    fn describe(&self, excess: Excess) -> String {
        if excess.is_time() {
            let seconds = self.compile_time.as_secs_f64();
            return format!("it does not compile within {seconds} s, which is --compile-time");
        }
        let (bytes, resource) = match excess {
            Excess::Memory(bytes) => (bytes, "memory"),
            _ => (COMPILER_FILE_BYTES, "disk"),
        };
        format!("the compiler needs more than {} of {resource}", units::bytes(bytes as usize))
    }
}

/// The first lines of a compiler that has ended with `status`. Warnings do not push the first error out.
fn first_messages(folder: &Folder, status: &str) -> String {
    /// A compiler may say where an error is before it says what it is.
    const LINES_BEFORE: usize = 2;

    let bytes = read_start(&folder.place.standard_output(), SEARCHED_BYTES);
    let messages = tidy_messages(&bytes, &[&folder.place]);
    if messages.trim().is_empty() {
        return format!("the compiler failed with no message: {status}");
    }
    let lines: Vec<&str> = messages.lines().collect();
    let first_error = lines.iter().position(|line| is_compile_error(line));
    let skipped = first_error.unwrap_or(0).saturating_sub(LINES_BEFORE);
    let shown = lines[skipped..].join("\n");
    Excerpt::of(shown.trim().as_bytes()).lines.join("\n")
}
