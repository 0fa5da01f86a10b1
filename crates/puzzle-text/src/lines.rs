//! Goes through a text, takes out its `comments` and `titles`, and gives the lines that are left.

use crate::ambiguity::{Ambiguity, Doubt};
use crate::comments::{could_be_cells, spreadsheet_error, uncommented};
use crate::neighbours::Neighbours;
use crate::text::Text;
use crate::titles::Titles;
use crate::vocabulary::{Vocabulary, has_cells};
use crate::words::is_worded;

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

/// The lines of data in a [`Text`].
pub struct Lines<'a, 'v> {
    text: Text<'a>,
    vocabulary: &'v dyn Vocabulary,
    is_batch: bool,
    has_comments: bool,
    titles: Titles<'v>,
    /// Where the next line starts.
    offset: usize,
    /// The number of the last line read.
    number: usize,
    note: Option<String>,
}

impl<'a, 'v> Lines<'a, 'v> {
    pub(crate) fn new(text: Text<'a>, vocabulary: &'v dyn Vocabulary, is_batch: bool) -> Self {
        Self {
            text,
            vocabulary,
            is_batch,
            has_comments: text.content.contains('#'),
            titles: Titles::new(text, vocabulary, is_batch),
            offset: 0,
            number: text.lines_before,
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
            return Err(error.map_or(Doubt::CommentOrCell, Doubt::SpreadsheetError));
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

    /// Goes past the title `text`, which is `written` so with its comment. It returns the title if it
    /// names the board below.
    fn pass_title(&mut self, text: &str, written: &'a str) -> Result<Option<Title<'a>>, Doubt> {
        // A rule such as `=====` only underlines.
        if !text.contains(char::is_alphabetic) {
            return Ok(None);
        }
        if let Some(note) = self.titles.pass_title(text, written)? {
            self.add_note(&note);
        }
        // Above numbers, single letters name the columns and not the board.
        if self.vocabulary.is_numeric() && !is_worded(text) {
            return Ok(None);
        }
        Ok(Some(Title { line: self.number, text: written.trim() }))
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
            } else if self.titles.is_title(text, neighbours) {
                is_apart = true;
                title = self.pass_title(text, written)?.or(title);
            } else {
                self.titles.pass_data();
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
