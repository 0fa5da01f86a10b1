//! [`WordMoves::gather`] on four words at once.

use std::arch::x86_64::*;

use crate::graph::fields::add_fields;
use crate::graph::words::plan::{Rotation, WordMove, WordMoves};

/// Returns `false`, having done nothing, unless the processor has AVX2 and a digit ends at bit 8.
pub(crate) fn gather(
    moves: &WordMoves,
    layer: &[u64],
    first_word: usize,
    next: &mut [u64],
) -> bool {
    let applies = moves.tops & 0b10 != 0 && is_x86_feature_detected!("avx2");
    if applies {
        // SAFETY: the processor has just been found to have AVX2.
        unsafe {
            gather_all(moves, layer.as_chunks().0, first_word as u64 / 4, next.as_chunks_mut().0)
        };
    }
    applies
}

#[target_feature(enable = "avx2")]
fn gather_all(moves: &WordMoves, layer: &[[u64; 4]], first: u64, next: &mut [[u64; 4]]) {
    for step in &moves.moves {
        // With their number known, the rotations unroll and their masks stay in registers.
        match step.rotations.len() {
            0 => gather_one::<0>(step, moves.tops, layer, first, next),
            1 => gather_one::<1>(step, moves.tops, layer, first, next),
            2 => gather_one::<2>(step, moves.tops, layer, first, next),
            3 => gather_one::<3>(step, moves.tops, layer, first, next),
            4 => gather_one::<4>(step, moves.tops, layer, first, next),
            5 => gather_one::<5>(step, moves.tops, layer, first, next),
            _ => gather_one::<6>(step, moves.tops, layer, first, next),
        }
    }
}

#[target_feature(enable = "avx2")]
fn gather_one<const ROTATIONS: usize>(
    step: &WordMove,
    tops: u64,
    layer: &[[u64; 4]],
    first: u64,
    next: &mut [[u64; 4]],
) {
    let halves_of = |lane: u64| {
        let source = add_fields(lane, step.offset & 3, tops & 3);
        (2 * source) | ((2 * source + 1) << 32)
    };
    let lanes = load([0, 1, 2, 3].map(halves_of));
    let rotations: [[__m256i; 3]; ROTATIONS] = std::array::from_fn(|index| {
        let Rotation { unwrapped, down, up } = step.rotations[index];
        [load([unwrapped; 4]), load([down; 4]), load([up; 4])]
    });
    let (offset, tops) = (step.offset >> 2, tops >> 2);
    for (next, index) in next.iter_mut().zip(first..) {
        let landing = load(layer[add_fields(index, offset, tops) as usize]);
        let mut boards = _mm256_permutevar8x32_epi32(landing, lanes);
        for [unwrapped, down, up] in rotations {
            let lowered = _mm256_and_si256(unwrapped, _mm256_srlv_epi64(boards, down));
            boards = _mm256_or_si256(
                lowered,
                _mm256_andnot_si256(unwrapped, _mm256_sllv_epi64(boards, up)),
            );
        }
        *next = store(_mm256_or_si256(load(*next), boards));
    }
}

#[inline(always)]
fn load(words: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
    unsafe { std::mem::transmute(words) }
}

#[inline(always)]
fn store(vector: __m256i) -> [u64; 4] {
    // SAFETY: as in `load`.
    unsafe { std::mem::transmute(vector) }
}
