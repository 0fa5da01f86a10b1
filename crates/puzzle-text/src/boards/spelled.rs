//! From the words of a line to its cells.
//!
//! A word such as `011` may be one cell with a leading zero, or a *run* of three.
//!
//! | on a board three wide | each word is | because |
//! |---|---|---|
//! | `330 222 212` | a row | 330 is no cell |
//! | `012` above `2 2 2` | a row | it stands alone |
//! | `009 009 012 006 006 006 006 003 006` | a cell | there is one for each clock |
//! | `147 258 360` above `100 99 98` | a cell | 100 is no row of tiles |
//! | `330 2 2 2 212` | a cell, which is an error | most stand alone, so 330 may be a mistyped 3 |

use super::reader::Reader;
use crate::cells::{Frame, Shape, Spelling};
use crate::error::Fault;
use crate::lines::Line;
use crate::shown::quoted;
use crate::words::{characters, different, is_digits};

/// A longer run is refused before it is cut into cells. No board is so large.
const LONGEST_RUN: usize = 1 << 20;

/// A line, and what its words are.
pub(super) struct Spelled<'a, 't> {
    line: &'a Line<'t>,
    reader: &'a Reader<'t, 'a>,
    /// `None` if each word is alone in its row.
    spelling: Option<Spelling>,
}

/// One row of a line.
pub(super) struct Row<'t> {
    /// Each is empty, or one that the puzzle knows.
    pub(super) cells: Vec<&'t str>,
    /// Whether it was written as one word.
    pub(super) is_run: bool,
    pub(super) ends_board: bool,
}

impl<'a, 't> Spelled<'a, 't> {
    pub(super) fn of(line: &'a Line<'t>, reader: &'a Reader<'t, 'a>) -> Result<Self, Fault> {
        if *reader.cells.shape() == Shape::LineOrNumbers {
            require_no_thousands(line)?;
        }
        let has_several = line.rows.each().any(|(words, _)| count_filled(words) > 1);
        Ok(Self { line, reader, spelling: has_several.then(|| spelling_of(line, reader)) })
    }

    /// Whether words that stand side by side are rows.
    pub(super) fn has_words_as_rows(&self) -> bool {
        self.spelling == Some(Spelling::Rows)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Result<Row<'t>, Fault>> {
        self.line.rows.each().flat_map(move |(words, ends_board)| {
            let words = without_padding(words, self.reader);
            let rows = words.chunk_by(|_, next| !self.has_words_as_rows() || next.is_empty());
            rows.map(move |row| self.row(row, ends_board && !self.has_words_as_rows()))
        })
    }

    fn row(&self, words: &[&'t str], ends_board: bool) -> Result<Row<'t>, Fault> {
        let known = self.reader.cells;
        let cells = Vec::with_capacity(words.len() + words[0].len().min(LONGEST_RUN));
        let mut row = Row { cells, is_run: self.has_words_as_rows(), ends_board };
        for &word in words {
            let is_run = match self.spelling {
                None => is_lone_run(word, self.line, self.reader),
                Some(Spelling::Cells) => false,
                Some(Spelling::Rows) => known.is_run(word),
                Some(Spelling::Characters) => {
                    !word.is_empty() && characters(word).all(|cell| known.is_cell(cell))
                }
            };
            if is_run && word.len() > LONGEST_RUN {
                return Err(Fault::no_cell(word, "a shorter row: no board is so large"));
            } else if is_run {
                row.cells.extend(characters(word));
                row.is_run = true;
            } else if self.line.has_only_cells
                || word.is_empty()
                || known.is_cell(word)
                || known.has_remarks()
            {
                row.cells.push(word);
            } else {
                return Err(Fault::no_cell(word, known.expected()));
            }
        }
        Ok(row)
    }
}

fn count_filled(words: &[&str]) -> usize {
    words.iter().filter(|word| !word.is_empty()).count()
}

/// The `words` of a row, less the empty ones round it where those cannot be cells that were lost.
fn without_padding<'a, 't>(words: &'a [&'t str], reader: &Reader<'_, '_>) -> &'a [&'t str] {
    let is_filled = |word: &&str| !word.is_empty();
    let Some(first) = words.iter().position(is_filled) else { return words };
    let last = words.iter().rposition(is_filled).unwrap_or(first);
    match reader.cells.shape() {
        // Empty cells at the end are dropped. If one stood for a tile, a later check finds that tile missing.
        Shape::Distinct => &words[..=last],
        Shape::LineOrNumbers if words[first..=last].iter().all(|word| is_digits(word)) => {
            &words[first..=last]
        }
        _ => words,
    }
}

/// Whether a `word` that is all of its row is several cells.
fn is_lone_run(word: &str, line: &Line<'_>, reader: &Reader<'_, '_>) -> bool {
    let survey = &reader.survey;
    let could_be_row = |frame: &Frame| {
        (word.len() > 2 || frame.fits(word.chars().count())) && !survey.has_long_cells
    };
    let is_rather_row = !survey.is_column && reader.cells.shape().frame().is_none_or(could_be_row);
    (is_rather_row || !line.has_only_cells && !reader.cells.is_cell(word))
        && reader.cells.is_run(word)
}

/// What the words of `line` are, where a row has several.
fn spelling_of(line: &Line<'_>, reader: &Reader<'_, '_>) -> Spelling {
    let words = &line.rows.words;
    if has_bars_between_rows(line, reader) {
        return Spelling::Rows;
    }
    if line.has_only_cells && reader.survey.has_long_cells {
        return Spelling::Cells;
    }
    if let Some(spelling) = reader.cells.spelling(words) {
        return spelling;
    }
    let count = count_filled(words);
    let runs = words.iter().filter(|word| reader.cells.is_run(word)).count();
    if 2 * runs <= count {
        return Spelling::Cells;
    }
    let are_rows = match reader.cells.shape() {
        Shape::Stated(frame) => are_rows_of(frame, count, line, reader),
        Shape::Distinct if !line.has_only_cells => are_equally_long(words),
        _ if !line.has_only_cells => true,
        // As tiles, `12 30` is a whole board, but `10 11` is a row.
        _ => {
            let all = words.iter().flat_map(|word| word.chars());
            let is_whole_text = reader.survey.lines == 1 && !line.rows.are_several();
            is_whole_text && runs == count && different(all.clone(), 64) == all.count()
        }
    };
    if are_rows { Spelling::Rows } else { Spelling::Cells }
}

fn are_equally_long(words: &[&str]) -> bool {
    let length = words[0].chars().count();
    words.iter().all(|word| word.chars().count() == length)
}

/// Whether `line` is a whole text like `AB|C0`, whose bars draw no table.
fn has_bars_between_rows(line: &Line<'_>, reader: &Reader<'_, '_>) -> bool {
    let words = &line.rows.words;
    let is_whole_drawing = reader.survey.lines == 1 && *reader.cells.shape() == Shape::Drawn;
    let has_only_inner_bars =
        line.rows.has_bars && !line.rows.are_several() && line.data.trim().starts_with(words[0]);
    is_whole_drawing
        && has_only_inner_bars
        && are_equally_long(words)
        && words.iter().all(|word| reader.cells.is_run(word))
}

/// Whether the `count` words of `line`, most of which are runs, are rows of the `frame`.
fn are_rows_of(frame: &Frame, count: usize, line: &Line<'_>, reader: &Reader<'_, '_>) -> bool {
    // `12` is only a slip away from `1` or `2`.
    let are_pairs = line.words().all(|word| word.len() <= 2 && is_digits(word));
    if !line.has_only_cells {
        return !(are_pairs && count == frame.cells() && !reader.text.are_arguments);
    }
    let are_cells = count == frame.cells() || are_pairs && reader.survey.has_spaced_row;
    !are_cells
        && line.words().all(|word| reader.cells.is_run(word) && frame.fits(word.chars().count()))
}

/// Where numbers are cases, `1,000` and `1 000` could be one or two. `1 200` is two.
fn require_no_thousands(line: &Line<'_>) -> Result<(), Fault> {
    for pair in line.rows.words.windows(2) {
        let [high, low] = *pair else { continue };
        if !is_digits(high) || !is_digits(low) || high.len() > 3 || low.len() != 3 {
            continue;
        }
        let between = &line.data[end_in(line.data, high)..end_in(line.data, low) - low.len()];
        if between == "," || between == " " && low.starts_with('0') {
            let one = ["one number", &format!("write {high}{low}")];
            let two = ["two cases", "put each on a line of its own"];
            return Err(Fault::doubt(quoted(&format!("{high}{between}{low}")), one, two));
        }
    }
    Ok(())
}

/// Where `word`, which is a part of `text`, ends in it.
fn end_in(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr() + word.len()
}
