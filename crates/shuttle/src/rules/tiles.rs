//! Boards of sliding tiles as they are posted, and their usual goals.

use puzzle_text::{number, quoted};

use super::error::{GameError, GameErrorKind};
use super::shape::Shape;
use super::tray::{HOLE, Kind, MAX_TILE_CELLS, Tray};

/// The ways to write the hole. The first group that a board has is its hole, and the later ones are then tiles.
const HOLES: [&[&str]; 3] = [&["_", "-", ".", "*", "-1"], &["X"], &["0"]];

/// A goal that any board of tiles can be given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrangement {
    /// The tiles in ascending order, and then the hole.
    #[default]
    HoleLast,
    /// The hole, and then the tiles in ascending order.
    HoleFirst,
    /// Ascending clockwise from the top left corner, with the hole at the end of the spiral.
    Snail,
}

impl Tray {
    /// The board of sliding tiles that has these `words`, with so many `columns`. A tile is a number or one
    /// letter. The hole is `_`, `-`, `.`, `*` or `-1`; without those `x`; without that `0`; and in a board
    /// with none of them the largest number.
    ///
    /// ```
    /// use shuttle::Tray;
    ///
    /// assert_eq!(Tray::of_tiles(&["1", "2", "0", "3"], 2)?.to_string(), "12/_3");
    /// assert_eq!(Tray::of_tiles(&["1", "2", "0", "x"], 2)?.to_string(), "12/0_");
    /// assert_eq!(Tray::of_tiles(&["1", "4", "2", "3"], 2)?.to_string(), "1_/23");
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    ///
    /// # Errors
    /// If a word is no tile, a tile is there twice, there is not just one hole, or the words do not fill a
    /// rectangle of at least 2 by 2 and at most [`MAX_TILE_CELLS`] cells.
    pub fn of_tiles(words: &[&str], columns: usize) -> Result<Self, GameError> {
        Self::of_named_tiles(words, columns, check_each_once)
    }

    /// As [`of_tiles`](Self::of_tiles), but tiles may be alike.
    ///
    /// # Errors
    /// Likewise.
    #[doc(hidden)]
    pub fn of_any_tiles(words: &[&str], columns: usize) -> Result<Self, GameError> {
        Self::of_named_tiles(words, columns, |_| Ok(()))
    }

    /// Whether `word` is a tile, or may be the hole.
    #[doc(hidden)]
    pub fn is_tile(word: &str) -> bool {
        // The capital of `ß` is two letters, which no board could be read from again.
        let is_tile_letter = || is_letter(word) && is_letter(&word.to_uppercase());
        number(word).is_some() || HOLES[0].contains(&word) || is_tile_letter()
    }

    fn of_named_tiles(
        words: &[&str],
        columns: usize,
        check: fn(&[String]) -> Result<(), GameError>,
    ) -> Result<Self, GameError> {
        check_rectangle(words.len(), columns)?;
        let mut names = words.iter().map(|word| name_of(word)).collect::<Result<Vec<_>, _>>()?;
        check(&names)?;
        let Some(hole) = find_hole(&names)? else {
            // The letter `O` may have been meant as the hole.
            check_alike(&names)?;
            let message = "the board has no hole: write one as `_`";
            return Err(GameError::new(GameErrorKind::NoHole, message));
        };
        names.remove(hole);
        check_alike(&names)?;

        let mut places: Vec<&str> = names.iter().map(String::as_str).collect();
        places.insert(hole, "_");
        Self::of_places(&places, columns)
    }

    /// The same pieces and holes in an `arrangement`. Numbers ascend by value, and come before other names.
    ///
    /// ```
    /// use shuttle::{Arrangement, Tray};
    ///
    /// let board: Tray = "283/1_4/765".parse()?;
    /// assert_eq!(board.arranged(Arrangement::HoleLast).to_string(), "123/456/78_");
    /// assert_eq!(board.arranged(Arrangement::Snail).to_string(), "123/8_4/765");
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    #[must_use]
    pub fn arranged(&self, arrangement: Arrangement) -> Self {
        let mut kinds: Vec<Kind> =
            self.cells.iter().copied().filter(|&kind| kind != HOLE).collect();
        kinds.sort_by_key(|&kind| {
            let name = &self.names()[usize::from(kind) - 1];
            (number(name).unwrap_or(u64::MAX), name)
        });
        let order: Vec<usize> = match arrangement {
            Arrangement::HoleLast => (0..self.cells()).collect(),
            Arrangement::HoleFirst => (self.holes()..self.cells()).collect(),
            Arrangement::Snail => spiral(self.shape()),
        };
        let mut cells = vec![HOLE; self.cells()];
        for (cell, kind) in order.into_iter().zip(kinds) {
            cells[cell] = kind;
        }
        self.with_cells(cells)
    }
}

fn check_rectangle(cells: usize, columns: usize) -> Result<(), GameError> {
    if cells > MAX_TILE_CELLS {
        let message = format!("the board has {cells} cells: the limit is {MAX_TILE_CELLS}");
        return Err(GameError::new(GameErrorKind::TooManyCells, message));
    }
    if columns < 2 || cells / 2 < columns || !cells.is_multiple_of(columns) {
        let message = "tiles fill a rectangle of at least 2 rows and 2 columns";
        return Err(GameError::new(GameErrorKind::UnevenRows, message));
    }
    Ok(())
}

/// `07` is 7, and `a` is `A`.
fn name_of(word: &str) -> Result<String, GameError> {
    if let Some(value) = number(word) {
        return Ok(value.to_string());
    }
    if Tray::is_tile(word) {
        return Ok(word.to_uppercase());
    }
    let message =
        format!("{} is not a tile: expected a number, a letter or the hole", quoted(word));
    Err(GameError::new(GameErrorKind::UnknownCell, message))
}

fn is_letter(word: &str) -> bool {
    word.chars().count() == 1 && word.contains(char::is_alphabetic)
}

fn check_each_once(names: &[String]) -> Result<(), GameError> {
    for (cell, name) in names.iter().enumerate() {
        let is_mark = HOLES[0].contains(&name.as_str());
        if !is_mark && names[..cell].contains(name) {
            let message = format!("{} is on the board twice", quoted(name));
            return Err(GameError::new(GameErrorKind::RepeatedTile, message));
        }
    }
    Ok(())
}

fn find_hole(names: &[String]) -> Result<Option<usize>, GameError> {
    // Where the alphabet runs up to X, that is a tile.
    let has = |name: &str| names.iter().any(|own| own == name);
    if has("W") && has("X") && has("0") && !HOLES[0].iter().any(|mark| has(mark)) {
        return Ok(names.iter().position(|name| name == "0"));
    }
    for marks in HOLES {
        let holes: Vec<usize> =
            (0..names.len()).filter(|&cell| marks.contains(&names[cell].as_str())).collect();
        match holes[..] {
            [] => {}
            [hole] => return Ok(Some(hole)),
            _ => {
                let message = format!("the board has {} holes, but tiles have one", holes.len());
                return Err(GameError::new(GameErrorKind::RepeatedTile, message));
            }
        }
    }
    let values: Option<Vec<u64>> = names.iter().map(|name| number(name)).collect();
    Ok(values.and_then(|values| (0..values.len()).max_by_key(|&cell| values[cell])))
}

/// Letters go with numbers only to count on from 9. Any other letter is a slip, or a hole by another name.
fn check_alike(tiles: &[String]) -> Result<(), GameError> {
    let Some(letter) = tiles.iter().find(|name| number(name).is_none()) else { return Ok(()) };
    let mut values: Vec<u64> = tiles.iter().filter_map(|name| number(name)).collect();
    values.sort_unstable();
    let counts_on = values.ends_with(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);
    if values.is_empty() || counts_on {
        return Ok(());
    }
    let message = format!("{} is a letter among numbered tiles", quoted(letter));
    Err(GameError::new(GameErrorKind::UnknownCell, message))
}

/// The cells, clockwise from the top left corner and inwards.
fn spiral(shape: &Shape) -> Vec<usize> {
    let row = |row: usize| (row * shape.columns..(row + 1) * shape.columns).collect();
    let mut rest: Vec<Vec<usize>> = (0..shape.rows).map(row).collect();
    let mut places = Vec::new();
    while !rest.is_empty() {
        places.extend(rest.remove(0));
        rest = turned_left(&rest);
    }
    places.into_iter().filter_map(|place| shape.cell_at(place)).collect()
}

/// The last column becomes the first row.
fn turned_left(rows: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let columns = rows.first().map_or(0, Vec::len);
    (0..columns).rev().map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}
