//! The shifts and masks that each move comes to.

use crate::graph::fields::add_fields;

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

    pub(super) fn gather_portably(&self, layer: &[u64], first_word: usize, next: &mut [u64]) {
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
