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
    Between(Gap),
    Tab,
    Opening,
    Closing,
    Quote,
}

#[inline]
fn mark(c: char) -> Option<Mark> {
    Some(match c {
        '\t' => Mark::Tab,
        ',' | '、' => Mark::Between(Gap::Comma),
        ';' => Mark::Between(Gap::Semicolon),
        '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' => Mark::Between(Gap::Bar),
        '/' | '\\' => Mark::Between(Gap::Slash),
        '[' | '(' | '{' | '【' => Mark::Opening,
        ']' | ')' | '}' | '】' => Mark::Closing,
        '"' | '\'' | '`' | '“' | '”' | '„' | '‘' | '’' | '«' | '»' => Mark::Quote,
        // A byte-order mark turns up inside files that were joined, and a space of no width in web pages.
        '\u{feff}' | '\u{200b}' => Mark::Between(Gap::Space),
        _ if c.is_whitespace() => Mark::Between(Gap::Space),
        _ => return None,
    })
}

/// The words of `text`, whatever the puzzle and the rows.
pub fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c| mark(c).is_some()).filter(|word| !word.is_empty())
}

/// The rows of one line.
#[derive(Clone, Default)]
pub(crate) struct Rows<'t> {
    pub(crate) words: Vec<&'t str>,
    /// The gap after each word.
    gaps: Vec<Gap>,
    between_cells: Gap,
    /// How many more brackets the line opens than it closes.
    pub(crate) depth: isize,
    pub(crate) has_bars: bool,
}

impl<'t> Rows<'t> {
    pub(crate) fn of(line: &'t str, cells: &dyn Cells) -> Self {
        const USUAL_WORDS: usize = 16;
        let mut cutter = Cutter::default();
        cutter.rows.words.reserve(USUAL_WORDS);
        cutter.rows.gaps.reserve(USUAL_WORDS);
        cutter.cut(line, cells);
        Self { between_cells: gap_between_cells(cutter.rows.inner_gaps()), ..cutter.rows }
    }

    /// The words of each row, and whether a bracket closes a board after it.
    pub(crate) fn each(&self) -> impl Iterator<Item = (&[&'t str], bool)> {
        // In `[1 0; 0 1], [1 1; 0 0]`, a list is a board.
        let after_board = if self.row_marks().next().is_some() { Gap::List } else { Gap::Board };
        let mut rest = &self.words[..];
        self.gaps.split_inclusive(|&gap| gap != self.between_cells).map(move |gaps| {
            let words = rest.split_off(..gaps.len()).expect("each gap has its word");
            (words, gaps[gaps.len() - 1] >= after_board)
        })
    }

    pub(crate) fn are_several(&self) -> bool {
        self.inner_gaps().iter().any(|&gap| gap != self.between_cells)
    }

    /// Whether some rows end at one mark and some at another, as in `1 0/0 1; 1 1/0 0`.
    pub(crate) fn mix_their_ends(&self) -> bool {
        self.row_marks().min() != self.row_marks().max()
    }

    /// Whether the line ends in a comma, a tab or a semicolon.
    pub(crate) fn end_in_separator(&self) -> bool {
        matches!(self.gaps.last(), Some(Gap::Comma | Gap::Semicolon))
    }

    /// Whether a bracket closes a list at the end of the line.
    pub(crate) fn end_in_bracket(&self) -> bool {
        self.gaps.last() >= Some(&Gap::List)
    }

    fn inner_gaps(&self) -> &[Gap] {
        &self.gaps[..self.gaps.len().saturating_sub(1)]
    }

    fn row_marks(&self) -> impl Iterator<Item = &Gap> {
        self.inner_gaps().iter().filter(|&&gap| gap != self.between_cells && gap < Gap::List)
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

/// The last thing on a line but spaces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    /// The start of the line, or of a row in it.
    #[default]
    Start,
    Word,
    Tab,
    Separator,
}

/// Goes through one line.
#[derive(Default)]
struct Cutter<'t> {
    rows: Rows<'t>,
    after: After,
    /// The index of the first word in each bracket that is open, and in the quote that is.
    brackets: Vec<usize>,
    quote: Option<usize>,
    /// The index of the first word of the list that ended last.
    last_list: usize,
}

impl<'t> Cutter<'t> {
    fn cut(&mut self, line: &'t str, cells: &dyn Cells) {
        let is_latex = line.contains('&') && !cells.claims('&') && is_latex_row(line, cells);
        let mut rest = line;
        while let Some(c) = rest.chars().next() {
            if let Some(mark) = mark(c).filter(|_| !cells.claims(c)) {
                rest = &rest[c.len_utf8()..];
                self.pass(mark, c, rest, cells);
                continue;
            }
            let (word, after) = rest.split_at(length_of_word(rest, cells));
            rest = after;
            // NumPy ends an array with its type.
            if word.starts_with("dtype=") {
                rest = rest.trim_start_matches(|c| c != ')');
            } else if names_list(word, after, cells) {
                self.after = After::Start;
            } else if !(is_latex && word == "&") {
                self.push(word);
            }
        }
    }

    fn push(&mut self, word: &'t str) {
        self.rows.words.push(word);
        self.rows.gaps.push(Gap::Space);
        self.after = After::Word;
    }

    /// Widens the gap after so many `words`.
    fn widen_after(&mut self, words: usize, gap: Gap) {
        if let Some(own) = self.rows.gaps[..words].last_mut() {
            *own = gap.max(*own);
        }
    }

    fn widen(&mut self, gap: Gap) {
        self.widen_after(self.rows.words.len(), gap);
    }

    /// Goes past the `mark` that `c` is, before the `rest` of the line.
    fn pass(&mut self, mark: Mark, c: char, rest: &str, cells: &dyn Cells) {
        self.rows.has_bars |= mark == Mark::Between(Gap::Bar);
        match (mark, self.after) {
            // A tab that indents, or that stands beside a comma, is only a space.
            (Mark::Between(Gap::Space), _) | (Mark::Tab, After::Start | After::Separator) => {}
            (Mark::Tab, _) => {
                self.separate(Gap::Comma, self.after == After::Tab);
                self.after = After::Tab;
            }
            (Mark::Between(Gap::Slash), _) => {
                self.widen(Gap::Slash);
                self.after = After::Start;
            }
            // The bar that opens a row of a table has no cell before it.
            (Mark::Between(Gap::Bar), After::Start) => self.after = After::Separator,
            (Mark::Between(gap), After::Start | After::Separator) => self.separate(gap, true),
            (Mark::Between(gap), _) => self.separate(gap, false),
            (Mark::Opening, _) => self.open(rest),
            (Mark::Closing, _) => self.close(c, rest, cells),
            (Mark::Quote, _) => self.pass_quote(rest, cells),
        }
    }

    fn separate(&mut self, gap: Gap, follows_empty_cell: bool) {
        if follows_empty_cell {
            self.push("");
        }
        self.widen(gap);
        self.after = After::Separator;
    }

    fn open(&mut self, rest: &str) {
        self.rows.depth += 1;
        self.brackets.push(self.rows.words.len());
        // `[ ]` is an empty cell, but `[]` is a part of a type, unless it follows a comma.
        let is_empty = rest.trim_start().starts_with([']', ')', '}']);
        if is_empty && (rest.starts_with(' ') || self.after == After::Separator) {
            self.push("");
        } else {
            self.after = After::Start;
        }
    }

    fn close(&mut self, c: char, rest: &str, cells: &dyn Cells) {
        self.rows.depth -= 1;
        // A list that was opened on a line above has had rows there.
        let Some(first) = self.brackets.pop() else { return self.widen(Gap::Board) };
        match self.rows.words[first..] {
            [] => return,
            // In `[1][0][1]`, each pair of brackets only frames a cell.
            [word] if self.brackets.is_empty() && (word.is_empty() || cells.is_cell(word)) => {}
            _ if !self.rows.end_in_bracket() => self.end_list(first),
            // Round one row, a parenthesis is a call: `array([1, 0])`.
            _ if c == ')' && first == self.last_list => {}
            _ => self.widen(Gap::Board),
        }
        self.after = After::Word;
        // MATLAB's `]'` turns the board over, so it must not pass for a quote.
        if rest.starts_with('\'') && self.quote.is_none() {
            self.push("'");
        }
    }

    fn pass_quote(&mut self, rest: &str, cells: &dyn Cells) {
        if let Some(first) = self.quote.take() {
            if self.rows.words.len() > first + 1 {
                self.end_list(first);
            }
            return;
        }
        self.quote = Some(self.rows.words.len());
        // `""` is an empty cell, but `"""` opens a text.
        let is_quote = |c: char| mark(c) == Some(Mark::Quote) && !cells.claims(c);
        let inside = rest.trim_start_matches(|c| c == ' ' && !cells.claims(c));
        let is_empty =
            inside.strip_prefix(is_quote).is_some_and(|after| !after.starts_with(is_quote));
        if is_empty && self.after != After::Word {
            self.push("");
        }
    }

    /// Makes a row of the words from the index `first` on.
    fn end_list(&mut self, first: usize) {
        self.widen_after(first, Gap::List);
        self.widen(Gap::List);
        self.last_list = first;
    }
}

/// Whether the `&`s of `line` part its cells.
fn is_latex_row(line: &str, cells: &dyn Cells) -> bool {
    !cells.is_cell("&") || words_of(line).skip(1).step_by(2).all(|word| word == "&")
}

/// The length of the word that `text` opens with.
#[inline]
fn length_of_word(text: &str, cells: &dyn Cells) -> usize {
    let is_mark = |c: char| mark(c).is_some() && !cells.claims(c);
    for (at, c) in text.char_indices().filter(|&(_, c)| is_mark(c)) {
        let after = &text[at + c.len_utf8()..];
        // A cell may be called `K(1)`, and a quote inside a word is a part of it, as in `Rubik's`.
        if c == '('
            && let Some(name) = after.find(is_mark).and_then(|end| text.get(..at + end + 2))
            && name.ends_with(')')
            && cells.is_cell(name)
        {
            return name.len();
        }
        if mark(c) != Some(Mark::Quote) || after.chars().next().is_none_or(is_mark) {
            return spreadsheet_error(text).map_or(at, str::len);
        }
    }
    text.len()
}

/// Whether `word` is a program's name for the list that comes `after` it, as in `array([`, `vec![` and
/// `new int[] {`. In `Level (1)` and `Test(1)` it is not.
fn names_list(word: &str, after: &str, cells: &dyn Cells) -> bool {
    if !word.starts_with(is_letter) {
        return false;
    }
    if word == "new" {
        let mut next_marks = after.chars().filter_map(mark).take(3);
        return next_marks.any(|mark| mark == Mark::Opening) && !cells.is_sure(word);
    }
    let Some(list) = after.trim_start().strip_prefix(['[', '(', '{']) else { return false };
    // A key is no name of a list, and nor is a function that makes other values of its own.
    let is_name = !word.ends_with([':', '=']) && !cells.is_sure(word);
    let last_name = word.rsplit(['.', ':']).next().unwrap_or(word);
    if !is_name || CHANGING_CALLS.iter().any(|call| last_name.starts_with(call)) {
        return false;
    }
    let opens_list = list.is_empty() || list.starts_with(|c| mark(c).is_some());
    let has_several = list.chars().find_map(mark).is_some_and(|mark| mark != Mark::Closing);
    let is_call = !after.starts_with(' ') || after.trim_start().starts_with('{');
    opens_list || is_call && has_several
}
