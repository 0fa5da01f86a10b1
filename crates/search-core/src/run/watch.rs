//! Keeps a search to its time limit, however long its states take.
//!
//! To read the clock takes as long as a quick state does. So the watch reads it after every state while
//! states are slow, and ever more seldom while they are quick.

use std::time::Duration;

use super::outcome::Limit;
use crate::support::clock::{HAS_CLOCK, Stopwatch};

/// The most states between two looks at the clock.
const LONGEST_STRIDE: usize = 32;
/// If a stride takes longer than this, the next look is after one state.
const SLOW_STRIDE: Duration = Duration::from_micros(50);

/// Each thread counts its states on a copy of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    stopwatch: Stopwatch,
    timeout: Option<Duration>,
    last_look: Duration,
    stride: usize,
    states_until_look: usize,
}

impl Watch {
    /// For a run that has taken so long already.
    pub(super) fn start_at(elapsed: Duration, timeout: Option<Duration>) -> Self {
        let stride = if timeout.is_some() { 1 } else { usize::MAX };
        Self {
            stopwatch: Stopwatch::start_at(elapsed),
            timeout,
            last_look: elapsed,
            stride,
            states_until_look: stride,
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    /// Says that the puzzle has been asked about one more state.
    #[inline(always)]
    pub(crate) fn count_state(&mut self) -> Result<(), Limit> {
        self.states_until_look -= 1;
        if self.states_until_look == 0 { self.end_stride() } else { Ok(()) }
    }

    /// The place of the first of `states` that is `wanted`. Each that it asks about counts.
    #[inline]
    pub(crate) fn position<S>(
        &self,
        states: &[S],
        wanted: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Limit> {
        if self.timeout.is_none() {
            return Ok(states.iter().position(wanted));
        }
        // To ask may be far quicker than to expand, so it must not lengthen the strides of that.
        let mut watch = Self { stride: 1, states_until_look: 1, ..*self };
        for (place, state) in states.iter().enumerate() {
            if wanted(state) {
                return Ok(Some(place));
            }
            watch.count_state()?;
        }
        Ok(None)
    }

    #[cold]
    #[inline(never)]
    fn end_stride(&mut self) -> Result<(), Limit> {
        let now = self.elapsed();
        let was_slow = now.saturating_sub(self.last_look) > SLOW_STRIDE;
        self.last_look = now;
        self.stride = if was_slow { 1 } else { self.stride.saturating_mul(2).min(LONGEST_STRIDE) };
        self.states_until_look = self.stride;
        self.require_time_left(now)
    }

    pub(super) fn require_time_left(&self, elapsed: Duration) -> Result<(), Limit> {
        match self.timeout {
            Some(_) if !HAS_CLOCK => Err(Limit::NoClock),
            Some(timeout) if elapsed > timeout => Err(Limit::Time(timeout)),
            _ => Ok(()),
        }
    }
}
