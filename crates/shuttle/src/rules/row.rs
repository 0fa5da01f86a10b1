//! The simplest games: one row of two sides, with one hole and one board for a goal. They have faster
//! methods than the rest, and may be far longer.

use std::iter;

use super::error::{GameError, GameErrorKind};
use super::game::Game;
use super::options::Rules;
use super::referee::Side;
use super::shape::Shape;
use super::tray::{HOLE, Kind, MAX_CELLS, Tray};

/// The most pieces of one colour that a board may have.
pub const MAX_PIECES: usize = 100_000;

/// What stands at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    /// A white piece, written `W`. Forward is to the right.
    White,
    /// A black piece, written `B`. Forward is to the left.
    Black,
    /// The hole, written `_`.
    Hole,
}

impl Cell {
    pub(super) fn of_letter(letter: char) -> Option<Self> {
        match letter {
            'W' | 'w' => Some(Self::White),
            'B' | 'b' => Some(Self::Black),
            '_' | '*' | '.' | ' ' => Some(Self::Hole),
            _ => None,
        }
    }

    /// The cell of a piece of this side. In a row, only the hole has no side.
    fn of_side(side: Option<Side>) -> Self {
        match side {
            Some(Side::White) => Self::White,
            Some(Side::Black) => Self::Black,
            None => Self::Hole,
        }
    }

    /// The usual start: every white piece, the hole, every black piece.
    fn facing(white: usize, black: usize) -> impl Iterator<Item = Self> {
        iter::repeat_n(Self::White, white)
            .chain([Self::Hole])
            .chain(iter::repeat_n(Self::Black, black))
    }

    /// The usual goal: every black piece, the hole, every white piece.
    fn crossed(white: usize, black: usize) -> impl Iterator<Item = Self> {
        iter::repeat_n(Self::Black, black)
            .chain([Self::Hole])
            .chain(iter::repeat_n(Self::White, white))
    }
}

impl Tray {
    /// The usual start: so many `white` pieces, the hole, and so many `black` ones.
    ///
    /// ```
    /// assert_eq!(shuttle::Tray::facing(3, 2)?.to_string(), "WWW_BB");
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    ///
    /// # Errors
    /// If a side has more than [`MAX_PIECES`].
    pub fn facing(white: usize, black: usize) -> Result<Self, GameError> {
        let larger = white.max(black);
        if larger > MAX_PIECES {
            let message = format!("{larger} pieces on one side: the limit is {MAX_PIECES}");
            return Err(GameError::new(GameErrorKind::TooManyCells, message));
        }
        let cells: Vec<Cell> = Cell::facing(white, black).collect();
        Ok(Self::of_row(&cells))
    }

    /// A line of these cells. It has the kinds `W` and `B`, even if one of them has no piece.
    pub(super) fn of_row(cells: &[Cell]) -> Self {
        let names = vec!["W".to_owned(), "B".to_owned()];
        let kinds = cells.iter().map(|cell| match cell {
            Cell::Hole => HOLE,
            Cell::White => 1,
            Cell::Black => 2,
        });
        Self::new(Shape::line(cells.len()), names, kinds.collect())
    }
}

/// A view of a game that is such a row, in which a piece is only white or black, whatever its name.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    game: &'a Game,
    /// How many pieces each side has.
    pub(crate) white: usize,
    pub(crate) black: usize,
}

impl Game {
    /// Whether it is one row of two sides, with one hole and one board for a goal.
    pub fn is_row(&self) -> bool {
        self.as_row().is_some()
    }

    /// Whether it is such a row, and has more cells than a notation or a beam can serve.
    #[doc(hidden)]
    pub fn is_long_row(&self) -> bool {
        self.start.cells() > MAX_CELLS && self.is_row()
    }

    /// Whether it is such a row, whose white pieces are called `W` and whose black ones `B`.
    #[doc(hidden)]
    pub fn is_classic_row(&self) -> bool {
        let Some(row) = self.as_row() else { return false };
        let cells: Vec<Cell> = row.start().collect();
        Tray::of_row(&cells) == self.start
    }

    pub(crate) fn as_row(&self) -> Option<Row<'_>> {
        let is_open_line = self.start.shape().is_line() && !self.is_ring;
        if !is_open_line || self.holes != 1 || self.has_goal_of_order() {
            return None;
        }
        let has_a_kind_a_side = match self.sides[1..] {
            [] | [Some(_)] => true,
            [Some(first), Some(second)] => first != second,
            _ => false,
        };
        if !has_a_kind_a_side {
            return None;
        }
        let white = self.kind_of_side(Side::White).map_or(0, |kind| self.start.count(kind));
        let black = self.start.cells() - 1 - white;
        if white.max(black) > MAX_PIECES {
            return None;
        }
        Some(Row { game: self, white, black })
    }

    fn kind_of_side(&self, side: Side) -> Option<Kind> {
        let kind = self.sides.iter().position(|&own| own == Some(side))?;
        Some(kind as Kind)
    }
}

impl Row<'_> {
    pub(crate) fn rules(&self) -> Rules {
        self.game.rules
    }

    /// How many cells there are.
    pub(crate) fn length(&self) -> usize {
        self.game.start.cells()
    }

    pub(crate) fn start(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(&self.game.start.cells)
    }

    pub(crate) fn goal(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(&self.game.goal)
    }

    pub(crate) fn has_usual_start(&self) -> bool {
        self.start().eq(Cell::facing(self.white, self.black))
    }

    pub(crate) fn has_usual_goal(&self) -> bool {
        self.goal().eq(Cell::crossed(self.white, self.black))
    }

    /// The board of the game that has these cells.
    pub(crate) fn tray_of(&self, cells: impl Iterator<Item = Cell>) -> Tray {
        // A side with no kind has no piece among the cells either.
        let white = self.game.kind_of_side(Side::White).unwrap_or(HOLE);
        let black = self.game.kind_of_side(Side::Black).unwrap_or(HOLE);
        let kinds = cells.map(|cell| match cell {
            Cell::White => white,
            Cell::Black => black,
            Cell::Hole => HOLE,
        });
        self.game.start.with_cells(kinds.collect())
    }

    fn cells_of(&self, kinds: &[Kind]) -> impl Iterator<Item = Cell> {
        kinds.iter().map(|&kind| Cell::of_side(self.game.sides[usize::from(kind)]))
    }
}
