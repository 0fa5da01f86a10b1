//! Runs one program within limits, measures it, and ends all that it starts.
//!
//! The judge describes a run as a `job`, in a `folder`, and hands it to a `keeper`, which is a process of
//! its own. There the `service` starts the program's `family`, and keeps `watch` over it. What it can
//! learn of running processes depends on the `system`.

mod family;
mod folder;
mod job;
mod keeper;
mod look;
mod service;
mod stack;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use folder::{Folder, Place, entries, make_executable};
pub(crate) use job::{Cause, End, Excess, Job, Limits, Measured, Refusal, Room, Usage, Work};
pub(crate) use keeper::Keeper;
pub use service::serve_if_asked;
pub(crate) use stack::{stack_for, wanted_stack};
pub(crate) use watch::THREADS_FOR_EACH_PROCESS;

/// A process must be ended even if another thread has panicked while it held it.
fn lock<T>(process: &Mutex<T>) -> MutexGuard<'_, T> {
    process.lock().unwrap_or_else(PoisonError::into_inner)
}
