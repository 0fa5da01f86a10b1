//! The time, where there is a clock. To read one on bare WebAssembly is a trap, so there no time passes.

use std::time::{Duration, Instant};

pub(crate) const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    /// `None` if there is no clock.
    started: Option<Instant>,
    head_start: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self::start_at(Duration::ZERO)
    }

    /// One that has run for so long already.
    pub(crate) fn start_at(head_start: Duration) -> Self {
        let started = if HAS_CLOCK { Some(Instant::now()) } else { None };
        Self { started, head_start }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.head_start + self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }
}
