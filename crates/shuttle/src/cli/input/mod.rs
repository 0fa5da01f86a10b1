//! From flags and text to games.
//!
//! The `flags` give a `setting`. The crate `puzzle-text` finds the boards of a text. `pieces` makes `starts` of
//! them, each of which is N or a board; under the `preset`, `tiles` does. `games` makes a game of each start,
//! unless one of the `doubts` is left. `terminal` asks for a board, and `trays` has the small questions about
//! a board that all the others ask.

mod doubts;
mod flags;
mod games;
mod pieces;
mod preset;
mod setting;
mod starts;
mod terminal;
mod tiles;
mod trays;

use puzzle_cli::{Case, Cases, Failure, Values};
use shuttle::Game;

pub(super) use self::flags::{FromFlag, RuleFlags};
pub(super) use self::setting::Setting;
pub(super) use self::terminal::{is_enough, prompt};

/// The games in `values`: at least one, and only one unless there may be many `cases`.
pub(super) fn read<'a>(
    values: &'a Values,
    setting: &'a Setting,
    cases: Cases,
) -> Result<impl Iterator<Item = Result<Case<'a, Game>, Failure>>, Failure> {
    let starts = match setting.preset {
        Some(preset) => tiles::read(values, setting, preset, cases)?,
        None => pieces::read(values, setting, cases)?,
    };
    Ok(starts.each().map(|(start, title)| Ok(Case { puzzle: setting.game(start)?, title })))
}
