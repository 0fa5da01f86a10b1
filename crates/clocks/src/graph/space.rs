//! How the boards are numbered.
//!
//! A board's digits are how often it takes each pivot of the [`Echelon`], so the integers below the count
//! are exactly the boards that can be solved, however many clocks there are. For the classic puzzle the
//! digits are the clocks themselves, two bits each: `3 3 0 …` is `0b…_00_11_11`. With stops the digits
//! are always the clocks.

use crate::Rules;
use crate::linear::Echelon;

/// A search lists every amount of every move, so they must be few enough.
const MOST_CODES: u64 = 1 << 16;

/// The size and kind of the graph, which are known before it is made.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    /// How many values each digit has, lowest digit first.
    pub(super) radices: Vec<u16>,
    pub(crate) boards: u64,
    /// How many moves lead from a board, at most.
    pub(crate) codes: u64,
    has_stops: bool,
}

impl Space {
    /// `None` if there are 2⁶⁴ boards or more, or too many moves to list.
    pub(crate) fn new(rules: &Rules, echelon: &Echelon) -> Option<Self> {
        let codes = rules.moves() as u64 * u64::from(rules.ways());
        if codes > MOST_CODES {
            return None;
        }
        let has_stops = rules.has_stops();
        let radices = if has_stops { rules.sizes().to_vec() } else { echelon.radices().collect() };
        let mut boards = 1u64;
        for &radix in &radices {
            boards = boards.checked_mul(radix.into())?;
        }
        Some(Self { radices, boards, codes, has_stops })
    }

    pub(crate) fn digits(&self) -> u64 {
        self.radices.len() as u64
    }

    /// Whether a move goes digit by digit, and not in one addition.
    pub(crate) fn has_mixed_steps(&self) -> bool {
        !self.has_stops && !are_bit_fields(&self.radices)
    }

    /// Whether a move can be made on a whole word of boards at once. For that, the boards of one word
    /// must be all the values of some lowest digits.
    pub(crate) fn has_word_hook(&self) -> bool {
        if self.has_stops || self.has_mixed_steps() {
            return false;
        }
        (0..=self.radices.len())
            .any(|digit| weight_of(&self.radices, digit) == u64::from(u64::BITS))
    }
}

pub(super) fn are_bit_fields(radices: &[u16]) -> bool {
    radices.iter().all(|radix| radix.is_power_of_two())
}

/// What one step of a `digit` adds to a number: how many numbers the digits below it can make.
pub(super) fn weight_of(radices: &[u16], digit: usize) -> u64 {
    radices[..digit].iter().map(|&radix| u64::from(radix)).product()
}

pub(super) fn number_of(radices: &[u16], digits: &[u16]) -> u64 {
    let mut number = 0;
    for (&digit, &radix) in digits.iter().zip(radices).rev() {
        number = number * u64::from(radix) + u64::from(digit);
    }
    number
}

/// Lowest digit first.
#[inline]
pub(super) fn digits_of(radices: &[u16], mut number: u64) -> impl Iterator<Item = u16> {
    radices.iter().map(move |&radix| {
        let digit = number % u64::from(radix);
        number /= u64::from(radix);
        digit as u16
    })
}
