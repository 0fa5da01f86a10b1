//! What a word means as a cell of a tray. The crate `puzzle-text` finds the words.
//!
//! | way | example | cells |
//! |---|---|---|
//! | a character for each cell | `12/3_` | `1`, `2`, and below them `3`, a hole |
//! | names | `10 11 _` | `10`, `11`, a hole |
//! | letters in groups | `GG _ RR` | `G`, `G`, a hole, `R`, `R` |
//! | a classic row, whose one hole may be a space | `WW BB` | `W`, `W`, a hole, `B`, `B` |

use std::collections::HashSet;
use std::str::FromStr;

use puzzle_text::{
    Board, Cells, Fault, Frame, Shape, Spelling, Text, characters, is_digits, number,
};

use super::error::{GameError, GameErrorKind};
use super::row::{Cell, MAX_PIECES};
use super::tray::Tray;

/// Well above the longest row, so that a board that is too long is still told its own limit.
const MOST_PLACES: usize = 4 * MAX_PIECES;
const HOLES: [&str; 4] = ["_", "*", ".", "0"];
/// The holes that are never part of a number or a sentence.
const PLAIN_HOLES: [char; 2] = ['_', '*'];
const NO_CELL: &str = "#";
/// The marks that have a meaning of their own, and so may not be part of a name.
const RESERVED: [char; 4] = ['_', '*', '.', '#'];

/// The words of boards of pieces.
#[doc(hidden)]
pub struct Pieces {
    shape: Shape,
    /// Those of the goal, if there is one.
    names: Option<Vec<String>>,
    has_gaps: bool,
}

impl Pieces {
    /// Any one board, as large as it is drawn.
    pub fn any() -> Self {
        Self { shape: Shape::Drawn, names: None, has_gaps: true }
    }

    /// The same, where `#` opens a comment and is no gap.
    #[must_use]
    pub fn with_comments(self) -> Self {
        Self { has_gaps: false, ..self }
    }

    /// Boards that lead to `goal`. Without one, each is a line or N.
    pub fn toward(goal: Option<&Tray>) -> Self {
        let Some(goal) = goal else {
            return Self { shape: Shape::LineOrNumbers, names: None, has_gaps: false };
        };
        let outline = goal.shape();
        // N stands for a line of `W` and `B`.
        let has_other_pieces = goal.names().iter().any(|name| name != "W" && name != "B");
        let shape = if !outline.is_line() {
            Shape::Stated(Frame::rectangle(outline.rows, outline.columns))
        } else if has_other_pieces {
            Shape::Line
        } else {
            Shape::LineOrNumbers
        };
        Self { shape, names: Some(goal.names().to_vec()), has_gaps: outline.has_gaps() }
    }

    /// Whether `board` is meant as one, and not as values of N. `3 x 0` is no board with the hole `0`.
    pub fn is_board(&self, board: &Board<'_>) -> bool {
        let has = |test: fn(&str) -> bool| board.cells.iter().any(|cell| test(cell));
        let has_other_hole =
            has(is_hole) || classic_row(board.text.trim().trim_matches('"')).is_some();
        let has_only_letters = has(|cell| number(cell).is_none()) && !has(has_digit);
        self.shape != Shape::LineOrNumbers
            || board.rows().len() > 1
            || has(|cell| cell.contains(PLAIN_HOLES))
            || has_other_hole && has_only_letters
    }

    /// The tray that `board` is.
    ///
    /// # Errors
    /// If its rows differ in length, or it has no cells or too many kinds.
    pub fn tray(&self, board: &Board<'_>) -> Result<Tray, GameError> {
        let columns = match &self.shape {
            Shape::Stated(frame) => frame.columns(),
            _ if board.rows().any(|row| row.len() != board.columns()) => {
                return Err(GameError::new(GameErrorKind::UnevenRows, "the rows differ in length"));
            }
            _ => board.columns(),
        };
        if let Some(cells) = classic_row(board.text.trim().trim_matches('"'))
            .filter(|_| columns == board.cells.len())
        {
            return Ok(Tray::of_row(&cells));
        }
        let places: Vec<&str> =
            board.cells.iter().map(|&cell| if is_hole(cell) { "_" } else { cell }).collect();
        Tray::of_places(&places, columns)
    }

    fn takes_numbers(&self) -> bool {
        self.shape == Shape::LineOrNumbers
    }

    fn is_name(&self, word: &str) -> bool {
        if let Some(names) = &self.names {
            return names.contains(&word.to_uppercase());
        }
        let is_stroke = |c: char| "-=+~:".contains(c) || ('─'..='╿').contains(&c);
        let is_border = word.len() > 1 && word.chars().all(is_stroke);
        !word.is_empty()
            && !word.contains(char::is_control)
            && !word.contains(RESERVED)
            && !is_border
    }
}

impl Cells for Pieces {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn most(&self) -> usize {
        MOST_PLACES
    }

    fn is_cell(&self, word: &str) -> bool {
        let is_size = self.takes_numbers() && number(word).is_some();
        is_size || is_hole(word) || word == NO_CELL && self.has_gaps || self.is_name(word)
    }

    fn expected(&self) -> String {
        if self.takes_numbers() {
            format!(
                "the number of pieces on each side, from 0 to {MAX_PIECES}, or a board with a hole"
            )
        } else if self.names.is_some() {
            "a piece of the goal, or `_` for a hole".to_owned()
        } else {
            "a piece's name, `_` for a hole or `#` for no cell".to_owned()
        }
    }

    fn is_run(&self, word: &str) -> bool {
        if self.takes_numbers() {
            // `3.5` and `1e0` are mistyped numbers, and `_____` underlines a title.
            let is_like_number =
                has_digit(word) && !word.contains(PLAIN_HOLES) || number(word).is_some();
            if is_like_number || !word.contains(char::is_alphanumeric) {
                return false;
            }
        }
        let is_letter =
            |cell: &str| cell.contains(char::is_alphanumeric) || cell.contains(RESERVED);
        let mut cells = characters(word);
        cells.clone().nth(1).is_some() && cells.all(|cell| is_letter(cell) && self.is_cell(cell))
    }

    fn claims(&self, c: char) -> bool {
        c == '#' && self.has_gaps
    }

    fn has_any_letter(&self) -> bool {
        self.names.is_none()
    }

    /// A board has a hole and few kinds. `my_puzzle` has too many, and `Test case 0` has no piece twice.
    fn recognises(&self, words: &[&str]) -> bool {
        let cells: Vec<&str> = match words {
            [word] => characters(word).take(MOST_PLACES).collect(),
            _ => words.to_vec(),
        };
        let pieces = cells.iter().filter(|cell| !is_hole(cell));
        let kinds = pieces.clone().collect::<HashSet<_>>().len();
        let has_inner_hole =
            cells.len() > 2 && cells[1..cells.len() - 1].iter().any(|cell| is_hole(cell));
        let repeats_by_hole = kinds < pieces.count() && cells.iter().any(|cell| is_hole(cell));
        let is_mistyped_size = words.iter().all(|word| word.parse::<f64>().is_ok());
        words.contains(&"_")
            || kinds <= 3 && cells.iter().any(|cell| cell.contains('_'))
            || kinds <= 2 && (has_inner_hole || repeats_by_hole)
            || is_mistyped_size && self.takes_numbers()
    }

    fn spelling(&self, words: &[&str]) -> Option<Spelling> {
        if matches!(self.shape, Shape::Stated(_)) {
            return None;
        }
        let are_cells = words.iter().all(|word| self.is_cell(word));
        let are_sizes = self.takes_numbers() && words.iter().all(|word| number(word).is_some());
        Some(if are_sizes || are_cells && self.names.is_some() {
            Spelling::Cells
        } else if are_rows(words) && words.iter().all(|word| self.is_run(word)) {
            Spelling::Rows
        } else if are_groups_of_letters(words) {
            Spelling::Characters
        } else {
            Spelling::Cells
        })
    }
}

fn is_hole(word: &str) -> bool {
    HOLES.contains(&word)
}

fn has_digit(word: &str) -> bool {
    word.contains(|c| ('1'..='9').contains(&c))
}

/// Whether `words` are equally long, and have a hole inside: `AB C_` and `123 456 780`, but not `10 11 12`.
fn are_rows(words: &[&str]) -> bool {
    let length = words[0].chars().count();
    let all = words.concat();
    let are_distinct = all.chars().collect::<HashSet<_>>().len() == all.chars().count();
    let zero_is_hole = are_distinct || is_digits(&all) && length > 2;
    let has_hole = all.contains(RESERVED) || all.contains('0') && zero_is_hole;
    has_hole && words.iter().all(|word| word.chars().count() == length)
}

/// Whether `words` are like `GGG _ RRR`, `WBW _ B` or `AB_ CD`, and not names, as `red _ blue` and `11 _ 22` are.
fn are_groups_of_letters(words: &[&str]) -> bool {
    let has_hole_inside =
        |word: &&&str| word.contains(RESERVED) && word.contains(char::is_alphanumeric);
    let kinds_in = |text: &str| {
        let pieces = characters(text).filter(|cell| !is_hole(cell) && *cell != NO_CELL);
        pieces.map(str::to_uppercase).collect::<HashSet<_>>().len()
    };
    let all = words.concat();
    let are_repeats = words.iter().all(|word| kinds_in(word) <= 1);
    match words.iter().filter(has_hole_inside).count() {
        0 if has_digit(&all) => {
            are_repeats && words.iter().any(|word| word.len() > 2 && !word.contains('0'))
        }
        0 => are_repeats || kinds_in(&all) <= 2,
        1 => !words.iter().any(|word| word.parse::<f64>().is_ok() && word.contains('.')),
        // Each of them could be a board.
        _ => false,
    }
}

fn classic_row(text: &str) -> Option<Vec<Cell>> {
    let cells: Vec<Cell> = text.chars().map(Cell::of_letter).collect::<Option<_>>()?;
    let holes = cells.iter().filter(|&&cell| cell == Cell::Hole).count();
    if holes == 1 { Some(cells) } else { None }
}

impl FromStr for Tray {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        if let Some(cells) = classic_row(text) {
            return Ok(Self::of_row(&cells));
        }
        let error = match puzzle_text::read_one(Text::new(text), &Pieces::any()) {
            Ok(board) => return Pieces::any().tray(&board),
            Err(error) => error,
        };
        let kind = match error.fault {
            Fault::NoBoard { .. } => GameErrorKind::NoCells,
            Fault::TooLarge(_) => GameErrorKind::TooManyCells,
            Fault::NoCell { .. } | Fault::EmptyCell { .. } | Fault::Doubt(_) => {
                GameErrorKind::UnknownCell
            }
            _ => GameErrorKind::UnevenRows,
        };
        Err(GameError::new(kind, error.fault.to_string()))
    }
}
