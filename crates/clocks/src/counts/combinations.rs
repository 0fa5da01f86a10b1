//! Runs through every combination of some generators, at one addition each.
//!
//! `enumerate` does so with the moves themselves: no move is worth making a full turn of times, so
//! there are `full turn ^ moves` combinations, and those that bring the board to zero are solutions.

use search_core::{Meter, Stopped};

use crate::Rules;
use crate::counts::shortest::Shortest;

/// The generator to add at each step so that every combination comes up once.
///
/// It is the lowest digit of a counter that does not overflow. The digits below it are left as they
/// are, not reset: each goes on to run through all its values again, from wherever it stands.
pub(crate) fn steps(orders: Vec<u32>) -> impl Iterator<Item = usize> {
    let mut counter = vec![1; orders.len()];
    std::iter::from_fn(move || {
        for (index, (digit, &order)) in counter.iter_mut().zip(&orders).enumerate() {
            if *digit < order {
                *digit += 1;
                return Some(index);
            }
            *digit = 1;
        }
        None
    })
}

/// Calls `visit` once, and again after each of `steps`, keeping the meter informed.
#[inline]
pub(crate) fn visit_each(
    steps: impl Iterator<Item = usize>,
    meter: &mut Meter,
    mut visit: impl FnMut(Option<usize>, &mut Meter) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    const STRIDE: u64 = 1 << 12;
    visit(None, meter)?;
    let mut visited = 1;
    for step in steps {
        visit(Some(step), meter)?;
        visited += 1;
        if visited == STRIDE {
            meter.visit(std::mem::take(&mut visited))?;
        }
    }
    meter.visit(visited)
}

pub(crate) fn enumerate(
    rules: &Rules,
    mut board: Vec<u16>,
    shortest: &mut Shortest,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let mut counts = vec![0; rules.moves()];
    visit_each(steps(vec![rules.full_turn(); rules.moves()]), meter, |step, meter| {
        if let Some(index) = step {
            rules.turn(&mut board, &rules.all_turns()[index]);
            counts[index] =
                if counts[index] + 1 == rules.full_turn() { 0 } else { counts[index] + 1 };
        }
        if board.iter().all(|&value| value == 0) {
            shortest.offer(&counts, meter)?;
        }
        Ok(())
    })
}
