//! For solvers that make several tries within one run.

use search_core::{Limit, Meter, Outcome, Search, Stopped};

/// A search that may spend so many more `states` of the run.
pub(crate) fn within(meter: &Meter, states: u64) -> Search {
    let most = meter.stats().states().saturating_add(states);
    meter.nested().max_states(most.min(meter.most_states()))
}

/// Counts what a try has cost, and returns its moves if it has `found` any.
pub(crate) fn moves_of_try<State, Move>(
    found: Result<Outcome<State, Move>, Stopped>,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Stopped> {
    meter.absorb(found.as_ref().map_or_else(Stopped::stats, Outcome::stats));
    match found {
        Ok(outcome) => Ok(outcome.into_moves()),
        Err(stopped) => pass_on_if_cancelled(stopped).map(|()| None),
    }
}

/// A caller that cancels ends the run. Any other limit only ends one try to do better.
pub(crate) fn pass_on_if_cancelled(stopped: Stopped) -> Result<(), Stopped> {
    if stopped.limit() == Limit::Cancelled { Err(stopped) } else { Ok(()) }
}
