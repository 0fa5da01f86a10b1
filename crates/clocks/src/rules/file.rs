//! Reads rules from TOML.

use serde::Deserialize;

use crate::{Rules, RulesError};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    clocks: usize,
    positions: usize,
    columns: Option<usize>,
    moves: Vec<Vec<i32>>,
}

impl Rules {
    /// Reads a rules file: the keys `clocks`, `positions` and `moves`, as for [`Rules::new`], and
    /// optionally `columns`.
    ///
    /// # Errors
    /// If the text is not TOML, a key is missing, misspelt or of the wrong type, or the rules are
    /// not valid.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let file: RulesFile = toml::from_str(text)
            .map_err(|error| RulesError::Syntax(error.to_string().trim_end().to_owned()))?;
        let rules = Self::new(file.clocks, file.positions, &file.moves)?;
        match file.columns {
            Some(columns) => rules.with_columns(columns),
            None => Ok(rules),
        }
    }
}
