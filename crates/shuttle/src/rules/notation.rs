//! The ways to write a move, and which games can have them.

use std::fmt;

use super::error::{GameError, GameErrorKind};
use super::game::Game;
use super::options::Rules;
use super::tray::{MAX_CELLS, Tray};

/// How a move is written. It never changes which solution is found, nor the number that stands for a move.
///
/// ```
/// use shuttle::{Notation, Rules, Setup};
///
/// let setup = Setup::new("AB/_C".parse()?).goal("AB/C_".parse()?).rules(Rules::default().max_jump(0));
/// let mut words = Vec::new();
/// for &notation in Notation::ALL {
///     let game = setup.clone().notation(notation).build()?;
///     words.push(game.spell_on(game.start(), 4));
/// }
/// assert_eq!(words, ["4", "R", "L", "C"]);
/// # Ok::<(), shuttle::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The number of the cell that the piece leaves and, with several holes, of the one that it lands in.
    #[default]
    Cells,
    /// Where the hole goes: `U`, `D`, `L` or `R`. It needs one hole and no jumps.
    Hole,
    /// Where the piece goes, which is the opposite letter.
    Piece,
    /// The name of the piece. It needs one hole, and no two pieces of one name that could both move.
    Names,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Cells, Self::Hole, Self::Piece, Self::Names];

    /// The name that `--notation` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Hole => "hole",
            Self::Piece => "piece",
            Self::Names => "names",
        }
    }

    /// Requires that a word of this notation is never two moves of `game`.
    pub(super) fn check(self, game: &Game) -> Result<(), GameError> {
        let need = match self {
            Self::Cells => return Ok(()),
            _ if game.holes > 1 => format!("one hole, but the board has {}", game.holes),
            _ if game.start.cells() > MAX_CELLS => format!("a board of at most {MAX_CELLS} cells"),
            Self::Hole | Self::Piece if game.rules.max_jump > 0 => {
                "pieces that never jump, as a letter does not say how far".to_owned()
            }
            Self::Names if !names_tell_moves_apart(game) => {
                "a name for each piece, as two of one name could both move".to_owned()
            }
            _ => return Ok(()),
        };
        let message = format!("the notation `{self}` needs {need}");
        Err(GameError::new(GameErrorKind::BadNotation, message))
    }
}

fn names_tell_moves_apart(game: &Game) -> bool {
    // In the classic game, at most one piece of each side can move.
    let is_classic = game.as_row().is_some() && game.rules == Rules::default();
    game.has_distinct_pieces() || is_classic
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Game {
    /// How its moves are written.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The move `code` on `board`, in the game's [notation](Self::notation). A move that has no such word,
    /// and so is illegal, is written as [`spell`](Self::spell) writes it.
    pub fn spell_on(&self, board: &Tray, code: u32) -> String {
        self.word(board, code).unwrap_or_else(|| self.spell(code))
    }

    fn word(&self, board: &Tray, code: u32) -> Option<String> {
        let piece = (code as usize).checked_sub(1).filter(|&cell| cell < board.cells())?;
        match self.notation {
            Notation::Cells => None,
            Notation::Hole => self.letter(board, board.first_hole()?, piece),
            Notation::Piece => self.letter(board, piece, board.first_hole()?),
            Notation::Names => Some(board.at(piece).to_string()),
        }
    }

    /// The way from one cell to another that is beside it.
    fn letter(&self, board: &Tray, from: usize, to: usize) -> Option<String> {
        let shape = board.shape();
        let down = shape.row_of(to) as isize - shape.row_of(from) as isize;
        let across = shape.column_of(to) as isize - shape.column_of(from) as isize;
        let end_to_end = shape.columns as isize - 1;
        let letter = match (down, across) {
            (-1, 0) => "U",
            (1, 0) => "D",
            (0, -1) => "L",
            (0, 1) => "R",
            _ if self.is_ring && across == end_to_end => "L",
            _ if self.is_ring && across == -end_to_end => "R",
            _ => return None,
        };
        Some(letter.to_owned())
    }
}
