//! The equations modulo one prime power, and how a board is solved with their pivots.
//!
//! `elimination` finds the pivots. Every board that moves can make is a sum of multiples of them in
//! just one way, and those multiples are the board's *digits*.
//!
//! Clocks may differ in size. Modulo 4, a clock of two positions counts each of its steps as 2, so that
//! it comes round when a clock of four does. That factor is the clock's *scale*.

use search_core::{Meter, Stopped};

use super::modular::{PrimePower, add_multiple, remainder};
use crate::rules::gcd;
use crate::{MAX_CLOCKS, MAX_POSITIONS};

/// Rows are padded with zeros to a multiple of this, so that a short one is added in whole vectors.
const LANES: usize = 8;
/// A longer row is worth a branch to skip it.
const LONG_ROW: usize = 128;

/// One generator of the reachable boards.
#[derive(Debug)]
pub(crate) struct Pivot {
    /// A board, then the move counts that make it, then padding.
    pub(super) row: Vec<u16>,
    /// The least number of times that its board adds up to all zeros.
    pub(crate) order: u16,
    /// No later pivot's board is other than 0 at this clock.
    pub(super) clock: usize,
    /// Its value at that clock.
    pub(crate) divisor: u16,
}

/// A vector of one part's kernel: move counts that change nothing, and its order, which is the least number of times
/// that it adds up to zero.
#[derive(Debug)]
pub(super) struct KernelVector {
    pub(super) counts: Vec<u16>,
    pub(super) order: u16,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) prime: u16,
    pub(crate) modulus: u16,
    /// What one step of each clock counts for; the modulus, where the prime does not divide its size.
    pub(super) scales: Vec<u16>,
    pub(crate) pivots: Vec<Pivot>,
    pub(super) idle: Vec<KernelVector>,
    pub(super) moves: usize,
}

impl Part {
    /// The equations of clocks with these `sizes`, and moves with these `turns`.
    pub(super) fn new(
        sizes: &[u16],
        turns: &[Vec<(usize, u16)>],
        power: PrimePower,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let PrimePower { prime, modulus } = power;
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
        part.eliminate(turns, meter)?;
        Ok(part)
    }

    pub(super) fn clocks(&self) -> usize {
        self.scales.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.moves * self.width() * size_of::<u16>()
    }

    /// Adds to `board` the multiple of each pivot that clears the pivot's clock, as far as one can, and
    /// passes each digit of the board to `on_digit`. Returns what is left of the board, followed by the
    /// move counts that were added. Costs `rank × (clocks + moves)` steps.
    #[inline]
    pub(super) fn reduce(&self, board: &[u16], on_digit: impl FnMut(u16)) -> Vec<u32> {
        let clocks = board.iter().zip(&self.scales);
        let mut sums = Vec::with_capacity(self.width());
        sums.extend(clocks.map(|(&value, &scale)| u32::from(value) * u32::from(scale)));
        sums.resize(self.width(), 0);
        self.take_pivots(&mut sums, on_digit);
        sums
    }

    /// Given what [`reduce`](Self::reduce) makes of two boards, leaves in `sums` what it would make of
    /// their sum. Nearly every digit is 0 by then, so this costs about `clocks + moves` steps.
    pub(super) fn add_reduced(&self, sums: &mut [u32], more: &[u32]) {
        for (sum, more) in sums.iter_mut().zip(more) {
            *sum += more;
        }
        self.take_pivots(sums, |_| {});
    }

    #[inline(always)]
    fn take_pivots(&self, sums: &mut [u32], mut on_digit: impl FnMut(u16)) {
        // A sum cannot overflow, so its remainder is taken only when it is read.
        const { assert!((MAX_CLOCKS as u64 + 1) * (MAX_POSITIONS as u64).pow(2) <= u32::MAX as u64) };
        for pivot in &self.pivots {
            let value = remainder(sums[pivot.clock], self.modulus);
            let digit = if pivot.divisor > 1 { value / pivot.divisor } else { value };
            on_digit(digit);
            if sums.len() > LONG_ROW && digit == 0 {
                continue;
            }
            let times = std::hint::select_unpredictable(digit > 0, pivot.order - digit, 0);
            add_unreduced(sums, &pivot.row, times);
        }
        for sum in sums {
            *sum = remainder(*sum, self.modulus).into();
        }
    }

    /// The board with these `digits`. A clock's value is right modulo the power of the prime that
    /// divides its size.
    pub(super) fn compose(&self, digits: impl Iterator<Item = u16>) -> impl Iterator<Item = u16> {
        let mut board = vec![0; self.scales.len()];
        for (pivot, digit) in self.pivots.iter().zip(digits) {
            add_multiple(&mut board, &pivot.row, digit, self.modulus);
        }
        board.into_iter().zip(&self.scales).map(|(value, scale)| value / scale)
    }

    /// What so many `steps` of `clock` count for.
    pub(super) fn scaled(&self, clock: usize, steps: u16) -> u16 {
        remainder(u32::from(steps) * u32::from(self.scales[clock]), self.modulus)
    }

    /// The length of a row, with its padding.
    pub(super) fn width(&self) -> usize {
        (self.clocks() + self.moves).next_multiple_of(LANES)
    }
}

/// Adds `row × times` to `sums`, a vector at a time, and takes no remainder.
#[inline(always)]
fn add_unreduced(sums: &mut [u32], row: &[u16], times: u16) {
    let (sums, _) = sums.as_chunks_mut::<LANES>();
    let (row, _) = row.as_chunks::<LANES>();
    for (sums, values) in sums.iter_mut().zip(row) {
        *sums = std::array::from_fn(|lane| sums[lane] + u32::from(times) * u32::from(values[lane]));
    }
}
