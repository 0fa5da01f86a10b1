//! Ends what a program has left running outside its process group, on Linux.
//!
//! The judge adopts every descendant that loses its parent. But not each of its children is a
//! program's: in `judge … > >(tee log)`, the shell starts `tee` and then becomes the judge. So the judge
//! marks itself before it starts anything, and ends only the children that have inherited the mark.
//!
//! The mark is a value of the limit on file locks, which Linux keeps but does not enforce. Unlike a
//! group, a session or an environment variable, it survives all that a daemon does.

use std::fs;
use std::path::Path;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::folder;

/// Marks this process, and makes it the parent of the orphans among its descendants.
pub(super) fn adopt() {
    let maximum = process::getrlimit(Resource::Locks).maximum;
    let _ = process::setrlimit(Resource::Locks, Rlimit { current: Some(mark()), maximum });
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills the marked children, and those that their deaths make children, until there are none.
pub(super) fn kill() {
    while has_running_children() {
        let mut killed = marked_children();
        killed.retain(|&child| process::kill_process(child, Signal::KILL).is_ok());
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}

/// The mark holds this process's number, so no other judge has it. It is so large that no one would choose
/// it as a limit.
fn mark() -> u64 {
    (1 << 30) + u64::from(std::process::id())
}

/// To ask this is far cheaper than to look at every process. It also reaps the children that have ended.
fn has_running_children() -> bool {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_ended)) => {}
            Ok(None) => return true,
            Err(_no_children) => return false,
        }
    }
}

fn marked_children() -> Vec<Pid> {
    let mut children = Vec::new();
    for entry in folder::entries(Path::new("/proc")) {
        let Ok(id) = entry.file_name().to_string_lossy().parse() else { continue };
        if parent_of(id) == Some(std::process::id()) && mark_of(id) == Some(mark()) {
            children.extend(Pid::from_raw(id));
        }
    }
    children
}

fn parent_of(id: i32) -> Option<u32> {
    // The fields are the number, a name in brackets that may hold anything, the state and the parent.
    let fields = fs::read(format!("/proc/{id}/stat")).ok()?;
    let fields = String::from_utf8_lossy(&fields);
    let (_, after_name) = fields.rsplit_once(')')?;
    after_name.split_whitespace().nth(1)?.parse().ok()
}

fn mark_of(id: i32) -> Option<u64> {
    let limits = fs::read_to_string(format!("/proc/{id}/limits")).ok()?;
    let (_, values) = limits.split_once("Max file locks")?;
    values.split_whitespace().next()?.parse().ok()
}
