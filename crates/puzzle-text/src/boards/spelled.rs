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
        let filled = |word: &&&str| !word.is_empty();
        let words_in = |row: &crate::rows::Row| {
            line.rows.words[row.words.clone()].iter().filter(filled).count()
        };
        let are_alone = line.rows.rows.iter().all(|row| words_in(row) <= 1);
        let spelling = if are_alone { Spelling::Rows } else { spelling_of(line, reader) };
        self.has_words_as_rows = spelling == Spelling::Rows && !are_alone;
        if *reader.cells.shape() == Shape::LineOrNumbers {
            require_no_thousands(line)?;
        }

        for row in &line.rows.rows {
            let words = without_padding(&line.rows.words[row.words.clone()], reader);
            let mut is_run = false;
            for &word in words {
                if self.has_words_as_rows && !word.is_empty() && is_run {
                    self.end_row(Ending { is_run, ends_board: false });
                }
                let is_split = match spelling {
                    Spelling::Cells => false,
                    Spelling::Rows if words_in(row) == 1 => is_lone_run(word, line, reader),
                    Spelling::Rows => reader.cells.is_run(word),
                    Spelling::Characters => {
                        !word.is_empty() && characters(word).all(|cell| reader.cells.is_cell(cell))
                    }
                };
                is_run |= is_split || self.has_words_as_rows && !word.is_empty();
                self.add(word, is_split, line, reader)?;
            }
            self.end_row(Ending { is_run, ends_board: row.ends_board });
        }
        Ok(())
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
        } else if line.has_only_cells
            || word.is_empty()
            || reader.cells.is_cell(word)
            || reader.cells.has_remarks()
        {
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

/// The `words` of a row, less the empty ones at its end where those cannot be cells that were lost: tiles would
/// be missed, and numbers that are cases have no rows.
fn without_padding<'a, 't>(mut words: &'a [&'t str], reader: &Reader<'_, '_>) -> &'a [&'t str] {
    let is_padded = match reader.cells.shape() {
        Shape::Distinct { .. } => true,
        Shape::LineOrNumbers => words.iter().all(|word| word.is_empty() || is_digits(word)),
        _ => false,
    };
    while is_padded
        && let [others @ .., ""] = words
        && !others.is_empty()
    {
        words = others;
    }
    while is_padded
        && *reader.cells.shape() == Shape::LineOrNumbers
        && let ["", others @ ..] = words
        && !others.is_empty()
    {
        words = others;
    }
    words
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
    let are_alike = words.iter().all(|word| word.chars().count() == words[0].chars().count());
    // Where no table is drawn, the bars of `AB|C0` part rows.
    let has_inner_bars =
        line.rows.has_bars && line.text.trim().starts_with(words[0]) && reader.survey.lines == 1;
    if has_inner_bars
        && matches!(reader.cells.shape(), Shape::Drawn { .. })
        && line.rows.rows.len() == 1
        && are_alike
        && words.iter().all(|word| reader.cells.is_run(word))
    {
        return Spelling::Rows;
    }
    if let Some(spelling) = reader.cells.spelling(words) {
        return spelling;
    }
    let count = words.iter().filter(|word| !word.is_empty()).count();
    let runs = words.iter().filter(|word| reader.cells.is_run(word)).count();
    if 2 * runs <= count {
        return Spelling::Cells;
    }
    let are_rows = match reader.cells.shape() {
        Shape::Stated(frame) => are_rows_of(frame, count, line, reader),
        Shape::Distinct { .. } if !line.has_only_cells => are_alike,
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
