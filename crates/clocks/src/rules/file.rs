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
        let file: RulesFile = toml::from_str(text).map_err(|error| syntax_error(text, &error))?;
        let rules = Self::new(file.clocks, file.positions, &file.moves)?;
        match file.columns {
            Some(columns) => rules.with_columns(columns),
            None => Ok(rules),
        }
    }
}

/// The parser's own message quotes the whole line, however long, and names Rust's types.
fn syntax_error(text: &str, error: &toml::de::Error) -> RulesError {
    let brief = |text: &str, most: usize| -> String {
        text.trim()
            .chars()
            .take(most)
            .map(|c| if c.is_control() { '\u{fffd}' } else { c })
            .collect()
    };
    let cause = brief(error.message(), 200)
        .replace("expected usize", "expected a whole number")
        .replace("expected i32", "expected a clock's number")
        .replace(
            "string values must be quoted, expected literal string",
            "expected a whole number, with commas between the numbers of a list",
        )
        .replace(" as i128", "")
        .replace("expected a sequence", "expected a list in square brackets");
    let place = error.span().filter(|_| !cause.starts_with("missing field"));
    let Some(before) = place.and_then(|span| text.get(..span.start)) else {
        return RulesError::Syntax(cause);
    };
    let number = before.matches('\n').count();
    let line = brief(text.lines().nth(number).unwrap_or_default(), 60);
    RulesError::Syntax(format!("line {}, `{line}`: {cause}", number + 1))
}
