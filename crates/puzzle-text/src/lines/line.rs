//! One line, in its parts.

use super::comments;
use super::labels::{self, Label};
use crate::cells::Cells;
use crate::rows::{Rows, words_of};
use crate::words::is_prose;

#[derive(Clone, Default)]
pub(crate) struct Line<'t> {
    /// Counting from 1.
    pub(crate) number: usize,
    pub(crate) written: &'t str,
    pub(crate) label: Option<Label<'t>>,
    /// What stands between its label and its comment.
    pub(crate) data: &'t str,
    pub(super) comment: &'t str,
    pub(crate) rows: Rows<'t>,
    /// Whether every word is a cell, and whether every word is a cell or a run.
    pub(crate) has_only_cells: bool,
    pub(crate) is_known: bool,
}

impl<'t> Line<'t> {
    pub(super) fn new(number: usize, written: &'t str, cells: &dyn Cells) -> Self {
        let mut line = Self { number, written, data: written, ..Self::default() };
        // Most lines of a large batch have no sign of a label or a comment.
        let is_sign = |byte| matches!(byte, b'#' | b'/' | b':' | b'=' | b'{' | b')' | b'>' | b'[');
        if written.bytes().any(is_sign)
            || written.contains('.') && written.contains(char::is_whitespace)
        {
            let case_number =
                written.len() - labels::after_case_number(written, cells).unwrap_or(written).len();
            let (data, comment) = comments::split(&written[case_number..], cells);
            (line.label, line.data) =
                labels::split(&written[..case_number + data.len()], case_number, cells);
            line.comment = comment;
        }
        line.rows = Rows::of(line.data, cells);
        let has_only_cells = line.words().all(|word| cells.is_cell(word));
        let is_known = has_only_cells || line.words().all(|word| cells.knows(word));
        Self { has_only_cells, is_known, ..line }
    }

    /// A line of the words of `text`, whatever they mean.
    pub(super) fn of_words(text: &'t str) -> Self {
        let mut line = Self::default();
        line.rows.words = words_of(text).collect();
        line
    }

    /// Its words that are not empty.
    pub(crate) fn words(&self) -> impl DoubleEndedIterator<Item = &'t str> + Clone + use<'t, '_> {
        self.rows.words.iter().copied().filter(|word| !word.is_empty())
    }

    /// Those words, if they are one row of just so many.
    pub(crate) fn only<const COUNT: usize>(&self) -> Option<[&'t str; COUNT]> {
        let words: Vec<&str> = self.words().take(COUNT + 1).collect();
        words.try_into().ok().filter(|_| !self.rows.are_several())
    }

    /// The characters of those words.
    pub(crate) fn characters(&self) -> impl Iterator<Item = char> + Clone {
        self.words().flat_map(str::chars)
    }

    /// Whether two lines could be rows of one board: they have as many words, or are one word each and as long.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let words = self.words().count();
        words == other.words().count()
            && (words > 1 || self.characters().count() == other.characters().count())
    }

    /// Whether each of its characters could be a cell: it is one word, or has no longer one.
    pub(super) fn is_narrow(&self) -> bool {
        [1, self.characters().count()].contains(&self.words().count())
    }

    /// Whether it opens or closes a block of Markdown or LaTeX.
    pub(super) fn is_fence(&self, cells: &dyn Cells) -> bool {
        const FENCES: [&str; 4] = ["```", "~~~", "\\begin{", "\\end{"];
        let written = self.written.trim();
        let Some(name) = FENCES.iter().find_map(|fence| written.strip_prefix(fence)) else {
            return false;
        };
        // Anything but the name of a language could be data.
        let is_language = is_prose(name) && !name.trim().contains([' ', ',', '/', '`', '_']);
        is_language || name.is_empty() && !cells.is_run(written)
    }

    /// Whether it only draws a line, as `+---+`, `=====` and `├─┼─┤` do.
    pub(super) fn is_border(&self) -> bool {
        let is_stroke = |c: char| ('─'..='╿').contains(&c);
        let is_mark = |c: char| is_stroke(c) || "-=+_~*:—–".contains(c);
        !self.is_known
            && self.characters().all(is_mark)
            && (self.characters().count() >= 3 || self.characters().any(is_stroke))
    }
}
