//! Runs one program within limits, measures it, and ends all that it starts.
//!
//! The judge describes a run as a `job`, in a `folder`, and hands it to a `keeper`: a process that lives
//! for that one run. The keeper starts the program's `family`, and keeps `watch` over it. What it can
//! learn of running processes depends on the `system`.

mod family;
mod folder;
mod job;
pub(crate) mod keeper;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;
mod watch;

pub(super) use folder::{Folder, Place, entries};
pub(super) use job::{Cause, End, Ending, Excess, Job, Limits, Refusal, Usage, Work};
