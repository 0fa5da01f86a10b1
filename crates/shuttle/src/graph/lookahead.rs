//! Drops boards that are already lost, under the classic rules and goal.
//!
//! **A board is lost when `WW` lies right of the hole with a `B` beyond it**, or in the mirror case.
//! A white piece moves only into a hole on its right, so neither of the pair moves while the hole is
//! left of both. The hole moves right only by changing places with a black piece at most two cells
//! away, and from left of the pair the nearest such piece beyond it is three away. So the pair never
//! moves and the `B` never passes it, but the goal has every `B` left of every `W`.
//!
//! No solution passes through a lost board, so dropping them changes no answer. What is left of the
//! classic game is hardly more than its two solutions.

use search_core::Structure;

use super::packed::Packed;
use super::word::Word;
use crate::rules::{Cell, Row, Rules, Side};

/// Two neighbours of one side that lose the game.
#[derive(Clone, Copy)]
pub(crate) struct BlockingPair {
    pub(crate) side: Side,
    /// The index of the left one.
    pub(crate) index: usize,
}

/// Whether the rule holds for `row`.
pub(crate) fn serves(row: &Row<'_>) -> bool {
    row.rules() == Rules::default() && row.has_usual_goal()
}

/// The rule, for the start of a row of any length. On each side of the hole, the nearest pair has the most
/// pieces beyond it, so no other needs a look.
pub(crate) fn blocking_pair(row: &Row<'_>) -> Option<BlockingPair> {
    let cells: Vec<Cell> = row.start().collect();
    let hole = cells.iter().position(|&cell| cell == Cell::Hole)?;
    let (left, right) = cells.split_at(hole);
    if let Some(offset) = right.windows(2).position(|pair| pair == [Cell::White; 2])
        && right[offset..].contains(&Cell::Black)
    {
        return Some(BlockingPair { side: Side::White, index: hole + offset });
    }
    if let Some(index) = left.windows(2).rposition(|pair| pair == [Cell::Black; 2])
        && left[..index].contains(&Cell::White)
    {
        return Some(BlockingPair { side: Side::Black, index });
    }
    None
}

/// A packed row without its lost boards.
pub(crate) struct Lookahead<'a, W>(pub(crate) &'a Packed<W>);

impl<W: Word> Lookahead<'_, W> {
    fn is_lost(&self, board: W) -> bool {
        let hole = W::ONE << board.hole();
        let black = board & self.0.cells;
        let white = self.0.cells ^ black ^ hole;
        let left_of_hole = hole - W::ONE;
        let white_pairs = white & (white >> 1) & !left_of_hole;
        let black_pairs = black & (black >> 1) & left_of_hole;
        any_left_of(white_pairs, black) || any_left_of(white, black_pairs)
    }
}

/// Whether some cell of `first` is left of some cell of `second`. The two sets share no cell, so as numbers,
/// the lowest bit of `first` is less than `second` exactly when `second` has a higher bit.
#[inline]
fn any_left_of<W: Word>(first: W, second: W) -> bool {
    first != W::ZERO && first.lowest_bit() < second
}

impl<W: Word> search_core::Puzzle for Lookahead<'_, W> {
    type State = W;
    type Move = u32;

    fn successors(&self, board: &W, mut emit: impl FnMut(u32, W)) {
        if self.is_lost(*board) {
            return;
        }
        self.0.successors(board, |position, next| {
            if !self.is_lost(next) {
                emit(position, next);
            }
        });
    }

    fn is_goal(&self, board: &W) -> bool {
        self.0.is_goal(board)
    }

    fn structure(&self) -> Structure {
        Structure::Graded
    }
}
