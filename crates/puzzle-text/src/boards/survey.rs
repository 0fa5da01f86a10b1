//! A first look at a text, to settle what no single line can.

use crate::cells::{Cells, Shape};
use crate::lines::{Lines, Parting};
use crate::text::Text;

/// Enough lines for the largest board that is stated, with one value on each.
const MOST_LINES: usize = 5000;
/// Lines of one word are a column of tiles if so many different ones are too short to be rows.
const SHORT_CELLS_OF_A_COLUMN: usize = 3;

/// What the first lines of a text show.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) lines: usize,
    /// Whether a word such as `012`, which could be one cell or a row, is one cell.
    pub(super) has_long_cells: bool,
    /// Whether some line is a row of cells that stand alone, as `9 9` is.
    pub(super) has_spaced_row: bool,
    /// Whether each line is one cell.
    pub(super) is_column: bool,
    /// Whether every line stands apart, and some further than others.
    pub(super) is_unevenly_spaced: bool,
}

impl Survey {
    pub(super) fn of(text: Text<'_>, cells: &dyn Cells, is_batch: bool) -> Self {
        let mut survey = Self::default();
        let frame = match cells.shape() {
            Shape::Stated(frame) => Some(frame),
            Shape::Line | Shape::LineOrNumbers => return survey,
            Shape::Drawn | Shape::Distinct => None,
        };
        let mut word_count = 0;
        let mut has_only_cells = true;
        let mut short_cells = Vec::new();
        let mut spacings = Vec::new();
        let mut lines = Lines::new(text, cells, is_batch);
        // An error is left to the reading itself.
        while survey.lines < MOST_LINES && lines.advance() == Ok(true) {
            let line = &lines.line;
            let words = &line.rows.words;
            if survey.lines > 0 && lines.above.parting != Parting::Title {
                spacings.push(lines.above.empty_lines);
            }
            survey.lines += 1;
            word_count += line.words().count();
            has_only_cells &= line.has_only_cells;
            short_cells.extend(words.iter().copied().filter(|word| word.len() == 1).take(1));
            let is_row_of_cells = line.has_only_cells && line.words().count() > 1;
            survey.has_long_cells |=
                is_row_of_cells && words.iter().any(|word| cells.rules_out_runs(word));
            if let Some(frame) = frame.filter(|_| line.has_only_cells) {
                // `270` is as long as a row, but is none.
                let is_padded =
                    |word: &&str| word.len() > 2 && frame.fits(word.len()) && !cells.is_run(word);
                let has_short_cell = words.iter().any(|word| word.len() == 1);
                survey.has_long_cells |= words.len() > 1 && words.iter().any(is_padded);
                survey.has_spaced_row |= words.len() == frame.columns() && has_short_cell;
            }
        }

        let has_word_for_each_cell = frame.is_some_and(|frame| frame.cells() == word_count);
        survey.has_long_cells |= has_word_for_each_cell && has_only_cells && !is_batch;
        let short_cells = crate::words::different(short_cells.into_iter(), SHORT_CELLS_OF_A_COLUMN);
        survey.is_column =
            word_count == survey.lines && has_only_cells && short_cells == SHORT_CELLS_OF_A_COLUMN;
        let are_all_apart = !spacings.contains(&0);
        survey.is_unevenly_spaced =
            are_all_apart && spacings.iter().any(|&spacing| spacing != spacings[0]);
        survey
    }
}
