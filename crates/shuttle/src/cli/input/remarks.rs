//! Says how a board was read, where that may not be what was meant.

use std::collections::HashSet;

use puzzle_cli::note;
use puzzle_cli::values::Cases;
use shuttle::{Arrangement, Game, Tray};

use super::setting::Setting;
use super::trays::names;

/// Follows the cases of a run, and says each reading at most once.
pub(crate) struct Remarks {
    cases: Cases,
    /// Whether `--max-jump` was left out.
    jumps_by_default: bool,
    /// How the goal of tiles is made, unless the user wrote it out.
    arrangement: Option<Arrangement>,
    /// The number of the case in hand, counting from 1.
    case: usize,
    said: HashSet<String>,
}

impl Remarks {
    pub(crate) fn new(setting: &Setting, cases: Cases) -> Self {
        let preset = setting.preset.filter(|_| setting.goal.is_none());
        let arrangement = preset.map(|preset| preset.arrangement);
        Self {
            cases,
            jumps_by_default: setting.jumps_by_default,
            arrangement,
            case: 0,
            said: HashSet::new(),
        }
    }

    /// Takes up the next case. This comes before its search, which on the wrong game may be long.
    pub(crate) fn on_start(&mut self, game: &Game) {
        self.case += 1;
        if names(game.start()).any(|name| self.may_be_misread(name)) {
            self.say(game);
        }
    }

    /// The case in hand has no solution.
    pub(crate) fn on_impossible(&mut self, game: &Game) {
        if !is_classic_row(game) {
            self.say(game);
        }
    }

    /// `GGG` may be meant as three pieces, and numbered pieces as tiles that only slide.
    fn may_be_misread(&self, name: &str) -> bool {
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        is_one_letter_repeated(name) || (is_number && self.jumps_by_default)
    }

    /// How `game` was read, in a line.
    pub(crate) fn reading(&self, game: &Game) -> String {
        match self.arrangement {
            Some(arrangement) => {
                let goal = game.start().arranged(arrangement);
                format!(
                    "The goal is read as {goal}. For another, pass --to with a board, hole-first or snail."
                )
            }
            None => game.describe(),
        }
    }

    fn say(&mut self, game: &Game) {
        let reading = self.reading(game);
        if !self.said.insert(reading.clone()) {
            return;
        }
        if self.cases == Cases::Many {
            note(format_args!("case {}: {reading}", self.case));
        } else {
            note(reading);
        }
    }
}

fn is_one_letter_repeated(name: &str) -> bool {
    let mut letters = name.chars();
    let Some(first) = letters.next() else { return false };
    let has_more = !letters.as_str().is_empty();
    has_more && first.is_alphabetic() && letters.all(|letter| letter == first)
}

/// Whether `game` is one row of white `W` and black `B` with one hole, which can be read in only one way.
pub(crate) fn is_classic_row(game: &Game) -> bool {
    game.as_puzzle().is_some_and(|row| Tray::from(row.start()) == *game.start())
}
