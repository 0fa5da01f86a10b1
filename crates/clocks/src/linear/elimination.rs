//! Gaussian elimination modulo one prime power, `pᵉ`, which finds the pivots of a [`Part`].
//!
//! Each move starts as a row: the board that it makes, and then a count of 1 for itself. Sums of rows
//! still say which counts make which board. Take two clocks modulo 4, and two moves:
//!
//! ```text
//! board  counts           board  counts
//!  1 1    1 0              1 1    1 0     a pivot of 1 at the first clock, of order 4
//!  1 3    0 1              0 2    3 1     a pivot of 2 at the second, of order 2
//! ```
//!
//! So moves can make 4 × 2 of the 16 boards. Twice the second pivot is `0 0  2 2`: making each move
//! twice changes nothing.
//!
//! An entry cannot be divided by `p`. So the pivots that are 1 are all taken first, then those that are
//! `p`, then `p²`. Each pivot then divides all that is left of the matrix, as in the Smith form, and row
//! operations are enough.

use std::ops::Range;

use search_core::{Meter, Stopped};

use super::modular::{add_multiple, inverse, scale};
use super::part::{KernelVector, Part, Pivot};

/// Boards with more pivots than this cannot be searched, so later pivots need no tidying.
const MOST_TIDIED: usize = 64;

/// A row that has not become a pivot.
struct OpenRow {
    /// The row is 0 before this clock, which spares most rows a look.
    first_clock: usize,
    values: Vec<u16>,
}

impl Part {
    /// Finds the pivots and the idle counts for moves with these `turns`. Costs up to
    /// `moves × rank × (clocks + moves)` steps, and far less for sparse moves such as those of Lights Out.
    pub(super) fn eliminate(
        &mut self,
        turns: &[Vec<(usize, u16)>],
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut rows: Vec<OpenRow> =
            turns.iter().enumerate().map(|(index, turns)| self.row_of_move(index, turns)).collect();
        let mut divisor = 1;
        while divisor < self.modulus {
            for clock in 0..self.clocks() {
                if let Some(index) = self.find_pivot(&rows, clock, divisor) {
                    let row = rows.remove(index);
                    self.add_pivot(row, clock, divisor, &mut rows);
                    meter.visit(0)?;
                }
            }
            divisor *= self.prime;
        }
        self.idle = self.idle_counts(rows);
        Ok(())
    }

    fn row_of_move(&self, index: usize, turns: &[(usize, u16)]) -> OpenRow {
        let mut values = vec![0; self.width()];
        for &(clock, steps) in turns {
            values[clock] = self.scaled(clock, steps);
        }
        values[self.clocks() + index] = 1;
        let first_clock = turns.first().map_or(self.clocks(), |&(clock, _)| clock);
        OpenRow { first_clock, values }
    }

    /// The index of the first row whose value at `clock` has no higher power of the prime than `divisor`.
    fn find_pivot(&self, rows: &[OpenRow], clock: usize, divisor: u16) -> Option<usize> {
        rows.iter().position(|row| {
            row.first_clock <= clock && !(row.values[clock] / divisor).is_multiple_of(self.prime)
        })
    }

    /// Makes `row` the pivot of `clock`, and clears that clock from the `others`.
    fn add_pivot(&mut self, row: OpenRow, clock: usize, divisor: u16, others: &mut [OpenRow]) {
        let modulus = self.modulus;
        let OpenRow { first_clock, mut values } = row;
        let unit = inverse(values[clock] / divisor, modulus);
        if unit > 1 {
            scale(&mut values, unit, modulus);
        }
        let span = span_of(&values);
        let pivot = Pivot { row: values, order: modulus / divisor, clock, divisor };

        for other in others {
            if other.first_clock <= clock && other.values[clock] > 0 {
                other.first_clock = other.first_clock.min(first_clock);
                subtract_pivot(&mut other.values, &pivot, span.clone(), modulus);
            }
        }
        // Tidying clears the clock from the earlier pivots too. A pivot's digit is then its clock's own
        // value, and so a move that turns few clocks changes few digits.
        if self.pivots.len() < MOST_TIDIED {
            for earlier in &mut self.pivots {
                subtract_pivot(&mut earlier.row, &pivot, span.clone(), modulus);
            }
        }
        self.pivots.push(pivot);
    }

    /// The counts that change nothing, given the rows that are `left` once every pivot has been taken.
    fn idle_counts(&self, left: Vec<OpenRow>) -> Vec<KernelVector> {
        let mut idle = Vec::new();
        // Their boards have been cleared to all zeros.
        for row in left {
            idle.push(KernelVector { counts: self.counts_of(&row.values), order: self.modulus });
        }
        // The board of a pivot above 1 comes round before its counts do.
        for pivot in &self.pivots {
            if pivot.divisor > 1 {
                let mut counts = self.counts_of(&pivot.row);
                scale(&mut counts, pivot.order, self.modulus);
                idle.push(KernelVector { counts, order: pivot.divisor });
            }
        }
        idle
    }

    fn counts_of(&self, row: &[u16]) -> Vec<u16> {
        row[self.clocks()..][..self.moves].to_vec()
    }
}

/// Subtracts the multiple of `pivot` that leaves the least value at its clock. The pivot is 0 outside
/// `span`.
#[inline]
fn subtract_pivot(row: &mut [u16], pivot: &Pivot, span: Range<usize>, modulus: u16) {
    let value = row[pivot.clock];
    if value >= pivot.divisor {
        let times = modulus - value / pivot.divisor;
        add_multiple(&mut row[span.clone()], &pivot.row[span], times, modulus);
    }
}

/// From the first value that is not 0 to the last.
fn span_of(row: &[u16]) -> Range<usize> {
    let start = row.iter().position(|&value| value != 0).unwrap_or(0);
    let end = row.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
    start..end
}
