//! The plain statement of which moves are legal, and the one function that makes a move.
//!
//! The checker and the pictures play through it. The searches have packed versions,
//! which the tests compare with it.

use super::options::Rules;
use super::shape::{Direction, Shape, Way};
use super::tray::{HOLE, Kind};

/// Why a move may not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The position is not between 1 and this, the board's length.
    #[error("positions run from 1 to {0}")]
    OffBoard(usize),
    /// The position is the hole's.
    #[error("that is the hole; name the piece that moves into it")]
    Hole,
    /// The piece would have to jump over this many, more than the rules allow.
    #[error("the piece is too far from the hole, with {0} in between")]
    TooFar(usize),
    /// The piece would move backward.
    #[error("white moves only right and black only left")]
    Backward,
    /// The piece would jump over one of its own colour.
    #[error("a piece may not jump over its own colour")]
    OverOwnColour,
    /// The piece would land where there is no hole.
    #[error("a piece must land in a hole")]
    NotIntoHole,
    /// No row or column of cells leads from the piece to the hole.
    #[error("a piece goes straight along a row or a column")]
    NotInLine,
    /// The piece would jump over a hole.
    #[error("a piece may jump over pieces only")]
    OverHole,
    /// The piece would move backward on a grid.
    #[error("white moves only right and down, and black only left and up")]
    BackwardOnGrid,
    /// The tray has another shape or other pieces than the game.
    #[error("the board is not one of this game")]
    OtherGame,
}

/// A white piece goes forward, and a black one backward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

/// All that decides whether a move is legal, apart from where the pieces stand.
#[derive(Clone, Copy)]
pub(crate) struct Referee<'a> {
    pub(crate) rules: Rules,
    /// The side of each kind, if it has one.
    pub(crate) sides: &'a [Option<Side>],
    pub(crate) shape: &'a Shape,
    pub(crate) is_ring: bool,
}

impl Referee<'_> {
    /// Moves the piece in the cell numbered `from` to the one numbered `to`, and returns how many pieces it
    /// jumped over. Cells are numbered from 1. An illegal move changes nothing.
    #[inline(always)]
    pub(crate) fn play(
        &self,
        cells: &mut [Kind],
        from: usize,
        to: usize,
    ) -> Result<usize, IllegalMove> {
        let numbers = 1..=cells.len();
        if !numbers.contains(&from) || !numbers.contains(&to) {
            return Err(IllegalMove::OffBoard(cells.len()));
        }
        let passed = self.check(cells, from - 1, to - 1)?;
        cells.swap(from - 1, to - 1);
        Ok(passed)
    }

    /// Checks the move from the index `from` to the index `to`, and returns how many pieces it jumps over.
    #[inline(always)]
    pub(super) fn check(
        &self,
        cells: &[Kind],
        from: usize,
        to: usize,
    ) -> Result<usize, IllegalMove> {
        let piece = cells[from];
        if piece == HOLE {
            return Err(IllegalMove::Hole);
        }
        if cells[to] != HOLE {
            return Err(IllegalMove::NotIntoHole);
        }
        // A long row is replayed for millions of moves, and there the cells passed are simply a slice.
        if self.shape.is_line() && !self.is_ring {
            let between = &cells[from.min(to) + 1..from.max(to)];
            let kinds = between.iter().copied();
            return self.check_passage(piece, Direction::between(from, to), between.len(), kinds);
        }
        self.check_ways(cells, from, to)
    }

    /// A grid has at most one way between two cells. A ring has two, and either will do.
    fn check_ways(&self, cells: &[Kind], from: usize, to: usize) -> Result<usize, IllegalMove> {
        let straight = self.shape.straight_way(from, to).ok_or(IllegalMove::NotInLine)?;
        if !self.is_ring {
            return self.check_way(cells, straight);
        }
        // If neither way is legal, the nearer one is blamed; of two that are as long, the backward one.
        let mut ways = [straight, self.shape.other_way_round(straight)];
        ways.sort_by_key(|way| (way.passed, way.direction == Direction::Forward));
        let [nearer, farther] = ways.map(|way| self.check_way(cells, way));
        if nearer.is_err() && farther.is_ok() { farther } else { nearer }
    }

    fn check_way(&self, cells: &[Kind], way: Way) -> Result<usize, IllegalMove> {
        let kinds = self.shape.cells_passed(way).map(|cell| cells[cell]);
        self.check_passage(cells[way.from], way.direction, way.passed, kinds)
    }

    /// Checks that `piece` may go in `direction` over `passed` cells that hold `kinds`, and returns `passed`.
    #[inline(always)]
    fn check_passage(
        &self,
        piece: Kind,
        direction: Direction,
        passed: usize,
        kinds: impl Iterator<Item = Kind>,
    ) -> Result<usize, IllegalMove> {
        if passed > self.rules.max_jump {
            return Err(IllegalMove::TooFar(passed));
        }
        if !self.may_go(piece, direction) {
            if self.shape.is_line() {
                return Err(IllegalMove::Backward);
            }
            return Err(IllegalMove::BackwardOnGrid);
        }
        let mut is_blocked = false;
        for other in kinds {
            if other == HOLE {
                return Err(IllegalMove::OverHole);
            }
            is_blocked |= !self.may_pass(piece, other);
        }
        if is_blocked {
            return Err(IllegalMove::OverOwnColour);
        }
        Ok(passed)
    }

    /// Whether a piece of this kind may move in `direction`.
    #[inline]
    pub(crate) fn may_go(&self, piece: Kind, direction: Direction) -> bool {
        if self.rules.backward {
            return true;
        }
        match self.side_of(piece) {
            Some(Side::White) => direction == Direction::Forward,
            Some(Side::Black) => direction == Direction::Backward,
            None => true,
        }
    }

    /// Whether a piece of the kind `piece` may jump over one of the kind `other`.
    #[inline]
    pub(crate) fn may_pass(&self, piece: Kind, other: Kind) -> bool {
        if self.rules.jump_any {
            return true;
        }
        match self.side_of(piece) {
            Some(side) => self.side_of(other) != Some(side),
            None => other != piece,
        }
    }

    #[inline]
    pub(crate) fn side_of(&self, kind: Kind) -> Option<Side> {
        self.sides[usize::from(kind)]
    }
}
