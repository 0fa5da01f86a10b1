//! The judge's task, and plain Lights Out.

use super::builder::RulesBuilder;
use super::error::RulesError;
use super::grid::Grid;
use super::model::Rules;

impl RulesBuilder {
    /// The judge's task, to be changed.
    pub fn classic() -> Self {
        let mut builder = Self::new(&[4; 9]).columns(3);
        for letters in ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"] {
            let clocks = letters.bytes().map(|letter| i32::from(letter - b'A') + 1).collect();
            builder = builder.listed_move(None, clocks);
        }
        builder
    }
}

impl Rules {
    /// The judge's task: nine clocks of four positions, and its nine moves.
    pub fn classic() -> Self {
        RulesBuilder::classic().build().expect("the classic rules are valid")
    }

    /// Lights Out: each move steps its own cell and the cells beside, above and below it.
    ///
    /// # Errors
    /// If there are no cells or more than [`MAX_CLOCKS`](crate::MAX_CLOCKS), or `states` is not 2 to
    /// [`MAX_POSITIONS`](crate::MAX_POSITIONS).
    pub fn lights_out(rows: usize, columns: usize, states: usize) -> Result<Self, RulesError> {
        let rules = Grid::new(rows, columns)?.rules(states)?.build()?;
        // So that they equal the same rules from a file.
        rules.with_columns(columns)
    }
}
