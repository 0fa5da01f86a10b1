//! Depth-first search over how often to make each move, in the order of the moves.
//!
//! Two prunings are sound. Once the last move that turns a clock has its count, that clock is
//! final, so it must be at zero. And counts only add up, so a branch already longer than the best
//! solution cannot match it.

use search_core::{Meter, Stopped};

use crate::Rules;
use crate::counts::shortest::Shortest;

pub(crate) fn dfs(
    rules: &Rules,
    mut board: Vec<u16>,
    shortest: &mut Shortest,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let turns = rules.all_turns();
    // `final_after[k]` holds the clocks that only the first `k` moves turn.
    let mut last_turned = vec![0; rules.clocks()];
    for (turns, decided) in turns.iter().zip(1..) {
        turns.iter().for_each(|&(clock, _)| last_turned[clock] = decided);
    }
    let mut final_after = vec![Vec::new(); turns.len() + 1];
    last_turned.iter().enumerate().for_each(|(clock, &decided)| final_after[decided].push(clock));

    let (mut counts, mut length, mut visited) = (Vec::with_capacity(turns.len()), 0, 0);
    loop {
        visited += 1;
        if visited == 1 << 12 {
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
