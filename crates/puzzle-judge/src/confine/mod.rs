//! What a compiler or a program may touch. This is the one place that is about security.
//!
//! The judge works out the `reach` of each job: the files that it may read. The keeper has the `kernel` hold the
//! job to that, with Landlock for files and with seccomp for all other calls. Nothing that a student has written
//! widens a reach.

mod flags;
#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "elsewhere.rs"
)]
mod kernel;
mod reach;

pub(crate) use flags::ConfineFlags;
pub(crate) use kernel::confine;
pub(crate) use reach::{Confinement, Reach};
