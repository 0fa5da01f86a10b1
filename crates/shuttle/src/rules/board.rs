//! A row of pieces with one hole.

use std::fmt::{self, Write};
use std::str::FromStr;

/// The most pieces of one colour that a board may have.
pub const MAX_PIECES: usize = 100_000;

/// What stands at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A white piece, written `W`. Forward is to the right.
    White,
    /// A black piece, written `B`. Forward is to the left.
    Black,
    /// The hole, written `_`.
    Hole,
}

/// A row of pieces with exactly one hole.
///
/// It parses from `W` and `B` in either case, with `_`, `*`, `.` or a space for the hole, and
/// displays as `WWW_BBB`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    cells: Vec<Cell>,
    hole: usize,
}

/// Why a board, or a pair of them, is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// This character stands for no cell.
    #[error("`{}` is not a cell: expected W, B, or one of `_`, `*`, `.` or a space for the hole", .0.escape_debug())]
    UnknownCell(char),
    /// There is no hole.
    #[error("the board has no hole: expected exactly one, written `_`")]
    NoHole,
    /// There are this many holes.
    #[error("the board has {0} holes (a space is one too): expected exactly one")]
    SeveralHoles(usize),
    /// One side has this many pieces, more than [`MAX_PIECES`].
    #[error("{0} pieces on one side: the limit is {MAX_PIECES}")]
    TooManyPieces(usize),
    /// The goal's pieces are not the start's.
    #[error(
        "the goal has other pieces than the start: {} white and {} black, against {} and {}",
        goal.0, goal.1, start.0, start.1
    )]
    OtherPieces {
        /// The start's white and black pieces.
        start: (usize, usize),
        /// The goal's.
        goal: (usize, usize),
    },
}

impl Board {
    /// The usual start: `white` white pieces, the hole, `black` black pieces.
    ///
    /// # Errors
    /// If a side has more than [`MAX_PIECES`].
    pub fn facing(white: usize, black: usize) -> Result<Self, BoardError> {
        check_size(white.max(black))?;
        Ok(Self::sorted((Cell::White, white), (Cell::Black, black)))
    }

    /// The usual goal for this board's pieces: every black one, the hole, every white one.
    #[must_use]
    pub fn crossed(&self) -> Self {
        let (white, black) = self.pieces();
        Self::sorted((Cell::Black, black), (Cell::White, white))
    }

    /// The cells from left to right. Position 1 is index 0.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The hole's index in [`cells`](Self::cells).
    pub fn hole(&self) -> usize {
        self.hole
    }

    /// How many white pieces and how many black pieces there are.
    pub fn pieces(&self) -> (usize, usize) {
        let white = self.cells.iter().filter(|&&cell| cell == Cell::White).count();
        (white, self.cells.len() - 1 - white)
    }

    /// A board of `length` cells, black where `is_black` says so.
    pub(crate) fn from_fn(length: usize, hole: usize, is_black: impl Fn(usize) -> bool) -> Self {
        let colour = |index| if is_black(index) { Cell::Black } else { Cell::White };
        let mut cells: Vec<Cell> = (0..length).map(colour).collect();
        cells[hole] = Cell::Hole;
        Self { cells, hole }
    }

    /// Puts the piece at `index` into the hole, legal or not.
    pub(crate) fn shift(&mut self, index: usize) {
        self.cells.swap(index, self.hole);
        self.hole = index;
    }

    fn sorted(left: (Cell, usize), right: (Cell, usize)) -> Self {
        let cells = [vec![left.0; left.1], vec![Cell::Hole], vec![right.0; right.1]].concat();
        Self { cells, hole: left.1 }
    }
}

fn check_size(pieces: usize) -> Result<(), BoardError> {
    if pieces > MAX_PIECES { Err(BoardError::TooManyPieces(pieces)) } else { Ok(()) }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let cell = |letter| match letter {
            'W' | 'w' => Ok(Cell::White),
            'B' | 'b' => Ok(Cell::Black),
            '_' | '*' | '.' | ' ' => Ok(Cell::Hole),
            other => Err(BoardError::UnknownCell(other)),
        };
        let cells: Vec<Cell> = text.chars().map(cell).collect::<Result<_, _>>()?;
        let holes: Vec<usize> = (0..cells.len()).filter(|&i| cells[i] == Cell::Hole).collect();
        let board = match holes[..] {
            [] => return Err(BoardError::NoHole),
            [hole] => Self { cells, hole },
            _ => return Err(BoardError::SeveralHoles(holes.len())),
        };
        let (white, black) = board.pieces();
        check_size(white.max(black))?;
        Ok(board)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(match self {
            Self::White => 'W',
            Self::Black => 'B',
            Self::Hole => '_',
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().try_for_each(|cell| cell.fmt(f))
    }
}
