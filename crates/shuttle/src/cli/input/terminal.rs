//! Asks for a board at a terminal.

use puzzle_cli::Prompt;
use puzzle_text::{Fault, Text};
use shuttle::{Pieces, Tray};

use super::setting::Setting;
use super::tiles;

pub(crate) fn prompt(setting: &Setting) -> Prompt {
    let (question, example) = match setting.preset {
        Some(_) => ("The tiles, and then an empty line", "--preset tiles 013/425/786"),
        None => ("Pieces on each side, or a board", "3"),
    };
    Prompt { question: question.to_owned(), example }
}

/// Whether there is no point in waiting for more than has been `typed`.
pub(crate) fn is_enough(typed: Text<'_>, setting: &Setting) -> bool {
    let goal = setting.goal.as_ref();
    let Some(preset) = setting.preset else {
        let read = puzzle_text::read_one(typed, &Pieces::toward(goal));
        return !read.is_err_and(|error| {
            matches!(error.fault, Fault::TooFew { .. } | Fault::NoBoard { .. })
        });
    };
    // The first rows of a board may be a smaller board, so only a square or a known shape ends it early.
    let is_square = |board: &Tray| board.columns() > 2 && board.cells() == board.columns().pow(2);
    let is_whole = |board: Tray| preset.shape.is_some() || is_square(&board);
    typed.content.ends_with("\n\n") || tiles::read_start(typed, preset, goal).is_ok_and(is_whole)
}
