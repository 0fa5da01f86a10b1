//! Runs through every combination of some generators, at one addition each.
//!
//! `enumerate` does so with the moves themselves: no move is worth making a full turn of times, so
//! there are `full turn ^ moves` combinations, and those that bring the board to zero are solutions.

use search_core::{Meter, Stopped};

use crate::Rules;
use crate::counts::STATES_PER_REPORT;
use crate::counts::shortest::Shortest;
use crate::linear::Generator;

/// The index of the generator to add at each step, so that every member of the kernel comes up once.
pub(crate) fn steps_through_kernel(kernel: &[Generator]) -> impl Iterator<Item = usize> + use<> {
    steps(kernel.iter().map(|generator| generator.order.into()).collect())
}

/// The index of the generator to add at each step, so that every combination comes up once.
///
/// Generators of orders 3 and 2 are added in the order 0, 0, 1, 0, 0. That leads from the multiples `0 0`
/// through `1 0`, `2 0`, `2 1` and `0 1` to `1 1`.
///
/// The index is that of the lowest digit of a counter that does not overflow. The generators below it
/// are not taken back: each goes on through all its multiples again, from wherever it stands.
fn steps(orders: Vec<u32>) -> impl Iterator<Item = usize> {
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

/// Calls `visit` with no step and then with each of `steps`, and keeps the meter informed.
#[inline]
pub(crate) fn visit_each(
    steps: impl Iterator<Item = usize>,
    meter: &mut Meter,
    mut visit: impl FnMut(Option<usize>, &mut Meter) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    visit(None, meter)?;
    let mut visited = 1;
    for step in steps {
        visit(Some(step), meter)?;
        visited += 1;
        if visited == STATES_PER_REPORT {
            meter.visit(std::mem::take(&mut visited))?;
        }
    }
    meter.visit(visited)
}

/// Offers every combination of counts that brings `board` to zero.
pub(crate) fn enumerate(
    rules: &Rules,
    mut board: Vec<u16>,
    shortest: &mut Shortest,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let mut counts = vec![0; rules.moves()];
    let orders = vec![rules.full_turn(); rules.moves()];
    visit_each(steps(orders), meter, |step, meter| {
        if let Some(index) = step {
            rules.turn(&mut board, &rules.all_turns()[index]);
            let count = counts[index] + 1;
            counts[index] = if count == rules.full_turn() { 0 } else { count };
        }
        if board.iter().all(|&value| value == 0) {
            shortest.offer(&counts, meter)?;
        }
        Ok(())
    })
}
