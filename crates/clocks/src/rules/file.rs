//! Reads rules from TOML.

use serde::Deserialize;

use super::amounts::Amounts;
use super::builder::RulesBuilder;
use super::error::{MAX_CLOCKS, RulesError, check_range, require};
use super::long_lists;
use super::model::Rules;
use super::toml_values::{List, Moves, Numbers, PLAIN_KEYS};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    clocks: Option<usize>,
    positions: Numbers<usize>,
    columns: Option<usize>,
    moves: Option<Moves<List>>,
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

    /// The name of the last move. In TOML, a key that is added below a table belongs to that table.
    fn last_name(&self) -> Option<&str> {
        let of_turns = self.turns.as_ref().and_then(Moves::last_name);
        of_turns.or(self.moves.as_ref().and_then(Moves::last_name))
    }

    fn each_turns(&self) -> impl Iterator<Item = &Numbers<i32>> {
        self.turns.iter().flat_map(|Moves(moves)| moves).map(|(_, turns)| turns)
    }
}

fn missing(key: &str) -> RulesError {
    RulesError::Syntax(format!("missing field {key}"))
}

/// Whether `line` is meant as a rule, and not as a title or a comment above them.
fn is_rule(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or(line).trim_start();
    let is_like_misspelt_key = line.starts_with(|c: char| c.is_ascii_lowercase())
        && line.contains(|c: char| c.is_ascii_digit());
    line.contains(['=', '[']) || is_like_misspelt_key || opens_with_key(line)
}

/// Whether `line` is a rule that has lost its `=`, such as `stops true` or `- Amount: either`.
fn opens_with_key(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (word, rest) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()));
    let word = word.to_lowercase();
    let mut keys = PLAIN_KEYS.iter().chain(&["moves", "turns"]);
    // `Clock tower` is a title, but without one of these the file would be valid, and another puzzle.
    let is_near_key = ["column", "symbol", "amount", "stop"].contains(&word.as_str());
    let has_value =
        rest.trim_start().starts_with([':', '-']) || rest.split_whitespace().count() <= 1;
    keys.any(|key| *key == word) || is_near_key && has_value
}

/// `text` with empty lines in place of its titles, so that a message still gives the right line.
fn without_titles(text: &str) -> String {
    let titles = text.lines().position(is_rule).unwrap_or(0);
    let rules = text.splitn(titles + 1, '\n').last().unwrap_or(text);
    "\n".repeat(titles) + rules
}

fn parse(text: &str) -> Result<RulesFile, RulesError> {
    let text = without_titles(text);
    toml::from_str(&long_lists::as_strings(&text)?).map_err(|mut error| {
        error.set_input(Some(&text));
        let first_rule = text.trim_start().lines().next().unwrap_or_default();
        let could_be_title = is_rule(first_rule) && !first_rule.contains(['=', '[']);
        let advice =
            if could_be_title { ". If this line is a title, put `# ` before it" } else { "" };
        RulesError::Syntax(format!("{}{advice}", error.to_string().trim_end()))
    })
}

impl RulesBuilder {
    /// Reads a rules file, as the crate's manual describes it.
    ///
    /// # Errors
    /// If the text is not TOML, or a key is missing, misspelt, of the wrong type or at odds with another.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let file = parse(text)?;
        require(file.moves.is_none() || file.turns.is_none(), || {
            "a file has `moves` or `[turns]`, not both".to_owned()
        })?;
        require(file.to.is_some() || file.last_name() != Some("to"), || {
            "`to` could be the goal, or a move, since it is below the table of moves. For the first, put it \
             above the table, in quotes. For the second, put `to = 0` there"
                .to_owned()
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
            for (name, List(clocks)) in moves {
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
