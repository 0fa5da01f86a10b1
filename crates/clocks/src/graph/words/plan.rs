//! The shifts and masks that each move comes to.

use crate::graph::fields::add_fields;

/// How many boards a word holds.
const WORD: u64 = u64::BITS as u64;
/// How many low bits of a rank choose the bit in its word.
const BIT_INDEX_BITS: u32 = WORD.ilog2();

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
    /// One for each low digit that the step changes.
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
        if !ends_field(tops, WORD) {
            return None;
        }
        // A repeated move reaches no further board.
        let mut steps = steps.to_vec();
        steps.sort_unstable();
        steps.dedup();
        let moves = steps.iter().map(|&step| WordMove::new(tops, step)).collect();
        Some(Self { tops: tops >> BIT_INDEX_BITS, moves })
    }

    pub(super) fn gather_portably(&self, layer: &[u64], first_word: usize, next: &mut [u64]) {
        for step in &self.moves {
            for (next, index) in next.iter_mut().zip(first_word as u64..) {
                let mut boards = layer[add_fields(index, step.offset, self.tops) as usize];
                for rotation in &step.rotations {
                    boards = rotation.apply(boards);
                }
                *next |= boards;
            }
        }
    }
}

impl WordMove {
    fn new(tops: u64, step: u64) -> Self {
        let mut rotations = Vec::new();
        // One step of a digit is `weight` places in the word, and it comes round after `period` places.
        let mut weight = 1;
        for bits in 1..=BIT_INDEX_BITS {
            let period = 1 << bits;
            if !ends_field(tops, period) {
                continue;
            }
            let field = period - weight;
            let places = step & field;
            if places > 0 {
                rotations.push(Rotation::new(places, period));
            }
            weight = period;
        }
        Self { offset: step >> BIT_INDEX_BITS, rotations }
    }
}

impl Rotation {
    /// Rotates each run of `period` bits `down` by so many places.
    fn new(down: u64, period: u64) -> Self {
        let mut unwrapped = 0;
        for bit in 0..WORD {
            if bit % period + down < period {
                unwrapped |= 1 << bit;
            }
        }
        Self { unwrapped, down, up: period - down }
    }

    #[inline]
    fn apply(&self, word: u64) -> u64 {
        let lowered = (word >> self.down) & self.unwrapped;
        let raised = (word << self.up) & !self.unwrapped;
        lowered | raised
    }
}

/// Whether the ranks below `count`, which is a power of two, fill whole fields.
fn ends_field(tops: u64, count: u64) -> bool {
    tops & (count / 2) != 0
}
