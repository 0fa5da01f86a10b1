//! What a compiler or a program may touch. This is the one place that is about security.
//!
//! The judge works out the `reach` of each job: the files that it may read. The keeper has the `kernel` hold the
//! job to that, with Landlock for files and with seccomp for all other `calls`. Nothing that a student has written
//! widens a reach.

#[cfg(target_os = "linux")]
mod calls;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod kernel;
mod reach;

pub(crate) use kernel::{check, confine};
pub(crate) use reach::{Confinement, Reach};
