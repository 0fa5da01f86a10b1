//! The keeper: this same program, started again to look after one student's runs, one at a time.
//!
//! A process of its own gives a run three things that a thread could not:
//!
//! - Every child of the keeper is the run's. So it can end them all and add up what they used, while
//!   other students' runs go on.
//! - Linux counts the memory of a parent in the peak of its child. The keeper is small, whatever the
//!   judge has read.
//! - The run ends with the judge, even if the judge is killed outright.
//!
//! The judge writes each [`Job`] to the keeper's standard input, and the keeper prints an [`Answer`].
//! Both are lines of JSON. When its standard input closes, the keeper ends any run and exits.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, Once};

use puzzle_io::interrupt::{self, Deferred, Promise};

use super::job::{Answer, End, Job, Measured, Refusal, Usage};
use super::lock;
use super::watch::excess_on_disk;

/// The only argument of a keeper.
pub(super) const ARGUMENT: &str = "--internal-keeper";

/// The judge's side of a keeper. The process starts with the first job.
///
/// The system tells a process only the largest peak of memory among all the children that it has had.
/// So the memory of a [`Measured`] run is the most of this keeper's runs, and a run that passes the limit is
/// the last of its process.
#[derive(Default)]
pub(crate) struct Keeper(Option<Process>);

struct Process {
    /// The handler of signals shares it, to dismiss it.
    child: Arc<Mutex<Child>>,
    answers: BufReader<ChildStdout>,
    _dismissal: Promise,
}

impl Keeper {
    /// Has the job done, and waits for it. An error is the judge's own.
    pub(crate) fn run(&mut self, job: &Job) -> io::Result<Result<Measured, Refusal>> {
        let mut process = match self.0.take() {
            Some(process) => process,
            None => Process::start()?,
        };
        match process.ask(job)? {
            Some(Answer::Ended(mut measured)) => {
                // A keeper that confines has given up the right to do this.
                job.place.unlock();
                measured.end = excess_on_disk(job).map_or(measured.end, End::Exceeded);
                let is_fit_for_more =
                    measured.usage.memory.is_none_or(|peak| peak <= job.limits.memory);
                if is_fit_for_more {
                    self.0 = Some(process);
                }
                Ok(Ok(measured))
            }
            Some(Answer::Refused(refusal)) => Ok(Err(refusal)),
            Some(Answer::Internal(cause)) => Err(io::Error::other(cause)),
            None => {
                let end = End::Crashed("the process that watched it was killed".to_owned());
                Ok(Ok(Measured { end, usage: Usage::default() }))
            }
        }
    }
}

impl Process {
    fn start() -> io::Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(keep_exit_statuses);
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C must reach the judge alone, or a run that it cut short would be marked as a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let signals = interrupt::defer();
        let mut child = command.spawn()?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        let child = Arc::new(Mutex::new(child));
        Ok(Self { _dismissal: promise_dismissal(signals, &child), child, answers })
    }

    /// `None` if the keeper has died.
    fn ask(&mut self, job: &Job) -> io::Result<Option<Answer>> {
        let request = serde_json::to_string(job)? + "\n";
        if let Some(requests) = &mut lock(&self.child).stdin {
            // If this fails, so does the reading below.
            let _ = requests.write_all(request.as_bytes());
        }
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        Ok(serde_json::from_str(&answer).ok())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        dismiss(&self.child);
    }
}

/// Whoever started the judge may have had SIGCHLD ignored, and then no child leaves an exit status.
/// Any handler undoes that, for the keepers too.
fn keep_exit_statuses() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default());
}

fn promise_dismissal(signals: Deferred, child: &Arc<Mutex<Child>>) -> Promise {
    let child = Arc::clone(child);
    signals.promise(move || dismiss(&child))
}

/// Closes the keeper's standard input, as `wait` does, and waits until it has exited.
fn dismiss(child: &Mutex<Child>) {
    let _ = lock(child).wait();
}
