//! What the positions are called.

use std::str::FromStr;

use super::error::{MAX_POSITIONS, RulesError, check_range};

/// What the positions are called, from position 0.
///
/// It parses from one character each, `.#`, or from words with commas, `north,east,south,west`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    names: Vec<String>,
    /// The names in lower case; empty if two of them differ in nothing but case.
    folded: Vec<String>,
    /// The character of each name; empty if one has several.
    characters: Vec<char>,
}

impl Symbols {
    /// Each position's name.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The position that is called `name`. Case matters only if two symbols differ in nothing else.
    #[inline]
    pub fn position(&self, name: &str) -> Option<u16> {
        let mut index = if self.are_characters() {
            let character: char = name.parse().ok()?;
            self.characters.iter().position(|&own| own == character)
        } else {
            self.names.iter().position(|own| own == name)
        };
        if index.is_none() {
            let name = name.to_lowercase();
            index = self.folded.iter().position(|own| *own == name);
        }
        index.map(|index| index as u16)
    }

    /// Whether each is one character, so that a row can be written with no separators.
    pub(crate) fn are_characters(&self) -> bool {
        !self.characters.is_empty()
    }
}

impl FromStr for Symbols {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let words: Vec<&str> = text.split(',').map(str::trim).collect();
        let names: Vec<String> = if words.len() > 1 && !words.contains(&"") {
            words.into_iter().map(str::to_owned).collect()
        } else {
            text.chars().map(String::from).collect()
        };
        check_range("the number of symbols", names.len(), 2..=MAX_POSITIONS)?;
        if let Some(name) = first_repeated(&names) {
            let name = name.escape_debug();
            return Err(RulesError::Invalid(format!(
                "two symbols are `{name}`: expected one character each, or words with commas between"
            )));
        }
        for name in &names {
            if name != " " && name.contains(|c: char| c.is_control() || c.is_whitespace()) {
                let name = name.escape_debug();
                return Err(RulesError::Invalid(format!(
                    "the symbol `{name}` has white space or a control character in it"
                )));
            }
        }
        let mut folded: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
        if first_repeated(&folded).is_some() {
            folded.clear();
        }
        let characters: Option<Vec<char>> = names.iter().map(|name| name.parse().ok()).collect();
        Ok(Self { names, folded, characters: characters.unwrap_or_default() })
    }
}

fn first_repeated(names: &[String]) -> Option<&String> {
    let index = (1..names.len()).find(|&index| names[..index].contains(&names[index]))?;
    Some(&names[index])
}
