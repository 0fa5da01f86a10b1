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

use crate::graph::packed::Packed;
use crate::graph::word::Word;
use crate::{Board, Cell, Puzzle, Rules};

pub(crate) fn serves(puzzle: &Puzzle) -> bool {
    puzzle.rules == Rules::default() && puzzle.goal == puzzle.start.crossed()
}

/// The rule, for a board of any length.
pub(crate) fn is_lost(board: &Board) -> bool {
    blocking_pair(board).is_some()
}

/// The index of the first of two pieces that lose the game.
pub(crate) fn blocking_pair(board: &Board) -> Option<usize> {
    let (left, right) = board.cells().split_at(board.hole());
    let white_pair = right
        .windows(2)
        .position(|pair| pair == [Cell::White; 2])
        .filter(|&at| right[at..].contains(&Cell::Black));
    let black_pair = left
        .windows(2)
        .rposition(|pair| pair == [Cell::Black; 2])
        .filter(|&at| left[..at].contains(&Cell::White));
    white_pair.map(|at| board.hole() + at).or(black_pair)
}

pub(crate) struct Lookahead<'a, W>(pub(crate) &'a Packed<W>);

impl<W: Word> Lookahead<'_, W> {
    fn is_lost(&self, board: W) -> bool {
        let hole = W::ONE << board.hole();
        let black = board & self.0.cells;
        let white = self.0.cells ^ black ^ hole;
        let (white_pairs, black_pairs) = (white & white >> 1, black & black >> 1);
        let left = hole - W::ONE;
        // As numbers, one bit is less than a disjoint set exactly when the set has a higher bit.
        let any_before = |first: W, second: W| first != W::ZERO && first.lowest_bit() < second;
        any_before(white_pairs & !left, black) || any_before(white, black_pairs & left)
    }
}

impl<W: Word> search_core::Puzzle for Lookahead<'_, W> {
    type State = W;
    type Move = u32;

    fn successors(&self, board: &W, mut emit: impl FnMut(u32, W)) {
        if !self.is_lost(*board) {
            self.0.successors(board, |position, next| {
                if !self.is_lost(next) {
                    emit(position, next);
                }
            });
        }
    }

    fn is_goal(&self, board: &W) -> bool {
        self.0.is_goal(board)
    }

    fn structure(&self) -> Structure {
        Structure::Graded
    }
}
