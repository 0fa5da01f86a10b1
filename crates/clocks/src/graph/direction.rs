//! The two directions of a search: from the start it makes moves, and from the goal it undoes them.

use crate::{Move, Rules};

/// Whether moves are made or undone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The move of each of the rules' codes, in order, or the move that undoes it.
    pub(super) fn moves(self, rules: &Rules) -> impl Iterator<Item = Move> {
        let sign = if self == Self::Forward { 1 } else { -1 };
        let moves = rules.codes().filter_map(|code| rules.decode(code));
        moves.map(move |made| Move { steps: sign * made.steps, ..made })
    }
}
