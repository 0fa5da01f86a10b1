//! From scrambles to the dials of Rubik's Clock, as it lies afterwards.
//!
//! A line may be as a timer exports it: `3. (12.34)   UR3+ … ALL2- UR DL   @2025-01-31 // lucky`.

use puzzle_text::{Board, Cells, Error, Fault, Shape, Text, is_digits, quoted, words_of};

use super::boards::{Boards, Outline};
use super::wca::{WcaWord, number_of};
use crate::{Rules, RulesBuilder};

const DIALS: usize = 14;
const EXPECTED: &str = "a move such as UR3+, ALL2- or UL+DR1+, or y2";
/// The pins of each move of a WCA scramble.
const WCA_ORDER: [&str; 15] =
    ["UR", "DR", "DL", "UL", "U", "R", "D", "L", "ALL", "y", "U", "R", "D", "L", "ALL"];
/// In lower case, many write one of these for the three other pins.
const CORNERS: [(&str, &str); 4] = [("ur", "DLw"), ("dr", "ULw"), ("dl", "URw"), ("ul", "DRw")];

/// The words of a scramble.
struct Moves;

impl Cells for Moves {
    fn shape(&self) -> &Shape {
        &Shape::Line
    }

    fn is_cell(&self, word: &str) -> bool {
        is_like_move(word)
    }

    fn expected(&self) -> String {
        EXPECTED.to_owned()
    }

    fn has_remarks(&self) -> bool {
        true
    }

    fn recognises(&self, words: &[&str]) -> bool {
        let is_piece = |word: &&&str| opens_with_pins(word) || is_amount(word);
        let is_mostly_pieces = 2 * words.iter().filter(is_piece).count() > words.len();
        let is_half_a_board = 2 * words.iter().filter(|word| is_digits(word)).count() >= DIALS;
        let is_timed = match words {
            [number, time, ..] if is_digits(number) => is_result(time),
            _ => words[0] == "DNF",
        };
        words.iter().any(|word| is_like_move(word))
            || is_timed
            || is_mostly_pieces
            || is_half_a_board
    }
}

/// Whether `text` has a scramble, and not just the values of dials.
pub(super) fn are_in(text: Text<'_>) -> bool {
    // `Case #1` opens no comment.
    let is_no_comment = |word: &&str| {
        word.strip_prefix('#').is_none_or(|rest| is_digits(rest.trim_end_matches(':')))
    };
    let has_move = |line: &str| {
        let words: Vec<&str> = words_of(line).take_while(is_no_comment).take(100).collect();
        let is_all_pins = words.iter().all(|word| opens_with_pins(word) || is_amount(word));
        words.iter().any(|word| is_like_move(word) || is_all_pins && word.len() > 1)
    };
    text.content.lines().any(has_move)
}

fn is_like_move(word: &str) -> bool {
    let amount = word.trim_start_matches(|c: char| !c.is_ascii_digit());
    word.starts_with(char::is_alphabetic) && is_amount(amount) || word.eq_ignore_ascii_case("y2")
}

fn is_amount(word: &str) -> bool {
    word.strip_suffix(['+', '-', '−']).is_some_and(is_digits)
}

/// The letters that `word` opens with.
fn pins_of(word: &str) -> &str {
    word.split(|c: char| !c.is_alphabetic()).next().unwrap_or(word)
}

fn opens_with_pins(word: &str) -> bool {
    number_of(pins_of(word)).is_some()
}

/// The boards of `text`: one for each line of a batch, and otherwise one.
pub(super) fn read(text: Text<'_>, is_batch: bool) -> Result<Boards, Error> {
    // A scramble may use any pins, even where the answer may not.
    let rules = RulesBuilder::rubiks_clock().build().expect("the preset is valid");
    let mut boards = Boards::default();
    let mut words = Vec::new();
    let mut first_line = None;
    let mut second_line = None;
    puzzle_text::read(text, &Moves, true, |board| {
        let line = board.line_of(0);
        let on_line = scramble_in(board)?;
        if is_batch {
            boards.values.extend(dials_after(&on_line, &rules)?);
            boards.add_titled(Outline::default(), board.title);
        } else if *first_line.get_or_insert(line) != line && !text.are_arguments {
            second_line.get_or_insert(line);
        }
        words.extend(on_line.iter().filter(|_| !is_batch));
        Ok(())
    })?;
    if let Some(line) = second_line.filter(|_| !is_wca_scramble(&words)) {
        let more = ["more of the same scramble", "put all its moves on one line"];
        return Err(Fault::doubt("this line", more, ["another case", "pass --batch"]).at(line));
    }
    if let Some(line) = first_line {
        boards.values.extend(dials_after(&words, &rules).map_err(|fault| fault.at(line))?);
        boards.add(Outline::default(), 1);
    }
    Ok(boards)
}

/// The words of a line, less what a timer writes round its scramble.
fn scramble_in<'t>(board: &Board<'t>) -> Result<Vec<&'t str>, Fault> {
    let count_moves = |row: &[&str]| row.iter().filter(|word| is_like_move(word)).count();
    let mut words = &board.cells[..];
    // A timer has a field for the scramble, and its other fields may hold anything but a second one.
    if board.cells.iter().take(3).any(|word| is_result(word)) && count_moves(words) > 0 {
        words = board.rows().max_by_key(|row| count_moves(row)).unwrap_or(words);
        let mut of_only_moves = board.rows().filter(|row| count_moves(row) == row.len());
        if let Some(other) = of_only_moves.find(|&row| !std::ptr::eq(row, words)) {
            return Err(Fault::no_cell(other[0], "the whole scramble in one field"));
        }
    }
    let before_date = words.iter().copied().take_while(|word| !word.starts_with('@'));
    let mut words: Vec<&str> = before_date.filter(|word| !word.is_empty()).collect();
    if count_moves(&words) == 0 {
        return Ok(words);
    }
    while words.pop_if(|last| is_single_pin(last) || is_date_or_time(last)).is_some() {}
    let numbers = usize::from(is_digits(words[0].trim_end_matches(['.', ':'])));
    let results = words[numbers..].iter().take_while(|word| is_result(word)).count();
    Ok(words.split_off(numbers + results))
}

/// The dials after a scramble of these `words`, which may also be the hours of the dials themselves.
fn dials_after(words: &[&str], rules: &Rules) -> Result<[u16; DIALS], Fault> {
    let hour =
        |word: &&str| word.parse().ok().filter(|&hour| hour <= 12).map(|hour: u16| hour % 12);
    if let Some(hours) = words.iter().map(hour).collect::<Option<Vec<u16>>>() {
        let found = hours.len();
        let other_count = Fault::RowLength { row: 1, found, expected: DIALS };
        return hours.try_into().map_err(|_| other_count);
    }
    let mut board = [0; DIALS];
    for &word in words {
        match WcaWord::parse(word) {
            Some(WcaWord::Turn(made)) => _ = rules.play(&mut board, made),
            Some(WcaWord::TurnOver) => turn_over(&mut board, rules),
            Some(WcaWord::TooFar) => return Err(Fault::no_cell(word, "an amount from 0 to 6")),
            Some(WcaWord::Pins) | None => return Err(Fault::no_cell(word, EXPECTED)),
        }
    }
    if !is_wca_scramble(words) {
        words.iter().try_for_each(|word| require_clear_pins(word))?;
    }
    Ok(board)
}

fn is_wca_scramble(words: &[&str]) -> bool {
    let mut pairs = words.iter().zip(WCA_ORDER);
    words.len() == WCA_ORDER.len()
        && pairs.all(|(word, pins)| pins_of(word).eq_ignore_ascii_case(pins))
}

fn require_clear_pins(word: &str) -> Result<(), Fault> {
    let (pins, amount) = word.split_at(pins_of(word).len());
    let Some((_, others)) = CORNERS.iter().find(|(corner, _)| *corner == pins && is_amount(amount))
    else {
        return Ok(());
    };
    let one = ["one pin", &format!("write {}", word.to_uppercase())];
    let three = ["the three others", &format!("write {others}{amount}")];
    Err(Fault::doubt(quoted(word), one, three))
}

/// A scramble ends with the pins that are left up. `ALL` or `U` there is a move that has lost its amount.
fn is_single_pin(word: &str) -> bool {
    CORNERS.iter().any(|(corner, _)| corner.eq_ignore_ascii_case(word))
}

/// Whether `word` is like `2025-01-31`, `10:11:12`, `12.34` or `2025-01-31T10:11:12Z`.
fn is_date_or_time(word: &str) -> bool {
    let mut parts = word.trim_end_matches('Z').split(['-', ':', '.', 'T', '+']);
    parts.clone().count() > 1 && parts.all(is_digits)
}

/// Whether `word` is a timer's result, such as `12.34`, `1:02.50+`, `12.34=5.00+7.34` or `DNF`.
fn is_result(word: &str) -> bool {
    let is_time =
        word.contains('.') && word.chars().all(|c| c.is_ascii_digit() || ".:+=".contains(c));
    is_time || ["DNF", "DNS"].contains(&word)
}

/// The back's nine dials become the front's, and the front's inner five the back's.
fn turn_over(board: &mut [u16], rules: &Rules) {
    const INNER_DIALS: [usize; 5] = [1, 3, 4, 5, 7];
    /// The back is drawn to the right of the front and a gap.
    const FIRST_COLUMN_OF_BACK: usize = 4;
    let mut turned = Vec::new();
    for row in rules.rows(board) {
        let back = row[FIRST_COLUMN_OF_BACK..].iter().flatten();
        turned.extend(back.map(|&(_, position)| position));
    }
    turned.extend(INNER_DIALS.map(|dial| board[dial]));
    board.copy_from_slice(&turned);
}
