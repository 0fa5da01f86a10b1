//! A keeper's descendants, on Linux. The keeper adopts each one that loses its parent, so none gets
//! out of sight, not even a daemon.

use std::os::fd::OwnedFd;
use std::time::Duration;

use procfs::process::{Process, Stat};
use procfs::{Current, LoadAverage, WithCurrentSystemInfo};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitOptions};

use super::job::Usage;
use super::look::Look;

/// Cuts a sleep short when a process ends. Before Linux 5.3, it cannot.
pub(super) struct Alarm(Option<OwnedFd>);

impl Alarm {
    pub(super) fn at_end_of(id: u32) -> Self {
        Self(
            Pid::from_raw(id as i32)
                .and_then(|pid| process::pidfd_open(pid, PidfdFlags::empty()).ok()),
        )
    }

    pub(super) fn sleep(&self, time: Duration) {
        let mut ends: Vec<PollFd<'_>> =
            self.0.iter().map(|process| PollFd::new(process, PollFlags::IN)).collect();
        let _ = poll(&mut ends, time.try_into().ok().as_ref());
    }
}

pub(super) fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills the children, and those that their deaths make children, until there are none.
pub(super) fn kill_orphans() {
    while has_running_children() {
        let mut killed = children();
        killed.retain(|&child| process::kill_process(child, Signal::KILL).is_ok());
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}

pub(super) fn look_at_descendants() -> Look {
    let family = descendants();
    let ticks: u64 = family.iter().map(ticks_used).sum();
    let time =
        |ticks: u64| Duration::from_secs_f64(ticks as f64 / procfs::ticks_per_second() as f64);
    let memory = match &family[..] {
        [only] => only.rss_bytes().get(),
        several => several.iter().filter_map(share_of_memory).sum(),
    };
    Look {
        usage: Usage { processor_time: time(ticks), memory: Some(memory) },
        is_waiting: !family.iter().any(wants_a_processor),
        processes: family
            .iter()
            .map(|process| (process.pid as u32, time(process.utime + process.stime)))
            .collect(),
        threads: family.iter().map(|process| process.num_threads as usize).sum(),
    }
}

/// The number of the process or the thread that this machine has started last.
pub(super) fn newest_process() -> usize {
    LoadAverage::current().map_or(0, |load| load.latest_pid as usize)
}

/// To ask this is far cheaper than to list every process. It also reaps the children that have ended.
pub(super) fn has_running_children() -> bool {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_ended)) => {}
            Ok(None) => return true,
            Err(_no_children) => return false,
        }
    }
}

fn children() -> Vec<Pid> {
    let keeper = process::getpid().as_raw_pid();
    let mut children = Vec::new();
    for process in every_process() {
        if process.ppid == keeper {
            children.extend(Pid::from_raw(process.pid));
        }
    }
    children
}

fn descendants() -> Vec<Stat> {
    let mut others = every_process();
    let mut family = Vec::new();
    let mut parents = vec![process::getpid().as_raw_pid()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.ppid == parent) {
            parents.push(child.pid);
            family.push(child);
        }
    }
    family
}

/// Those that end while they are listed are left out.
fn every_process() -> Vec<Stat> {
    let Ok(processes) = procfs::process::all_processes() else { return Vec::new() };
    processes.flatten().flat_map(|process| process.stat()).collect()
}

/// The processor time of a process, and of the children that it has waited for.
fn ticks_used(process: &Stat) -> u64 {
    let of_children = process.cutime + process.cstime;
    process.utime + process.stime + of_children as u64
}

/// The resident bytes of a process, with each shared page divided among its users. So a child that
/// has only been forked adds nothing.
fn share_of_memory(process: &Stat) -> Option<u64> {
    let summary = Process::new(process.pid).ok()?.smaps_rollup().ok()?;
    let all_pages = summary.memory_map_rollup.iter().next()?;
    all_pages.extension.map.get("Pss").copied()
}

/// Every thread is asked, since the first may only wait for the others, as Java's does.
fn wants_a_processor(process: &Stat) -> bool {
    let Ok(process) = Process::new(process.pid) else { return false };
    let Ok(threads) = process.tasks() else { return false };
    threads.flatten().flat_map(|thread| thread.stat()).any(|thread| thread.state == 'R')
}
