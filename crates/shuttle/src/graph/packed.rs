//! A row as the engine sees it: a board in one integer.
//!
//! Bit `i` is set if cell `i` is black, and the top bits hold the hole's index. In a `u64`,
//! `WB_BB` is `2 << 58 | 0b11010`.

use search_core::{Predecessors, Ranking, Search, Store, Structure};

use super::ranks::Ranks;
use super::word::Word;
use crate::rules::{Cell, Row};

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
    pub(crate) fn new(row: &Row<'_>, search: &Search) -> Option<Self> {
        if row.length() > W::CELLS as usize {
            return None;
        }
        let length = row.length() as u32;
        let rules = row.rules();
        // A window of layers is faster than ranking, so ranks are offered only on request.
        let wants_ranks = search.chosen_store() == Store::Dense;
        Some(Self {
            start: pack(row.start()),
            goal: pack(row.goal()),
            length,
            cells: (W::ONE << length) - W::ONE,
            max_jump: rules.max_jump.min(row.length()) as u32,
            backward: W::all_if(rules.backward),
            jump_any: W::all_if(rules.jump_any),
            ranks: wants_ranks.then(|| Ranks::new(row.white, row.black)),
        })
    }

    pub(crate) fn unpack(&self, board: W) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |index| {
            if index == board.hole() {
                Cell::Hole
            } else if (board >> index) & W::ONE == W::ONE {
                Cell::Black
            } else {
                Cell::White
            }
        })
    }

    /// Emits each move as a position and the board after it, from left to right. Jumps are
    /// symmetric, so with `undoing` all ones it emits the moves that could have led here.
    #[inline(always)]
    fn moves(&self, board: W, undoing: W, mut emit: impl FnMut(u32, W)) {
        let black = board & self.cells;
        let hole = W::ONE << board.hole();
        let left_of_hole = hole - W::ONE;
        // These are the white pieces left of the hole, and the black ones right of it.
        let facing_the_hole = black ^ left_of_hole ^ undoing;
        let mut movers =
            self.in_reach(black, hole) & self.cells & (facing_the_hole | self.backward);
        while movers != W::ZERO {
            let index = movers.lowest_index();
            let piece = movers.lowest_bit();
            // A white piece and the hole are both 0, so only a black piece changes any bits.
            let changed = (piece | hole) & W::all_if(black & piece != W::ZERO);
            emit(index + 1, (black ^ changed) | W::with_hole(index));
            movers = movers ^ piece;
        }
    }

    /// The pieces that could slide or jump into the hole, if they might go either way.
    ///
    /// Two probes walk outward from the hole. The first piece that differs from those before it is a
    /// jumper, and that probe ends there. In `WBB_BW`, with jumps of up to two, the left probe passes `BB`
    /// and finds the first `W`, and the right one passes `B` and finds the last.
    #[inline(always)]
    fn in_reach(&self, black: W, hole: W) -> W {
        let differs_from_next = black ^ (black >> 1);
        let differs_from_previous = differs_from_next << 1;
        let mut left = hole >> 1;
        let mut right = hole << 1;
        let mut movers = left | right;
        for _ in 0..self.max_jump {
            left = left >> 1;
            right = right << 1;
            movers = movers | (left & (differs_from_next | self.jump_any));
            movers = movers | (right & (differs_from_previous | self.jump_any));
            left = left & (!differs_from_next | self.jump_any);
            right = right & (!differs_from_previous | self.jump_any);
        }
        movers
    }
}

fn pack<W: Word>(cells: impl Iterator<Item = Cell>) -> W {
    let mut board = W::ZERO;
    for (cell, index) in cells.zip(0..) {
        match cell {
            Cell::White => {}
            Cell::Black => board = board | (W::ONE << index),
            Cell::Hole => board = board | W::with_hole(index),
        }
    }
    board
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
        if self.backward != W::ZERO {
            Structure::Reversible
        } else if self.jump_any != W::ZERO {
            Structure::General
        } else {
            Structure::Graded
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
    use crate::rules::{Rules, Setup};

    fn audit<W: Word>(row: &Row<'_>) {
        let packed = Packed::<W>::new(row, &Search::new().store(Store::Dense)).unwrap();
        search_core::audit_predecessors(&packed, packed.start, packed.goal, 1000).unwrap();
    }

    #[test]
    fn its_claims_to_the_engine_are_true() {
        for (backward, jump_any) in [(false, false), (true, false), (false, true), (true, true)] {
            for max_jump in 0..4 {
                let rules =
                    Rules::default().backward(backward).jump_any(jump_any).max_jump(max_jump);
                let game = Setup::new("WWBW_BWBB".parse().unwrap()).rules(rules).build().unwrap();
                let row = game.as_row().unwrap();
                audit::<u64>(&row);
                audit::<u128>(&row);
            }
        }
    }
}
