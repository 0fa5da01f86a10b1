//! Finds the shortest solutions by IDA*: rounds of growing length, with better databases as they are earned.

use search_core::{Limit, Meter, Stopped};

use super::board::{Board, Path};
use super::cache::{DatabaseCache, FIRST_PARTITIONS};
use super::race;
use super::round::{GROWTH, Round};
use crate::effort;

/// A round may turn out so many times larger than the largest that would have been begun.
const OVERRUN: u64 = 2;

/// The shortest solutions of `board`, in ascending order. It gives up, with none, before a round that is
/// expected to be larger than `largest_round`, and is stopped in one that proves far larger. The depth of
/// `meter` is always a lower bound on their length.
pub(super) fn ida_star(
    cache: &mut DatabaseCache,
    board: Board,
    largest_round: u64,
    meter: &mut Meter,
) -> Result<Vec<Path>, Stopped> {
    let mut length = 0;
    let mut expected_boards = 0;
    while expected_boards <= largest_round {
        if let Some(boards) = cache.boards_for_a_glance(expected_boards, meter) {
            let lookup = cache.lookup(FIRST_PARTITIONS, board);
            let round = Round { lookup: &lookup, length, expected_boards };
            let solutions = glance(&round, boards, meter)?;
            if !solutions.is_empty() {
                return Ok(solutions);
            }
        }
        expected_boards = cache.improve(expected_boards, meter)?;
        let partitions = race::choose(cache, board, length, expected_boards, meter)?;
        let lookup = cache.lookup(partitions, board);
        length = length.max(lookup.bound());
        meter.reach(length)?;

        let states_before = meter.stats().states();
        let round = Round { lookup: &lookup, length, expected_boards };
        let solutions = run_within(&round, largest_round.saturating_mul(OVERRUN), meter)?;
        let boards = meter.stats().states() - states_before;
        cache.spent += boards;
        if !solutions.is_empty() {
            return Ok(solutions);
        }

        // The hole changes colour with each move, so all solutions are even or all are odd.
        length += 2;
        meter.reach(length)?;
        expected_boards = boards.saturating_mul(GROWTH);
    }
    Ok(Vec::new())
}

/// The solutions of `round`, if it ends within so many `boards`; or else none.
fn glance(round: &Round<'_>, boards: u64, meter: &mut Meter) -> Result<Vec<Path>, Stopped> {
    match run_within(round, boards, meter) {
        Err(stopped) if matches!(stopped.limit(), Limit::States(most) if most < meter.most_states()) => {
            Ok(Vec::new())
        }
        ended => ended,
    }
}

/// Runs `round` as a part of the run, which may visit so many `boards`.
fn run_within(round: &Round<'_>, boards: u64, meter: &mut Meter) -> Result<Vec<Path>, Stopped> {
    let mut nested = effort::within(meter, boards).meter();
    nested.reach(round.length)?;
    let solutions = round.run(&mut nested);
    meter.absorb(nested.stats());
    solutions
}
