//! The ways to write a move.

use std::fmt;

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
/// assert_eq!(words, ["4", "R", "L", "C", "L"]);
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
    /// As [`Piece`](Self::Piece), but the program counts a letter's repeats, as speed-sliders do: `R3ULU`.
    Runs,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Cells, Self::Hole, Self::Piece, Self::Names, Self::Runs];

    /// The name that `--notation` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Hole => "hole",
            Self::Piece => "piece",
            Self::Names => "names",
            Self::Runs => "runs",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
