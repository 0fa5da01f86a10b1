//! Makes a move on 64 boards at once, or on 256 with AVX2.
//!
//! In a bitset of boards, a rank's low six bits choose the bit and the rest choose the word. Adding
//! a step to the high digits therefore only changes which word is read. Adding to a low digit rotates
//! runs of bits inside the word, which is two shifts and a mask. This needs a digit to end at bit 6,
//! as one does for 2, 4, 8 and 64 positions.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod plan;

pub(super) use plan::WordMoves;

impl WordMoves {
    /// Sets in `next` each board from which one of the steps lands in `layer`.
    pub(crate) fn gather(&self, layer: &[u64], first_word: usize, next: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if avx2::gather(self, layer, first_word, next) {
            return;
        }
        self.gather_portably(layer, first_word, next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::fields::add_fields;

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
