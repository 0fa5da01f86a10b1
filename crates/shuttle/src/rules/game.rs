//! Any puzzle of slides and jumps: a start, a goal and the rules, known to fit together.

use std::borrow::Cow;

use puzzle_text::quoted;

use super::error::{GameError, GameErrorKind};
use super::notation::Notation;
use super::options::Rules;
use super::referee::{Referee, Side};
use super::tray::{HOLE, Kind, Tray};

/// Any puzzle of slides and jumps. [`Setup`](crate::Setup) makes one, and [`classic`](Self::classic) makes
/// the judge's task.
///
/// A move is a `u32`. With one hole it is the number of the cell that the piece leaves; with several,
/// [`code`](Self::code) makes it of two cells.
// Each folder adds the methods of its own job: `rules` plays, `solver` solves and explains, `check` replays, `draw`
// draws, and `tiles` has the parity.
#[derive(Clone, Debug, Eq)]
pub struct Game {
    pub(crate) start: Tray,
    /// The goal's cells, in the start's kinds. If it has no holes, it is the order of the pieces.
    pub(crate) goal: Vec<Kind>,
    pub(crate) rules: Rules,
    pub(crate) is_ring: bool,
    /// The side of each kind, if it has one. The first entry is the hole's.
    pub(crate) sides: Vec<Option<Side>>,
    pub(crate) holes: usize,
    pub(crate) notation: Notation,
}

impl Game {
    /// The board to start from.
    pub fn start(&self) -> &Tray {
        &self.start
    }

    /// How pieces may move.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the ends of the line join.
    pub fn is_ring(&self) -> bool {
        self.is_ring
    }

    /// Whether the goal is an order of the pieces, with the holes anywhere.
    pub fn has_goal_of_order(&self) -> bool {
        self.goal.len() < self.start.cells()
    }

    /// Whether `tray` solves the game. Pieces are matched by name, and a tray of another game does not.
    pub fn is_goal(&self, tray: &Tray) -> bool {
        let Some(board) = self.adopt(tray) else { return false };
        if self.has_goal_of_order() {
            let pieces = board.cells.iter().filter(|&&kind| kind != HOLE);
            return pieces.eq(&self.goal);
        }
        board.cells == self.goal
    }

    /// The same game from another of its boards.
    ///
    /// # Errors
    /// If `tray` has another shape or other pieces.
    pub fn starting_at(&self, tray: Tray) -> Result<Self, GameError> {
        let Some(board) = self.adopt(&tray) else {
            let has_same_shape = self.start.shape() == tray.shape();
            let (kind, message) = if has_same_shape {
                (GameErrorKind::OtherPieces, "the board has other pieces than the game")
            } else {
                (GameErrorKind::OtherShape, "the board has another shape than the game")
            };
            return Err(GameError::new(kind, message));
        };
        Ok(Self { start: board.into_owned(), ..self.clone() })
    }

    /// The same game under other rules.
    #[must_use]
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self { rules, ..self.clone() }
    }

    #[inline]
    pub(crate) fn referee(&self) -> Referee<'_> {
        Referee {
            rules: self.rules,
            sides: &self.sides,
            shape: self.start.shape(),
            is_ring: self.is_ring,
        }
    }

    /// Whether no two pieces have one name.
    pub(crate) fn has_distinct_pieces(&self) -> bool {
        self.start.names().len() == self.start.cells() - self.holes
    }

    /// Whether pieces only slide, no two are alike, and the goal is one board.
    pub(crate) fn has_sliding_tiles(&self) -> bool {
        self.rules.max_jump == 0 && self.has_distinct_pieces() && !self.has_goal_of_order()
    }

    /// Whether tiles slide freely round one hole, on a rectangle of at least 2 by 2 with no gaps. There, parity
    /// is the only obstacle.
    pub(crate) fn tiles_fill_an_open_grid(&self) -> bool {
        let shape = self.start.shape();
        let is_open_grid = shape.rows > 1 && shape.columns > 1 && !shape.has_gaps();
        self.has_sliding_tiles() && self.holes == 1 && self.is_reversible() && is_open_grid
    }

    /// Whether every piece may move either way, so that every move can be undone.
    pub(crate) fn is_reversible(&self) -> bool {
        self.rules.backward || self.sides.iter().all(Option::is_none)
    }

    /// `tray` with its kinds numbered as the start's are; `None` if it is no board of this game. A tray
    /// that is parsed numbers its kinds afresh.
    pub(super) fn adopt<'a>(&self, tray: &'a Tray) -> Option<Cow<'a, Tray>> {
        if self.start.shape() != tray.shape() {
            return None;
        }
        if self.start.shares_origin_with(tray) {
            return Some(Cow::Borrowed(tray));
        }
        let cells = in_kinds_of(&self.start, tray).ok()?;
        Some(Cow::Owned(self.start.with_cells(cells)))
    }
}

/// The cells of `goal`, with each piece numbered as its name is in `start`. The two must have the same
/// pieces.
pub(super) fn in_kinds_of(start: &Tray, goal: &Tray) -> Result<Vec<Kind>, GameError> {
    for name in start.names().iter().chain(goal.names()) {
        let in_goal = count_named(goal, name);
        let in_start = count_named(start, name);
        if in_goal != in_start {
            let name = quoted(name);
            let message = format!(
                "the goal has other pieces than the start: {in_goal} of {name}, against {in_start}"
            );
            return Err(GameError::new(GameErrorKind::OtherPieces, message));
        }
    }
    let mut renumbered = vec![HOLE];
    for name in goal.names() {
        // A name that the start lacks has no piece in the goal either, so its entry is never used.
        renumbered.push(start.kind_named(name).unwrap_or(HOLE));
    }
    Ok(goal.cells.iter().map(|&kind| renumbered[usize::from(kind)]).collect())
}

fn count_named(tray: &Tray, name: &str) -> usize {
    tray.kind_named(name).map_or(0, |kind| tray.count(kind))
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        // The goal and the sides are in the start's kinds, so those must be numbered alike.
        self.start.names() == other.start.names()
            && self.start == other.start
            && self.goal == other.goal
            && self.sides == other.sides
            && self.rules == other.rules
            && self.is_ring == other.is_ring
            && self.notation == other.notation
    }
}
