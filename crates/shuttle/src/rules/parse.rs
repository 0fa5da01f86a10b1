//! From text to a tray.
//!
//! A board is written in one of three ways, which are tried in this order:
//!
//! | way | example | cells |
//! |---|---|---|
//! | a classic row, whose one hole may be a space | `WW BB` | `W`, `W`, a hole, `B`, `B` |
//! | names, if any row has several words | `10 11 _` | `10`, `11`, a hole |
//! | a character for each cell | `12/3_` | `1`, `2`, and below them `3`, a hole |

use std::str::FromStr;

use puzzle_text::{characters, quoted};

use super::error::{GameError, GameErrorKind};
use super::row::Cell;
use super::shape::Shape;
use super::tray::{HOLE, Kind, MAX_CELLS, Tray};

const ROW_ENDS: [char; 3] = ['/', '|', '\n'];
const HOLES: [&str; 4] = ["_", "*", ".", "0"];
const NO_CELL: &str = "#";
/// The marks that have a meaning of their own, and so may not be part of a name.
const RESERVED: [char; 4] = ['_', '*', '.', '#'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    /// Each word is a cell.
    Names,
    /// Each character is a cell.
    Letters,
}

impl FromStr for Tray {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        if let Some(cells) = classic_row(text) {
            return Ok(Self::of_row(&cells));
        }
        let mut rows = rows_of_words(text);
        let spelling = Spelling::of(&rows);
        if spelling == Spelling::Letters {
            rows = rows.iter().map(|words| letters(words)).collect();
        }
        for word in rows.iter().flatten() {
            spelling.check(word)?;
        }
        check_lengths(&rows)?;
        tray_of(&rows)
    }
}

fn classic_row(text: &str) -> Option<Vec<Cell>> {
    let cells: Vec<Cell> = text.chars().map(Cell::of_letter).collect::<Option<_>>()?;
    let holes = cells.iter().filter(|&&cell| cell == Cell::Hole).count();
    if holes == 1 { Some(cells) } else { None }
}

/// The words of each row that has any.
fn rows_of_words(text: &str) -> Vec<Vec<&str>> {
    let mut rows = Vec::new();
    for row in text.split(ROW_ENDS) {
        let words = row.split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if !words.is_empty() {
            rows.push(words);
        }
    }
    rows
}

/// Each character of `words`, as a word of its own.
pub(super) fn letters<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.iter().flat_map(|word| characters(word)).collect()
}

impl Spelling {
    fn of(rows: &[Vec<&str>]) -> Self {
        let has_several_words = rows.iter().any(|row| row.len() > 1);
        // `WWW _ BBB` is seven cells, not three.
        let mut characters = rows.iter().flatten().flat_map(|word| word.chars());
        let is_white_and_black = characters.all(|c| "WwBb_*.0#".contains(c));
        if has_several_words && !is_white_and_black { Self::Names } else { Self::Letters }
    }

    fn check(self, word: &str) -> Result<(), GameError> {
        let is_name = match self {
            Self::Names => !word.contains(char::is_control) && !word.contains(RESERVED),
            Self::Letters => word.chars().all(char::is_alphanumeric),
        };
        if is_name || word == NO_CELL || HOLES.contains(&word) {
            return Ok(());
        }
        let message = format!(
            "{} is not a cell: expected a piece's name, `_` for a hole or `#` for no cell, \
             with spaces between all cells or none",
            quoted(word)
        );
        Err(GameError::new(GameErrorKind::UnknownCell, message))
    }
}

fn check_lengths(rows: &[Vec<&str>]) -> Result<(), GameError> {
    for (row, number) in rows.iter().zip(1..) {
        if row.len() != rows[0].len() {
            let message = format!(
                "row {number} has {} places, but the first has {}",
                row.len(),
                rows[0].len()
            );
            return Err(GameError::new(GameErrorKind::UnevenRows, message));
        }
    }
    Ok(())
}

/// The tray of rows that are equally long, with a valid word for each place.
fn tray_of(rows: &[Vec<&str>]) -> Result<Tray, GameError> {
    let mut cells = Vec::new();
    let mut places = Vec::new();
    let mut names = Vec::new();
    for (place, &word) in rows.iter().flatten().enumerate() {
        if word != NO_CELL {
            cells.push(kind_of(word, &mut names)?);
            places.push(place);
        }
    }
    if cells.is_empty() {
        return Err(GameError::new(GameErrorKind::NoCells, "the board has no cells"));
    }
    let shape = Shape::new(rows.len(), rows[0].len(), places);
    Ok(Tray::new(shape, names, cells))
}

/// The kind that `word` stands for. A new name is added to `names`, so kinds are numbered in order of
/// appearance.
fn kind_of(word: &str, names: &mut Vec<String>) -> Result<Kind, GameError> {
    if HOLES.contains(&word) {
        return Ok(HOLE);
    }
    let name = word.to_uppercase();
    if let Some(index) = names.iter().position(|known| *known == name) {
        return Ok(index as Kind + 1);
    }
    names.push(name);
    // With so many kinds, no cell would be left for a hole.
    if names.len() >= MAX_CELLS {
        let message = format!("the board has more than {MAX_CELLS} cells, which is the limit");
        return Err(GameError::new(GameErrorKind::TooManyCells, message));
    }
    Ok(names.len() as Kind)
}
