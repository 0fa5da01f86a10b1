//! The verdicts of `judge`, and the words for what went wrong.

use std::io;
use std::path::Path;

use puzzle_io::{text, units};

use crate::excerpt::one_line;
use crate::messages::cause_of_crash;
use crate::program::interpreter_of;
use crate::run::{Cause, Excess, Refusal, THREADS_FOR_EACH_PROCESS};

/// The verdict on a test, or on a student.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Ok,
    WrongAnswer,
    WrongFormat,
    Crashed,
    TooSlow,
    TooMuchMemory,
    CompileError,
    CannotRun,
    NotRun,
}

/// What was wrong with one run, or with a program that could not be run.
#[derive(Clone)]
pub(crate) struct Fault {
    pub(crate) outcome: Outcome,
    pub(crate) reason: String,
}

/// Why a program cannot be run, or not be run again.
pub(crate) enum Setback {
    /// The student's verdict.
    Unfit(Fault),
    /// The judge's own error, such as a full disk.
    Internal(io::Error),
}

impl Outcome {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::WrongFormat => "wrong output format",
            Self::Crashed => "crashed",
            Self::TooSlow => "too slow",
            Self::TooMuchMemory => "too much memory",
            Self::CompileError => "compile error",
            Self::CannotRun => "cannot run",
            Self::NotRun => "not run",
        }
    }
}

impl Fault {
    pub(crate) fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self { outcome, reason: reason.into() }
    }

    pub(crate) fn compile_error(reason: impl Into<String>) -> Self {
        Self::new(Outcome::CompileError, reason)
    }

    pub(crate) fn cannot_run(reason: String) -> Self {
        Self::new(Outcome::CannotRun, reason)
    }

    pub(crate) fn lacks_interpreter(interpreter: &str) -> Self {
        Self::cannot_run(format!(
            "`{}`, which its `#!` line names, was not found",
            one_line(interpreter)
        ))
    }

    /// A run has ended with `status`, and these `messages` on standard error.
    pub(crate) fn crashed(status: &str, messages: &str) -> Self {
        let reason = match cause_of_crash(messages) {
            Some(message) => format!("{status}. Its message: {}", text::clipped(message)),
            None => status.to_owned(),
        };
        // Their heaps follow the limit on memory.
        let is_heap_full =
            ["java.lang.OutOfMemoryError: Java heap", "JavaScript heap out of memory"];
        let is_out_of_memory = is_heap_full.iter().any(|words| messages.contains(words));
        Self::new(if is_out_of_memory { Outcome::TooMuchMemory } else { Outcome::Crashed }, reason)
    }

    /// A run has passed a limit. Its output was read from `output`.
    pub(crate) fn exceeded(excess: Excess, output: &str) -> Self {
        let too_slow = |reason| Self::new(Outcome::TooSlow, reason);
        let flood = |reason| Self::new(Outcome::WrongFormat, reason);
        match excess {
            Excess::ProcessorTime(limit) => {
                too_slow(format!("no answer within {} s of processor time", limit.as_secs_f64()))
            }
            Excess::ClockTime(limit) => {
                too_slow(format!("no answer within {} s", limit.as_secs_f64()))
            }
            Excess::WaitingTime(limit) => {
                too_slow(format!("no answer after {} s of waiting", limit.as_secs_f64()))
            }
            Excess::Memory(limit) => {
                let limit = units::bytes(limit as usize);
                Self::new(Outcome::TooMuchMemory, format!("it uses more than the limit of {limit}"))
            }
            Excess::Processes(most) => {
                let threads = units::count((most * THREADS_FOR_EACH_PROCESS) as u64);
                Self::new(
                    Outcome::Crashed,
                    format!(
                        "it was stopped for having more than {most} processes or {threads} threads at once"
                    ),
                )
            }
            Excess::Output => flood(format!("it writes far more than any answer to {output}")),
            Excess::StandardOutput => flood(too_much_debugging("standard output")),
            Excess::StandardError => flood(too_much_debugging("standard error")),
            Excess::OtherFiles => flood("it writes too much to files of its own".to_owned()),
        }
    }
}

impl From<Fault> for Setback {
    fn from(fault: Fault) -> Self {
        Self::Unfit(fault)
    }
}

impl From<Refusal> for Setback {
    fn from(Refusal { program, cause }: Refusal) -> Self {
        let name = one_line(&program.to_string_lossy());
        let reason = match cause {
            Cause::NotFound => why_not_found(Path::new(&program), &name),
            Cause::NotAllowed => format!(
                "`{name}` has no permission to run. If it is a program, make it executable. If it is one of the machine's, pass its folder to --allow-read"
            ),
            Cause::Other(error) => format!("`{name}` does not start on this machine: {error}"),
        };
        Self::Unfit(Fault::cannot_run(reason))
    }
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::Internal(error)
    }
}

fn too_much_debugging(stream: &str) -> String {
    format!("it writes too much to {stream}: take out what it prints for debugging")
}

/// The system gives the same error if the program is there, and what it needs to start is not.
fn why_not_found(program: &Path, name: &str) -> String {
    if !program.is_absolute() || !program.is_file() {
        return format!("`{name}` was not found");
    }
    match interpreter_of(program) {
        Some(line) if line.ends_with('\r') => {
            "its `#!` line ends in CR LF: save it with the line ends of Unix".to_owned()
        }
        Some(line) => Fault::lacks_interpreter(&line).reason,
        None => "it was built for another system, whose loader this machine lacks".to_owned(),
    }
}
