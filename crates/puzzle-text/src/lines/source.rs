//! The lines of a text as they are written.
//!
//! Two things take several lines but are read as one: arguments that are single cells, and a list that a
//! program has printed with one item a line.

use std::cell::OnceCell;

use super::line::Line;
use crate::cells::{Cells, Shape};
use crate::rows::words_of;
use crate::text::{LONGEST_LINE, Text};

/// The line below another is looked for past this many that hold nothing.
const MOST_LINES_BETWEEN: usize = 4;
const OPENINGS: [char; 3] = ['[', '(', '{'];

#[derive(Clone)]
pub(crate) struct Source<'t, 'c> {
    cells: &'c dyn Cells,
    unread: &'t str,
    /// The number of the next line.
    number: usize,
    is_one_line: bool,
}

impl<'t, 'c> Source<'t, 'c> {
    pub(super) fn new(text: Text<'t>, cells: &'c dyn Cells, is_batch: bool) -> Self {
        // In `--batch 2 G_R`, each argument is a case.
        let is_line = matches!(cells.shape(), Shape::Line | Shape::LineOrNumbers);
        let are_cases = is_batch && is_line && !cells.has_remarks();
        let is_one_line = text.are_arguments && !are_cases && were_one_line(text.content, cells);
        Self { cells, unread: text.content, number: 1, is_one_line }
    }

    /// Those of the next so many `lines` that hold anything.
    pub(crate) fn within(&self, lines: usize) -> impl Iterator<Item = Line<'t>> {
        let is_layout = |line: &Line<'_>| line.is_border() || line.is_fence(self.cells);
        self.clone()
            .take(lines)
            .filter(move |line| line.words().next().is_some() && !is_layout(line))
    }

    pub(crate) fn below(&self) -> Option<Line<'t>> {
        self.within(MOST_LINES_BETWEEN + 1).next()
    }
}

/// The data above a line, and the next line below it that holds anything.
pub(super) struct Neighbours<'a, 't> {
    pub(super) above: Option<&'a Line<'t>>,
    source: Option<&'a Source<'t, 'a>>,
    /// Most titles are known without a look at it.
    below: OnceCell<Option<Line<'t>>>,
}

impl<'a, 't> Neighbours<'a, 't> {
    pub(super) fn new(above: &'a Line<'t>, source: Option<&'a Source<'t, 'a>>) -> Self {
        Self { above: Some(above).filter(|line| line.number > 0), source, below: OnceCell::new() }
    }

    pub(super) fn below(&self) -> Option<&Line<'t>> {
        self.below.get_or_init(|| self.source?.below()).as_ref()
    }

    pub(super) fn any(&self, test: impl Fn(&Line<'t>) -> bool) -> bool {
        self.above.is_some_and(&test) || self.below().is_some_and(test)
    }
}

/// Whether `arguments` are a line that the shell has cut at its spaces, and not a row each.
fn were_one_line(arguments: &str, cells: &dyn Cells) -> bool {
    let is_cell = |argument| words_of(argument).map(|word| cells.is_cell(word)).eq([true]);
    let is_no_row = |argument| is_cell(argument) || str::ends_with(argument, [':', '=']);
    !arguments.contains(' ') && arguments.lines().any(is_no_row)
}

impl<'t> Iterator for Source<'t, '_> {
    type Item = Line<'t>;

    fn next(&mut self) -> Option<Line<'t>> {
        let first = self.unread.split_terminator('\n').next()?;
        let number = self.number;
        let mut written = if self.is_one_line { self.unread } else { first };
        if written.trim_end().ends_with(OPENINGS) && !written.contains(['#', '/']) {
            let items = items_of_list(&self.unread[written.len()..]).unwrap_or_default();
            self.number += items.matches('\n').count();
            written = &self.unread[..written.len() + items.len()];
        }
        self.unread = self.unread.get(written.len() + 1..).unwrap_or_default();
        self.number += 1;
        Some(Line::new(number, written, self.cells))
    }
}

/// The start of `text`, up to the end of the line that closes a list, if each line before that is one word.
fn items_of_list(text: &str) -> Option<&str> {
    let mut length = 0;
    for line in text.split('\n').skip(1) {
        length += 1 + line.len();
        let item = line.trim();
        if item.starts_with([']', ')', '}']) {
            return Some(&text[..length]);
        }
        let has_layout =
            item.contains(OPENINGS) || item.contains(['/', ':']) || item.starts_with('#');
        if has_layout || words_of(item).count() > 1 || length > LONGEST_LINE {
            break;
        }
    }
    None
}
