//! The one checker, which says why a list of moves is not a solution. The verdict comes from replaying the
//! moves; a solver is asked only which move lost the game.

mod mistake;
mod replay;

pub use mistake::GameMistake;
