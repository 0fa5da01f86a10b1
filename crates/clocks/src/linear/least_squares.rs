//! The net counts of moves that would make a change, where no clock wraps round.
//!
//! With stops the equations hold in whole numbers, not modulo a turn. This solves them in fractions, by
//! least squares, which is good enough to steer a search. It only adds, multiplies and divides, and
//! those give the same floats on every machine.

use crate::budget::{Budget, Halt, Work};

/// Added to the diagonal, so that moves which depend on others leave no pivot of 0.
const RIDGE: f64 = 1e-6;
/// The work of one multiplication and addition.
pub(crate) const WORK_OF_PRODUCT: Work = 10;

pub(crate) struct LeastSquares {
    /// For each move, what one step of each clock adds to its count.
    weights: Vec<Vec<f64>>,
}

impl LeastSquares {
    /// `pushes` has for each move the clocks that it turns, and how far.
    pub(crate) fn new(
        pushes: &[Vec<(usize, i32)>],
        clocks: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Halt> {
        let moves = pushes.len();
        let width = moves + clocks;
        budget.meter.hold(moves * width * size_of::<f64>())?;

        let mut rows = normal_equations(pushes, clocks, budget)?;
        for index in 0..moves {
            let changed_rows = clear_column(&mut rows, index);
            budget.spend(0, (moves + changed_rows * width) as Work * WORK_OF_PRODUCT)?;
        }
        // The columns of the moves have become the identity, and those of the clocks the answer.
        for row in &mut rows {
            row.drain(..moves);
        }
        Ok(Self { weights: rows })
    }

    /// The counts that come nearest to turning each clock by its `change`.
    pub(crate) fn counts(&self, change: &[f64]) -> Vec<f64> {
        self.weights.iter().map(|weights| dot_product(weights, change)).collect()
    }
}

/// A row for each move: what it has in common with each move, and then how far it turns each clock.
fn normal_equations(
    pushes: &[Vec<(usize, i32)>],
    clocks: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<f64>>, Halt> {
    let all_pushes: usize = pushes.iter().map(Vec::len).sum();
    let mut rows = Vec::new();
    for (index, own) in pushes.iter().enumerate() {
        let turns = change_of_move(own, clocks);
        let mut row: Vec<_> = pushes.iter().map(|other| overlap(other, &turns)).collect();
        row[index] += RIDGE;
        row.extend(turns);
        budget.spend(0, (all_pushes + row.len()) as Work * WORK_OF_PRODUCT)?;
        rows.push(row);
    }
    Ok(rows)
}

/// One step of Gauss-Jordan elimination, with its pivot on the diagonal. Returns how many rows it
/// changed.
fn clear_column(rows: &mut [Vec<f64>], index: usize) -> usize {
    let diagonal = rows[index][index];
    let pivot: Vec<_> = rows[index].iter().map(|entry| entry / diagonal).collect();
    let mut changed_rows = 0;
    for row in rows.iter_mut() {
        let times = row[index];
        if times == 0.0 {
            continue;
        }
        for (entry, pivot_entry) in row.iter_mut().zip(&pivot) {
            *entry -= times * pivot_entry;
        }
        changed_rows += 1;
    }
    rows[index] = pivot;
    changed_rows
}

fn dot_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// How far a move with these `pushes` turns each clock.
pub(crate) fn change_of_move(pushes: &[(usize, i32)], clocks: usize) -> Vec<f64> {
    let mut turns = vec![0.0; clocks];
    for &(clock, steps) in pushes {
        turns[clock] = f64::from(steps);
    }
    turns
}

/// The dot product of two moves, of which the first lists only the clocks that it turns.
fn overlap(pushes: &[(usize, i32)], turns: &[f64]) -> f64 {
    pushes.iter().map(|&(clock, steps)| f64::from(steps) * turns[clock]).sum()
}
