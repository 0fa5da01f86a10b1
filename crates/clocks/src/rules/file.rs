//! Reads rules from TOML.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::amounts::Amounts;
use super::builder::RulesBuilder;
use super::error::{MAX_CLOCKS, RulesError, check_range, require};
use super::model::Rules;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    clocks: Option<usize>,
    positions: Numbers<usize>,
    columns: Option<usize>,
    moves: Option<Moves<Vec<i32>>>,
    turns: Option<Moves<Numbers<i32>>>,
    symbols: Option<String>,
    to: Option<Goal>,
    #[serde(default)]
    amounts: Amounts,
    #[serde(default)]
    stops: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the goal in quotes, or one number")]
enum Goal {
    Text(String),
    Number(u16),
}

/// One number, a list, or the rows of a grid.
struct Numbers<T> {
    values: Vec<T>,
    is_list: bool,
    /// The length of the rows, if there are rows.
    columns: Option<usize>,
}

/// A list of moves, or a table of them by name, in the file's order.
struct Moves<T>(Vec<(Option<String>, T)>);

impl RulesBuilder {
    /// Reads a rules file, as the crate's manual describes it.
    ///
    /// # Errors
    /// If the text is not TOML, or a key is missing, misspelt, of the wrong type or at odds with another.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let file: RulesFile = toml::from_str(text)
            .map_err(|error| RulesError::Syntax(error.to_string().trim_end().to_owned()))?;
        require(file.moves.is_none() || file.turns.is_none(), || {
            "a file has `moves` or `[turns]`, not both".to_owned()
        })?;
        let missing = |key: &str| RulesError::Syntax(format!("missing field {key}"));
        let first_turns =
            file.turns.as_ref().and_then(|turns| turns.0.first()).map(|(_, turns)| turns);
        let listed_sizes = file.positions.is_list.then_some(&file.positions);
        let shape = listed_sizes
            .map(|sizes| sizes.values.len())
            .or(first_turns.map(|turns| turns.values.len()));
        let clocks = file.clocks.or(shape).ok_or_else(|| missing("`clocks`"))?;
        check_range("the number of clocks", clocks, 1..=MAX_CLOCKS)?;
        let sizes = listed_sizes
            .map_or_else(|| file.positions.values.repeat(clocks), |sizes| sizes.values.clone());
        require(sizes.len() == clocks, || {
            format!(
                "`positions` lists {} sizes: expected {clocks}, one for each clock",
                sizes.len()
            )
        })?;

        let mut builder = Self::new(&sizes).amounts(file.amounts).stops(file.stops);
        let drawn = file
            .turns
            .iter()
            .flat_map(|turns| &turns.0)
            .find_map(|(_, turns)| turns.columns)
            .or(file.positions.columns);
        if let Some(columns) = file.columns.or(drawn) {
            builder = builder.columns(columns);
        }
        if let Some(symbols) = file.symbols {
            builder = builder.symbols(symbols.parse()?);
        }
        builder.written_goal = file.to.map(|goal| match goal {
            Goal::Text(text) => text,
            Goal::Number(number) => number.to_string(),
        });
        if let Some(Moves(turns)) = file.turns {
            return Ok(turns.into_iter().fold(builder, |builder, (name, turns)| match name {
                Some(name) => builder.named_move(&name, &turns.values),
                None => builder.unnamed_move(&turns.values),
            }));
        }
        let Moves(moves) = file.moves.ok_or_else(|| missing("`moves`, or a table `[turns]`"))?;
        Ok(moves
            .into_iter()
            .fold(builder, |builder, (name, clocks)| builder.listed_move(name.as_deref(), clocks)))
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

// Visitors, since an untagged enum would lose the place of an error.
struct Reader<T>(PhantomData<T>);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Numbers<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de, T: TryFrom<i64>> Visitor<'de> for Reader<Numbers<T>> {
    type Value = Numbers<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or a list of them")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Numbers<T>, E> {
        let value =
            T::try_from(number).map_err(|_| E::custom(format!("{number} is out of range")))?;
        Ok(Numbers { values: vec![value], is_list: false, columns: None })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Numbers<T>, A::Error> {
        let (mut values, mut columns) = (Vec::new(), None);
        for row in 1.. {
            let Some(item) = items.next_element::<Numbers<T>>()? else { break };
            let length = item.is_list.then_some(item.values.len());
            if row > 1 && length != columns {
                return Err(de::Error::custom(format!("row {row} is not as long as the first")));
            }
            columns = length;
            values.extend(item.values);
        }
        Ok(Numbers { values, is_list: true, columns })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Moves<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<Moves<T>> {
    type Value = Moves<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of moves, or a table of them by name")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Moves<T>, A::Error> {
        let next = || items.next_element().map(|item| item.map(|item| (None, item))).transpose();
        std::iter::from_fn(next).collect::<Result<_, _>>().map(Moves)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Moves<T>, A::Error> {
        const KEYS: [&str; 7] =
            ["clocks", "positions", "columns", "symbols", "to", "amounts", "stops"];
        let mut moves = Vec::new();
        while let Some(name) = entries.next_key::<String>()? {
            let item = entries.next_value().map_err(|error| match KEYS.contains(&&name[..]) {
                true => de::Error::custom(format!(
                    "`{name}` is below this table, so it is taken for a move: put it above"
                )),
                false => error,
            })?;
            moves.push((Some(name), item));
        }
        Ok(Moves(moves))
    }
}
