//! Lights whose rules depend on the board, and the two things about them that nobody may have stated.

use puzzle_text::{Board, Error, Fault};

use super::boards::{Boards, Outline};
use crate::{Grid, Rules, RulesError};

/// Lights whose rules depend on the board.
pub struct Lights {
    /// `None` if each board is as large as its rows.
    pub grid: Option<Grid>,
    /// The number of states, if the preset gives it.
    pub states: Option<usize>,
    /// Makes the rules for a grid.
    pub rules_for: Box<dyn Fn(Grid) -> Result<Rules, RulesError>>,
}

impl Lights {
    pub(super) fn rules_of(&self, outline: &Outline) -> Result<Rules, Error> {
        let grid = match outline.size {
            Some((rows, columns)) => Grid::new(rows, columns),
            None => {
                Ok(self.grid.clone().expect("a board has its own size unless the lights have one"))
            }
        };
        let rules = grid.and_then(|grid| (self.rules_for)(grid.without(&outline.gaps)));
        rules.map_err(|error| Fault::layout(error).into())
    }

    /// One line of nine cells could be three rows.
    pub(super) fn require_clear_shape(&self, board: &Board<'_>) -> Result<(), Error> {
        let cells = board.cells.len();
        let side = cells.isqrt();
        let is_line = board.columns() == 1 || board.columns() == cells;
        if board.has_size || !is_line || side == 1 || side * side != cells {
            return Ok(());
        }
        let states = self.states.map(|states| format!(":{states}")).unwrap_or_default();
        let reading = |rows: usize, columns: usize| {
            (
                format!("{rows} by {columns}"),
                format!("pass --preset lights-out:{rows}x{columns}{states}"),
            )
        };
        let (square, mut for_square) = reading(side, side);
        if side > 2 && self.states == Some(side) {
            for_square +=
                &format!(" for {side} states, or lights-out:{side}x{side} for on and off");
        }
        let (line, for_line) = reading(board.rows().len(), board.columns());
        let subject = format!("a line of {cells} lights");
        Err(Fault::doubt(subject, [&square, &for_square], [&line, &for_line]).into())
    }

    /// The 5 of `lights-out:5` could be the side, if all `boards` are that large and only on or off.
    pub(super) fn require_clear_states(&self, boards: &Boards, rules: &Rules) -> Result<(), Error> {
        let Some(states) = self.states.filter(|&states| states > 2) else { return Ok(()) };
        let have_that_side =
            boards.outlines.iter().all(|(outline, _)| outline.size == Some((states, states)));
        if !have_that_side
            || rules.symbols().is_some()
            || boards.values.iter().any(|&value| value > 1)
        {
            return Ok(());
        }
        let preset = format!("pass --preset lights-out:{states}x{states}");
        let count = ["the number of states", &format!("{preset}:{states}")];
        Err(Fault::doubt(format!("the {states} of the preset"), ["the side", &preset], count)
            .into())
    }
}
