//! What the positions are called.

use std::str::FromStr;

use super::error::{MAX_POSITIONS, RulesError, check_range, require};

/// What the positions are called, from position 0.
///
/// It parses from one character each, `.#`, or from words with commas, `north,east,south,west`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    names: Vec<String>,
    /// The names in lower case; empty if two of them differ in nothing but case.
    folded: Vec<String>,
}

impl Symbols {
    /// Each position's name.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The position that is called `name`. Case matters only if two symbols differ in nothing else.
    pub fn position(&self, name: &str) -> Option<u16> {
        let among = |names: &[String], name: &str| names.iter().position(|own| own == name);
        among(&self.names, name)
            .or_else(|| among(&self.folded, &name.to_lowercase()))
            .map(|index| index as u16)
    }
}

impl FromStr for Symbols {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let words: Vec<&str> = text.split(',').map(str::trim).collect();
        let names: Vec<String> = match words.len() > 1 && !words.contains(&"") {
            true => words.into_iter().map(str::to_owned).collect(),
            false => text.chars().map(String::from).collect(),
        };
        check_range("the number of symbols", names.len(), 2..=MAX_POSITIONS)?;
        let repeated = |names: &[String]| {
            (1..names.len()).find(|&index| names[..index].contains(&names[index]))
        };
        if let Some(index) = repeated(&names) {
            let name = names[index].escape_debug();
            return Err(RulesError::Invalid(format!(
                "two symbols are `{name}`: expected one character each, or words with commas between"
            )));
        }
        for name in &names {
            let is_odd = |c: char| c.is_control() || c.is_whitespace() && name != " ";
            require(!name.contains(is_odd), || {
                format!(
                    "the symbol `{}` has white space or a control character in it",
                    name.escape_debug()
                )
            })?;
        }
        let folded: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
        Ok(Self { folded: if repeated(&folded).is_some() { Vec::new() } else { folded }, names })
    }
}
