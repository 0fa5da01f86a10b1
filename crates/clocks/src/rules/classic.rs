//! The judge's task.

use super::builder::RulesBuilder;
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
}
