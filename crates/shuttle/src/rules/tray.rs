//! Any board: named pieces and holes, in a line or on a grid.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use super::board::{Board, Cell};

/// The most cells of a game, unless it is one row of two sides with one hole.
pub const MAX_CELLS: usize = 64;
pub(crate) const HOLE: u8 = 0;
const HOLES: [&str; 4] = ["_", "*", ".", "0"];
const NO_CELL: &str = "#";

/// Pieces and holes, in a line or on a grid. Cells are numbered from 1 in reading order, over the cells
/// that exist.
///
/// It parses from a letter or digit for each piece, in either case, or from longer names with spaces or
/// commas between cells. A hole is `_`, `*`, `.` or `0`, rows are parted by `/` or line breaks, and `#` is
/// no cell. Whatever parses as a [`Board`] means the same here. Two trays are equal if they have the same
/// names in the same places.
#[derive(Clone, Debug, Eq)]
pub struct Tray {
    pub(crate) frame: Arc<Frame>,
    /// For each cell, [`HOLE`] or the number of its kind of piece.
    pub(crate) cells: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// For each cell, its place in the whole rectangle; empty if every place is a cell.
    places: Vec<usize>,
    /// The name of each kind, from kind 1, in order of appearance.
    pub(crate) names: Vec<String>,
}

/// What is at one place of a tray's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place<'a> {
    /// A piece of this name, in upper case.
    Piece(&'a str),
    /// A hole.
    Hole,
    /// No cell.
    NoCell,
}

/// Why a tray or a game is not valid. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(pub(crate) String);

impl Tray {
    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// How many of them are holes.
    pub fn holes(&self) -> usize {
        self.cells.iter().filter(|&&kind| kind == HOLE).count()
    }

    /// How many places a row has.
    pub fn columns(&self) -> usize {
        self.frame.columns
    }

    /// Every place of the rectangle, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Place<'_>> {
        (0..self.frame.rows * self.frame.columns)
            .map(|place| self.frame.cell_at(place).map_or(Place::NoCell, |cell| self.at(cell)))
    }

    /// What is in the cell with this index, which is its number less 1.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn at(&self, index: usize) -> Place<'_> {
        self.cells[index]
            .checked_sub(1)
            .map_or(Place::Hole, |kind| Place::Piece(&self.frame.names[usize::from(kind)]))
    }

    pub(crate) fn with_cells(&self, cells: Vec<u8>) -> Self {
        Self { frame: Arc::clone(&self.frame), cells }
    }

    /// One row with no gap.
    pub(crate) fn is_line(&self) -> bool {
        self.frame.rows == 1 && self.frame.places.is_empty()
    }

    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.frame, &other.frame);
        (own.rows, own.columns, &own.places) == (other.rows, other.columns, &other.places)
    }

    fn of_rows(rows: &[Vec<&str>]) -> Result<Self, GameError> {
        let columns = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != columns) {
            return Err(GameError(format!(
                "row {} has {} places, but the first has {columns}",
                odd + 1,
                rows[odd].len()
            )));
        }
        let (mut cells, mut places, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for (place, &word) in
            rows.iter().flatten().enumerate().filter(|&(_, &word)| word != NO_CELL)
        {
            let name = word.to_uppercase();
            if !HOLES.contains(&word) && !names.contains(&name) {
                names.push(name.clone());
            }
            if names.len() >= MAX_CELLS {
                return Err(GameError(format!(
                    "the board has more than {MAX_CELLS} cells, which is the limit"
                )));
            }
            cells.push(
                names.iter().position(|own| *own == name).map_or(HOLE, |index| index as u8 + 1),
            );
            places.push(place);
        }
        places.truncate(if cells.len() == rows.len() * columns { 0 } else { cells.len() });
        let frame = Arc::new(Frame { columns, rows: rows.len(), places, names });
        if cells.is_empty() {
            Err(GameError("the board has no cells".to_owned()))
        } else {
            Ok(Self { frame, cells })
        }
    }
}

impl Frame {
    pub(crate) fn place_of(&self, cell: usize) -> usize {
        self.places.get(cell).copied().unwrap_or(cell)
    }

    pub(crate) fn cell_at(&self, place: usize) -> Option<usize> {
        if self.places.is_empty() { Some(place) } else { self.places.binary_search(&place).ok() }
    }
}

impl PartialEq for Tray {
    fn eq(&self, other: &Self) -> bool {
        if self.frame == other.frame {
            return self.cells == other.cells;
        }
        self.has_shape_of(other) && self.places().eq(other.places())
    }
}

impl Hash for Tray {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for index in 0..self.cells() {
            match self.at(index) {
                Place::Piece(name) => name.hash(hasher),
                _ => HOLE.hash(hasher),
            }
        }
    }
}

impl From<&Board> for Tray {
    fn from(board: &Board) -> Self {
        let kind = |cell: &Cell| match cell {
            Cell::Hole => HOLE,
            Cell::White => 1,
            Cell::Black => 2,
        };
        let frame = Frame {
            columns: board.cells().len(),
            rows: 1,
            places: Vec::new(),
            names: vec!["W".to_owned(), "B".to_owned()],
        };
        Self { frame: Arc::new(frame), cells: board.cells().iter().map(kind).collect() }
    }
}

impl FromStr for Tray {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        if let Ok(board) = text.parse::<Board>() {
            return Ok(Self::from(&board));
        }
        let words = |row| {
            str::split(row, |c: char| c.is_whitespace() || c == ',')
                .filter(|word| !word.is_empty())
                .collect()
        };
        let mut rows: Vec<Vec<&str>> =
            text.split(['/', '\n']).map(words).filter(|row: &Vec<_>| !row.is_empty()).collect();
        // `WWW _ BBB` is seven cells, not three.
        let are_sides =
            rows.iter().flatten().all(|word| word.chars().all(|c| "WwBb_*.0#".contains(c)));
        let are_names = rows.iter().any(|row| row.len() > 1) && !are_sides;
        if !are_names {
            rows = rows
                .iter()
                .map(|row| row.iter().flat_map(|word| word.split_inclusive(|_| true)).collect())
                .collect();
        }
        let is_odd = |c: char| {
            if are_names { c.is_control() || "_*.#".contains(c) } else { !c.is_alphanumeric() }
        };
        if let Some(odd) = rows
            .iter()
            .flatten()
            .find(|&&word| word != NO_CELL && !HOLES.contains(&word) && word.contains(is_odd))
        {
            let expected = "a piece's name, `_` for a hole or `#` for no cell, with spaces between all cells or none";
            return Err(GameError(format!(
                "`{}` is not a cell: expected {expected}",
                odd.escape_debug()
            )));
        }
        Self::of_rows(&rows)
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Piece(name) => name,
            Self::Hole => HOLES[0],
            Self::NoCell => NO_CELL,
        })
    }
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_letter =
            |name: &String| name.chars().count() == 1 && name.contains(char::is_alphanumeric);
        let gap = if self.frame.names.iter().all(is_letter) { "" } else { " " };
        self.places().enumerate().try_for_each(|(index, place)| match index {
            0 => write!(f, "{place}"),
            _ => write!(f, "{}{place}", if index % self.columns() == 0 { "/" } else { gap }),
        })
    }
}
