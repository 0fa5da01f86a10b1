//! The keeper's own side: it does each job that the judge sends, until it is dismissed.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use puzzle_io::interrupt;

use super::job::{Answer, Job};
use super::keeper::ARGUMENT;
use super::watch;

/// If this process was started as a keeper, it serves until it is dismissed, and exits.
pub fn serve_if_asked() {
    if !std::env::args_os().skip(1).eq([ARGUMENT]) {
        return;
    }
    if let Err(error) = serve() {
        let _ = print(&Answer::Internal(error.to_string()));
    }
    interrupt::clean_up_and_exit();
}

fn serve() -> io::Result<()> {
    let (sender, requests) = mpsc::channel();
    std::thread::Builder::new().spawn(move || listen(&sender))?;
    for request in requests {
        let job: Job = serde_json::from_str(&request)?;
        match watch::run(&job)? {
            Ok(measured) => print(&Answer::Ended(measured))?,
            Err(refusal) => print(&Answer::Refused(refusal))?,
        }
    }
    Ok(())
}

/// It has a thread of its own, so that it hears a dismissal in the middle of a run.
fn listen(requests: &Sender<String>) {
    for line in io::stdin().lines().map_while(Result::ok) {
        let _ = requests.send(line);
    }
    interrupt::clean_up_and_exit();
}

fn print(answer: &Answer) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(answer)?)
}
