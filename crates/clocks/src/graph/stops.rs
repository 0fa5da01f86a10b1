//! Moves on clocks that have stops. A legal move wraps no digit, so it adds a constant to the board's
//! number, and all that is left to find is which moves are legal.

use crate::{Move, Rules};

#[derive(Clone, Debug)]
pub(super) struct Stops {
    sizes: Vec<u16>,
    /// For each 64 moves, for each clock and each of its values: the moves that it allows.
    allowed: Vec<Vec<u64>>,
    /// What each move adds to the board's number, modulo 2⁶⁴.
    gains: Vec<u64>,
}

impl Stops {
    /// For each of the rules' codes, in order, made in this `direction`: 1, or -1 to undo it.
    pub(super) fn new(rules: &Rules, pushes: &[Vec<(usize, i32)>], direction: i64) -> Self {
        let sizes = rules.sizes().to_vec();
        let pushes_of = |Move { number, steps }| {
            let mut dense = vec![0; sizes.len()];
            pushes[number as usize - 1].iter().for_each(|&(clock, push)| {
                dense[clock] = i64::from(push) * i64::from(steps) * direction
            });
            dense
        };
        let moves: Vec<Vec<i64>> =
            rules.codes().filter_map(|code| rules.decode(code)).map(pushes_of).collect();
        let allowed_among = |few: &[Vec<i64>]| {
            let places = sizes.iter().enumerate().flat_map(|(clock, &size)| {
                (0..size.into()).map(move |value| (clock, value, i64::from(size)))
            });
            let allowed = |(clock, value, size): (usize, i64, i64)| {
                few.iter().rev().fold(0, |mask, pushes| {
                    mask << 1 | u64::from((0..size).contains(&(value + pushes[clock])))
                })
            };
            places.map(allowed).collect()
        };
        let gain = |pushes: &Vec<i64>| {
            pushes.iter().zip(&sizes).rev().fold(0u64, |high, (&push, &size)| {
                high.wrapping_mul(size.into()).wrapping_add_signed(push)
            })
        };
        Self {
            allowed: moves.chunks(64).map(allowed_among).collect(),
            gains: moves.iter().map(gain).collect(),
            sizes,
        }
    }

    /// Emits the index of each legal move, with the board after it.
    #[inline(always)]
    pub(super) fn each_step(&self, board: u64, mut emit: impl FnMut(u32, u64)) {
        for (allowed, first) in self.allowed.iter().zip((0..).step_by(64)) {
            let (mut legal, mut rest, mut first_value) = (u64::MAX, board, 0);
            for &size in &self.sizes {
                legal &= allowed[first_value + (rest % u64::from(size)) as usize];
                (rest, first_value) = (rest / u64::from(size), first_value + usize::from(size));
            }
            while legal != 0 {
                let index = first + legal.trailing_zeros();
                emit(index, board.wrapping_add(self.gains[index as usize]));
                legal &= legal - 1;
            }
        }
    }
}
