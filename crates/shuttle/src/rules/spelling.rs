//! Writes a game's moves in its notation, and says which games can have one.

use super::error::{GameError, GameErrorKind};
use super::game::Game;
use super::notation::Notation;
use super::options::Rules;
use super::tray::{MAX_CELLS, Tray};

impl Notation {
    /// Requires that a word of this notation is never two moves of `game`.
    pub(super) fn check(self, game: &Game) -> Result<(), GameError> {
        let need = match self {
            Self::Cells => return Ok(()),
            _ if game.holes > 1 => format!("one hole, but the board has {}", game.holes),
            _ if game.is_long_row() => {
                format!("a board of at most {MAX_CELLS} cells")
            }
            Self::Hole | Self::Piece | Self::Runs if game.rules.max_jump > 0 => {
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
            Notation::Piece | Notation::Runs => self.letter(board, piece, board.first_hole()?),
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
