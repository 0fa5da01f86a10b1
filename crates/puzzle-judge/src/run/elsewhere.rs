//! A keeper's descendants, on systems other than Linux. One that has lost its parent is out of sight.

use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::job::Usage;
use super::look::Look;

/// Nothing wakes a keeper when a process ends. So it sleeps for a fraction of the time gone by, and a quick program
/// is not kept waiting.
pub(super) struct Alarm(Instant);

impl Alarm {
    pub(super) fn at_end_of(_: u32) -> Self {
        Self(Instant::now())
    }

    pub(super) fn sleep(&self, most: Duration) {
        std::thread::sleep((self.0.elapsed() / 16).clamp(Duration::from_micros(20), most));
    }
}

pub(super) fn look_at_descendants() -> Look {
    let mut system = System::new();
    let figures = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, figures);

    let family = descendants(&system);
    let own_time = |process: &Process| Duration::from_millis(process.accumulated_cpu_time());
    let processor_time = family.iter().map(|process| own_time(process)).sum();
    // Nothing tells which pages the processes share, so only the largest counts.
    let memory = family.iter().map(|process| process.memory()).max();
    Look {
        usage: Usage { processor_time, memory },
        // Nor does anything tell whether a process is in line for a processor.
        is_waiting: true,
        processes: family
            .iter()
            .map(|process| (process.pid().as_u32(), own_time(process)))
            .collect(),
        threads: family.len(),
    }
}

/// Only confinement has a cap on processes, so these two need not be known.
pub(super) fn newest_process() -> usize {
    0
}

pub(super) fn has_running_children() -> bool {
    false
}

fn descendants(system: &System) -> Vec<&Process> {
    let mut others: Vec<&Process> = system.processes().values().collect();
    let mut family = Vec::new();
    let Some(keeper) = system.process(Pid::from_u32(std::process::id())) else { return family };
    let mut parents = vec![keeper];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| is_child(other, parent)) {
            parents.push(child);
            family.push(child);
        }
    }
    family
}

/// On Windows an orphan keeps its parent's number, which a younger process may have by now.
fn is_child(process: &Process, parent: &Process) -> bool {
    process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
}
