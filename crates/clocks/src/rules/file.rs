//! Reads rules from TOML.

use puzzle_text::{Neighbours, Text, Vocabulary};
use serde::Deserialize;

use super::amounts::Amounts;
use super::builder::RulesBuilder;
use super::error::{MAX_CLOCKS, RulesError, check_range, require};
use super::model::Rules;
use super::toml_values::{Moves, Numbers, PLAIN_KEYS};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    clocks: Option<usize>,
    positions: Numbers<usize>,
    columns: Option<usize>,
    moves: Option<Moves<Vec<i32>>>,
    turns: Option<Moves<Numbers<i32>>>,
    symbols: Option<String>,
    to: Option<WrittenGoal>,
    #[serde(default)]
    amounts: Amounts,
    #[serde(default)]
    stops: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the goal in quotes, or one number")]
enum WrittenGoal {
    Text(String),
    Number(u16),
}

impl RulesFile {
    /// How many positions each clock has.
    fn sizes(&self) -> Result<Vec<usize>, RulesError> {
        let clocks = self.clocks()?;
        check_range("the number of clocks", clocks, 1..=MAX_CLOCKS)?;
        if !self.positions.is_list {
            return Ok(self.positions.values.repeat(clocks));
        }
        let listed = self.positions.values.len();
        require(listed == clocks, || {
            format!("`positions` lists {listed} sizes: expected {clocks}, one for each clock")
        })?;
        Ok(self.positions.values.clone())
    }

    /// The number of clocks, which any list with a value for each can give.
    fn clocks(&self) -> Result<usize, RulesError> {
        if let Some(clocks) = self.clocks {
            return Ok(clocks);
        }
        if self.positions.is_list {
            return Ok(self.positions.values.len());
        }
        match self.each_turns().next() {
            Some(turns) => Ok(turns.values.len()),
            None => Err(missing("`clocks`")),
        }
    }

    /// The width of the board, which any list that is nested in rows can give.
    fn columns(&self) -> Option<usize> {
        let of_turns = self.each_turns().find_map(|turns| turns.columns);
        self.columns.or(of_turns).or(self.positions.columns)
    }

    fn each_turns(&self) -> impl Iterator<Item = &Numbers<i32>> {
        self.turns.iter().flat_map(|Moves(moves)| moves).map(|(_, turns)| turns)
    }
}

fn missing(key: &str) -> RulesError {
    RulesError::Syntax(format!("missing field {key}"))
}

/// What a line of a rules file looks like, as against a title above them.
struct KeysAndValues;

impl Vocabulary for KeysAndValues {
    fn could_be_data(&self, line: &str, _: Neighbours<'_>) -> bool {
        let line = line.trim_start();
        let is_like_misspelt_key = line.starts_with(|c: char| c.is_ascii_lowercase())
            && line.contains(|c: char| c.is_ascii_digit());
        line.contains(['=', '['])
            || is_like_misspelt_key
            || opens_with_key(line.trim_start_matches('"'))
    }
}

/// Whether `line` is a rule that has lost its `=`, such as `stops true` or `Amount: either`.
fn opens_with_key(line: &str) -> bool {
    /// Without one of these the file would still be valid, and would be another puzzle.
    const OPTIONAL_KEYS: [&str; 5] = ["columns", "symbols", "to", "amounts", "stops"];
    let (word, rest) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()));
    if PLAIN_KEYS.contains(&word) || word == "moves" || word == "turns" {
        return true;
    }
    // `To the tower` is a title, so a word that is only near a key needs a value after it.
    let word = word.to_lowercase();
    let is_near_key =
        OPTIONAL_KEYS.iter().any(|key| word == *key || word == key.trim_end_matches('s'));
    is_near_key && (rest.trim_start().starts_with(':') || rest.split_whitespace().count() <= 1)
}

/// `text` with empty lines in place of its titles, so that a message still gives the right line.
fn without_titles(text: &str) -> String {
    let first_rule = Text::file(text).lines(&KeysAndValues, false).flatten().next();
    let titles = first_rule.map_or(0, |line| line.number - 1);
    let rules = text.splitn(titles + 1, '\n').last().unwrap_or(text);
    "\n".repeat(titles) + rules
}

impl RulesBuilder {
    /// Reads a rules file, as the crate's manual describes it.
    ///
    /// # Errors
    /// If the text is not TOML, or a key is missing, misspelt, of the wrong type or at odds with another.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let file: RulesFile = toml::from_str(&without_titles(text))
            .map_err(|error| RulesError::Syntax(error.to_string().trim_end().to_owned()))?;
        require(file.moves.is_none() || file.turns.is_none(), || {
            "a file has `moves` or `[turns]`, not both".to_owned()
        })?;
        let mut builder = Self::new(&file.sizes()?).amounts(file.amounts).stops(file.stops);
        if let Some(columns) = file.columns() {
            builder = builder.columns(columns);
        }
        if let Some(symbols) = file.symbols {
            builder = builder.symbols(symbols.parse()?);
        }
        builder.written_goal = file.to.map(|goal| match goal {
            WrittenGoal::Text(text) => text,
            WrittenGoal::Number(number) => number.to_string(),
        });
        if let Some(Moves(moves)) = file.turns {
            for (name, turns) in moves {
                builder = match name {
                    Some(name) => builder.named_move(&name, &turns.values),
                    None => builder.unnamed_move(&turns.values),
                };
            }
        } else if let Some(Moves(moves)) = file.moves {
            for (name, clocks) in moves {
                builder = builder.listed_move(name.as_deref(), clocks);
            }
        } else {
            return Err(missing("`moves`, or a table `[turns]`"));
        }
        Ok(builder)
    }
}

impl Rules {
    /// Reads a rules file, as the crate's manual describes it.
    ///
    /// # Errors
    /// As [`RulesBuilder::from_toml`] and [`RulesBuilder::build`].
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        RulesBuilder::from_toml(text)?.build()
    }
}
