//! What a word means as a sliding tile, and which boards of them are whole. The library knows which cell is the hole.

use std::collections::HashSet;

use puzzle_cli::{Cases, Failure, Values};
use puzzle_text::{
    Board, Cells, Error, Fault, Frame, Shape, Spelling, Text, characters, is_digits, number,
};
use shuttle::{MAX_TILE_CELLS, Place, Tray};

use super::preset::Preset;
use super::setting::Setting;
use super::starts::Starts;
use super::trays::{names, repeats_a_piece};

/// The starts in `values`: at least one, and only one unless there may be many `cases`. Every board is known
/// to make a game under the `setting`.
pub(super) fn read<'t>(
    values: &'t Values,
    setting: &Setting,
    preset: Preset,
    cases: Cases,
) -> Result<Starts<'t>, Failure> {
    let tiles = Tiles::new(preset, setting.goal.as_ref());
    let mut starts = Starts::default();
    let read = puzzle_text::read(values.text(), &tiles, cases == Cases::Many, |board| {
        let tray = tiles.tray(board)?;
        starts.push_title(board.title);
        starts.push_board(&tray);
        // The game is made again when its turn comes. It is tried now, so that an error has its line.
        setting.starting_at(tray).map_err(Fault::layout)?;
        Ok(())
    });
    let Err(error) = read else { return Ok(starts) };
    let advice = match error.fault {
        Fault::SecondBoard { .. } => "; a goal goes in --to",
        Fault::RowLength { found, expected, .. } if found + 1 == expected => {
            "; a hole is written as 0 or _, and not left blank"
        }
        _ => "",
    };
    Err(values.failure(&error, cases, advice))
}

/// The board of `--from`, or one that is being typed.
pub(super) fn read_start(
    text: Text<'_>,
    preset: Preset,
    goal: Option<&Tray>,
) -> Result<Tray, Error> {
    Tiles::new(preset, goal).only_board(text)
}

/// The board of `--to`, which may have any tiles.
pub(super) fn read_goal(text: Text<'_>, preset: Preset) -> Result<Tray, Error> {
    let tiles = Tiles { must_count_up: false, may_be_alike: true, ..Tiles::new(preset, None) };
    match tiles.only_board(text) {
        // A row of tiles that are alike looks like the start of another board.
        Err(_) if preset.shape.is_none() => Tiles { shape: Shape::Drawn, ..tiles }.only_board(text),
        read => read,
    }
}

struct Tiles {
    shape: Shape,
    /// The tiles of the goal, if that is given as a board.
    of_goal: Vec<String>,
    /// Without such a goal, the tiles themselves say what it is.
    must_count_up: bool,
    may_be_alike: bool,
}

impl Tiles {
    fn new(preset: Preset, goal: Option<&Tray>) -> Self {
        let frame = preset.shape.map(|shape| Frame::rectangle(shape.rows, shape.columns));
        Self {
            shape: frame.map_or(Shape::Distinct, Shape::Stated),
            of_goal: goal.into_iter().flat_map(names).map(str::to_owned).collect(),
            must_count_up: goal.is_none(),
            may_be_alike: goal.is_some_and(repeats_a_piece),
        }
    }

    fn only_board(&self, text: Text<'_>) -> Result<Tray, Error> {
        Ok(self.tray(&puzzle_text::read_one(text, self)?)?)
    }

    fn tray(&self, board: &Board<'_>) -> Result<Tray, Fault> {
        let columns = self.columns(board)?;
        let tray = if self.may_be_alike {
            Tray::of_any_tiles(&board.cells, columns)
        } else {
            Tray::of_tiles(&board.cells, columns)
        };
        let tray = tray.map_err(Fault::layout)?;
        // Only among the tiles 1 to n is the largest number the hole.
        let hole =
            tray.places().position(|place| place == Place::Hole).map(|cell| board.cells[cell]);
        let numbered_hole = hole.and_then(number).filter(|&number| number > 0);
        if self.must_count_up || numbered_hole.is_some() {
            require_no_skip(&tray, numbered_hole)?;
        }
        Ok(tray)
    }

    /// A flat list is a square.
    fn columns(&self, board: &Board<'_>) -> Result<usize, Fault> {
        let cells = board.cells.len();
        match &self.shape {
            Shape::Stated(frame) => Ok(frame.columns()),
            _ if board.columns() > 1 && board.rows().len() > 1 => Ok(board.columns()),
            _ if cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
            _ => Err(Fault::Layout(format!(
                "the list has {cells} cells, which is not square: write its rows apart, or give its shape as \
                 --preset tiles:RxC"
            ))),
        }
    }
}

/// A gap in the tiles may be a slip, a row that was left out, or a title that was taken for a row.
fn require_no_skip(board: &Tray, numbered_hole: Option<u64>) -> Result<(), Fault> {
    let mut numbers: Vec<u64> = names(board).filter_map(number).chain(numbered_hole).collect();
    let mut letters: Vec<char> =
        names(board).flat_map(str::chars).filter(|c| c.is_alphabetic()).collect();
    numbers.sort_unstable();
    letters.sort_unstable();
    let first_number = u64::from(numbers.first() != Some(&0) || numbered_hole.is_some());
    let first_letter = letters.first().copied().filter(|letter| !letter.is_ascii()).unwrap_or('A');
    let skipped_number = (first_number..).zip(numbers).find(|(expected, found)| expected != found);
    let skipped_letter = (first_letter..).zip(letters).find(|(expected, found)| expected != found);
    let (skipped, found) = match (skipped_number, skipped_letter) {
        (Some((skipped, found)), _) => (skipped.to_string(), found.to_string()),
        (_, Some((skipped, found))) => (skipped.to_string(), found.to_string()),
        (None, None) => return Ok(()),
    };
    let slip = ["mistyped", "mend it, and put `#` before any title"];
    let other = ["a puzzle with other tiles", "write its hole as `_`, and pass --to BOARD"];
    Err(Fault::doubt(format_args!("the board, which has {found} but no {skipped},"), slip, other))
}

impl Cells for Tiles {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn most(&self) -> usize {
        MAX_TILE_CELLS
    }

    fn is_cell(&self, word: &str) -> bool {
        Tray::is_tile(word)
    }

    fn expected(&self) -> String {
        "a number, a letter, or the hole as 0 or _".to_owned()
    }

    fn is_run(&self, word: &str) -> bool {
        // Several dashes are a border or a date, and `-1` is the hole.
        let has_tiles =
            word.contains(char::is_alphanumeric) && word.matches('-').count() < 2 && word != "-1";
        let is_decimal = word.contains('.') && number(word).is_some() && word.ends_with('0');
        let are_characters = self.of_goal.iter().all(|tile| tile.chars().count() == 1);
        let mut cells = characters(word);
        has_tiles
            && !is_decimal
            && are_characters
            && cells.clone().nth(1).is_some()
            && cells.all(Tray::is_tile)
    }

    /// Tiles that count up to three digits have this one. As a row, it would have two holes.
    fn rules_out_runs(&self, word: &str) -> bool {
        word == "100"
    }

    fn has_any_letter(&self) -> bool {
        true
    }

    /// A whole board of letters is mostly the goal's, or else the first of the alphabet: `abcdefg_h`.
    fn recognises(&self, words: &[&str]) -> bool {
        let cells: Vec<char> =
            words.iter().flat_map(|word| word.chars()).take(MAX_TILE_CELLS + 1).collect();
        let is_expected = |cell: &&char| match cell.to_ascii_uppercase() {
            letter if !self.of_goal.is_empty() && letter.is_alphabetic() => {
                self.of_goal.contains(&letter.to_uppercase().to_string())
            }
            letter @ 'A'..='Z' => usize::from(letter as u8 - b'A') < cells.len(),
            other => !other.is_alphabetic(),
        };
        let is_mostly_expected = 4 * cells.iter().filter(is_expected).count() >= 3 * cells.len();
        let are_distinct =
            self.may_be_alike || cells.iter().collect::<HashSet<_>>().len() + 1 >= cells.len();
        // Letters go with digits only to count on from 9, which those of `Case 1023` do not.
        let digits = cells.iter().filter(|cell| matches!(cell, '1'..='9')).count();
        let are_rows = words.len() > 2 || words.iter().all(|word| word.len() == words[0].len());
        let has_hole_in_row = words.len() > 1 && cells.contains(&'_');
        if has_hole_in_row {
            return true;
        }
        cells.len() >= 4
            && are_rows
            && are_distinct
            && is_mostly_expected
            && (digits == 0 || digits >= 8)
    }

    fn spelling(&self, words: &[&str]) -> Option<Spelling> {
        let is_row = |word: &&str| word.len() > 2 && is_digits(word) && self.is_run(word);
        words.iter().all(is_row).then_some(Spelling::Rows)
    }
}
