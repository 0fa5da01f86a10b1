//! What the `system` can tell of running processes.

use std::time::Duration;

use super::job::Usage;

/// A family as it is at one moment.
pub(super) struct Look {
    pub(super) usage: Usage,
    /// None of its threads runs, or is in line for a processor.
    pub(super) is_waiting: bool,
    /// The processor time of each process itself, by its number.
    pub(super) processes: Vec<(u32, Duration)>,
    pub(super) threads: usize,
}
