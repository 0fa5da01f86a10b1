//! A row of pieces with one hole.

use std::fmt;
use std::str::FromStr;

use crate::rules::{Cell, IllegalMove, MAX_PIECES, ROW_SIDES, Referee, Rules, Shape, Tray};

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
        check_size(white, black)?;
        Ok(Self::of_cells(Cell::facing(white, black)))
    }

    /// The usual goal for this board's pieces: every black one, the hole, every white one.
    #[must_use]
    pub fn crossed(&self) -> Self {
        let (white, black) = self.pieces();
        Self::of_cells(Cell::crossed(white, black))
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

    /// The board of `cells`, of which exactly one must be the hole.
    pub(super) fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let hole = cells.iter().take_while(|&&cell| cell != Cell::Hole).count();
        Self { cells, hole }
    }

    /// The board of a tray whose game was made from a [`Puzzle`](crate::Puzzle).
    pub(super) fn of_tray(tray: &Tray) -> Self {
        Self::of_cells(tray.cells.iter().map(|&kind| Cell::of_side(ROW_SIDES[usize::from(kind)])))
    }
}

fn check_size(white: usize, black: usize) -> Result<(), BoardError> {
    let larger = white.max(black);
    if larger > MAX_PIECES {
        return Err(BoardError::TooManyPieces(larger));
    }
    Ok(())
}

impl Rules {
    /// Moves the piece at the 1-based `position` into the hole.
    ///
    /// # Errors
    /// If the move is illegal. The board is then unchanged.
    pub fn play(&self, board: &mut Board, position: u32) -> Result<(), IllegalMove> {
        let shape = Shape::line(board.cells.len());
        let referee = Referee { rules: *self, sides: &ROW_SIDES, shape: &shape, is_ring: false };
        let from = position as usize;
        referee.play(&mut board.cells, from, board.hole + 1)?;
        board.hole = from - 1;
        Ok(())
    }
}

impl From<&Board> for Tray {
    fn from(board: &Board) -> Self {
        Self::of_row(&board.cells)
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut cells = Vec::new();
        for letter in text.chars() {
            cells.push(Cell::of_letter(letter).ok_or(BoardError::UnknownCell(letter))?);
        }
        let board = match cells.iter().filter(|&&cell| cell == Cell::Hole).count() {
            0 => return Err(BoardError::NoHole),
            1 => Self::of_cells(cells),
            holes => return Err(BoardError::SeveralHoles(holes)),
        };
        let (white, black) = board.pieces();
        check_size(white, black)?;
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in &self.cells {
            cell.fmt(f)?;
        }
        Ok(())
    }
}
