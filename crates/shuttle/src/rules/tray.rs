//! Any board: named pieces and holes, in a line or on a grid.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::error::{GameError, GameErrorKind};
use super::shape::Shape;

/// The most cells of a game, unless it is one row of two sides with one hole, or has [tiles](MAX_TILE_CELLS).
pub const MAX_CELLS: usize = 64;

/// The most cells of a rectangle of sliding tiles that all differ. Past [`MAX_CELLS`], only
/// [`solve_any`](crate::Solver::solve_any) solves it.
pub const MAX_TILE_CELLS: usize = 400;

/// What a cell holds: [`HOLE`], or from 1 the number of a name. Pieces of one name are of one kind.
pub(crate) type Kind = u16;
pub(crate) const HOLE: Kind = 0;

/// Pieces and holes, in a line or on a grid. Cells are numbered from 1 in reading order, over the cells
/// that exist.
///
/// It parses from a letter or digit for each piece, in either case, or from longer names with spaces or
/// commas between cells. A hole is `_`, `*`, `.` or `0`, rows are laid out as in the program's input, and
/// `#` is no cell. Among `W` and `B`, the one hole may also be a space. Two trays are equal if
/// they have the same names in the same places.
#[derive(Clone, Debug, Eq)]
pub struct Tray {
    frame: Arc<Frame>,
    pub(crate) cells: Vec<Kind>,
}

/// What no move changes, and so all the boards of a game share.
#[derive(Debug, PartialEq, Eq)]
struct Frame {
    shape: Shape,
    /// The name of each kind, from kind 1.
    names: Vec<String>,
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

impl Tray {
    pub(super) fn new(shape: Shape, names: Vec<String>, cells: Vec<Kind>) -> Self {
        Self { frame: Arc::new(Frame { shape, names }), cells }
    }

    /// The tray whose `places`, in rows of so many `columns`, are written as a [`Place`] displays.
    ///
    /// # Errors
    /// If it has no cells, or too many kinds.
    #[doc(hidden)]
    pub fn of_places(places: &[&str], columns: usize) -> Result<Self, GameError> {
        let mut cells = Vec::new();
        let mut existing = Vec::new();
        let mut names = Vec::new();
        for (place, &word) in places.iter().enumerate().filter(|&(_, &word)| word != "#") {
            cells.push(if word == "_" { HOLE } else { kind_of(word, &mut names)? });
            existing.push(place);
        }
        if cells.is_empty() {
            return Err(GameError::new(GameErrorKind::NoCells, "the board has no cells"));
        }
        Ok(Self::new(Shape::new(places.len() / columns, columns, existing), names, cells))
    }

    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// How many of them are holes.
    pub fn holes(&self) -> usize {
        self.count(HOLE)
    }

    /// How many places a row has.
    pub fn columns(&self) -> usize {
        self.shape().columns
    }

    /// Every place of the rectangle, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Place<'_>> {
        let shape = self.shape();
        (0..shape.rows * shape.columns).map(|place| match shape.cell_at(place) {
            Some(cell) => self.at(cell),
            None => Place::NoCell,
        })
    }

    /// What is in the cell with this index, which is its number less 1.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn at(&self, index: usize) -> Place<'_> {
        match self.cells[index] {
            HOLE => Place::Hole,
            kind => Place::Piece(&self.names()[usize::from(kind) - 1]),
        }
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        &self.frame.shape
    }

    /// The name of each kind, from kind 1.
    pub(crate) fn names(&self) -> &[String] {
        &self.frame.names
    }

    pub(crate) fn kind_named(&self, name: &str) -> Option<Kind> {
        let index = self.names().iter().position(|own| own == name)?;
        Some(index as Kind + 1)
    }

    /// How many cells hold this kind.
    pub(crate) fn count(&self, kind: Kind) -> usize {
        self.cells.iter().filter(|&&own| own == kind).count()
    }

    pub(crate) fn first_hole(&self) -> Option<usize> {
        self.cells.iter().position(|&kind| kind == HOLE)
    }

    /// Another board of the same shape and names.
    pub(crate) fn with_cells(&self, cells: Vec<Kind>) -> Self {
        Self { frame: Arc::clone(&self.frame), cells }
    }

    /// Whether both trays come from one original, and so have the same pieces, numbered alike.
    pub(super) fn shares_origin_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frame, &other.frame)
    }

    /// What is written between two cells of a row: a space, unless every name is one letter or digit.
    pub(crate) fn separator(&self) -> &'static str {
        let are_letters = self.names().iter().all(|name| is_one_letter(name));
        if are_letters { "" } else { " " }
    }
}

/// The kind that is called `word`. A new name is added to `names`, so kinds are numbered in order of appearance.
fn kind_of(word: &str, names: &mut Vec<String>) -> Result<Kind, GameError> {
    let name = word.to_uppercase();
    if let Some(index) = names.iter().position(|known| *known == name) {
        return Ok(index as Kind + 1);
    }
    names.push(name);
    // With so many kinds, no cell would be left for a hole.
    if names.len() >= MAX_TILE_CELLS {
        let message = format!("the board has more than {MAX_TILE_CELLS} cells, which is the limit");
        return Err(GameError::new(GameErrorKind::TooManyCells, message));
    }
    Ok(names.len() as Kind)
}

fn is_one_letter(name: &str) -> bool {
    name.chars().count() == 1 && name.contains(char::is_alphanumeric)
}

impl PartialEq for Tray {
    fn eq(&self, other: &Self) -> bool {
        if self.frame == other.frame {
            return self.cells == other.cells;
        }
        self.shape() == other.shape() && self.places().eq(other.places())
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

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Piece(name) => name,
            Self::Hole => "_",
            Self::NoCell => "#",
        })
    }
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = self.separator();
        for (index, place) in self.places().enumerate() {
            if index % self.columns() > 0 {
                f.write_str(separator)?;
            } else if index > 0 {
                f.write_str("/")?;
            }
            write!(f, "{place}")?;
        }
        Ok(())
    }
}
