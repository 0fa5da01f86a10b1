//! The net counts of moves that would make a change, where no clock wraps round.
//!
//! With stops the equations hold in whole numbers, not modulo a turn. This solves them in fractions, by
//! least squares, which is good enough to steer a search. It only adds, multiplies and divides, and
//! those give the same floats on every machine.

use crate::budget::{Budget, Halt, Work};

/// Added to the diagonal, so that moves which depend on others leave no pivot of 0.
const RIDGE: f64 = 1e-6;
/// The work of one multiplication and addition.
pub(crate) const PRODUCT: Work = 10;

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

        // A row is what its move has in common with each move, and then the move itself.
        let mut rows = Vec::new();
        let all_pushes: usize = pushes.iter().map(Vec::len).sum();
        for (index, own) in pushes.iter().enumerate() {
            let turns = change_of_move(own, clocks);
            let mut row: Vec<_> = pushes.iter().map(|other| overlap(other, &turns)).collect();
            row[index] += RIDGE;
            row.extend(turns);
            rows.push(row);
            budget.spend(0, (all_pushes + width) as Work * PRODUCT)?;
        }

        for index in 0..moves {
            let pivot: Vec<_> =
                rows[index].iter().map(|entry| entry / rows[index][index]).collect();
            let mut cleared = 0;
            for row in rows.iter_mut().filter(|row| row[index] != 0.0) {
                let times = row[index];
                for (entry, own) in row.iter_mut().zip(&pivot) {
                    *entry -= times * own;
                }
                cleared += 1;
            }
            rows[index] = pivot;
            budget.spend(0, (moves + cleared * width) as Work * PRODUCT)?;
        }
        for row in &mut rows {
            row.drain(..moves);
        }
        Ok(Self { weights: rows })
    }

    /// The counts that come nearest to turning each clock by its `change`.
    pub(crate) fn counts(&self, change: &[f64]) -> Vec<f64> {
        let count = |weights: &Vec<f64>| weights.iter().zip(change).map(|(a, b)| a * b).sum();
        self.weights.iter().map(count).collect()
    }
}

/// How far a move with these `pushes` turns each clock.
pub(crate) fn change_of_move(pushes: &[(usize, i32)], clocks: usize) -> Vec<f64> {
    let mut turns = vec![0.0; clocks];
    for &(clock, steps) in pushes {
        turns[clock] = f64::from(steps);
    }
    turns
}

fn overlap(pushes: &[(usize, i32)], turns: &[f64]) -> f64 {
    pushes.iter().map(|&(clock, steps)| f64::from(steps) * turns[clock]).sum()
}
