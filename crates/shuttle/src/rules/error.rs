//! Why a tray or a game is not valid.

/// Why a tray or a game is not valid. The message names the cause, and [`kind`](Self::kind) classes it.
///
/// ```
/// use shuttle::{GameErrorKind, Setup};
///
/// let error = Setup::new("123_".parse()?).build().unwrap_err();
/// assert_eq!(error.kind(), GameErrorKind::NoGoal);
/// # Ok::<(), shuttle::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GameError {
    kind: GameErrorKind,
    message: String,
}

/// The class of a [`GameError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameErrorKind {
    /// A word of the text is no piece, hole or gap.
    UnknownCell,
    /// The rows differ in length.
    UnevenRows,
    /// The board has no cells.
    NoCells,
    /// The board has more cells than the limit.
    TooManyCells,
    /// The start has no hole.
    NoHole,
    /// A ring was asked for, but the board is not a line.
    NotALine,
    /// A team names a piece that is missing, or that is in the other team too.
    BadTeam,
    /// No goal was given, and the board has no default one.
    NoGoal,
    /// The goal, or a new start, has another shape than the start.
    OtherShape,
    /// The goal, or a new start, has other pieces or another number of holes than the start.
    OtherPieces,
    /// A board of sliding tiles has a tile or its hole twice.
    RepeatedTile,
    /// The game's moves cannot be written in the notation.
    BadNotation,
}

impl GameError {
    pub(super) fn new(kind: GameErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// What class of error this is.
    pub fn kind(&self) -> GameErrorKind {
        self.kind
    }
}
