//! From scrambles to the dials of Rubik's Clock, as it lies afterwards.
//!
//! A line may be as a timer exports it: `3. (12.34)   UR3+ … ALL2- UR DL   @2025-01-31 // lucky`.

use puzzle_text::{Line, Neighbours, Size, Text, Vocabulary, is_worded, words};

use super::boards::{Boards, Shape};
use super::error::{Cause, ReadError};
use super::wca::{WcaWord, number_of};
use crate::{Rules, RulesBuilder};

const DIALS: usize = 14;

/// The vocabulary of scrambles.
pub(super) struct Scrambles;

impl Vocabulary for Scrambles {
    fn could_be_data(&self, line: &str, _: Neighbours<'_>) -> bool {
        let line = without_remarks(line);
        let like_moves = words(line).filter(|word| opens_with_pins(word)).count();
        let is_mostly_pins = 2 * like_moves > words(line).count();
        let is_no_prose = line.contains(char::is_alphanumeric) && !is_worded(line);
        words(line).any(is_like_move) || is_mostly_pins || is_no_prose
    }

    fn size(&self) -> Size {
        Size::Stated { row: DIALS, board: DIALS }
    }

    fn ends_with_data(&self, title: &str) -> bool {
        words(title).any(|word| matches!(WcaWord::parse(word), Some(WcaWord::Turn(_))))
    }

    fn is_numeric(&self) -> bool {
        true
    }
}

/// Whether `text` has a scramble, and not just the values of dials.
pub(super) fn are_in(text: Text<'_>) -> bool {
    let mut lines = text.content.lines().map(|line| line.split('#').next().unwrap_or(line));
    // Arguments have no titles, so there even a mistyped move is one.
    let is_sign = |word: &str| is_like_move(word) || !text.is_file && opens_with_pins(word);
    lines.any(|line| words(line).any(is_sign))
}

fn is_like_move(word: &str) -> bool {
    let has_amount = word.starts_with(char::is_alphabetic) && word.ends_with(['+', '-', '−']);
    has_amount || word.eq_ignore_ascii_case("y2")
}

fn opens_with_pins(word: &str) -> bool {
    let letters = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or(word);
    number_of(letters).is_some()
}

/// `line` without a timer's remarks: a `// comment`, an `@date`, or a time with a comment, `12.34[pop]`.
fn without_remarks(line: &str) -> &str {
    let line = line.split("//").next().unwrap_or(line);
    let line = line.split(" @").next().unwrap_or(line);
    if let Some((result, rest)) = line.split_once('[')
        && words(result).next_back().is_some_and(is_result)
        && let Some((_, moves)) = rest.split_once(']')
        && !words(result).any(is_like_move)
        && words(moves).any(is_like_move)
    {
        return moves;
    }
    line
}

/// The boards of `text`: one for each line of a batch, and otherwise one for all the lines.
pub(super) fn read(text: Text<'_>, is_batch: bool) -> Result<Boards<'_>, ReadError> {
    let mut reader = ScrambleReader {
        rules: RulesBuilder::rubiks_clock().build().expect("the preset is valid"),
        is_batch,
        boards: Boards::default(),
        has_turned_over: false,
    };
    let mut lines = text.lines(&Scrambles, is_batch);
    for line in &mut lines {
        reader.read_line(line?)?;
    }

    let mut boards = reader.boards;
    if boards.count() == 0 {
        return Err(Cause::NoBoard.into());
    }
    boards.notes.extend(lines.note());
    Ok(boards)
}

struct ScrambleReader<'t> {
    /// A scramble may use any pins, even where the answer may not.
    rules: Rules,
    is_batch: bool,
    boards: Boards<'t>,
    /// Whether a single scramble has had its `y2`. Another one would belong to a second scramble.
    has_turned_over: bool,
}

impl<'t> ScrambleReader<'t> {
    fn read_line(&mut self, line: Line<'t>) -> Result<(), ReadError> {
        let words: Vec<&str> = words(without_remarks(line.text)).collect();
        let Some(last) = words.last() else { return Ok(()) };

        let turns_over = words.iter().any(|word| WcaWord::parse(word) == Some(WcaWord::TurnOver));
        let turns_over_again = turns_over && self.has_turned_over;
        self.has_turned_over |= turns_over;
        let hours = hours(&words);
        if self.is_batch || self.boards.count() == 0 {
            self.open_board(line);
        } else if turns_over_again || hours.is_some() {
            return Err(Cause::SecondBoard { found: line.text.trim().to_owned() }.at(line.number));
        } else {
            let note = "is read as more of the same scramble; for many cases, pass --batch";
            self.note_if_first(format!("line {} {note}", line.number));
        }
        if is_like_cut_move(last) {
            let note = "has no amount, so it is read as pins";
            self.note_if_first(format!("line {}: `{last}` {note}", line.number));
        }

        let case = self.boards.count() - 1;
        let board = &mut self.boards.values[case * DIALS..];
        if let Some(hours) = hours
            && hours.len() == DIALS
        {
            board.copy_from_slice(&hours);
            return Ok(());
        }
        play(&words, board, &self.rules).map_err(|cause| cause.at(line.number).in_case(case))
    }

    /// Adds a solved clock, for the scramble that starts on `line`.
    fn open_board(&mut self, line: Line<'t>) {
        if let Some(title) = line.title {
            self.boards.titles.push((self.boards.count(), title.text));
        }
        self.boards.add(Shape::default(), 1);
        self.boards.values.extend([0; DIALS]);
    }

    fn note_if_first(&mut self, note: String) {
        if self.boards.notes.is_empty() {
            self.boards.notes.push(note);
        }
    }
}

/// The positions, if each of `words` is an hour.
fn hours(words: &[&str]) -> Option<Vec<u16>> {
    let position =
        |word: &&str| word.parse().ok().filter(|&hour| hour <= 12).map(|hour: u16| hour % 12);
    words.iter().map(position).collect()
}

fn play(words: &[&str], board: &mut [u16], rules: &Rules) -> Result<(), Cause> {
    for &word in moves_among(words) {
        match WcaWord::parse(word) {
            Some(WcaWord::Turn(made)) => _ = rules.play(board, made),
            Some(WcaWord::TurnOver) => turn_over(board, rules),
            Some(WcaWord::TooFar) => return Err(Cause::no_position(word, "an amount from 0 to 6")),
            Some(WcaWord::Pins) | None => {
                return Err(Cause::no_position(
                    word,
                    "a move such as UR3+, ALL2- or UL+DR1+, or y2",
                ));
            }
        }
    }
    Ok(())
}

/// The `words` of a line, less its number and its time before the moves, and its pins, date and times
/// after them.
fn moves_among<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    let has_moves = words.iter().any(|word| is_like_move(word));
    while let [others @ .., last] = words
        && (WcaWord::parse(last) == Some(WcaWord::Pins) || has_moves && is_date_or_time(last))
    {
        words = others;
    }
    if let [first, others @ ..] = words
        && !others.is_empty()
        && first.trim_end_matches(['.', ':']).bytes().all(|byte| byte.is_ascii_digit())
    {
        words = others;
    }
    while let [first, others @ ..] = words
        && !others.is_empty()
        && is_result(first)
    {
        words = others;
    }
    words
}

/// A scramble ends with single pins that are left up. `ALL` or `U` there is more likely a move that has
/// lost its amount.
fn is_like_cut_move(word: &str) -> bool {
    ["U", "R", "D", "L", "ALL"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Whether `word` is like `2025-01-31`, `10:11:12` or `12.34`.
fn is_date_or_time(word: &str) -> bool {
    let mut parts = word.split(['-', ':', '.']);
    parts.clone().count() > 1 && parts.all(|part| part.parse::<u32>().is_ok())
}

/// Whether `word` is a timer's result, such as `12.34`, `1:02.50+` or `DNF`.
fn is_result(word: &str) -> bool {
    let time = word.trim_end_matches('+');
    let is_time =
        time.contains('.') && time.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ':');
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
