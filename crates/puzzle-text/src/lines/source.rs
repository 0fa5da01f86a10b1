//! The lines of a text as they are written, with their numbers.
//!
//! Two things take several lines but are read as one: arguments that are single cells, and a list that a
//! program has printed with one item a line.

use crate::cells::{Cells, Shape};
use crate::rows::words_of;
use crate::text::{LONGEST_LINE, Text};

#[derive(Clone)]
pub(super) struct Source<'t> {
    unread: &'t str,
    /// The number of the last line that was read.
    number: usize,
    is_one_line: bool,
}

impl<'t> Source<'t> {
    pub(super) fn new(text: Text<'t>, cells: &dyn Cells, is_batch: bool) -> Self {
        // In `--batch 2 G_R`, each argument is a case.
        let are_cases = is_batch
            && matches!(cells.shape(), Shape::Line | Shape::LineOrNumbers)
            && !cells.has_remarks();
        let is_one_line = text.are_arguments && !are_cases && were_one_line(text.content, cells);
        Self { unread: text.content, number: 0, is_one_line }
    }
}

/// Whether `arguments` are a line that the shell has cut at its spaces, and not a row each.
fn were_one_line(arguments: &str, cells: &dyn Cells) -> bool {
    let is_cell = |argument: &str| {
        let mut words = words_of(argument);
        let is_one_word = words.next().is_some_and(|word| cells.is_cell(word));
        is_one_word && words.next().is_none()
    };
    let is_no_row = |argument: &str| is_cell(argument) || argument.ends_with([':', '=']);
    !arguments.contains(' ') && arguments.lines().any(is_no_row)
}

impl<'t> Iterator for Source<'t> {
    type Item = (usize, &'t str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.unread.is_empty() {
            return None;
        }
        let number = self.number + 1;
        let mut length = self.unread.find('\n').unwrap_or(self.unread.len());
        if self.is_one_line {
            length = self.unread.len();
        } else if self.unread[..length].trim_end().ends_with(['[', '(', '{'])
            && !self.unread[..length].contains(['#', '/'])
            && let Some(items) = items_of_list(&self.unread[length..])
        {
            length += items.len();
            self.number += items.matches('\n').count();
        }
        let line = &self.unread[..length];
        self.unread = self.unread.get(length + 1..).unwrap_or_default();
        self.number += 1;
        Some((number, line))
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
        if length > LONGEST_LINE {
            return None;
        }
        if words_of(item).count() > 1
            || item.contains(['[', '(', '{', '/', ':'])
            || item.starts_with('#')
        {
            return None;
        }
    }
    None
}
