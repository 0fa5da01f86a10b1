//! Depth-first search over how often to make each move, in the order of the moves.
//!
//! Two prunings are sound. Once the last move that turns a clock has its count, that clock is
//! final, so it must be at zero. And counts only add up, so a branch already longer than the best
//! solution cannot match it.

use search_core::{Meter, Stopped};

use crate::Rules;
use crate::counts::STATES_PER_REPORT;
use crate::counts::shortest::Shortest;

/// Offers every list of counts that brings `board` to zero, and is as short as any so far.
pub(crate) fn dfs(
    rules: &Rules,
    mut board: Vec<u16>,
    shortest: &mut Shortest,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let turns = rules.all_turns();
    let final_after = final_clocks(rules);
    // The counts of the first moves, which have been made on `board`, and what they cost.
    let mut counts = Vec::with_capacity(turns.len());
    let mut length = 0;
    let mut visited = 0;
    loop {
        visited += 1;
        if visited == STATES_PER_REPORT {
            meter.visit(std::mem::take(&mut visited))?;
        }
        let is_promising = length <= shortest.length
            && final_after[counts.len()].iter().all(|&clock| board[clock] == 0);
        if is_promising && counts.len() < turns.len() {
            counts.push(0);
            continue;
        }
        if is_promising {
            shortest.offer(&counts, meter)?;
        }
        // Make the last move once more. A full turn of them undoes itself, and ends that level.
        loop {
            let Some(count) = counts.pop() else { return meter.visit(visited) };
            rules.turn(&mut board, &turns[counts.len()]);
            length -= shortest.metric.cost(count) as usize;
            if count + 1 < rules.full_turn() {
                counts.push(count + 1);
                length += shortest.metric.cost(count + 1) as usize;
                break;
            }
        }
    }
}

/// For each number of moves that have their counts, the clocks that have just become final.
fn final_clocks(rules: &Rules) -> Vec<Vec<usize>> {
    let mut last_move_of_clock = vec![0; rules.clocks()];
    for (turns, number) in rules.all_turns().iter().zip(1..) {
        for &(clock, _) in turns {
            last_move_of_clock[clock] = number;
        }
    }
    let mut final_after = vec![Vec::new(); rules.moves() + 1];
    for (clock, &number) in last_move_of_clock.iter().enumerate() {
        final_after[number].push(clock);
    }
    final_after
}
