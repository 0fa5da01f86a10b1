//! Moves on clocks that have stops. A legal move wraps no digit, so it adds a constant to the board's
//! number, and all that is left to find is which moves are legal.

use super::direction::Direction;
use crate::Rules;

/// Which moves are legal is found for a batch of this many at once, with a bit for each.
const BATCH: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct Stops {
    sizes: Vec<u16>,
    /// For each batch of moves, a mask for each value of each clock: the moves that it allows.
    allowed: Vec<Vec<u64>>,
    /// What each move adds to the board's number, modulo 2⁶⁴.
    gains: Vec<u64>,
}

impl Stops {
    /// The moves are the rules' codes, in order.
    pub(super) fn new(rules: &Rules, pushes: &[Vec<(usize, i32)>], direction: Direction) -> Self {
        let sizes = rules.sizes().to_vec();
        let mut changes = Vec::new();
        for made in direction.moves(rules) {
            let mut change = vec![0; sizes.len()];
            for &(clock, push) in &pushes[made.number as usize - 1] {
                change[clock] = i64::from(push) * i64::from(made.steps);
            }
            changes.push(change);
        }
        let allowed = changes.chunks(BATCH).map(|batch| allowed_moves(batch, &sizes)).collect();
        let gains = changes.iter().map(|change| gain_of(change, &sizes)).collect();
        Self { sizes, allowed, gains }
    }

    /// Emits the index of each legal move, with the board after it.
    #[inline(always)]
    pub(super) fn each_step(&self, board: u64, mut emit: impl FnMut(u32, u64)) {
        for (allowed, first_of_batch) in self.allowed.iter().zip((0..).step_by(BATCH)) {
            let mut legal = self.legal_moves(board, allowed);
            while legal != 0 {
                let index = first_of_batch + legal.trailing_zeros();
                emit(index, board.wrapping_add(self.gains[index as usize]));
                legal &= legal - 1;
            }
        }
    }

    /// The moves of one batch that every clock of `board` allows.
    #[inline(always)]
    fn legal_moves(&self, board: u64, allowed: &[u64]) -> u64 {
        let mut legal = u64::MAX;
        let mut rest = board;
        let mut first_mask_of_clock = 0;
        for &size in &self.sizes {
            let value = (rest % u64::from(size)) as usize;
            legal &= allowed[first_mask_of_clock + value];
            rest /= u64::from(size);
            first_mask_of_clock += usize::from(size);
        }
        legal
    }
}

/// For each value of each clock, the moves of `batch` that keep that clock between its stops. A move is
/// given as its change to each clock.
fn allowed_moves(batch: &[Vec<i64>], sizes: &[u16]) -> Vec<u64> {
    let mut masks = Vec::new();
    for (clock, &size) in sizes.iter().enumerate() {
        let values = 0..i64::from(size);
        for value in values.clone() {
            let mut mask = 0;
            for (bit, change) in batch.iter().enumerate() {
                if values.contains(&(value + change[clock])) {
                    mask |= 1 << bit;
                }
            }
            masks.push(mask);
        }
    }
    masks
}

/// What this `change` to each clock adds to a board's number, modulo 2⁶⁴.
fn gain_of(change: &[i64], sizes: &[u16]) -> u64 {
    let mut gain = 0u64;
    for (&steps, &size) in change.iter().zip(sizes).rev() {
        gain = gain.wrapping_mul(size.into()).wrapping_add_signed(steps);
    }
    gain
}
