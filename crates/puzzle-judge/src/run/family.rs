//! A running program and all that it starts, which end together.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::job::Usage;

#[cfg(target_os = "linux")]
use super::system;

pub(super) struct Family {
    program: Box<dyn ChildWrapper>,
    is_killed: bool,
}

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        system::adopt_orphans();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { program: command.spawn()?, is_killed: false })
    }

    pub(super) fn id(&self) -> u32 {
        self.program.id()
    }

    /// How the program itself has ended, if it has. Its children may still run.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.program.inner_mut().try_wait()
    }

    pub(super) fn kill(&mut self) {
        // By now the group's number may be another's.
        if self.is_killed {
            return;
        }
        self.is_killed = true;
        let _ = self.program.start_kill();
        let _ = self.program.inner_mut().start_kill();
        let _ = self.program.inner_mut().wait();
        #[cfg(target_os = "linux")]
        system::kill_orphans();
    }
}

/// The time of all this process's descendants that have ended, and the memory of the largest.
#[cfg(unix)]
pub(super) fn used_by_the_ended() -> Usage {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    const MEMORY_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let Ok(used) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Usage::default() };
    let microseconds = (used.user_time() + used.system_time()).num_microseconds();
    Usage {
        processor_time: Duration::from_micros(microseconds as u64),
        memory: Some(used.max_rss() as u64 * MEMORY_UNIT),
    }
}

/// Windows keeps no such account.
#[cfg(not(unix))]
pub(super) fn used_by_the_ended() -> Usage {
    Usage::default()
}
