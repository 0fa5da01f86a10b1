//! Makes a move on 64 boards at once, or on 256 with AVX2.
//!
//! In a bitset of boards, a rank's low six bits choose the bit and the rest choose the word. Adding
//! a step to the high digits therefore only changes which word is read. Adding to a low digit rotates
//! runs of bits inside the word, which is two shifts and a mask. This needs a digit to end at bit 6,
//! as one does for 2, 4, 8 and 64 positions.

use crate::packed::add_fields;

#[derive(Clone, Debug)]
pub(crate) struct WordMoves {
    /// The top bit of each digit of a word's index.
    pub(crate) tops: u64,
    pub(crate) moves: Vec<WordMove>,
}

#[derive(Clone, Debug)]
pub(crate) struct WordMove {
    /// What the step adds to a word's index.
    pub(crate) offset: u64,
    pub(crate) rotations: Vec<Rotation>,
}

/// The bits of `unwrapped` come from `down` places higher, and the rest from `up` places lower.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    pub(crate) unwrapped: u64,
    pub(crate) down: u64,
    pub(crate) up: u64,
}

impl WordMoves {
    /// For `steps` on bit fields whose top bits are `tops`. `None` if no field ends at bit 6.
    pub(crate) fn new(tops: u64, steps: &[u64]) -> Option<Self> {
        let word_move = |&step: &u64| {
            let (mut rotations, mut weight) = (Vec::new(), 1);
            for period in
                [2, 4, 8, 16, 32, 64].into_iter().filter(|period| tops & (period / 2) != 0)
            {
                let down = step & (period - weight);
                if down > 0 {
                    let unwrapped = (0..64)
                        .filter(|bit| bit % period + down < period)
                        .map(|bit| 1 << bit)
                        .sum();
                    rotations.push(Rotation { unwrapped, down, up: period - down });
                }
                weight = period;
            }
            WordMove { offset: step >> 6, rotations }
        };
        // A repeated move reaches no further board.
        let mut steps = steps.to_vec();
        steps.sort_unstable();
        steps.dedup();
        (tops & 1 << 5 != 0)
            .then(|| Self { tops: tops >> 6, moves: steps.iter().map(word_move).collect() })
    }

    /// Sets in `next` each board from which one of the steps lands in `layer`.
    pub(crate) fn gather(&self, layer: &[u64], first_word: usize, next: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if crate::avx2::gather(self, layer, first_word, next) {
            return;
        }
        self.gather_portably(layer, first_word, next);
    }

    fn gather_portably(&self, layer: &[u64], first_word: usize, next: &mut [u64]) {
        let rotate = |word: u64, by: &Rotation| {
            word >> by.down & by.unwrapped | word << by.up & !by.unwrapped
        };
        for step in &self.moves {
            for (next, index) in next.iter_mut().zip(first_word as u64..) {
                let landing = layer[add_fields(index, step.offset, self.tops) as usize];
                *next |= step.rotations.iter().fold(landing, rotate);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_versions_agree_with_moving_one_board_at_a_time() {
        let layer: Vec<u64> = (1..=64u64)
            .map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(n as u32))
            .collect();
        for tops in [0xfff, 0xaaa, 0x924, 0x820, 0b1001_1011_0010] {
            for step in (0..4096).step_by(37) {
                let mut expected = [0; 64];
                for board in 0..4096 {
                    let landing = add_fields(board, step, tops);
                    expected[board as usize / 64] |=
                        (layer[landing as usize / 64] >> (landing % 64) & 1) << (board % 64);
                }
                let moves = WordMoves::new(tops, &[step]).unwrap();
                for gather in [WordMoves::gather, WordMoves::gather_portably] {
                    let mut next = [0; 64];
                    gather(&moves, &layer, 0, &mut next);
                    assert_eq!(next, expected, "step {step:#x} on fields {tops:#x}");
                }
            }
        }
    }
}
