//! A running program and all that it starts, which end together.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::Once;

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(target_os = "linux")]
use super::orphans;

pub(super) struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(prepare);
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
        orphans::kill();
    }
}

fn prepare() {
    // Whoever started the judge may have had this signal ignored, and then no child leaves an exit
    // status. Any handler undoes that, and the programs do not inherit it.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, std::sync::Arc::default());
    #[cfg(target_os = "linux")]
    orphans::adopt();
}
