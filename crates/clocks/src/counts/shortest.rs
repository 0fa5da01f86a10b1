//! Keeps the shortest of the solutions that a method comes across.
//!
//! A solution is a count for each move. Listed in ascending order, the least of two equally long
//! solutions is the one with the larger count where they first differ.

use search_core::{Meter, Stopped};

pub(crate) struct Shortest {
    /// The counts of the least solution, or of all the shortest.
    kept: Vec<Vec<u16>>,
    keeps_all: bool,
    /// How many solutions have been paid for in memory.
    most_kept: usize,
    /// No longer solution is of interest.
    pub(crate) length: usize,
    /// How many solutions of that length were offered, one at a time, so it cannot wrap.
    pub(crate) count: u64,
}

impl Shortest {
    pub(crate) fn new(keeps_all: bool) -> Self {
        Self { kept: Vec::new(), keeps_all, most_kept: 0, length: usize::MAX, count: 0 }
    }

    /// Considers a solution of `length` moves, the sum of `counts`.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        counts: &[u16],
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        if length > self.length {
            return Ok(());
        }
        if length < self.length || !self.keeps_all && counts > &self.kept[0][..] {
            self.kept.clear();
        }
        self.count = if length < self.length { 1 } else { self.count + 1 };
        self.length = length;
        if self.keeps_all || self.kept.is_empty() {
            if self.kept.len() == self.most_kept {
                // The counts, the allocator's header, and a slot in a list that doubles.
                meter.hold(size_of_val(counts) + 32 + 2 * size_of::<Vec<u16>>())?;
                self.most_kept += 1;
            }
            self.kept.push(counts.to_vec());
        }
        Ok(())
    }

    /// The counts of the solutions kept, least solution first.
    pub(crate) fn into_sorted(mut self) -> Vec<Vec<u16>> {
        self.kept.sort_unstable_by(|a, b| b.cmp(a));
        self.kept
    }
}

/// The ascending list of moves that has these `counts`.
pub(crate) fn listed(counts: &[u16]) -> Vec<u32> {
    // A short run is written in full and then cut back, so that no branch depends on its count.
    const SHORT: usize = 4;
    let mut moves = Vec::with_capacity(length(counts) + SHORT);
    for (&count, number) in counts.iter().zip(1..) {
        let end = moves.len() + usize::from(count);
        moves.extend([number; SHORT]);
        moves.resize(end, number);
    }
    moves
}

#[inline]
pub(crate) fn length(counts: &[u16]) -> usize {
    // Sixty-four counts cannot overflow 16 bits, and narrow sums vectorise best.
    const { assert!(64 * crate::MAX_POSITIONS <= u16::MAX as usize) };
    let sum =
        |few: &[u16]| usize::from(few.iter().fold(0u16, |sum, &count| sum.wrapping_add(count)));
    counts.chunks(64).map(sum).sum()
}
