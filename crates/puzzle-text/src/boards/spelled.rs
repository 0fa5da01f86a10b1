//! From the words of a line to its cells.
//!
//! A word such as `011` may be one cell with a leading zero, or a *run* of three.
//!
//! | on a board three wide | each word is | because |
//! |---|---|---|
//! | `330 222 212` | a row | 330 is no cell |
//! | `012` above `2 2 2` | a row | it stands alone |
//! | `009 009 012 006 006 006 006 003 006` | a cell | there is one for each clock |
//! | `330 2 2 2 212` | a cell, which is an error | most stand alone, so 330 may be a mistyped 3 |

use std::ops::Range;

use super::Reader;
use crate::cells::{Frame, Shape, Spelling};
use crate::error::{Fault, Reading};
use crate::lines::Line;
use crate::shown::quoted;
use crate::words::{characters, different, is_digits};

/// A longer run is refused before it is cut into cells. No board is so large.
const LONGEST_RUN: usize = 1 << 20;

/// The cells of one line. It is used again for the next.
#[derive(Default)]
pub(super) struct Spelled<'t> {
    cells: Vec<&'t str>,
    rows: Vec<(Range<usize>, Ending)>,
    /// Whether words that stand side by side have become rows.
    pub(super) has_words_as_rows: bool,
}

#[derive(Clone, Copy)]
struct Ending {
    is_run: bool,
    ends_board: bool,
}

/// One row of a line.
pub(super) struct Row<'a, 't> {
    pub(super) cells: &'a [&'t str],
    /// Whether it was written as one word.
    pub(super) is_run: bool,
    pub(super) ends_board: bool,
}

impl<'t> Spelled<'t> {
    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_, 't>> {
        self.rows.iter().map(|(cells, ending)| Row {
            cells: &self.cells[cells.clone()],
            is_run: ending.is_run,
            ends_board: ending.ends_board,
        })
    }

    /// Finds the cells of `line`. Each is then empty, or one that the puzzle knows.
    pub(super) fn read(&mut self, line: &Line<'t>, reader: &Reader<'t, '_>) -> Result<(), Fault> {
        self.cells.clear();
        self.rows.clear();
        if *reader.cells.shape() == Shape::LineOrNumbers {
            require_no_thousands(line)?;
        }
        let are_alone = line.rows.each().all(|(words, _)| count_filled(words) <= 1);
        let spelling = if are_alone { Spelling::Rows } else { spelling_of(line, reader) };
        self.has_words_as_rows = spelling == Spelling::Rows && !are_alone;
        for (words, ends_board) in line.rows.each() {
            let is_run = self.add_words(without_padding(words, reader), spelling, line, reader)?;
            self.end_row(Ending { is_run, ends_board });
        }
        Ok(())
    }

    /// Adds the cells of a row of `words`, and says whether they are run together. If each word is a row, all
    /// but the last are ended.
    fn add_words(
        &mut self,
        words: &[&'t str],
        spelling: Spelling,
        line: &Line<'t>,
        reader: &Reader<'t, '_>,
    ) -> Result<bool, Fault> {
        let is_alone = count_filled(words) == 1;
        let mut is_run = false;
        for &word in words {
            if word.is_empty() {
                self.cells.push(word);
                continue;
            }
            if self.has_words_as_rows && is_run {
                self.end_row(Ending { is_run, ends_board: false });
            }
            let is_split = match spelling {
                Spelling::Cells => false,
                Spelling::Rows if is_alone => is_lone_run(word, line, reader),
                Spelling::Rows => reader.cells.is_run(word),
                Spelling::Characters => characters(word).all(|cell| reader.cells.is_cell(cell)),
            };
            is_run |= is_split || self.has_words_as_rows;
            self.add(word, is_split, line, reader)?;
        }
        Ok(is_run)
    }

    fn add(
        &mut self,
        word: &'t str,
        is_split: bool,
        line: &Line<'_>,
        reader: &Reader<'_, '_>,
    ) -> Result<(), Fault> {
        if is_split && word.len() > LONGEST_RUN {
            return Err(Fault::no_cell(word, "a shorter row: no board is so large"));
        }
        if is_split {
            self.cells.extend(characters(word));
        } else if line.has_only_cells || reader.cells.is_cell(word) || reader.cells.has_remarks() {
            self.cells.push(word);
        } else {
            return Err(Fault::no_cell(word, reader.cells.expected()));
        }
        Ok(())
    }

    fn end_row(&mut self, ending: Ending) {
        let first = self.rows.last().map_or(0, |(cells, _)| cells.end);
        self.rows.push((first..self.cells.len(), ending));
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
        // A tile that is lost is missed anyway.
        Shape::Distinct { .. } => &words[..=last],
        Shape::LineOrNumbers if words[first..=last].iter().all(|word| is_digits(word)) => {
            &words[first..=last]
        }
        _ => words,
    }
}

/// Whether a `word` that is all of its row is several cells.
fn is_lone_run(word: &str, line: &Line<'_>, reader: &Reader<'_, '_>) -> bool {
    if !reader.cells.is_run(word) {
        return false;
    }
    if !line.has_only_cells && !reader.cells.is_cell(word) {
        return true;
    }
    match reader.cells.shape() {
        Shape::Stated(frame) => {
            (word.len() > 2 || frame.fits(word.chars().count()))
                && !reader.survey.has_padded_cells
                && !reader.survey.is_column
        }
        _ => !reader.survey.is_column,
    }
}

/// What the words of `line` are, where a row has several.
fn spelling_of(line: &Line<'_>, reader: &Reader<'_, '_>) -> Spelling {
    let words = &line.rows.words;
    if has_bars_between_rows(line, reader) {
        return Spelling::Rows;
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
        Shape::Distinct { .. } if !line.has_only_cells => are_equally_long(words),
        _ if !line.has_only_cells => true,
        // As tiles, `12 30` is a whole board, but `10 11` is a row.
        _ => {
            let all = words.iter().flat_map(|word| word.chars());
            let is_whole_text = reader.survey.lines == 1 && line.rows.rows.len() == 1;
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
    let is_whole_drawing =
        reader.survey.lines == 1 && matches!(reader.cells.shape(), Shape::Drawn { .. });
    let has_only_inner_bars =
        line.rows.has_bars && line.rows.rows.len() == 1 && line.text.trim().starts_with(words[0]);
    is_whole_drawing
        && has_only_inner_bars
        && are_equally_long(words)
        && words.iter().all(|word| reader.cells.is_run(word))
}

/// Whether the `count` words of `line`, most of which are runs, are rows of the `frame`.
fn are_rows_of(frame: &Frame, count: usize, line: &Line<'_>, reader: &Reader<'_, '_>) -> bool {
    let mut words = line.rows.words.iter().filter(|word| !word.is_empty());
    // `12` is only a slip away from `1` or `2`.
    let are_pairs = words.clone().all(|word| word.len() <= 2 && is_digits(word));
    if !line.has_only_cells {
        return !(are_pairs && count == frame.cells() && !reader.text.are_arguments);
    }
    let are_cells = count == frame.cells()
        || reader.survey.has_padded_cells
        || are_pairs && reader.survey.has_spaced_row;
    !are_cells && words.all(|word| reader.cells.is_run(word) && frame.fits(word.chars().count()))
}

/// Where numbers are cases, `1,000` and `1 000` could be one or two. `1 200` is two.
fn require_no_thousands(line: &Line<'_>) -> Result<(), Fault> {
    for pair in line.rows.words.windows(2) {
        let [high, low] = *pair else { continue };
        if !is_digits(high) || !is_digits(low) || high.len() > 3 || low.len() != 3 {
            continue;
        }
        let between = &line.text[end_in(line.text, high)..end_in(line.text, low) - low.len()];
        if between == "," || between == " " && low.starts_with('0') {
            let one = Reading::new("one number", format_args!("write {high}{low}"));
            let two = Reading::new("two cases", "put each on a line of its own");
            return Err(Fault::doubt(quoted(&format!("{high}{between}{low}")), one, two));
        }
    }
    Ok(())
}

/// Where `word`, which is a part of `text`, ends in it.
fn end_in(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr() + word.len()
}
