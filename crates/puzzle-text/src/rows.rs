//! From a line to its rows of words. Separators, quotes and brackets end here.
//!
//! Between two words there is a `Gap`. The narrowest kind of gap on a line parts its cells, and any other
//! ends a row. So each of these is two rows:
//!
//! ```text
//! 1 0, 0 1        1,0;0,1        1 0 | 0 1        10/01        [[1, 0], [0, 1]]
//! ```
//!
//! A cell that is empty, as in `1,,0`, is kept as an empty word.

use std::ops::Range;

use crate::cells::Cells;
use crate::words::{is_letter, spreadsheet_error};

const CHANGING_CALLS: [&str; 8] =
    ["range", "arange", "transpose", "cbind", "zip", "rot", "flip", "reverse"];

/// What stands between two words, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    Space,
    /// A comma or a tab.
    Comma,
    Semicolon,
    Bar,
    Slash,
    /// The end of a list of cells.
    List,
    /// The end of a list of rows.
    Board,
}

/// A character of layout.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
    Slash,
    Opening,
    Closing,
    Quote,
}

#[inline]
fn mark(c: char) -> Option<Mark> {
    Some(match c {
        '\t' => Mark::Tab,
        ',' | '、' => Mark::Comma,
        ';' => Mark::Semicolon,
        '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' => Mark::Bar,
        '/' | '\\' => Mark::Slash,
        '[' | '(' | '{' | '【' => Mark::Opening,
        ']' | ')' | '}' | '】' => Mark::Closing,
        '"' | '\'' | '`' | '“' | '”' | '„' | '‘' | '’' | '«' | '»' => Mark::Quote,
        // A byte-order mark turns up inside files that were joined, and a space of no width in web pages.
        '\u{feff}' | '\u{200b}' => Mark::Space,
        _ if c.is_whitespace() => Mark::Space,
        _ => return None,
    })
}

/// The words of `text`, whatever the puzzle and the rows.
pub fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c| mark(c).is_some()).filter(|word| !word.is_empty())
}

/// The brackets that are open between two lines: for each, how many rows it has so far.
#[derive(Clone, Default)]
pub(crate) struct Brackets(Vec<Bracket>);

#[derive(Clone, Copy, Default)]
struct Bracket {
    rows: usize,
    /// The index of its first word, if it was opened on this line.
    first: Option<usize>,
    is_parenthesis: bool,
}

impl Brackets {
    /// No program nests a board deeper, so further brackets are not remembered.
    const DEEPEST: usize = 16;

    pub(crate) fn are_open(&self) -> bool {
        !self.0.is_empty()
    }
}

/// One row of a line.
#[derive(Clone)]
pub(crate) struct Row {
    /// The indexes of its words.
    words: Range<usize>,
    /// Whether a bracket closes a board after it.
    ends_board: bool,
}

/// The rows of one line. It is used again for the next.
#[derive(Default)]
pub(crate) struct Rows<'t> {
    pub(crate) words: Vec<&'t str>,
    pub(crate) rows: Vec<Row>,
    /// The gap before each word.
    gaps: Vec<Gap>,
    /// The gap after the last word, or all that a line without words has.
    last_gap: Gap,
    pub(crate) has_bars: bool,
    /// Whether some rows end at one mark and some at another, as in `1 0/0 1; 1 1/0 0`.
    pub(crate) mixes_row_ends: bool,
    /// Whether the line ends inside a row of a nested list, as `[[1, 0,` does.
    pub(crate) ends_inside_row: bool,
}

impl<'t> Rows<'t> {
    /// Finds the rows of `line`, which stands inside `brackets`, and leaves those as they are after it.
    pub(crate) fn cut(&mut self, line: &'t str, cells: &dyn Cells, brackets: &mut Brackets) {
        self.words.clear();
        self.gaps.clear();
        self.last_gap = Gap::Space;
        self.has_bars = false;
        self.ends_inside_row = false;
        let cutter =
            Cutter { out: self, cells, brackets, after: After::Start, row: 0, quote: None };
        cutter.cut(line);
        self.find_rows();
    }

    /// The words of each row, and whether a bracket closes a board after it.
    pub(crate) fn each(&self) -> impl Iterator<Item = (&[&'t str], bool)> {
        self.rows.iter().map(|row| (&self.words[row.words.clone()], row.ends_board))
    }

    /// Whether the line has a word that is not empty.
    pub(crate) fn has_words(&self) -> bool {
        self.words.iter().any(|word| !word.is_empty())
    }

    /// Whether the line ends in a comma, a tab or a semicolon.
    pub(crate) fn ends_in_separator(&self) -> bool {
        matches!(self.last_gap, Gap::Comma | Gap::Semicolon)
    }

    /// Whether a bracket closes a list at the end of the line.
    pub(crate) fn ends_list(&self) -> bool {
        self.last_gap >= Gap::List
    }

    /// Whether a bracket closes a board at the end of the line.
    pub(crate) fn ends_board(&self) -> bool {
        self.last_gap == Gap::Board
    }

    fn find_rows(&mut self) {
        self.rows.clear();
        let inner = self.gaps.get(1..).unwrap_or_default();
        let between_cells = gap_between_cells(inner);
        let mut marks = inner.iter().filter(|&&gap| gap != between_cells && gap < Gap::List);
        let row_mark = marks.next();
        self.mixes_row_ends = marks.any(|gap| Some(gap) != row_mark);
        // In `[1 0; 0 1], [1 1; 0 0]`, a list is a board.
        let after_board = if row_mark.is_some() { Gap::List } else { Gap::Board };

        let mut first = 0;
        for end in 1..=self.words.len() {
            let gap = self.gaps.get(end).copied().unwrap_or(self.last_gap);
            if gap != between_cells || end == self.words.len() {
                self.rows.push(Row { words: first..end, ends_board: gap >= after_board });
                first = end;
            }
        }
    }
}

/// Which of the `gaps` between the words of a line parts its cells: the narrowest, unless the first makes
/// equal rows, as in `1,0 0,1`.
fn gap_between_cells(gaps: &[Gap]) -> Gap {
    let narrowest = gaps.iter().copied().min().unwrap_or_default().min(Gap::Bar);
    let Some(&first) = gaps.first().filter(|&&first| narrowest < first && first <= Gap::Bar) else {
        return narrowest;
    };
    let mut rows = gaps.split(|&gap| gap != first);
    let first_row = rows.next().unwrap_or_default();
    if rows.all(|row| row.len() == first_row.len()) { first } else { narrowest }
}

/// Whether `line` has `&` between all its cells.
fn is_latex_row(line: &str) -> bool {
    words_of(line).skip(1).step_by(2).all(|word| word == "&")
}

/// The last thing on a line but spaces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// The start of the line, or of a row in it.
    Start,
    Word,
    Tab,
    Separator,
}

/// Goes through one line.
struct Cutter<'a, 't> {
    out: &'a mut Rows<'t>,
    cells: &'a dyn Cells,
    brackets: &'a mut Brackets,
    after: After,
    /// The index of the first word since the last list ended.
    row: usize,
    /// The index of the first word after the quote that is open.
    quote: Option<usize>,
}

impl<'t> Cutter<'_, 't> {
    fn cut(mut self, line: &'t str) {
        let mut rest = line;
        let mut is_latex = None;
        while let Some(c) = rest.chars().next() {
            // NumPy ends an array with its type.
            if rest.starts_with("dtype=") {
                rest = &rest[rest.find(')').unwrap_or(rest.len())..];
                continue;
            }
            let Some(mark) = self.mark(c) else {
                let (word, after) = rest.split_at(self.length_of_word(rest));
                let is_separator = word == "&"
                    && *is_latex.get_or_insert_with(|| {
                        !self.cells.is_cell(word) || is_latex_row(line) && !self.cells.claims('&')
                    });
                if self.names_list(word, after) {
                    self.after = After::Start;
                } else if !is_separator {
                    self.push(word);
                }
                rest = after;
                continue;
            };
            rest = &rest[c.len_utf8()..];
            self.pass(mark, c, rest);
        }
        self.end_line();
    }

    #[inline]
    fn mark(&self, c: char) -> Option<Mark> {
        mark(c).filter(|_| !self.cells.claims(c))
    }

    /// A quote inside a word is a part of it, as in `Rubik's`.
    #[inline]
    fn length_of_word(&self, text: &str) -> usize {
        if let Some(error) = spreadsheet_error(text) {
            return error.len();
        }
        for (at, c) in text.char_indices() {
            let Some(mark) = self.mark(c) else { continue };
            if c == '('
                && let Some(length) = self.length_of_name(text, at)
            {
                return length;
            }
            let next = || text[at + c.len_utf8()..].chars().next();
            if mark != Mark::Quote || next().is_none_or(|next| self.mark(next).is_some()) {
                return at;
            }
        }
        text.len()
    }

    /// The length of the cell that `text` opens with, if the parenthesis `at` this index is a part of it: `K(1)`.
    fn length_of_name(&self, text: &str, at: usize) -> Option<usize> {
        let end = at + 1 + text[at + 1..].find(|c| mark(c).is_some())?;
        (text[end..].starts_with(')') && self.cells.is_cell(&text[..=end])).then_some(end + 1)
    }

    /// Whether `word` is a program's name for the list that comes `after` it, as in `array([`, `vec![` and
    /// `new int[] {`. In `Level (1)` and `Test(1)` it is not.
    fn names_list(&self, word: &str, after: &str) -> bool {
        if !word.starts_with(is_letter) {
            return false;
        }
        if word == "new" {
            let mut next_marks = after.chars().filter_map(mark).take(3);
            return next_marks.any(|mark| mark == Mark::Opening) && !self.cells.is_sure(word);
        }
        let Some(list) = after.trim_start().strip_prefix(['[', '(', '{']) else { return false };
        // A key is no name of a list, and nor is a function that makes other values of its own.
        let is_key = word.ends_with([':', '=']);
        let last_name = word.rsplit(['.', ':']).next().unwrap_or(word);
        if is_key || CHANGING_CALLS.iter().any(|call| last_name.starts_with(call)) {
            return false;
        }
        let first_mark = list.chars().find_map(mark);
        let opens_list = list.is_empty() || list.starts_with(|c| mark(c).is_some());
        let has_several = first_mark.is_some_and(|mark| mark != Mark::Closing);
        let is_call = !after.starts_with(' ') || after.trim_start().starts_with('{');
        (opens_list || is_call && has_several) && !self.cells.is_sure(word)
    }

    fn push(&mut self, word: &'t str) {
        self.out.words.push(word);
        self.out.gaps.push(std::mem::take(&mut self.out.last_gap));
        self.after = After::Word;
    }

    fn widen(&mut self, gap: Gap) {
        self.out.last_gap = self.out.last_gap.max(gap);
    }

    /// Goes past the `mark` that `c` is, before the `rest` of the line.
    fn pass(&mut self, mark: Mark, c: char, rest: &str) {
        match mark {
            Mark::Space => {}
            Mark::Tab => self.pass_tab(),
            Mark::Comma => self.separate(Gap::Comma),
            Mark::Semicolon => self.separate(Gap::Semicolon),
            Mark::Bar => self.pass_bar(),
            Mark::Slash => {
                self.widen(Gap::Slash);
                self.after = After::Start;
            }
            Mark::Opening => self.open(c, rest),
            Mark::Closing => {
                self.close(c);
                // MATLAB's `]'` turns the board over, so it must not pass for a quote.
                if rest.starts_with('\'') && self.quote.is_none() {
                    self.push("'");
                }
            }
            Mark::Quote => self.pass_quote(rest),
        }
    }

    /// A tab that indents, or that stands beside a comma, is only a space.
    fn pass_tab(&mut self) {
        if self.after == After::Tab {
            self.push("");
        }
        if self.after == After::Word {
            self.widen(Gap::Comma);
            self.after = After::Tab;
        }
    }

    /// The bar that opens a row of a table has no cell before it.
    fn pass_bar(&mut self) {
        self.out.has_bars = true;
        if self.after == After::Start {
            self.after = After::Separator;
        } else {
            self.separate(Gap::Bar);
        }
    }

    fn separate(&mut self, gap: Gap) {
        if matches!(self.after, After::Start | After::Separator) {
            self.push("");
        }
        self.widen(gap);
        self.after = After::Separator;
    }

    fn open(&mut self, c: char, rest: &str) {
        if self.brackets.0.len() < Brackets::DEEPEST {
            let first = Some(self.out.words.len());
            self.brackets.0.push(Bracket { rows: 0, first, is_parenthesis: c == '(' });
        }
        // `[ ]` is an empty cell, but `[]` is a part of a type, unless it follows a comma.
        let is_empty = rest.trim_start().starts_with([']', ')', '}']);
        if is_empty && (rest.starts_with(' ') || self.after == After::Separator) {
            self.push("");
        } else {
            self.after = After::Start;
        }
    }

    fn close(&mut self, c: char) {
        let mut bracket = self.brackets.0.pop().unwrap_or_default();
        let first = bracket.first.unwrap_or(0).max(self.row);
        let is_alone = bracket.first.is_some() && !self.brackets.are_open() && bracket.rows == 0;
        match self.out.words[first..] {
            // Round one row, a parenthesis is a call: `array([1, 0])`.
            [] if bracket.rows == 1 && c == ')' => {}
            [] if bracket.rows == 0 => return,
            [] => self.widen(Gap::Board),
            // In `[1][0][1]`, each pair of brackets only frames a cell.
            [word] if is_alone && (word.is_empty() || self.cells.is_cell(word)) => {}
            _ => {
                self.end_list(first);
                bracket.rows += 1;
                if bracket.rows > 1 {
                    self.widen(Gap::Board);
                }
            }
        }
        if let Some(outer) = self.brackets.0.last_mut() {
            outer.rows += bracket.rows;
        }
        self.after = After::Word;
    }

    fn pass_quote(&mut self, rest: &str) {
        let Some(first) = self.quote.take() else {
            self.quote = Some(self.out.words.len());
            // `""` is an empty cell, but `"""` opens a text.
            let is_quote = |c: char| self.mark(c) == Some(Mark::Quote);
            let after_second = rest
                .trim_start_matches(|c| c == ' ' && !self.cells.claims(c))
                .strip_prefix(is_quote);
            if after_second.is_some_and(|after| !after.starts_with(is_quote))
                && self.after != After::Word
            {
                self.push("");
            }
            return;
        };
        if self.out.words.len() > first + 1 {
            self.end_list(first);
            if let Some(bracket) = self.brackets.0.last_mut() {
                bracket.rows += 1;
            }
        }
    }

    /// Makes a row of the words from the index `first` on.
    fn end_list(&mut self, first: usize) {
        self.out.gaps[first] = self.out.gaps[first].max(Gap::List);
        self.widen(Gap::List);
        self.row = self.out.words.len();
    }

    /// The end of a line ends a row, as in MATLAB.
    fn end_line(self) {
        let lists = self.brackets.0.iter().filter(|bracket| !bracket.is_parenthesis).count();
        if let Some(bracket) = self.brackets.0.last_mut()
            && bracket.first.unwrap_or(0).max(self.row) < self.out.words.len()
        {
            bracket.rows += 1;
            self.out.ends_inside_row = lists > 1;
        }
        for bracket in &mut self.brackets.0 {
            bracket.first = None;
        }
    }
}
