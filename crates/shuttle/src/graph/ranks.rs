//! Numbers the boards, for the dense store.
//!
//! With the hole taken out, the black pieces are a combination, and the combinatorial number system
//! ranks it: the `k`-th black piece, at place `p`, adds `C(p, k)`. The hole's index is the high digit.

use search_core::Ranking;

use crate::graph::word::Word;

pub(crate) struct Ranks {
    black: usize,
    /// `choose[p][k]`, for `p` up to the number of pieces. It saturates where there are so many
    /// boards that no bitset could be allocated.
    choose: Vec<Vec<u64>>,
}

impl Ranks {
    pub(crate) fn new((white, black): (usize, usize)) -> Self {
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
        let (mut rank, mut rest) = (u64::from(hole) * self.combinations(), board);
        for k in 1..=self.black {
            let index = rest.lowest_index();
            rank += self.choose[(index - u32::from(index > hole)) as usize][k];
            rest = rest ^ rest.lowest_bit();
        }
        rank
    }

    fn unrank(&self, rank: u64) -> W {
        let (hole, mut rest) = ((rank / self.combinations()) as u32, rank % self.combinations());
        let (mut board, mut k) = (W::from(hole) << W::CELLS, self.black);
        for place in (0..self.choose.len() as u32 - 1).rev() {
            let lower_ranks = self.choose[place as usize][k];
            let is_black = rest >= lower_ranks;
            board = board | W::from(is_black.into()) << (place + u32::from(place >= hole));
            rest -= lower_ranks * u64::from(is_black);
            k -= usize::from(is_black);
        }
        board
    }
}
