//! The puzzle as the engine sees it: a board in one integer.
//!
//! Bit `i` is set if cell `i` is black, and the top bits hold the hole's index. In a `u64`,
//! `WB_BB` is `2 << 58 | 0b11010`.

use search_core::{Predecessors, Ranking, Search, Store, Structure};

use crate::graph::ranks::Ranks;
use crate::graph::word::Word;
use crate::{Board, Cell, Puzzle};

pub(crate) struct Packed<W> {
    pub(crate) start: W,
    pub(crate) goal: W,
    length: u32,
    /// A bit for each cell.
    pub(crate) cells: W,
    max_jump: u32,
    /// All ones if the rule applies, else zero.
    backward: W,
    jump_any: W,
    ranks: Option<Ranks>,
}

impl<W: Word> Packed<W> {
    /// `None` if the board is too long for `W`.
    pub(crate) fn new(puzzle: &Puzzle, search: &Search) -> Option<Self> {
        let length = u32::try_from(puzzle.start.cells().len()).ok().filter(|&n| n <= W::CELLS)?;
        // A window of layers is faster than ranking, so ranks are offered only on request.
        let wants_ranks = search.chosen_store() == Store::Dense;
        Some(Self {
            start: pack(&puzzle.start),
            goal: pack(&puzzle.goal),
            length,
            cells: (W::ONE << length) - W::ONE,
            max_jump: puzzle.rules.max_jump.min(length as usize) as u32,
            backward: W::all_if(puzzle.rules.backward),
            jump_any: W::all_if(puzzle.rules.jump_any),
            ranks: wants_ranks.then(|| Ranks::new(puzzle.start.pieces())),
        })
    }

    pub(crate) fn unpack(&self, board: W) -> Board {
        let is_black = |index| board >> index as u32 & W::ONE == W::ONE;
        Board::from_fn(self.length as usize, board.hole() as usize, is_black)
    }

    /// Emits each move as a position and the board after it, from left to right. Jumps are
    /// symmetric, so with `undoing` all ones it emits the moves that could have led here.
    #[inline(always)]
    fn moves(&self, board: W, undoing: W, mut emit: impl FnMut(u32, W)) {
        let (black, hole) = (board & self.cells, W::ONE << board.hole());
        // Bit `i` is set if cells `i` and `i + 1` differ. A jumper is the first piece that differs
        // from those between it and the hole.
        let edges = black ^ black >> 1;
        let (mut left, mut right) = (hole >> 1, hole << 1);
        let mut movers = left | right;
        for _ in 0..self.max_jump {
            (left, right) = (left >> 1, right << 1);
            movers = movers | left & (edges | self.jump_any) | right & (edges << 1 | self.jump_any);
            left = left & (!edges | self.jump_any);
            right = right & (!(edges << 1) | self.jump_any);
        }
        let facing_the_hole = black ^ (hole - W::ONE) ^ undoing;
        movers = movers & self.cells & (facing_the_hole | self.backward);
        while movers != W::ZERO {
            let (index, piece) = (movers.lowest_index(), movers.lowest_bit());
            let moved = black ^ (piece | hole) & W::all_if(black & piece != W::ZERO);
            emit(index + 1, moved | W::from(index) << W::CELLS);
            movers = movers ^ piece;
        }
    }
}

fn pack<W: Word>(board: &Board) -> W {
    let append = |bits: W, &cell: &Cell| bits << 1 | W::from((cell == Cell::Black).into());
    board.cells().iter().rev().fold(W::ZERO, append) | W::from(board.hole() as u32) << W::CELLS
}

impl<W: Word> search_core::Puzzle for Packed<W> {
    type State = W;
    type Move = u32;

    #[inline(always)]
    fn successors(&self, &board: &W, emit: impl FnMut(u32, W)) {
        self.moves(board, W::ZERO, emit);
    }

    #[inline]
    fn is_goal(&self, &board: &W) -> bool {
        board == self.goal
    }

    /// Count the pairs of cells that are out of the order white, hole, black. A forward slide adds
    /// one. So does a forward jump over `k` pieces of the other colour: the jumper passes `k + 1`
    /// cells, and the hole passes back over `k`. So all forward paths to a board are equally long.
    fn structure(&self) -> Structure {
        match (self.backward != W::ZERO, self.jump_any != W::ZERO) {
            (true, _) => Structure::Reversible,
            (false, false) => Structure::Graded,
            (false, true) => Structure::General,
        }
    }

    fn ranking(&self) -> Option<&impl Ranking<W>> {
        self.ranks.as_ref()
    }
}

impl<W: Word> Predecessors for Packed<W> {
    #[inline(always)]
    fn predecessors(&self, &board: &W, mut emit: impl FnMut(W)) {
        self.moves(board, !W::ZERO, |_, before| emit(before));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn its_claims_to_the_engine_are_true() {
        let search = Search::new().store(Store::Dense);
        for flags in 0..16 {
            let rules = Rules::default()
                .backward(flags & 1 == 1)
                .jump_any(flags & 2 == 2)
                .max_jump(flags / 4);
            let start: Board = "WWBW_BWBB".parse().unwrap();
            let puzzle = Puzzle::new(start.clone(), start.crossed(), rules).unwrap();
            let narrow = Packed::<u64>::new(&puzzle, &search).unwrap();
            search_core::audit_predecessors(&narrow, narrow.start, narrow.goal, 1000).unwrap();
            let wide = Packed::<u128>::new(&puzzle, &search).unwrap();
            search_core::audit_predecessors(&wide, wide.start, wide.goal, 1000).unwrap();
        }
    }
}
