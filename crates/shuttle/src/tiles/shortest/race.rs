//! Chooses the two partitions that suit one board.
//!
//! A partition that keeps a board's worst tangles within its groups may cut twice as many boards as another. So before
//! a large round, each runs a *heat*, which is a much smaller round, beside one of the two that lead. If it does
//! better, it takes the other's place. A third view would cut about as many boards as it costs.

use search_core::{Meter, Stopped};

use super::board::Board;
use super::cache::{DatabaseCache, FIRST_PARTITIONS};
use super::lookup::VIEWS;
use super::round::{GROWTH, Round};

/// The places are contested in this order.
const PLACES: [usize; 3] = [1, 0, 1];
/// The heats for one place visit at most so small a part of the round's boards.
const PARTS: u64 = 1000;
/// A heat says only roughly how the round will go, so a leader must be beaten by so small a part of its boards.
const MARGIN_PARTS: u64 = 6;
/// A heat's length is at least so much less than the round's.
const LEAST_GAP: usize = 6;

/// The indexes of the partitions for a round of this `length`.
pub(super) fn choose(
    cache: &DatabaseCache,
    board: Board,
    length: usize,
    expected_boards: u64,
    meter: &mut Meter,
) -> Result<[usize; VIEWS], Stopped> {
    let mut leaders = FIRST_PARTITIONS;
    let partitions = cache.partitions_for(expected_boards);
    if partitions == VIEWS {
        return Ok(leaders);
    }
    let mut heat =
        Heat { cache, board, length: cache.lookup(leaders, board).bound(), expected_boards: 0 };
    let mut fewest_boards = heat.run(leaders, meter)?;
    let most_boards = expected_boards / (PARTS * partitions as u64);
    while fewest_boards * GROWTH <= most_boards && heat.length + LEAST_GAP < length {
        heat.length += 2;
        heat.expected_boards = fewest_boards * GROWTH;
        fewest_boards = heat.run(leaders, meter)?;
    }
    for place in PLACES {
        for partition in 0..partitions {
            if leaders.contains(&partition) {
                continue;
            }
            let mut entrants = leaders;
            entrants[place] = partition;
            let boards = heat.run(entrants, meter)?;
            if boards < fewest_boards - fewest_boards / MARGIN_PARTS {
                (leaders, fewest_boards) = (entrants, boards);
            }
        }
    }
    Ok(leaders)
}

struct Heat<'a> {
    cache: &'a DatabaseCache,
    board: Board,
    length: usize,
    expected_boards: u64,
}

impl Heat<'_> {
    /// How many boards are visited with these `partitions`.
    fn run(&self, partitions: [usize; VIEWS], meter: &mut Meter) -> Result<u64, Stopped> {
        let states_before = meter.stats().states();
        let lookup = self.cache.lookup(partitions, self.board);
        let round =
            Round { lookup: &lookup, length: self.length, expected_boards: self.expected_boards };
        round.run(meter)?;
        Ok(meter.stats().states() - states_before)
    }
}
