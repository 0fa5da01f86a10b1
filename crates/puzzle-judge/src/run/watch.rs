//! What a keeper does: it starts the program, and looks at it until it ends or passes a limit.
//!
//! The looks only decide when to stop a program. One that ends between two looks is held to the same
//! limits, by what the system says that it has used.
//!
//! The program's three streams are files, so nothing that it does with them can block the keeper.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use puzzle_io::interrupt;

use super::family::{self, Family};
use super::folder::size;
use super::job::{End, Excess, Job, Limits, Measured, Refusal, Usage, Work};
use super::{lock, stack, system};
use crate::confine::confine;

/// The keeper sleeps this long between two checks, unless the program ends.
const NAP: Duration = Duration::from_millis(4);
/// Most programs end before their folder or their processes are worth counting.
const BEFORE_MEASURING: Duration = Duration::from_millis(4);
/// To find a program's descendants, the keeper must list every process. It does that this seldom.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A job may have this many threads for each process that it may have.
pub(crate) const THREADS_FOR_EACH_PROCESS: usize = 16;

/// What the looks at a program have shown.
struct Meter {
    usage: Usage,
    waiting_time: Duration,
    /// Of each process that was seen. The system forgets the time of a child that its parent ignores.
    own_times: HashMap<u32, Duration>,
    /// The most at any look.
    processes: usize,
    threads: usize,
    last_look: Instant,
    /// The number of the machine's newest process at the last look, or soon after the start.
    newest_process: Option<usize>,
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

    let mut counted = family::used_by_the_ended();
    counted.processor_time = counted.processor_time.saturating_sub(earlier_runs.processor_time);
    let usage = meter.usage.most(counted);
    if let Some(excess) = meter.excess_of_processes(job).or(excess_of_usage(usage, &job.limits)) {
        end = End::Exceeded(excess);
    }
    Ok(Ok(Measured { end, usage }))
}

fn command(job: &Job) -> io::Result<Command> {
    let place = &job.place;
    let mut command = Command::new(&job.words[0]);
    command.args(&job.words[1..]).current_dir(&job.start_in);
    let standard_output = File::create(place.standard_output())?;
    let writable = match job.work {
        Work::Test => {
            command.stdin(File::open(place.input_file())?);
            command.stderr(File::create(place.standard_error())?);
            vec![place.working(), place.standard_output(), place.standard_error()]
        }
        Work::Tool => {
            // A compiler that is stopped leaves its temporary files, so they must go with the folder.
            command.envs(["TMPDIR", "TMP"].map(|variable| (variable, place.root())));
            command.stdin(Stdio::null());
            command.stderr(standard_output.try_clone()?);
            vec![place.root().to_owned()]
        }
    };
    command.stdout(standard_output);
    stack::set_for_children(job.limits.memory);
    if let Some(reach) = &job.reach {
        reach.set_variables(&mut command, &writable[0]);
        confine(&mut command, reach, &writable)?;
    }
    command.envs(job.variables.iter().cloned());
    Ok(command)
}

/// Waits until the program ends, or passes a limit.
fn watch(job: &Job, family: &Mutex<Family>, meter: &mut Meter) -> io::Result<End> {
    let started = Instant::now();
    let alarm = system::Alarm::at_end_of(lock(family).id());
    loop {
        let elapsed = started.elapsed();
        if let Some(status) = lock(family).status()? {
            if system::has_running_children() {
                meter.look();
            }
            let end =
                if status.success() { End::Finished } else { End::Crashed(status.to_string()) };
            return Ok(end);
        }
        if meter.is_due(elapsed, &job.limits) {
            meter.look();
        }
        if let Some(excess) = meter.excess_of_processes(job).or(meter.excess(elapsed, &job.limits))
        {
            return Ok(End::Exceeded(excess));
        }
        if elapsed > BEFORE_MEASURING
            && let Some(excess) = excess_on_disk(job)
        {
            return Ok(End::Exceeded(excess));
        }
        alarm.sleep(NAP);
    }
}

impl Meter {
    fn new() -> Self {
        let last_look = Instant::now();
        Self {
            usage: Usage::default(),
            waiting_time: Duration::ZERO,
            own_times: HashMap::new(),
            processes: 0,
            threads: 0,
            last_look,
            newest_process: None,
        }
    }

    /// A program that multiplies cannot wait for the next look.
    fn is_due(&mut self, elapsed: Duration, limits: &Limits) -> bool {
        if elapsed < BEFORE_MEASURING {
            return false;
        }
        let newest = system::newest_process();
        let started = newest.abs_diff(*self.newest_process.get_or_insert(newest));
        started > limits.processes || self.last_look.elapsed() >= BETWEEN_LOOKS
    }

    fn look(&mut self) {
        let look = system::look_at_descendants();
        self.usage = self.usage.most(look.usage);
        if look.is_waiting {
            self.waiting_time += self.last_look.elapsed();
        }
        self.processes = self.processes.max(look.processes.len());
        self.own_times.extend(look.processes);
        self.usage.processor_time = self.usage.processor_time.max(self.own_times.values().sum());
        self.threads = self.threads.max(look.threads);
        self.last_look = Instant::now();
        self.newest_process = Some(system::newest_process());
    }

    fn excess_of_processes(&self, job: &Job) -> Option<Excess> {
        let most = job.limits.processes;
        let has_too_many = self.processes > most || self.threads > most * THREADS_FOR_EACH_PROCESS;
        (has_too_many && job.reach.is_some()).then_some(Excess::Processes(most))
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

pub(super) fn excess_on_disk(job: &Job) -> Option<Excess> {
    let Job { place, room, .. } = job;
    if size(&place.output()) > room.output_bytes {
        return Some(Excess::Output);
    }
    if place.fits(room.output_bytes + room.other_bytes, job.reach.is_some()) {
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
