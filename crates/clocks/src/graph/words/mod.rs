//! Makes a move on 64 boards at once, or on 256 with AVX2.
//!
//! In a bitset of boards, a rank's low six bits choose the bit and the rest choose the word. Adding
//! a step to the high digits therefore only changes which word is read. Adding to a low digit rotates
//! runs of bits inside the word, which is two shifts and a mask. This needs a digit to end at bit 6,
//! as one does for 2, 4, 8 and 64 positions.
//!
//! Say that the lowest digit has four values, and a step adds 1 to it. Then boards 0, 1, 2 and 3 land on
//! 1, 2, 3 and 0. To learn which of them land in a layer, take each run of four of the layer's bits, move
//! three down by one place, and move the lowest up by three.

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

    const WORDS: usize = 64;
    const BOARDS: u64 = 64 * WORDS as u64;

    /// A layer that holds about half of the boards, in no pattern.
    fn scattered_layer() -> Vec<u64> {
        (1..=WORDS as u64)
            .map(|word| word.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(word as u32))
            .collect()
    }

    fn gather_one_at_a_time(layer: &[u64], step: u64, tops: u64) -> [u64; WORDS] {
        let mut next = [0; WORDS];
        for board in 0..BOARDS {
            let landing = add_fields(board, step, tops);
            if layer[landing as usize / 64] & (1 << (landing % 64)) != 0 {
                next[board as usize / 64] |= 1 << (board % 64);
            }
        }
        next
    }

    #[test]
    fn both_versions_agree_with_moving_one_board_at_a_time() {
        let layer = scattered_layer();
        // Fields of one, two, three and six bits, and then of mixed widths.
        for tops in [0xfff, 0xaaa, 0x924, 0x820, 0b1001_1011_0010] {
            for step in (0..BOARDS).step_by(37) {
                let expected = gather_one_at_a_time(&layer, step, tops);
                let moves = WordMoves::new(tops, &[step]).unwrap();
                for gather in [WordMoves::gather, WordMoves::gather_portably] {
                    let mut next = [0; WORDS];
                    gather(&moves, &layer, 0, &mut next);
                    assert_eq!(next, expected, "step {step:#x} on fields {tops:#x}");
                }
            }
        }
    }
}
