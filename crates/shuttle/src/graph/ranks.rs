//! Numbers the boards, for the dense store.
//!
//! With the hole taken out, the black pieces are a combination, and the combinatorial number system
//! ranks it: the `k`-th black piece, at place `p`, adds `C(p, k)`. The hole's index is the high digit.
//!
//! `WB_WB` without its hole is `WBWB`, with black pieces at places 1 and 3. They add `C(1, 1) + C(3, 2)`,
//! which is 4. There are 6 combinations and the hole's index is 2, so the rank is 2 · 6 + 4 = 16.

use search_core::Ranking;

use super::word::Word;

pub(crate) struct Ranks {
    black: usize,
    /// `choose[p][k]`, for `p` up to the number of pieces. It saturates where there are so many
    /// boards that no bitset could be allocated.
    choose: Vec<Vec<u64>>,
}

impl Ranks {
    pub(crate) fn new(white: usize, black: usize) -> Self {
        let mut choose = vec![vec![0u64; black + 1]; white + black + 1];
        choose[0][0] = 1;
        for p in 1..choose.len() {
            choose[p][0] = 1;
            for k in 1..=black {
                choose[p][k] = choose[p - 1][k - 1].saturating_add(choose[p - 1][k]);
            }
        }
        Self { black, choose }
    }

    fn combinations(&self) -> u64 {
        self.choose[self.choose.len() - 1][self.black]
    }
}

impl<W: Word> Ranking<W> for Ranks {
    fn rank_count(&self) -> u64 {
        self.combinations().saturating_mul(self.choose.len() as u64)
    }

    fn rank(&self, &board: &W) -> u64 {
        let hole = board.hole();
        let mut rank = u64::from(hole) * self.combinations();
        let mut unranked = board;
        for k in 1..=self.black {
            let index = unranked.lowest_index();
            let place = if index > hole { index - 1 } else { index };
            rank += self.choose[place as usize][k];
            unranked = unranked ^ unranked.lowest_bit();
        }
        rank
    }

    fn unrank(&self, rank: u64) -> W {
        let hole = (rank / self.combinations()) as u32;
        let pieces = self.choose.len() as u32 - 1;
        let mut board = W::with_hole(hole);
        let mut rest = rank % self.combinations();
        let mut k = self.black;
        for place in (0..pieces).rev() {
            let lower_ranks = self.choose[place as usize][k];
            let index = if place >= hole { place + 1 } else { place };
            // This is 1 for a black piece and 0 for a white one. A branch here could not be predicted.
            let black_bit = u32::from(rest >= lower_ranks);
            board = board | (W::from(black_bit) << index);
            rest -= lower_ranks * u64::from(black_bit);
            k -= black_bit as usize;
        }
        board
    }
}
