//! What is left of the equations, modulo one prime power, once some moves may be made freely.
//!
//! A row is a weighted sum of the clocks: its lanes hold what each move adds to that sum, and the last
//! what the board needs. Freeing a move keeps the combinations of rows that it does not change. The
//! freed moves solve the board when no row that is left needs anything.

use wide::{i16x8, u16x8};

use crate::budget::Work;
use crate::linear::modular::inverse;
use crate::rules::gcd;

/// The sum of two products of residues must fit a lane.
pub(super) const LARGEST_MODULUS: u16 = 128;
/// The work of one lane of a row, where a remainder is a mask, and where it is not.
const MASKED_LANE: Work = 2;
const DIVIDED_LANE: Work = 3;

#[derive(Clone, Debug)]
pub(super) struct Quotient<const LANES: usize> {
    prime: u16,
    modulus: u16,
    /// For each residue, its greatest common divisor with the modulus.
    divisors: Vec<u16>,
    /// At `pivot × modulus + entry`: how many times the pivot must be added to clear the entry.
    clearing: Vec<u8>,
    /// `rank` rows for each number of freed moves, of which `lengths` says how many are in use.
    rows: Vec<[u16; LANES]>,
    lengths: [usize; LANES],
    rank: usize,
}

impl<const LANES: usize> Quotient<LANES> {
    /// `rows` has, for each row, what each move adds.
    pub(super) fn new(prime: u16, modulus: u16, rows: &[Vec<u16>]) -> Self {
        let divisors =
            Vec::from_iter((0..modulus).map(|value| gcd(value.into(), modulus.into()) as u16));
        let mut clearing = vec![0; usize::from(modulus)];
        for pivot in 1..modulus {
            let divisor = divisors[usize::from(pivot)];
            let minus_inverse = modulus - inverse(pivot / divisor, modulus);
            clearing.extend(
                (0..modulus).map(|entry| (entry / divisor * minus_inverse % modulus) as u8),
            );
        }
        let mut lanes = vec![[0; LANES]; rows.len() * LANES];
        lanes.iter_mut().zip(rows).for_each(|(lanes, row)| lanes[..row.len()].copy_from_slice(row));
        Self {
            prime,
            modulus,
            divisors,
            clearing,
            rows: lanes,
            lengths: [rows.len(); LANES],
            rank: rows.len(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.clearing.len()
    }

    /// What it costs to go through the rows that are left once so many moves are `freed`.
    #[inline(always)]
    pub(super) fn work_of_rows(&self, freed: usize) -> Work {
        let lane = if self.prime == 2 { MASKED_LANE } else { DIVIDED_LANE };
        (self.lengths[freed] * LANES) as Work * lane
    }

    /// Says what each row needs, with no move freed.
    pub(super) fn aim(&mut self, needs: &[u16]) {
        self.rows.iter_mut().zip(needs).for_each(|(row, &need)| row[LANES - 1] = need);
    }

    #[inline(always)]
    fn rows(&self, freed: usize) -> &[[u16; LANES]] {
        &self.rows[freed * self.rank..][..self.lengths[freed]]
    }

    /// The row whose entry in `lane` divides all the others'; `None` if all are 0.
    #[inline(always)]
    fn pivot(&self, freed: usize, lane: usize) -> Option<(usize, u16)> {
        let mut least = u32::from(self.modulus) << 16;
        for (row, index) in self.rows(freed).iter().zip(0..) {
            least = least.min(u32::from(self.divisors[usize::from(row[lane])]) << 16 | index);
        }
        Some((least as u16 as usize, (least >> 16) as u16))
            .filter(|&(_, divisor)| divisor < self.modulus)
    }

    /// Frees the move in `lane`, after the first `freed` ones, and forgets any that were freed later.
    #[inline(always)]
    pub(super) fn free(&mut self, freed: usize, lane: usize) {
        let (found, length, modulus) = (self.pivot(freed, lane), self.lengths[freed], self.modulus);
        let (before, after) = self.rows.split_at_mut((freed + 1) * self.rank);
        let (before, after) = (&before[freed * self.rank..][..length], &mut after[..length]);
        self.lengths[freed + 1] = length;
        let Some((index, divisor)) = found else { return after.copy_from_slice(before) };
        let pivot = &before[index];
        let clearing = &self.clearing[usize::from(pivot[lane]) * usize::from(modulus)..];
        for (after, row) in after.iter_mut().zip(before) {
            plus_times(after, row, pivot, clearing[usize::from(row[lane])].into(), modulus);
        }
        // The pivot has cleared itself. Only a multiple of it that the move cannot change is still of use.
        if divisor > 1 {
            plus_times(&mut after[index], &[0; LANES], pivot, modulus / divisor, modulus);
        } else {
            after[index] = after[length - 1];
            self.lengths[freed + 1] -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn is_solved(&self, freed: usize) -> bool {
        self.rows(freed).iter().all(|row| row[LANES - 1] == 0)
    }

    /// A bit for each move that might solve the board as the one more to be freed: what is needed must
    /// be a multiple of what it adds.
    #[inline(always)]
    pub(super) fn last_moves(&self, freed: usize) -> u64 {
        let Some((index, divisor)) = self.pivot(freed, LANES - 1) else { return u64::MAX };
        let (rows, modulus) = (self.rows(freed), self.modulus);
        let (pivot, mut passed) = (&rows[index], 0);
        let (need, scale) =
            (u16x8::splat(pivot[LANES - 1]), u16x8::splat(modulus / (divisor * self.prime)));
        for (group, own) in pivot.as_chunks().0.iter().enumerate() {
            let (own, mut objections) = (u16x8::new(*own), u16x8::ZERO);
            for row in rows {
                let opposite = u16x8::splat(modulus - row[LANES - 1]);
                objections |= remainder(
                    u16x8::new(row.as_chunks().0[group]) * need + own * opposite,
                    modulus,
                );
            }
            passed |= (zeros(objections) & !zeros(remainder(own * scale, modulus))) << (8 * group);
        }
        passed
    }

    /// Whether the first `freed` moves can finish what these `counts` of the `made` moves begin.
    pub(super) fn allows(&self, freed: usize, made: &[usize], counts: &[u32]) -> bool {
        self.rows(freed).iter().all(|row| {
            let sum: u32 = made.iter().map(|&lane| u32::from(row[lane]) * counts[lane]).sum();
            sum % u32::from(self.modulus) == u32::from(row[LANES - 1])
        })
    }
}

/// `row + other × times`, eight lanes at a time.
#[inline(always)]
fn plus_times<const LANES: usize>(
    sum: &mut [u16; LANES],
    row: &[u16; LANES],
    other: &[u16; LANES],
    times: u16,
    modulus: u16,
) {
    for ((sum, row), other) in
        sum.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0).zip(other.as_chunks().0)
    {
        *sum = remainder(u16x8::new(*row) + u16x8::new(*other) * u16x8::splat(times), modulus)
            .to_array();
    }
}

#[inline(always)]
fn remainder(values: u16x8, modulus: u16) -> u16x8 {
    if modulus & (modulus - 1) == 0 {
        return values & u16x8::splat(modulus - 1);
    }
    // This quotient is right, or one too small.
    let rest =
        values - values.mul_keep_high(u16x8::splat(u16::MAX / modulus)) * u16x8::splat(modulus);
    rest.min(rest - u16x8::splat(modulus))
}

/// A bit for each lane that is 0.
#[inline(always)]
fn zeros(values: u16x8) -> u64 {
    use wide::CmpEq;
    i16x8::new(values.to_array().map(u16::cast_signed)).cmp_eq(i16x8::ZERO).move_mask() as u64
}
