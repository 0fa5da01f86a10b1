//! [`WordMoves::gather`] on four words at once.
//!
//! The low two bits of a word's index choose its lane in a vector, and the rest choose the vector. So a
//! step changes which vector is read, shuffles its lanes, and then rotates bits within each.

use std::arch::x86_64::*;

use crate::graph::fields::add_fields;
use crate::graph::words::plan::{Rotation, WordMove, WordMoves};

/// The words of one vector.
const LANES: usize = 4;
/// How many low bits of a word's index choose its lane, and those bits.
const LANE_BITS: u32 = LANES.ilog2();
const LANE_MASK: u64 = LANES as u64 - 1;

type Words = [u64; LANES];

/// Returns `false`, having done nothing, unless the processor has AVX2 and a digit ends at bit 8.
pub(crate) fn gather(
    moves: &WordMoves,
    layer: &[u64],
    first_word: usize,
    next: &mut [u64],
) -> bool {
    let lanes_fill_fields = moves.tops & (1 << (LANE_BITS - 1)) != 0;
    if !lanes_fill_fields || !is_x86_feature_detected!("avx2") {
        return false;
    }
    let (layer, _) = layer.as_chunks();
    let (next, _) = next.as_chunks_mut();
    let first_vector = (first_word / LANES) as u64;
    // SAFETY: the processor has just been found to have AVX2.
    unsafe { gather_all(moves, layer, first_vector, next) };
    true
}

#[target_feature(enable = "avx2")]
fn gather_all(moves: &WordMoves, layer: &[Words], first: u64, next: &mut [Words]) {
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
    layer: &[Words],
    first: u64,
    next: &mut [Words],
) {
    let shuffle = load(lane_shuffle(step, tops));
    let rotations: [[__m256i; 3]; ROTATIONS] = std::array::from_fn(|index| {
        let Rotation { unwrapped, down, up } = step.rotations[index];
        [load([unwrapped; LANES]), load([down; LANES]), load([up; LANES])]
    });
    let vector_offset = step.offset >> LANE_BITS;
    let vector_tops = tops >> LANE_BITS;
    for (next, index) in next.iter_mut().zip(first..) {
        let landing = load(layer[add_fields(index, vector_offset, vector_tops) as usize]);
        let mut boards = _mm256_permutevar8x32_epi32(landing, shuffle);
        for [unwrapped, down, up] in rotations {
            let lowered = _mm256_and_si256(unwrapped, _mm256_srlv_epi64(boards, down));
            let raised = _mm256_andnot_si256(unwrapped, _mm256_sllv_epi64(boards, up));
            boards = _mm256_or_si256(lowered, raised);
        }
        *next = store(_mm256_or_si256(load(*next), boards));
    }
}

/// For each lane, the lane that `step` lands in. The instruction moves halves of words, so each is
/// given as the indexes of its two halves.
#[inline(always)]
fn lane_shuffle(step: &WordMove, tops: u64) -> Words {
    std::array::from_fn(|lane| {
        let source = add_fields(lane as u64, step.offset & LANE_MASK, tops & LANE_MASK);
        let low_half = 2 * source;
        let high_half = low_half + 1;
        low_half | (high_half << 32)
    })
}

#[inline(always)]
fn load(words: Words) -> __m256i {
    // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
    unsafe { std::mem::transmute(words) }
}

#[inline(always)]
fn store(vector: __m256i) -> Words {
    // SAFETY: as in `load`.
    unsafe { std::mem::transmute(vector) }
}
