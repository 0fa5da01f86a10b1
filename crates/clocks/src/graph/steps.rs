//! Makes moves on a board's number. A move adds to each digit, with no carry from one to the next.

use super::fields::add_fields;
use super::space::{are_bit_fields, digits_of, number_of, weight_of};
use super::stops::Stops;
use super::words::WordMoves;

/// Each digit has at least two values, and a board's number is one word.
const MOST_DIGITS: usize = u64::BITS as usize;

/// What each move adds to a board, in one direction.
#[derive(Clone, Debug)]
pub(super) enum Steps {
    /// Every radix is a power of two, so digits are bit fields, and a move is one addition.
    Binary {
        /// The top bit of each field.
        tops: u64,
        /// For each move, the fields that it adds.
        packed: Vec<u64>,
        words: Option<WordMoves>,
    },
    /// For each move, what it does to each digit that it changes.
    Mixed(Vec<Vec<DigitStep>>),
    Stopped(Stops),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DigitStep {
    digit: usize,
    /// The least value of the digit that wraps round.
    wraps_from: u16,
    /// What the board gains if the digit does not wrap, and if it does, modulo 2⁶⁴.
    gains: [u64; 2],
}

impl Steps {
    /// For rules without stops. Each of the `moves` is what it adds to each digit.
    pub(super) fn new(radices: &[u16], moves: &[Vec<u16>]) -> Self {
        if !are_bit_fields(radices) {
            return Self::Mixed(
                moves.iter().map(|amounts| digit_steps(radices, amounts)).collect(),
            );
        }
        let tops = (0..radices.len()).map(|digit| weight_of(radices, digit + 1) / 2).sum();
        let packed: Vec<u64> = moves.iter().map(|amounts| number_of(radices, amounts)).collect();
        let words = WordMoves::new(tops, &packed);
        Self::Binary { tops, packed, words }
    }

    /// The same moves on whole words of boards, if the digits allow that.
    pub(super) fn words(&self) -> Option<&WordMoves> {
        match self {
            Self::Binary { words, .. } => words.as_ref(),
            _ => None,
        }
    }

    /// Emits the index of each legal move, with the board after it.
    #[inline(always)]
    pub(super) fn each_step(&self, radices: &[u16], board: u64, mut emit: impl FnMut(u32, u64)) {
        match self {
            Self::Binary { tops, packed, .. } => {
                for (&step, index) in packed.iter().zip(0..) {
                    emit(index, add_fields(board, step, *tops));
                }
            }
            Self::Mixed(moves) => {
                let mut digits = [0; MOST_DIGITS];
                for (slot, digit) in digits.iter_mut().zip(digits_of(radices, board)) {
                    *slot = digit;
                }
                for (steps, index) in moves.iter().zip(0..) {
                    emit(index, after_steps(board, &digits, steps));
                }
            }
            Self::Stopped(stops) => stops.each_step(board, emit),
        }
    }
}

/// The steps of a move that adds these `amounts` to the digits.
fn digit_steps(radices: &[u16], amounts: &[u16]) -> Vec<DigitStep> {
    let mut steps = Vec::new();
    for (digit, &amount) in amounts.iter().enumerate() {
        if amount == 0 {
            continue;
        }
        let gain = u64::from(amount) * weight_of(radices, digit);
        let full_turn = weight_of(radices, digit + 1);
        let gains = [gain, gain.wrapping_sub(full_turn)];
        steps.push(DigitStep { digit, wraps_from: radices[digit] - amount, gains });
    }
    steps
}

/// `board`, which has these `digits`, after the `steps` of one move.
#[inline(always)]
fn after_steps(mut board: u64, digits: &[u16; MOST_DIGITS], steps: &[DigitStep]) -> u64 {
    for step in steps {
        // No branch could foresee whether a digit wraps, so the answer is used as an index.
        let wraps = digits[step.digit] >= step.wraps_from;
        board = board.wrapping_add(step.gains[usize::from(wraps)]);
    }
    board
}
