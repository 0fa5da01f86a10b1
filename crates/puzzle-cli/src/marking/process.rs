//! A running program and all that it starts, which end together.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub(super) struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        // A child that leaves its group and loses its parent then becomes this process's own.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// How the program itself has ended, if it has. Its children may still run.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    pub(super) fn kill(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
        #[cfg(target_os = "linux")]
        kill_orphans();
    }
}

/// Kills this process's children, and those that their deaths make its children, until there are none.
#[cfg(target_os = "linux")]
fn kill_orphans() {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, wait};

    let own = std::process::id().to_string();
    let child = |entry: std::fs::DirEntry| {
        let status = std::fs::read(entry.path().join("stat")).ok()?;
        // The fields are the number, a name in brackets that may hold anything, the state and the parent.
        let parent =
            status.rsplit(|&byte| byte == b')').next()?.split(|&byte| byte == b' ').nth(2)?;
        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)
            .filter(|_| parent == own.as_bytes())
    };
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            let children =
                std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child);
            if children.filter(|&child| kill_process(child, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
            let _ = wait(WaitOptions::empty());
        }
    }
}
