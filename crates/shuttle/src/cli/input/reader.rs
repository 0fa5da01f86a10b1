//! From the text of an input to its cases, each of which is N or a board.
//!
//! A line of numbers is values of N, unless the goal rules that out. Any other line is a board, or as many
//! rows of one as it has. Under a goal of two rows, these three lines are two boards:
//!
//! ```text
//! 12/3_
//! 1 _
//! 3 2
//! ```

use puzzle_cli::Failure;
use puzzle_cli::values::{Cases, Values};
use puzzle_text::{ARGUMENT_END, Line, Numbers, Vocabulary, number, quoted, words};
use shuttle::{MAX_PIECES, Tray};

use super::setting::Setting;
use super::starts::Starts;
use super::written::{self, LONGEST_BOARD, PLAIN_HOLES, ROW_ENDS};
use super::{trays, vocabulary};

/// The starts in `values`: at least one, and only one unless there may be many `cases`. Every board is known
/// to make a game under the `setting`.
pub(super) fn read(values: &Values, setting: &Setting, cases: Cases) -> Result<Starts, Failure> {
    let goal = setting.goal.as_ref();
    let vocabulary = vocabulary::of(values.text(), goal);
    let reader = Reader {
        values,
        setting,
        cases,
        vocabulary: &*vocabulary,
        has_only_boards: goal.is_some_and(trays::rules_out_sizes),
        board_rows: trays::rows_of_goal(goal),
        starts: Starts::default(),
        open_board: None,
        has_noted_thousands: false,
    };
    let failure = match reader.read_all() {
        Ok(starts) => return Ok(starts),
        Err(failure) => failure,
    };
    // With no goal, nothing says how many rows a board has, or that its `#` is a gap. But the text as a
    // whole may still be one grid.
    let may_be_one_grid = goal.is_none() && setting.black.is_none() && cases != Cases::Many;
    if may_be_one_grid && let Some(grid) = whole_grid(values.text().content) {
        return Ok(Starts::of_board(grid));
    }
    Err(failure)
}

/// The grid that all of `text` is, unless it is more likely several cases whose `--batch` was forgotten.
fn whole_grid(text: &str) -> Option<Tray> {
    let grid = written::parse(text)?;
    if trays::is_line(&grid) || grid.holes() == 0 || grid.columns() == 1 {
        return None;
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
    let may_be_boards = lines > 1 && grid.holes() >= lines;
    let are_tiles = grid.holes() == 1 && !trays::repeats_a_piece(&grid);
    let may_be_sizes = written::is_sizes(text) && !are_tiles;
    if may_be_boards || may_be_sizes { None } else { Some(grid) }
}

struct Reader<'a> {
    values: &'a Values,
    setting: &'a Setting,
    cases: Cases,
    vocabulary: &'a dyn Vocabulary,
    /// Whether the goal rules out N, so that numbers are pieces.
    has_only_boards: bool,
    /// How many rows each board has.
    board_rows: usize,
    starts: Starts,
    open_board: Option<OpenBoard>,
    has_noted_thousands: bool,
}

/// A board of which only some rows have been read.
struct OpenBoard {
    /// The line that it starts on.
    line: usize,
    /// Its rows so far, parted by `/`.
    text: String,
    rows: usize,
}

impl Reader<'_> {
    fn read_all(mut self) -> Result<Starts, Failure> {
        let values = self.values;
        let mut lines = values.text().lines(self.vocabulary, self.cases == Cases::Many);
        for line in &mut lines {
            let line =
                line.map_err(|unclear| values.error_at(Some(unclear.line), unclear.doubt))?;
            self.read_line(line).map_err(|failure| self.in_this_case(failure))?;
        }
        // A board that is still open lacks rows, and this says so.
        self.close_board().map_err(|failure| self.in_this_case(failure))?;
        if self.starts.count() == 0 {
            let cause = "no values, expected the number of pieces on each side, or a board";
            return Err(values.error_at(None, cause));
        }
        self.starts.notes.extend(lines.note());
        Ok(self.starts)
    }

    fn read_line(&mut self, line: Line<'_>) -> Result<(), Failure> {
        if !self.is_board(line.text) {
            return self.read_sizes(line.number, line.text);
        }
        if self.are_one_board(line.text) {
            return self.read_rows(line.number, line.text);
        }
        for argument in line.text.split(ARGUMENT_END) {
            if self.is_board(argument) {
                self.read_rows(line.number, argument)?;
            } else {
                self.read_sizes(line.number, argument)?;
            }
        }
        Ok(())
    }

    fn is_board(&self, text: &str) -> bool {
        self.has_only_boards || written::is_written_as_board(text)
    }

    /// Whether several `arguments` are the cells of one board, as in `shuttle red _ blue`. If not, each is a
    /// case or a row, as a line of a file is.
    fn are_one_board(&self, arguments: &str) -> bool {
        if self.cases == Cases::Many {
            return false;
        }
        if self.board_rows > 1 {
            return arguments.contains(ROW_ENDS);
        }
        let mut each = arguments.split(ARGUMENT_END);
        !each.any(|argument| argument.len() > 1 && argument.contains(PLAIN_HOLES))
    }

    fn read_sizes(&mut self, line: usize, text: &str) -> Result<(), Failure> {
        for word in words(Numbers::unlabelled(text)) {
            let Some(size) = number(word).filter(|&size| size <= MAX_PIECES as u64) else {
                let expected = format!(
                    "the number of pieces on each side, from 0 to {MAX_PIECES}, or a board with a hole"
                );
                return Err(self.values.unexpected(line, word, expected));
            };
            if self.is_full() {
                let advice = self.cases.advice();
                let expected = format!("one value only{advice}; for unequal sides, pass --black");
                return Err(self.values.unexpected(line, word, expected));
            }
            self.starts.push_size(size as u32);
        }
        if !self.has_noted_thousands
            && let Some(pair) = thousands_in(text)
        {
            self.starts.notes.push(format!("line {line}: {} is read as two cases", quoted(pair)));
            self.has_noted_thousands = true;
        }
        Ok(())
    }

    /// Adds the rows in `text` to the open board, and closes it if that was the last.
    fn read_rows(&mut self, line: usize, text: &str) -> Result<(), Failure> {
        if self.is_full() {
            let expected = format!("one board only{}", self.cases.advice());
            return Err(self.values.unexpected(line, text.trim(), expected));
        }
        let rows = written::plain_cells(text, self.vocabulary);
        let board = self.open_board.get_or_insert(OpenBoard { line, text: String::new(), rows: 0 });
        if !board.text.is_empty() {
            board.text.push('/');
        }
        board.text.push_str(&rows);
        board.rows += written::rows_in(&rows);
        if board.rows >= self.board_rows {
            self.close_board()?;
        }
        Ok(())
    }

    fn close_board(&mut self) -> Result<(), Failure> {
        let Some(OpenBoard { line, text, .. }) = self.open_board.take() else { return Ok(()) };
        if let Err(cause) = self.check_board(&text) {
            let cause = format!("in the board {}: {cause}", quoted(&text));
            return Err(self.values.error_at(Some(line), cause));
        }
        self.starts.push_board(&text);
        Ok(())
    }

    fn check_board(&self, text: &str) -> Result<(), Failure> {
        if text.len() > LONGEST_BOARD {
            return Err(Failure::invalid("it is longer than any board that can be played"));
        }
        if self.setting.black.is_some() {
            return Err(Failure::invalid("--black goes with N, and a board has its own pieces"));
        }
        let board = text.parse().map_err(Failure::invalid)?;
        self.setting.starting_at(board)?;
        Ok(())
    }

    fn in_this_case(&self, failure: Failure) -> Failure {
        self.cases.locate(self.starts.count(), failure)
    }

    /// Whether the input may hold no further case.
    fn is_full(&self) -> bool {
        self.cases != Cases::Many && self.starts.count() > 0
    }
}

/// The first two values of `line` that may be one number in thousands, such as `1,000` or `1 000`.
fn thousands_in(line: &str) -> Option<&str> {
    for (at, separator) in line.match_indices([',', ' ']) {
        let before = &line[..at];
        let after = &line[at + 1..];
        let digits_before = before.bytes().rev().take_while(u8::is_ascii_digit).count();
        let digits_after = after.bytes().take_while(u8::is_ascii_digit).count();
        // `1 200` is most likely two cases, but no one writes a case as `000`.
        let is_doubtful = separator == "," || after.starts_with('0');
        if (1..=3).contains(&digits_before) && digits_after == 3 && is_doubtful {
            return Some(&line[at - digits_before..at + 1 + digits_after]);
        }
    }
    None
}
