//! Makes a game of a start, as the setting says.

use puzzle_cli::Failure;
use shuttle::{Game, GameError, GameErrorKind, Setup, Tray};

use super::setting::Setting;
use super::starts::Start;
use super::{doubts, trays};

impl Setting {
    pub(super) fn game(&self, start: Start) -> Result<Game, Failure> {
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
