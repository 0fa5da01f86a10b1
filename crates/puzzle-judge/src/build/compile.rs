//! Compiles a source with a toolchain, and says how to start it.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::absolute;
use std::time::Duration;

use puzzle_io::units;

use super::builder::{Builder, Built, Toolchain};
use super::copy;
use super::recipe::Blanks;
use crate::excerpt::{Excerpt, file_name, read_output};
use crate::fault::{Fault, Setback};
use crate::messages::{Renamed, Tidier, is_compile_error};
use crate::program::Project;
use crate::run::{End, Excess, Job, Keeper, make_executable, stack_for};

/// The first error is looked for in this much of a compiler's messages.
const SEARCHED_BYTES: u64 = 256 << 10;
/// In MiB: what Java takes beside its heap, and the least heap that is worth trying.
const BESIDE_HEAP: u64 = 40;
const LEAST_HEAP: u64 = 8;
/// Java would else start with a share of the machine's memory.
const FIRST_HEAP: u64 = 64;

impl Builder<'_> {
    /// Builds `project` within this `time`, for tests that may use so much `memory`.
    pub(super) fn build_with(
        &self,
        toolchain: &Toolchain,
        project: &Project,
        time: Duration,
        memory: u64,
    ) -> Result<Built, Setback> {
        let Toolchain { language, tool, arguments, flags, trial } = toolchain;
        let recipe = language.recipe();
        let folder = self.terms.scratch.folder()?;
        let place = &folder.place;
        let copies = copy::project(project, self.terms.task, &folder)?;
        let renamed =
            Renamed { original: file_name(&project.main.name), copy: file_name(&copies.main) };
        let tidier = Tidier { folders: vec![place.clone()], renamed: Some(renamed) };
        let program = place.root().join(self.terms.task).with_extension(EXE_EXTENSION);
        let of_trial =
            trial.as_ref().and_then(|trial| trial.folder.as_ref()).unwrap_or(&folder).place.root();

        let mut blanks = Blanks::default();
        blanks.set("tool", [OsString::from(&tool.program)].iter().chain(arguments));
        blanks.set("tool_folder", [tool.folder()]);
        blanks.set("flags", flags);
        blanks.set("folder", [place.working()]);
        blanks.set("origin", absolute(project.main.path.with_file_name(".")));
        blanks.set("trial", [of_trial]);
        blanks.set("source", [&copies.main]);
        blanks.set("helpers", &copies.helpers);
        blanks.set("headers", &copies.header_folders);
        blanks.set("class", [&copies.class]);
        blanks.set("program", [&program]);
        set_sizes(&mut blanks, memory);

        let variable =
            |&(name, value): &(&str, &str)| (name.to_owned(), blanks.fill(value).remove(0));
        let mut variables = recipe.variables.iter().map(variable).collect();
        if let Some(compile) = recipe.compile {
            let job = Job {
                variables: std::mem::take(&mut variables),
                start_in: copies.main.with_file_name("").into(),
                reach: self.reach(Some(tool), &[of_trial.to_owned()]),
                ..Job::of_tool(blanks.fill(compile), place, time)
            };
            run_compiler(&job, &tidier)?;
            // A confined linker cannot do this itself.
            make_executable(&program);
        }
        let reach = self.reach(Some(tool), &[place.root().to_owned()]);
        Ok(Built {
            words: blanks.fill(recipe.run),
            variables,
            reach,
            is_slow: language.is_slow(),
            tidier,
            folder: Some(folder),
        })
    }
}

/// Sets the heap in MiB and the stack in KiB, for runtimes that would else go by the coach's machine.
fn set_sizes(blanks: &mut Blanks, memory: u64) {
    const LEAST_STACK: u64 = 512;
    let heap = (memory >> 20).saturating_sub(BESIDE_HEAP).max(LEAST_HEAP);
    blanks.set("heap", [heap.to_string()]);
    blanks.set("first_heap", [heap.min(FIRST_HEAP).to_string()]);
    // Node must notice that its stack is full before the system does.
    blanks.set("stack", [((stack_for(memory) >> 10) * 15 / 16).max(LEAST_STACK).to_string()]);
}

fn run_compiler(job: &Job, tidier: &Tidier) -> Result<(), Setback> {
    let measured_or_refused = Keeper::default().run(job)?;
    let messages = tidier.tidy(&read_output(&job.place.standard_output(), SEARCHED_BYTES));
    let needs_more = |bytes, resource| {
        format!("the compiler needs more than {} of {resource}", units::bytes(bytes as usize))
    };
    let reason = match measured_or_refused?.end {
        End::Finished => return Ok(()),
        End::Crashed(status) if messages.trim().is_empty() => {
            format!("the compiler failed with no message: {status}")
        }
        End::Crashed(_) | End::Exceeded(Excess::Output) => first_lines(&messages),
        End::Exceeded(Excess::ProcessorTime(limit) | Excess::WaitingTime(limit)) => {
            format!("it does not compile within {} s, which is --compile-time", limit.as_secs_f64())
        }
        End::Exceeded(Excess::Memory(bytes)) => needs_more(bytes, "memory"),
        End::Exceeded(excess @ Excess::Processes(_)) => Fault::exceeded(excess, "").reason,
        End::Exceeded(_) => needs_more(job.room.other_bytes, "disk"),
    };
    Err(Fault::compile_error(reason).into())
}

/// The first lines of a compiler's `messages`. Warnings do not push the first error out.
fn first_lines(messages: &str) -> String {
    /// A compiler may say where an error is before it says what it is.
    const LINES_BEFORE: usize = 2;

    // An older gcc remarks on a warning that it does not know.
    let is_about_our_flags = |line: &str| line.contains("note: unrecognized command-line option");
    let lines: Vec<&str> = messages.lines().filter(|line| !is_about_our_flags(line)).collect();
    let first_error = lines.iter().position(|line| is_compile_error(line));
    let skipped = first_error.unwrap_or(0).saturating_sub(LINES_BEFORE);
    let shown = lines[skipped..].join("\n");
    Excerpt::of(shown.trim().as_bytes()).lines.join("\n")
}
