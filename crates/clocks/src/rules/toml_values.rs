//! The values of a rules file that may be written in several ways.
//!
//! They are read by visitors, since an untagged enum would lose the place of an error.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::long_lists;

/// The keys that must stand above a table of moves, or else belong to it.
pub(super) const PLAIN_KEYS: [&str; 7] =
    ["clocks", "positions", "columns", "symbols", "to", "amounts", "stops"];

/// One number, a list, or the rows of a grid.
pub(super) struct Numbers<T> {
    pub(super) values: Vec<T>,
    pub(super) is_list: bool,
    /// The length of the rows, if there are rows.
    pub(super) columns: Option<usize>,
}

/// A list of moves, or a table of them by name, in the file's order.
pub(super) struct Moves<T>(pub(super) Vec<(Option<String>, T)>);

impl<T> Moves<T> {
    pub(super) fn last_name(&self) -> Option<&str> {
        self.0.last().and_then(|(name, _)| name.as_deref())
    }
}

/// The clocks that one move turns.
pub(super) struct List(pub(super) Vec<i32>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Numbers::deserialize(deserializer)? {
            Numbers { values, is_list: true, columns: None } => Ok(Self(values)),
            _ => Err(de::Error::custom("expected a list of clocks, such as [1, 2]")),
        }
    }
}

fn in_range<T: TryFrom<i64>, E: de::Error>(number: i64) -> Result<T, E> {
    T::try_from(number).map_err(|_| E::custom(format!("{number} is out of range")))
}

struct VisitorOf<T>(PhantomData<T>);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Numbers<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(VisitorOf::<Self>(PhantomData))
    }
}

impl<'de, T: TryFrom<i64>> Visitor<'de> for VisitorOf<Numbers<T>> {
    type Value = Numbers<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or a list of them")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Numbers<T>, E> {
        Ok(Numbers { values: vec![in_range(number)?], is_list: false, columns: None })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Numbers<T>, E> {
        let Some(numbers) = long_lists::numbers_in(text) else {
            return Err(E::invalid_type(de::Unexpected::Str(text), &self));
        };
        let values = numbers.into_iter().map(in_range).collect::<Result<_, _>>()?;
        Ok(Numbers { values, is_list: true, columns: None })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Numbers<T>, A::Error> {
        let mut values = Vec::new();
        let mut columns = None;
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
        deserializer.deserialize_any(VisitorOf::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for VisitorOf<Moves<T>> {
    type Value = Moves<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of moves, or a table of them by name")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Moves<T>, A::Error> {
        let mut moves = Vec::new();
        while let Some(item) = items.next_element()? {
            moves.push((None, item));
        }
        Ok(Moves(moves))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Moves<T>, A::Error> {
        let mut moves = Vec::new();
        while let Some(name) = entries.next_key::<String>()? {
            match entries.next_value() {
                Ok(item) => moves.push((Some(name), item)),
                Err(_) if PLAIN_KEYS.contains(&name.as_str()) => {
                    return Err(de::Error::custom(format!(
                        "`{name}` is below this table, so it is taken for a move: put it above"
                    )));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Moves(moves))
    }
}
