//! The keeper: this same program, started again to look after one run.
//!
//! A process of its own gives each run three things that a thread could not:
//!
//! - Every child of the keeper is the run's. So it can end them all and add up what they used, while
//!   other runs go on.
//! - Linux counts the memory of a parent in the peak of its child. The keeper is small, whatever the
//!   judge has read.
//! - The run ends with the judge, even if the judge is killed outright.
//!
//! The judge writes a [`Job`] to the keeper's standard input, and keeps that open for as long as it
//! wants the run. The keeper prints an [`Answer`]. Each is a line of JSON.

use std::io::{self, Read, Write};
use std::process::{self, Child, Command, Stdio};
use std::sync::{Arc, Mutex, Once, PoisonError};

use serde::{Deserialize, Serialize};

use super::job::{End, Ending, Job, Refusal, Usage};
use super::watch;
use crate::run::interrupt;

/// The only argument of a keeper.
const ARGUMENT: &str = "--internal-keeper";

#[derive(Serialize, Deserialize)]
enum Answer {
    Ended(Ending),
    Refused(Refusal),
    /// The keeper's own error, such as a full disk.
    Failed(String),
}

impl Job {
    /// Has a keeper do the job, and waits for it. An error is the judge's own.
    pub(crate) fn run(&self) -> io::Result<Result<Ending, Refusal>> {
        let request = serde_json::to_string(self)? + "\n";

        let signals = interrupt::defer();
        let mut keeper = start()?;
        let mut answers = keeper.stdout.take().expect("it is piped");
        keeper.stdin.as_ref().expect("it is piped").write_all(request.as_bytes())?;
        let keeper = Arc::new(Mutex::new(keeper));
        let interrupted_keeper = Arc::clone(&keeper);
        let _dismissal = signals.promise(move || dismiss(&interrupted_keeper));

        let mut answer = Vec::new();
        let read = answers.read_to_end(&mut answer);
        dismiss(&keeper);
        read?;
        match serde_json::from_slice(&answer) {
            Ok(Answer::Ended(ending)) => Ok(Ok(ending)),
            Ok(Answer::Refused(refusal)) => Ok(Err(refusal)),
            Ok(Answer::Failed(cause)) => Err(io::Error::other(cause)),
            Err(_no_answer) => {
                let end = End::Crashed("the process that watched it was killed".to_owned());
                Ok(Ok(Ending { end, usage: Usage::default() }))
            }
        }
    }
}

fn start() -> io::Result<Child> {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(keep_exit_statuses);
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // Ctrl-C must reach the judge alone, or a run that it cut short would be marked as a crash.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn()
}

/// Whoever started the judge may have had SIGCHLD ignored, and then no child leaves an exit status.
/// Any handler undoes that, for the keepers too.
fn keep_exit_statuses() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default());
}

/// Closes the keeper's standard input, as `wait` does, and waits until it has ended its run.
fn dismiss(keeper: &Mutex<Child>) {
    let _ = keeper.lock().unwrap_or_else(PoisonError::into_inner).wait();
}

/// If this process was started as a keeper, it does its job and exits.
pub(crate) fn serve_if_asked() {
    if !std::env::args_os().skip(1).eq([ARGUMENT]) {
        return;
    }
    let answer = serve().unwrap_or_else(|error| Answer::Failed(error.to_string()));
    let printed = print(&answer);
    process::exit(if printed.is_ok() { 0 } else { 2 });
}

fn serve() -> io::Result<Answer> {
    let mut request = String::new();
    io::stdin().read_line(&mut request)?;
    let job: Job = serde_json::from_str(&request)?;
    std::thread::Builder::new().spawn(exit_when_dismissed)?;
    match watch::run(&job)? {
        Ok(ending) => Ok(Answer::Ended(ending)),
        Err(refusal) => Ok(Answer::Refused(refusal)),
    }
}

fn exit_when_dismissed() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    interrupt::clean_up_and_exit();
}

fn print(answer: &Answer) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(answer)?)
}
