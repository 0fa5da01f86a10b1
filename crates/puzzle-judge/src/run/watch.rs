//! What a keeper does: it starts the program, and looks at it until it ends or passes a limit.
//!
//! The looks only decide when to stop a program. One that ends between two looks is held to the same
//! limits, by what the system says that it has used.
//!
//! The program's three streams are files, so nothing that it does with them can block the keeper.

use std::fs::File;
use std::io;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::family::{self, Family};
use super::folder::size;
use super::job::{End, Excess, Job, Limits, Measured, Refusal, Usage, Work};
use super::{lock, system};
use puzzle_io::interrupt;

/// The keeper sleeps for this fraction of the time gone by, within these bounds. So a quick program
/// is not kept waiting, and a slow one is not watched busily.
const NAP_DIVISOR: u32 = 16;
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(4);
/// Most programs end before their folder is worth measuring.
const BEFORE_MEASURING_DISK: Duration = Duration::from_millis(4);
/// To find a program's descendants, the keeper must list every process. It does that this seldom.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// What the looks at a program have shown.
struct Meter {
    usage: Usage,
    waiting_time: Duration,
    last_look: Instant,
}

/// An error is the keeper's own.
pub(super) fn run(job: &Job) -> io::Result<Result<Measured, Refusal>> {
    let command = command(job)?;
    let earlier_runs = family::used_by_the_ended();
    let signals = interrupt::defer();
    let family = match Family::start(command) {
        Ok(family) => Arc::new(Mutex::new(family)),
        Err(error) => {
            return Ok(Err(Refusal { program: job.words[0].clone(), cause: error.into() }));
        }
    };
    let interrupted_family = Arc::clone(&family);
    let _killing = signals.promise(move || lock(&interrupted_family).kill());

    let mut meter = Meter::new();
    let watched = watch(job, &family, &mut meter);
    lock(&family).kill();
    let mut end = watched?;
    job.place.unlock();

    let mut counted = family::used_by_the_ended();
    counted.processor_time = counted.processor_time.saturating_sub(earlier_runs.processor_time);
    let usage = meter.usage.most(counted);
    if let Some(excess) = excess_on_disk(job).or(excess_of_usage(usage, &job.limits)) {
        end = End::Exceeded(excess);
    }
    Ok(Ok(Measured { end, usage }))
}

fn command(job: &Job) -> io::Result<Command> {
    let mut command = Command::new(&job.words[0]);
    command.args(&job.words[1..]);
    let standard_output = File::create(job.place.standard_output())?;
    match job.work {
        Work::Test => {
            command.current_dir(job.place.working());
            command.stdin(File::open(job.place.input_file())?);
            command.stderr(File::create(job.place.standard_error())?);
        }
        Work::Compile => {
            // A compiler that is stopped leaves its temporary files, so they must go with the folder.
            for variable in ["TMPDIR", "TMP"] {
                command.env(variable, job.place.root());
            }
            command.stdin(Stdio::null());
            command.stderr(standard_output.try_clone()?);
        }
    }
    command.stdout(standard_output);
    Ok(command)
}

/// Waits until the program ends, or passes a limit.
fn watch(job: &Job, family: &Mutex<Family>, meter: &mut Meter) -> io::Result<End> {
    let started = Instant::now();
    loop {
        let elapsed = started.elapsed();
        if let Some(status) = lock(family).status()? {
            let end =
                if status.success() { End::Finished } else { End::Crashed(status.to_string()) };
            return Ok(end);
        }
        meter.look_if_due();
        if let Some(excess) = meter.excess(elapsed, &job.limits) {
            return Ok(End::Exceeded(excess));
        }
        if elapsed > BEFORE_MEASURING_DISK
            && let Some(excess) = excess_on_disk(job)
        {
            return Ok(End::Exceeded(excess));
        }
        std::thread::sleep((elapsed / NAP_DIVISOR).clamp(SHORTEST_NAP, LONGEST_NAP));
    }
}

impl Meter {
    fn new() -> Self {
        Self { usage: Usage::default(), waiting_time: Duration::ZERO, last_look: Instant::now() }
    }

    fn look_if_due(&mut self) {
        if self.last_look.elapsed() < BETWEEN_LOOKS {
            return;
        }
        let look = system::look_at_descendants();
        self.usage = self.usage.most(look.usage);
        if look.is_waiting {
            self.waiting_time += self.last_look.elapsed();
        }
        self.last_look = Instant::now();
    }

    fn excess(&self, elapsed: Duration, limits: &Limits) -> Option<Excess> {
        if let Some(limit) = limits.clock_time
            && elapsed > limit
        {
            return Some(Excess::ClockTime(limit));
        }
        if let Some(limit) = limits.waiting_time
            && self.waiting_time > limit
        {
            return Some(Excess::WaitingTime(limit));
        }
        excess_of_usage(self.usage, limits)
    }
}

fn excess_of_usage(usage: Usage, limits: &Limits) -> Option<Excess> {
    if usage.memory.is_some_and(|memory| memory > limits.memory) {
        return Some(Excess::Memory(limits.memory));
    }
    if let Some(limit) = limits.processor_time
        && usage.processor_time > limit
    {
        return Some(Excess::ProcessorTime(limit));
    }
    None
}

fn excess_on_disk(job: &Job) -> Option<Excess> {
    let Job { place, room, .. } = job;
    if size(&place.output()) > room.output_bytes {
        return Some(Excess::Output);
    }
    if place.fits(room.output_bytes + room.other_bytes) {
        return None;
    }
    // What fills most of the room gets the blame.
    let half_the_room = room.other_bytes / 2;
    if size(&place.standard_error()) > half_the_room {
        return Some(Excess::StandardError);
    }
    if size(&place.standard_output()) > half_the_room {
        return Some(Excess::StandardOutput);
    }
    Some(Excess::OtherFiles)
}
