//! The equations modulo one prime power, `pᵉ`.
//!
//! An entry cannot be divided by `p`; so elimination takes every pivot that is 1 first, then those that
//! are `p`, then `p²`. Each pivot then divides all that is left of the matrix, as in the Smith form,
//! and row operations are enough. A clock with a smaller share of `p` in its size counts in larger
//! steps, so that it comes round when the others do.

use search_core::{Meter, Stopped};

use super::modular::{add_multiple, inverse, remainder, scale};
use crate::rules::gcd;
use crate::{MAX_CLOCKS, MAX_POSITIONS};

/// Boards with more pivots than this cannot be searched, so their pivots need no tidying.
const MOST_TIDIED: usize = 64;
/// Rows are padded with zeros to a multiple of this, so that a short one is added in whole vectors.
const LANES: usize = 8;
/// A longer row is worth a branch to skip it.
const LONG_ROW: usize = 128;

/// One generator of the reachable boards.
#[derive(Debug)]
pub(crate) struct Pivot {
    /// A board, then the move counts that make it, then padding.
    pub(super) row: Vec<u16>,
    pub(crate) order: u16,
    /// No later pivot's board is other than 0 at this clock.
    pub(super) clock: usize,
    /// Its value at that clock.
    pub(crate) divisor: u16,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) prime: u16,
    pub(crate) modulus: u16,
    /// What one step of each clock counts for; the modulus, where the prime does not divide its size.
    pub(super) scales: Vec<u16>,
    pub(crate) pivots: Vec<Pivot>,
    /// Move counts that change nothing, each with its order.
    pub(super) idle: Vec<(Vec<u16>, u16)>,
    moves: usize,
}

impl Part {
    /// Costs up to `moves × rank × (clocks + moves)` steps, and far less for sparse moves such as
    /// those of Lights Out.
    pub(super) fn new(
        sizes: &[u16],
        turns: &[Vec<(usize, u16)>],
        (prime, modulus): (u16, u16),
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let scales =
            sizes.iter().map(|&size| modulus / gcd(size.into(), modulus.into()) as u16).collect();
        let mut part = Self {
            prime,
            modulus,
            scales,
            pivots: Vec::new(),
            idle: Vec::new(),
            moves: turns.len(),
        };
        meter.hold(part.bytes())?;
        let clocks = sizes.len();
        let row_of = |(index, turns): (usize, &Vec<(usize, u16)>)| {
            let mut row = vec![0; part.width()];
            turns.iter().for_each(|&(clock, steps)| row[clock] = part.scaled(clock, steps));
            row[clocks + index] = 1;
            (turns.first().map_or(clocks, |turn| turn.0), row)
        };
        // Each row is 0 before the clock that it is listed with, which spares most of them a look.
        let mut rows: Vec<(usize, Vec<u16>)> = turns.iter().enumerate().map(row_of).collect();
        let mut divisor = 1;
        while divisor < modulus {
            for clock in 0..clocks {
                let is_pivot = |(first, row): &(usize, Vec<u16>)| {
                    *first <= clock && !(row[clock] / divisor).is_multiple_of(prime)
                };
                let Some(found) = rows.iter().position(is_pivot) else { continue };
                let (first, mut row) = rows.remove(found);
                let unit = inverse(row[clock] / divisor, modulus);
                if unit > 1 {
                    scale(&mut row, unit, modulus);
                }
                let pivot = Pivot { row, order: modulus / divisor, clock, divisor };
                let touched = rows.iter_mut().filter(|(own, row)| *own <= clock && row[clock] > 0);
                pivot.clear_from(
                    touched.map(|(own, row)| {
                        *own = first.min(*own);
                        row
                    }),
                    modulus,
                );
                if part.pivots.len() < MOST_TIDIED {
                    // A pivot's digit is then its clock's own value, and moves stay sparse.
                    pivot.clear_from(
                        part.pivots.iter_mut().map(|earlier| &mut earlier.row),
                        modulus,
                    );
                }
                part.pivots.push(pivot);
                meter.visit(0)?;
            }
            divisor *= prime;
        }

        let counts = |row: &[u16]| row[clocks..clocks + turns.len()].to_vec();
        part.idle.extend(rows.into_iter().map(|(_, row)| (counts(&row), modulus)));
        for pivot in part.pivots.iter().filter(|pivot| pivot.divisor > 1) {
            let mut whole_turn = counts(&pivot.row);
            scale(&mut whole_turn, pivot.order, modulus);
            part.idle.push((whole_turn, pivot.divisor));
        }
        Ok(part)
    }

    pub(super) fn bytes(&self) -> usize {
        self.moves * self.width() * size_of::<u16>()
    }

    /// Takes pivots from `board` until no more can be taken, and passes on how many of each. Returns
    /// what is left of the board, and then the move counts that leave that. Costs
    /// `rank × (clocks + moves)` steps.
    #[inline]
    pub(super) fn reduce(&self, board: &[u16], on_digit: impl FnMut(u16)) -> Vec<u32> {
        let mut sums = Vec::with_capacity(self.width());
        sums.extend(
            board
                .iter()
                .zip(&self.scales)
                .map(|(&value, &scale)| u32::from(value) * u32::from(scale)),
        );
        sums.resize(self.width(), 0);
        self.take_pivots(&mut sums, on_digit);
        sums
    }

    /// From what [`reduce`](Self::reduce) makes of two boards, what it makes of their sum. Nearly no
    /// pivot is left to take, so this costs about `clocks + moves` steps.
    pub(super) fn add_reduced(&self, sums: &mut [u32], more: &[u32]) {
        for (sum, more) in sums.iter_mut().zip(more) {
            *sum += more;
        }
        self.take_pivots(sums, |_| {});
    }

    #[inline(always)]
    fn take_pivots(&self, sums: &mut [u32], mut on_digit: impl FnMut(u16)) {
        // Sums are reduced only when read.
        const { assert!((MAX_CLOCKS as u64 + 1) * (MAX_POSITIONS as u64).pow(2) <= u32::MAX as u64) };
        for pivot in &self.pivots {
            let value = remainder(sums[pivot.clock], self.modulus);
            let digit = if pivot.divisor > 1 { value / pivot.divisor } else { value };
            on_digit(digit);
            if sums.len() > LONG_ROW && digit == 0 {
                continue;
            }
            let times = std::hint::select_unpredictable(digit > 0, pivot.order - digit, 0);
            let (sums, row) = (sums.as_chunks_mut::<LANES>().0, pivot.row.as_chunks::<LANES>().0);
            for (sums, values) in sums.iter_mut().zip(row) {
                *sums = std::array::from_fn(|i| sums[i] + u32::from(times) * u32::from(values[i]));
            }
        }
        sums.iter_mut().for_each(|sum| *sum = remainder(*sum, self.modulus).into());
    }

    /// The sum of so many of each pivot: each clock's value, modulo its share of the prime.
    pub(super) fn compose(&self, digits: impl Iterator<Item = u16>) -> impl Iterator<Item = u16> {
        let mut board = vec![0; self.scales.len()];
        for (pivot, digit) in self.pivots.iter().zip(digits) {
            add_multiple(&mut board, &pivot.row, digit, self.modulus);
        }
        board.into_iter().zip(&self.scales).map(|(value, scale)| value / scale)
    }

    fn scaled(&self, clock: usize, steps: u16) -> u16 {
        remainder(u32::from(steps) * u32::from(self.scales[clock]), self.modulus)
    }

    fn width(&self) -> usize {
        (self.scales.len() + self.moves).next_multiple_of(LANES)
    }
}

impl Pivot {
    /// Subtracts multiples of this row from `rows`, to leave the least value at its clock.
    fn clear_from<'a>(&self, rows: impl Iterator<Item = &'a mut Vec<u16>>, modulus: u16) {
        let first = self.row.iter().position(|&value| value != 0).unwrap_or(0);
        let end = self.row.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        for row in rows.filter(|row| row[self.clock] >= self.divisor) {
            let times = modulus - row[self.clock] / self.divisor;
            add_multiple(&mut row[first..end], &self.row[first..end], times, modulus);
        }
    }
}
