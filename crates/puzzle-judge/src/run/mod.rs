//! Runs one program within limits, measures it, and ends all that it starts.
//!
//! The judge describes a run as a `job`, in a `folder`, and hands it to a `keeper`, which is a process of
//! its own. There the `service` starts the program's `family`, and keeps `watch` over it. What it can
//! learn of running processes depends on the `system`.

mod family;
mod folder;
mod job;
mod keeper;
mod service;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use folder::{Folder, Place, entries};
pub(crate) use job::{Cause, End, Excess, Job, Limits, Measured, Refusal, Room, Usage, Work};
pub(crate) use keeper::Keeper;
pub use service::serve_if_asked;

/// A process must be ended even if another thread has panicked while it held it.
fn lock<T>(process: &Mutex<T>) -> MutexGuard<'_, T> {
    process.lock().unwrap_or_else(PoisonError::into_inner)
}
