//! What is left of the equations, modulo one prime power, once some moves may go any amount.
//!
//! A row is a weighted sum of the clocks. It has a lane for each move, which holds what one step of
//! the move adds to that sum, and a last lane for what the sum needs. *Freeing* a move keeps only the
//! combinations of rows that the move does not change. The freed moves solve the board when no row that
//! is left needs anything.
//!
//! Take these rows modulo 4, and free A. One row is the pivot, and is added to the other to clear A:
//!
//! ```text
//!       A B   needs                A B   needs
//! p     2 1     1           2p     0 2     2
//! q     2 0     2           q+p    0 1     3
//! ```
//!
//! Modulo a prime the pivot would then be dropped, since A could give it any value. Here A adds only
//! even numbers to it, so twice the pivot stays. What is left is solved by three steps of B.

use wide::{CmpEq, i16x8, u16x8};

use super::sets::MoveSet;
use crate::budget::Work;
use crate::linear::Part;
use crate::linear::modular::inverse;
use crate::rules::gcd;

/// The sum of two products of residues must fit a lane.
pub(super) const LARGEST_MODULUS: u16 = 128;
/// The work of one lane of a row, where a remainder is a mask, and where it is not.
const MASKED_LANE: Work = 2;
const DIVIDED_LANE: Work = 3;
/// The lanes of one `u16x8`.
const VECTOR_LANES: usize = 8;

type Row<const LANES: usize> = [u16; LANES];

#[derive(Clone, Debug)]
pub(super) struct Quotient<const LANES: usize> {
    prime: u16,
    modulus: u16,
    /// For each residue, its greatest common divisor with the modulus.
    divisors: Vec<u16>,
    /// At `pivot × modulus + entry`: how many times the pivot must be added to clear the entry.
    times_to_clear: Vec<u8>,
    /// A block of `rank` rows for each number of freed moves. The earlier blocks are kept, so a search
    /// can go back to them for nothing.
    rows: Vec<Row<LANES>>,
    /// How many rows of each block are in use.
    row_counts: [usize; LANES],
    rank: usize,
}

/// The row whose entry in some lane divides those of all the others.
#[derive(Clone, Copy)]
struct Pivot {
    row: usize,
    /// The greatest common divisor of that entry and the modulus.
    divisor: u16,
}

impl<const LANES: usize> Quotient<LANES> {
    /// The lane that holds what a row needs.
    const NEED: usize = LANES - 1;

    /// `digits` has a row for each pivot of `part`: what each move adds to that digit of the board.
    pub(super) fn new(part: &Part, digits: &[Vec<u16>]) -> Self {
        let modulus = part.modulus;
        let rank = digits.len();
        let divisors: Vec<u16> =
            (0..modulus).map(|value| gcd(value.into(), modulus.into()) as u16).collect();
        let times_to_clear = clearing_table(modulus, &divisors);

        // A digit comes round at its pivot's order. Scaled by the divisor, it does so at the modulus.
        let mut rows = vec![[0; LANES]; rank * LANES];
        for (index, pivot) in part.pivots.iter().enumerate() {
            for (lane, digit) in digits[index].iter().enumerate() {
                rows[index][lane] = digit * pivot.divisor;
            }
        }
        let row_counts = [rank; LANES];
        Self { prime: part.prime, modulus, divisors, times_to_clear, rows, row_counts, rank }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.times_to_clear.len()
    }

    /// What it costs to go through the rows that are left once so many moves are `freed`.
    #[inline(always)]
    pub(super) fn work_of_rows(&self, freed: usize) -> Work {
        let work_of_lane = if self.prime == 2 { MASKED_LANE } else { DIVIDED_LANE };
        (self.row_counts[freed] * LANES) as Work * work_of_lane
    }

    /// Says what each digit of `part` needs, before any move is freed.
    pub(super) fn set_needs(&mut self, part: &Part, needs: &[u16]) {
        for (index, pivot) in part.pivots.iter().enumerate() {
            self.rows[index][Self::NEED] = needs[index] * pivot.divisor;
        }
    }

    /// The rows that are left once so many moves are `freed`.
    #[inline(always)]
    fn rows(&self, freed: usize) -> &[Row<LANES>] {
        &self.rows[freed * self.rank..][..self.row_counts[freed]]
    }

    /// `None` if every row is 0 in this `lane`.
    #[inline(always)]
    fn pivot(&self, freed: usize, lane: usize) -> Option<Pivot> {
        // A key has the divisor in its high half and the row in its low half. So the least key gives
        // both, and the loop needs no branch.
        let mut least_key = u32::from(self.modulus) << 16;
        for (row, index) in self.rows(freed).iter().zip(0..) {
            let divisor = self.divisors[usize::from(row[lane])];
            let key = (u32::from(divisor) << 16) | index;
            least_key = least_key.min(key);
        }
        let divisor = (least_key >> 16) as u16;
        let row = usize::from(least_key as u16);
        if divisor < self.modulus { Some(Pivot { row, divisor }) } else { None }
    }

    /// Frees the move in `lane`, after the first `freed` ones, and forgets any that were freed later.
    #[inline(always)]
    pub(super) fn free(&mut self, freed: usize, lane: usize) {
        let modulus = self.modulus;
        let pivot = self.pivot(freed, lane);
        let count = self.row_counts[freed];
        let (earlier_blocks, later_blocks) = self.rows.split_at_mut((freed + 1) * self.rank);
        let before = &earlier_blocks[freed * self.rank..][..count];
        let after = &mut later_blocks[..count];
        self.row_counts[freed + 1] = count;

        let Some(pivot) = pivot else {
            after.copy_from_slice(before);
            return;
        };
        let pivot_row = &before[pivot.row];
        let table_start = usize::from(pivot_row[lane]) * usize::from(modulus);
        let times_to_clear = &self.times_to_clear[table_start..];
        for (cleared, row) in after.iter_mut().zip(before) {
            let times = times_to_clear[usize::from(row[lane])];
            set_to_sum(cleared, row, pivot_row, times.into(), modulus);
        }

        // The pivot has cleared itself to all zeros. Its place goes to the least multiple of it that
        // the move does not change, or if there is none, to the last row.
        if pivot.divisor > 1 {
            let times = modulus / pivot.divisor;
            set_to_sum(&mut after[pivot.row], &[0; LANES], pivot_row, times, modulus);
        } else {
            after[pivot.row] = after[count - 1];
            self.row_counts[freed + 1] -= 1;
        }
    }

    /// Whether the first `freed` moves can solve the board.
    #[inline(always)]
    pub(super) fn is_solved(&self, freed: usize) -> bool {
        self.rows(freed).iter().all(|row| row[Self::NEED] == 0)
    }

    /// The moves that might solve the board, together with the first `freed` ones. Every move that does
    /// is among them, and a few that do not may be too.
    ///
    /// The column of needs must be a multiple of the move's column. That is tested against the row
    /// whose need divides all the others, for eight moves at a time.
    #[inline(always)]
    pub(super) fn possible_last_moves(&self, freed: usize) -> MoveSet {
        let Some(pivot) = self.pivot(freed, Self::NEED) else { return MoveSet::MAX };
        let modulus = self.modulus;
        let rows = self.rows(freed);
        let pivot_row = &rows[pivot.row];
        let pivot_need = u16x8::splat(pivot_row[Self::NEED]);
        // An entry times this is 0 just when the prime divides it more often than it does the need.
        let coarseness_test = u16x8::splat(modulus / (pivot.divisor * self.prime));

        let mut possible = 0;
        for (vector, &pivot_entries) in pivot_row.as_chunks().0.iter().enumerate() {
            let pivot_entries = u16x8::new(pivot_entries);
            // The columns are in proportion if `entry × pivot's need = pivot's entry × need` in each row.
            let mut mismatches = u16x8::ZERO;
            for row in rows {
                let entries = u16x8::new(row.as_chunks().0[vector]);
                let minus_need = u16x8::splat(modulus - row[Self::NEED]);
                mismatches |= remainder(entries * pivot_need + pivot_entries * minus_need, modulus);
            }
            let in_proportion = zero_lanes(mismatches);
            let too_coarse = zero_lanes(remainder(pivot_entries * coarseness_test, modulus));
            possible |= (in_proportion & !too_coarse) << (VECTOR_LANES * vector);
        }
        possible
    }

    /// Whether the first `freed` moves can finish what these `counts` of the `made` moves begin.
    pub(super) fn can_finish(&self, freed: usize, made: &[usize], counts: &[u32]) -> bool {
        self.rows(freed).iter().all(|row| {
            let sum: u32 = made.iter().map(|&lane| u32::from(row[lane]) * counts[lane]).sum();
            sum % u32::from(self.modulus) == u32::from(row[Self::NEED])
        })
    }
}

/// The table [`Quotient::times_to_clear`]. It is right for the entries that the pivot divides.
fn clearing_table(modulus: u16, divisors: &[u16]) -> Vec<u8> {
    // No pivot is 0, so the table's first line is never read.
    let mut table = vec![0; usize::from(modulus)];
    for pivot in 1..modulus {
        let divisor = divisors[usize::from(pivot)];
        let minus_inverse = modulus - inverse(pivot / divisor, modulus);
        for entry in 0..modulus {
            table.push((entry / divisor * minus_inverse % modulus) as u8);
        }
    }
    table
}

/// Sets `sum` to `row + other × times`, eight lanes at a time.
#[inline(always)]
fn set_to_sum<const LANES: usize>(
    sum: &mut Row<LANES>,
    row: &Row<LANES>,
    other: &Row<LANES>,
    times: u16,
    modulus: u16,
) {
    let (sum, _) = sum.as_chunks_mut();
    let (row, _) = row.as_chunks();
    let (other, _) = other.as_chunks();
    for ((sum, &row), &other) in sum.iter_mut().zip(row).zip(other) {
        let unreduced = u16x8::new(row) + u16x8::new(other) * u16x8::splat(times);
        *sum = remainder(unreduced, modulus).to_array();
    }
}

/// Each lane modulo `modulus`. Vectors have no division, so it multiplies by a reciprocal.
#[inline(always)]
fn remainder(values: u16x8, modulus: u16) -> u16x8 {
    let is_power_of_two = modulus & (modulus - 1) == 0;
    if is_power_of_two {
        return values & u16x8::splat(modulus - 1);
    }
    // This quotient is right, or one too small.
    let quotient = values.mul_keep_high(u16x8::splat(u16::MAX / modulus));
    let rest = values - quotient * u16x8::splat(modulus);
    // Where the rest is below the modulus already, the subtraction wraps round to something larger.
    rest.min(rest - u16x8::splat(modulus))
}

/// A bit for each lane that is 0.
#[inline(always)]
fn zero_lanes(values: u16x8) -> u64 {
    let signed = i16x8::new(values.to_array().map(u16::cast_signed));
    signed.cmp_eq(i16x8::ZERO).move_mask() as u64
}
