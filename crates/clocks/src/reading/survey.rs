//! A first look at a text of numbers, to settle what no single word can.
//!
//! One question is the encoding. The other is whether rows are run together: on a board three wide,
//! `011` may be a row or eleven. A word that could be a row, or a whole board, is called a *run*.
//!
//! | on a board three wide | the runs are | because |
//! |---|---|---|
//! | `330 222 212` | rows | there is nothing else |
//! | `330` above `2 2 2` | rows | 330 can be no value |
//! | `009 009 012 006 006 006 006 003 006` | values | there is one for each clock |
//! | in a batch, `000 000 001` above nine single values | rows | that line is then a whole board |

use puzzle_text::{Line, Numbers, Text, is_separator};

use super::encoding::{Encoding, Votes, Written};
use super::error::{Cause, ReadError};
use crate::Rules;

/// What is known of the numbers before they are read.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub(super) rules: &'a Rules,
    /// A row's number of values. Rubik's Clock is drawn in three rows, but written in one.
    pub(super) columns: usize,
    pub(super) is_batch: bool,
    pub(super) may_have_runs: bool,
    pub(super) may_be_hours: bool,
}

/// What the words of one line are like.
#[derive(Clone, Copy, Default)]
struct Tally {
    words: usize,
    runs: usize,
    digits_in_runs: usize,
    /// Such a run is only a slip away from a single value: `12` may be meant as `1` or `2`.
    has_two_digit_run: bool,
    /// Whether a run, read as one number, is more than a full turn.
    has_large_run: bool,
    /// Whether a word is as long as a run, but is none, as `270` is.
    has_false_run: bool,
    has_other_than_steps: bool,
    has_other_than_hours: bool,
}

/// The tallies of all the lines. The runs of a [board of values](LineKind::BoardOfValues) do not count.
#[derive(Default)]
struct Totals {
    words: usize,
    runs: usize,
    has_large_run: bool,
    has_false_run: bool,
    has_other_than_hours: bool,
}

/// What one line shows by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    /// In a batch, a line that is one board of single values is that board, whatever the others are.
    BoardOfValues,
    BoardOfRuns,
    Other,
}

/// What a whole text shows.
#[derive(Default)]
pub(super) struct Survey {
    /// Whether its runs are rows.
    pub(super) splits_runs: bool,
    /// A run that may as well be a mistyped value. Any other error is likelier to name the mistake.
    stray_run: Option<ReadError>,
    /// The encoding that is named first, as by `9:00`.
    pub(super) unit: Option<Encoding>,
    pub(super) votes: Votes,
}

impl Expected<'_> {
    pub(super) fn vocabulary(&self) -> Numbers {
        Numbers { row: self.columns, board: self.rules.clocks() }
    }

    /// Whether `word` has as many characters as a row or the board has cells.
    #[inline]
    fn is_as_long_as_run(&self, word: &str) -> bool {
        let length = word.len();
        let clocks = self.rules.clocks();
        let is_last_row = || length < self.columns && length == clocks % self.columns;
        self.may_have_runs
            && length > 1
            && (length == self.columns || length == clocks || is_last_row())
    }

    /// Whether each character of `word` is a number of steps, up to and including a full turn.
    pub(super) fn is_all_steps(&self, word: &str) -> bool {
        let positions = u32::from(self.rules.positions());
        word.chars().all(|c| c.to_digit(10).is_some_and(|steps| steps <= positions))
    }

    pub(super) fn is_run(&self, word: &str) -> bool {
        self.is_as_long_as_run(word) && self.is_all_steps(word)
    }

    /// The tally of `line`. Each of its numbers is shown to `see`.
    #[inline]
    fn tally(&self, line: &str, mut see: impl FnMut(Written)) -> Tally {
        let mut tally = Tally::default();
        for word in words_of_rows(line) {
            let written = Written::parse(word);
            let number = written.map_or(u16::MAX, |written| written.number);
            let is_steps = number <= self.rules.positions();
            tally.words += 1;
            tally.has_other_than_steps |= !is_steps;
            tally.has_other_than_hours |= !matches!(number, 0 | 3 | 6 | 9 | 12);
            if self.is_run(word) {
                tally.runs += 1;
                tally.digits_in_runs += word.len();
                tally.has_two_digit_run |= word.len() == 2;
                tally.has_large_run |= !is_steps;
            } else if self.is_as_long_as_run(word) {
                tally.has_false_run = true;
            }
            if let Some(written) = written {
                see(written);
            }
        }
        tally
    }

    /// Whether `line` is a board of single values, whatever the other lines are.
    pub(super) fn is_board_of_values(&self, line: &str) -> bool {
        self.kind_of(&self.tally(line, |_| {})) == LineKind::BoardOfValues
    }

    fn kind_of(&self, line: &Tally) -> LineKind {
        let clocks = self.rules.clocks();
        let are_hours = self.may_be_hours && !line.has_other_than_hours;
        let are_values = line.runs == 0 || !line.has_other_than_steps || are_hours;
        if self.is_batch && line.words == clocks && are_values {
            LineKind::BoardOfValues
        } else if line.runs == line.words && line.digits_in_runs == clocks {
            LineKind::BoardOfRuns
        } else {
            LineKind::Other
        }
    }

    pub(super) fn survey(&self, text: Text<'_>) -> Survey {
        let mut survey = Survey::default();
        let mut all = Totals::default();
        let mut has_board_of_runs = false;
        let mut run_among_singles = None;
        let mut two_digit_run = None;
        // An ambiguous line is passed over here, and reported when the numbers are read.
        for line in text.lines(&self.vocabulary(), self.is_batch).flatten() {
            let tally = self.tally(Numbers::unlabelled(line.text), |written| {
                survey.votes.add(written.number);
                survey.unit = survey.unit.or(written.unit);
            });
            let kind = self.kind_of(&tally);
            all.add(&tally, kind);
            has_board_of_runs |= kind == LineKind::BoardOfRuns;
            if kind == LineKind::Other && tally.runs > 0 && tally.runs < tally.words {
                run_among_singles.get_or_insert(line);
            } else if kind == LineKind::Other && tally.has_two_digit_run {
                two_digit_run.get_or_insert(line);
            }
        }

        let has_singles = all.words > all.runs;
        let has_word_for_each_clock = !self.is_batch && all.words == self.rules.clocks();
        // `120` can only be a row, but `012` can be twelve hours.
        let has_sure_run = all.has_large_run && all.has_other_than_hours;
        let has_case_of_runs = self.is_batch && has_board_of_runs && !all.has_false_run;
        survey.splits_runs = all.runs > 0
            && !has_word_for_each_clock
            && (!has_singles || has_sure_run || has_case_of_runs);

        // Where the last row has one cell, it stands alone among runs by right.
        let has_row_of_one = self.rules.clocks() % self.columns == 1;
        if survey.splits_runs && has_singles && !has_row_of_one {
            survey.stray_run = run_among_singles.or(two_digit_run).map(|line| self.stray_run(line));
        }
        survey
    }

    fn stray_run(&self, line: Line<'_>) -> ReadError {
        let run = words_of_rows(line.text).find(|word| self.is_run(word)).unwrap_or(line.text);
        Cause::StrayRun { found: run.to_owned() }.at(line.number)
    }
}

/// The words of all the rows on `line`.
#[inline]
fn words_of_rows(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| c == '/' || is_separator(c)).filter(|word| !word.is_empty())
}

impl Totals {
    #[inline]
    fn add(&mut self, line: &Tally, kind: LineKind) {
        self.words += line.words;
        self.has_false_run |= line.has_false_run;
        self.has_other_than_hours |= line.has_other_than_hours;
        if kind != LineKind::BoardOfValues {
            self.runs += line.runs;
            self.has_large_run |= line.has_large_run;
        }
    }
}

impl Survey {
    /// The survey of a text that has these `numbers`, with no runs and no units.
    pub(super) fn of_singles(numbers: &[u16]) -> Self {
        let mut survey = Self::default();
        for &number in numbers {
            survey.votes.add(number);
        }
        survey
    }

    pub(super) fn require_no_stray_run(&self) -> Result<(), ReadError> {
        self.stray_run.clone().map_or(Ok(()), Err)
    }

    /// The one encoding of the classic puzzle that the numbers fit best; `None` if each is 0 or 3.
    pub(super) fn classic_encoding(&self) -> Option<Encoding> {
        if self.splits_runs { Some(Encoding::Steps) } else { self.votes.winner() }
    }
}
