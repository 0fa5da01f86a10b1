//! The one rule for titles: which lines of a text are data.
//!
//! A line is a title if the reader cannot take it for data, and
//!
//! - it stands above all the data of a file, or
//! - it reads as prose, and the file is a batch.
//!
//! A title with as many words as a board has cells could be a board in other words. It is refused.

use std::collections::HashSet;
use std::fmt;

use crate::comments::{could_be_cells, spreadsheet_error, uncommented};
use crate::shown::quoted;
use crate::text::Text;
use crate::vocabulary::{Size, Vocabulary};
use crate::words::{is_numbered_title, is_separator, is_worded, words};

/// A file with no data after this many lines is refused, and not read to its end.
const MOST_TITLES: usize = 1000;

/// A line of data.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its number, counting from 1.
    pub number: usize,
    /// Its text, without any comment.
    pub text: &'a str,
    /// Whether an empty line or a title comes between it and the data above.
    pub is_apart: bool,
    /// The last title since the data above that names a board.
    pub title: Option<Title<'a>>,
}

/// A title, as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Title<'a> {
    /// Its line, counting from 1.
    pub line: usize,
    /// The whole line, trimmed.
    pub text: &'a str,
}

/// A line that could be data, and could be meant to be skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    /// Its number, counting from 1.
    pub line: usize,
    /// What else it could be.
    pub doubt: Doubt,
}

/// Why a line is not skipped. It displays as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A `#` stands where a cell would.
    CommentOrCell,
    /// This text has a board's number of words.
    TitleOrBoard(String),
}

/// The text above a line and the text below it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbours<'a> {
    above: &'a str,
    below: &'a str,
}

impl<'a> Neighbours<'a> {
    /// The nearest line on each side that is not empty.
    pub(crate) fn filled_lines(self) -> impl Iterator<Item = &'a str> {
        self.nearest(|line| words(line).next().is_some())
    }

    /// The nearest line on each side that has more than a comment, without its comment.
    pub fn lines(self, vocabulary: &dyn Vocabulary) -> impl Iterator<Item = &'a str> {
        let nearest = self.nearest(|line| has_cells(uncommented(line, vocabulary), vocabulary));
        nearest.map(|line| uncommented(line, vocabulary))
    }

    fn nearest(self, counts: impl Fn(&&str) -> bool) -> impl Iterator<Item = &'a str> {
        let above = self.above.rsplit('\n').find(&counts);
        let below = self.below.split('\n').find(&counts);
        above.into_iter().chain(below)
    }
}

/// The lines of data in a [`Text`].
pub struct Lines<'a, 'v> {
    text: Text<'a>,
    vocabulary: &'v dyn Vocabulary,
    is_batch: bool,
    has_comments: bool,
    /// A file that has no data has no titles either, so that its first line is complained of.
    may_have_titles: bool,
    /// Where the next line starts.
    offset: usize,
    /// The number of the last line read.
    number: usize,
    has_given_data: bool,
    /// The words in the latest titles, while each has had a row's number of them.
    words_in_rows: usize,
    note: Option<String>,
}

impl<'a, 'v> Lines<'a, 'v> {
    pub(crate) fn new(text: Text<'a>, vocabulary: &'v dyn Vocabulary, is_batch: bool) -> Self {
        let lines = text.content.split('\n').map(|line| uncommented(line, vocabulary));
        let mut opening = lines.filter(|line| has_cells(line, vocabulary)).take(MOST_TITLES + 1);
        let has_data = opening.any(|line| vocabulary.could_be_data(line, Neighbours::default()));
        Self {
            text,
            vocabulary,
            is_batch,
            has_comments: text.content.contains('#'),
            may_have_titles: text.is_file && has_data,
            offset: 0,
            number: text.lines_before,
            has_given_data: false,
            words_in_rows: 0,
            note: None,
        }
    }

    /// What to tell the user about the first line that was skipped, but that they might miss.
    pub fn note(&mut self) -> Option<String> {
        self.note.take()
    }

    pub(crate) fn unread(&self) -> &'a str {
        &self.text.content[self.offset..]
    }

    /// The next line as it is written.
    #[inline]
    fn advance(&mut self) -> Option<(&'a str, Neighbours<'a>)> {
        let (above, unread) = self.text.content.split_at(self.offset);
        if unread.is_empty() {
            return None;
        }
        let (line, below) = unread.split_once('\n').unwrap_or((unread, ""));
        self.offset = self.text.content.len() - below.len();
        self.number += 1;
        Some((line, Neighbours { above, below }))
    }

    fn without_comment(
        &mut self,
        line: &'a str,
        neighbours: Neighbours<'a>,
    ) -> Result<&'a str, Doubt> {
        let data = uncommented(line, self.vocabulary);
        let comment = &line[data.len()..];
        if comment.is_empty() {
            return Ok(data);
        }
        // A spreadsheet's error takes the place of one cell.
        let error = spreadsheet_error(comment);
        let as_cells = match error {
            Some(error) => &line.replacen(error, "#", 1),
            None => line,
        };
        if could_be_cells(as_cells, data, neighbours, self.vocabulary) {
            return Err(Doubt::CommentOrCell);
        }
        if let Some(error) = error {
            self.add_note(&format!(
                "`{error}` starts a comment, so the rest of the line is skipped"
            ));
        }
        Ok(data)
    }

    /// A spreadsheet saves an empty row as its commas, and in a batch that parts two boards.
    fn is_empty(&self, line: &str) -> bool {
        let is_empty_row = line.chars().all(|c| c.is_whitespace() || c == ',' || c == ';');
        line.trim().is_empty() || self.is_batch && is_empty_row
    }

    #[inline]
    fn is_title(&self, line: &str, neighbours: Neighbours<'_>) -> bool {
        if !self.may_have_titles || self.vocabulary.could_be_data(line, neighbours) {
            return false;
        }
        !self.has_given_data || self.is_batch && is_worded(line)
    }

    /// Whether the title `line`, alone or with the titles just above it, has a board's number of words.
    fn has_words_of_a_board(&mut self, line: &str) -> bool {
        let Size::Stated { row, board } = self.vocabulary.size() else { return false };
        let count = words(line).count();
        self.words_in_rows = if count == row { self.words_in_rows + count } else { 0 };
        (count == board || self.words_in_rows == board) && !is_numbered_title(line)
    }

    /// Requires that the title `line` is no board in other words.
    fn require_no_board(&mut self, line: &str) -> Result<(), Doubt> {
        if !self.has_words_of_a_board(line) {
            return Ok(());
        }
        // A spreadsheet has the names of its columns above its numbers.
        let is_heading = self.vocabulary.is_numeric() && !self.has_given_data;
        if !is_heading || self.is_batch && repeats_a_word(line) {
            return Err(Doubt::TitleOrBoard(line.trim().to_owned()));
        }
        if self.is_batch {
            self.add_note(&format!("{} is read as a heading, not as a case", quoted(line.trim())));
        }
        Ok(())
    }

    fn add_note(&mut self, note: &str) {
        self.note.get_or_insert_with(|| format!("line {}: {note}", self.number));
    }

    #[inline]
    fn next_data(&mut self) -> Result<Option<Line<'a>>, Doubt> {
        let mut is_apart = false;
        let mut title = None;
        while let Some((written, neighbours)) = self.advance() {
            let mut text = written;
            if self.has_comments {
                text = self.without_comment(written, neighbours)?;
            }
            if !has_cells(text, self.vocabulary) {
                is_apart |= self.is_empty(written);
            } else if self.is_title(text, neighbours) {
                is_apart = true;
                // A rule such as `=====` only underlines.
                if !text.contains(char::is_alphabetic) {
                    continue;
                }
                self.require_no_board(text)?;
                // Above numbers, single letters name the columns and not the board.
                if is_worded(text) || !self.vocabulary.is_numeric() {
                    title = Some(Title { line: self.number, text: written.trim() });
                }
            } else {
                self.has_given_data = true;
                self.words_in_rows = 0;
                return Ok(Some(Line { number: self.number, text, is_apart, title }));
            }
        }
        Ok(None)
    }
}

impl<'a> Iterator for Lines<'a, '_> {
    type Item = Result<Line<'a>, Ambiguity>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_data().map_err(|doubt| Ambiguity { line: self.number, doubt }).transpose()
    }
}

/// Whether `text` has more than separators.
#[inline]
fn has_cells(text: &str, vocabulary: &dyn Vocabulary) -> bool {
    text.contains(|c| !is_separator(c) || vocabulary.reserves(c))
}

fn repeats_a_word(line: &str) -> bool {
    let mut seen = HashSet::new();
    !words(line).all(|word| seen.insert(word))
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CommentOrCell => f.write_str(
                "found `#` where a cell would stand. If it opens a comment, add a word to it",
            ),
            Self::TitleOrBoard(line) => write!(
                f,
                "found {}, which has a board's number of words but is no board. If it is a title, put `#` before it",
                quoted(line)
            ),
        }
    }
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.doubt)
    }
}

impl std::error::Error for Ambiguity {}
