//! What the flags say of a game.

use shuttle::{Arrangement, Game, Notation, Place, Rules, Tray};

use super::preset::Preset;
use super::trays;

/// Its methods that make a game are in `games.rs`.
#[derive(Default)]
pub(crate) struct Setting {
    pub(crate) rules: Rules,
    /// Whether a flag says how pieces jump.
    pub(super) has_stated_jumps: bool,
    pub(crate) preset: Option<Preset>,
    pub(super) black: Option<u32>,
    pub(crate) goal: Option<Tray>,
    pub(super) is_ring: bool,
    pub(super) teams: Option<Teams>,
    /// The notation, if a flag has a say in it.
    pub(crate) notation: Option<Notation>,
    /// Whether the subcommand never looks at the goal, so that a board needs none.
    pub(crate) ignores_goal: bool,
}

#[derive(Clone)]
pub(super) struct Teams {
    pub(super) white: String,
    pub(super) black: String,
}

impl Setting {
    /// Whether the flags make more of `N` than the classic row.
    pub(crate) fn has_other_board(&self) -> bool {
        self.is_ring || self.teams.is_some()
    }

    /// How many white pieces the goal has, if the flags give one.
    pub(crate) fn white_in_goal(&self) -> Option<usize> {
        let goal = self.goal.as_ref()?;
        Some(goal.places().filter(|&place| place == Place::Piece("W")).count())
    }

    /// The goal of tiles that no input has given a shape or names.
    pub(crate) fn goal_of_tiles(&self, preset: Preset) -> Tray {
        self.goal.clone().unwrap_or_else(|| preset.numbered_goal())
    }

    /// One line that says how `game` was read.
    pub(crate) fn describe(&self, game: &Game) -> String {
        let reading = match self.preset {
            Some(_) => {
                let ascending = game.start().arranged(Arrangement::HoleLast);
                let tiles: Vec<&str> = trays::names(&ascending).collect();
                let columns = ascending.columns();
                let rows = ascending.cells() / columns;
                let last = tiles[tiles.len() - 1];
                format!(
                    "The board is read as {rows} rows of {columns}, with tiles from {} to {last}.",
                    tiles[0]
                )
            }
            None => game.describe(),
        };
        if self.ignores_goal { reading } else { format!("{reading} {}", game.describe_goal()) }
    }
}
