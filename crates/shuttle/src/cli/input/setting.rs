//! What the flags say of a game, and so makes a game of a start.

use puzzle_cli::Failure;
use puzzle_cli::input::say_at_terminal;
use puzzle_cli::values::{Cases, Values};
use shuttle::{Arrangement, Game, GameError, GameErrorKind, Notation, Place, Rules, Setup, Tray};

use super::preset::Preset;
use super::starts::{Start, Starts};
use super::{doubts, pieces, tiles, trays};

#[derive(Default)]
pub(crate) struct Setting {
    pub(crate) rules: Rules,
    /// Whether a flag says how pieces jump.
    pub(super) has_stated_jumps: bool,
    pub(crate) preset: Option<Preset>,
    pub(super) black: Option<u32>,
    /// The start, if it is not to be read.
    pub(super) start: Option<Tray>,
    pub(super) goal: Option<Tray>,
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

    /// The starts in `values`: at least one, and only one unless there may be many `cases`.
    pub(super) fn read(&self, values: &Values, cases: Cases) -> Result<Starts, Failure> {
        match self.preset {
            Some(preset) => tiles::read(values, self, preset, cases),
            None => pieces::read(values, self, cases),
        }
    }

    /// The game of `--from`, or else of an input that must hold one case.
    pub(crate) fn only_game(&self, values: &Values) -> Result<Game, Failure> {
        match &self.start {
            Some(board) => self.starting_at(board.clone()),
            None => self.game(self.read(values, Cases::OnlyOne)?.first()),
        }
    }

    pub(crate) fn game(&self, start: Start) -> Result<Game, Failure> {
        match start {
            Start::Size(white) => self.facing(white as usize),
            Start::Board(board) => self.starting_at(board),
        }
    }

    /// The game that N stands for.
    pub(crate) fn facing(&self, white: usize) -> Result<Game, Failure> {
        let black = self.black.map_or(white, |black| black as usize);
        let board = Tray::facing(white, black).map_err(Failure::invalid)?;
        self.build(board).map_err(|error| match error.kind() {
            GameErrorKind::BadNotation => Failure::invalid(error),
            _ => Failure::Invalid(format!("{error} (see --black)")),
        })
    }

    pub(crate) fn starting_at(&self, start: Tray) -> Result<Game, Failure> {
        let advice = if trays::is_line(&start) && trays::repeats_a_piece(&start) {
            ""
        } else {
            ", or --preset tiles"
        };
        let game = self.build(start).map_err(|error| match error.kind() {
            GameErrorKind::NoGoal => Failure::Invalid(format!("{error}. Pass --to{advice}")),
            _ => Failure::invalid(error),
        })?;
        if self.preset.is_none() {
            doubts::require_none(&game, self).map_err(Failure::invalid)?;
        }
        Ok(game)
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

    /// At a terminal, says how `game` was read, unless it is the classic one.
    pub(crate) fn say_reading(&self, game: &Game) {
        if !game.is_classic_row() || self.goal.is_some() || self.rules != Rules::default() {
            say_at_terminal(|| self.describe(game));
        }
    }

    fn build(&self, start: Tray) -> Result<Game, GameError> {
        let goal = self.goal_for(&start);
        let mut setup = Setup::new(start).rules(self.rules).ring(self.is_ring);
        setup = setup.notation(self.notation.unwrap_or_default());
        if let Some(teams) = &self.teams {
            setup = setup.teams(&teams.white, &teams.black);
        }
        if let Some(goal) = goal {
            setup = setup.goal(goal);
        }
        setup.build()
    }

    /// `None` leaves the goal to the library.
    fn goal_for(&self, start: &Tray) -> Option<Tray> {
        if let Some(goal) = &self.goal {
            return Some(goal.clone());
        }
        if let Some(preset) = self.preset {
            return Some(start.arranged(preset.arrangement));
        }
        // Any goal will do, and the start is sure to fit.
        self.ignores_goal.then(|| start.clone())
    }
}
