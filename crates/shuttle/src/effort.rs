//! For solvers that make several tries within one run.

use search_core::{Limit, Meter, Search, Stopped};

/// A search that may spend so many more `states` of the run.
pub(crate) fn within(meter: &Meter, states: u64) -> Search {
    let most = meter.stats().states().saturating_add(states);
    meter.nested().max_states(most.min(meter.most_states()))
}

/// A caller that cancels ends the run. Any other limit only ends one try to do better.
pub(crate) fn pass_on_if_cancelled(stopped: Stopped) -> Result<(), Stopped> {
    if stopped.limit() == Limit::Cancelled { Err(stopped) } else { Ok(()) }
}
