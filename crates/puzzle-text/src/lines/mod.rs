//! From a text to its lines of data. Titles, labels, comments, fences and borders end here.

mod comments;
mod labels;
mod outline;
mod skipping;
mod source;
mod titles;

use self::labels::Label;
use self::outline::Neighbours;
pub(crate) use self::outline::Outline;
use self::source::Source;
use self::titles::{Candidate, is_border};
use crate::cells::{Cells, Shape};
use crate::error::{Error, Fault};
use crate::rows::{Brackets, Rows};
use crate::text::Text;
use crate::words::{is_letter, is_prose};

/// Data must begin within this many lines. That keeps a huge file of other things from being searched.
const MOST_OPENING_LINES: usize = 2000;
/// A longer line is no title, and so many bytes of it are enough to show what it looks like.
const LONGEST_TITLE: usize = 1 << 16;
/// The line below another is looked for past this many that hold nothing.
const MOST_LINES_BETWEEN: usize = 4;

/// What stands between a line of data and the one above it. Of several, the last in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Parting {
    #[default]
    Nothing,
    /// The line between two rows of a table.
    Border,
    EmptyLine,
    /// A bracket that closes a board.
    Bracket,
    /// A title, or the line's own label.
    Title,
}

/// A line of data. It is used again for the next.
#[derive(Default)]
pub(crate) struct Line<'t> {
    /// Counting from 1.
    pub(crate) number: usize,
    /// Its data, as it is written.
    pub(crate) text: &'t str,
    pub(crate) rows: Rows<'t>,
    /// Whether every word is a cell, and whether every word is a cell or a run.
    pub(crate) has_only_cells: bool,
    pub(crate) is_known: bool,
    /// Whether a bracket is open where it starts, and where it ends.
    pub(crate) is_continued: bool,
    pub(crate) leaves_bracket_open: bool,
    pub(crate) above: Above<'t>,
}

impl<'t> Line<'t> {
    /// Its words that are not empty, if they are one row of just so many.
    pub(crate) fn only<const COUNT: usize>(&self) -> Option<[&'t str; COUNT]> {
        let mut words = self.rows.words.iter().filter(|word| !word.is_empty());
        if words.clone().take(COUNT + 1).count() != COUNT || self.rows.rows.len() > 1 {
            return None;
        }
        Some(std::array::from_fn(|_| words.next().copied().unwrap_or_default()))
    }
}

/// What stands between a line of data and the one before.
#[derive(Clone, Copy, Default)]
pub(crate) struct Above<'t> {
    pub(crate) parting: Parting,
    /// The last title or label that names a board.
    pub(crate) title: Option<&'t str>,
    /// The line of the last title or label, and its text.
    pub(crate) last_title: Option<(usize, &'t str)>,
    /// The size that the line's label gives.
    pub(crate) size: Option<(usize, usize)>,
    /// The size that a title or a label mentions.
    pub(crate) mentioned_size: Option<(usize, usize)>,
    /// The last line that is only a comment.
    pub(crate) comment: Option<usize>,
    pub(crate) empty_lines: usize,
    /// The line of a row whose cells are all empty, and whether it is in a table.
    pub(crate) empty_row: Option<(usize, bool)>,
}

/// A line as it is written, in its parts.
struct Parts<'t> {
    label: Option<Label<'t>>,
    data: &'t str,
    comment: &'t str,
}

impl<'t> Parts<'t> {
    fn of(written: &'t str, cells: &dyn Cells) -> Self {
        // Most lines of a large batch have no sign of a label or a comment.
        let is_sign =
            |byte: u8| matches!(byte, b'#' | b'/' | b':' | b'=' | b'{' | b')' | b'>' | b'[');
        let may_be_numbered =
            written.contains('.') && written.trim_start().starts_with(|c: char| c.is_ascii_digit());
        if !written.bytes().any(is_sign) && !may_be_numbered {
            return Self { label: None, data: written, comment: "" };
        }
        let (number, rest) = labels::split_case_number(written, cells).unzip();
        let (uncommented, comment) = comments::split(rest.unwrap_or(written), cells);
        let (label, data) = labels::split(uncommented, number, cells);
        // A label's own space is no cell, even where a space is one.
        let data = if label.is_some() { data.strip_prefix(' ').unwrap_or(data) } else { data };
        Self { label, data, comment }
    }
}

/// Goes through the lines of a text.
pub(crate) struct Lines<'t, 'c> {
    pub(crate) line: Line<'t>,
    cells: &'c dyn Cells,
    is_batch: bool,
    source: Source<'t>,
    brackets: Brackets,
    /// The outline of the first line that is sure to be data. Without one no line is a title, so that the
    /// error names the first.
    first_data: Option<Outline>,
    /// That of the last line of data.
    last_data: Option<Outline>,
    /// A board in other words may take several lines, such as three of `six six nine`. This counts the words
    /// of the latest titles, for as long as each has as many as a row has cells.
    words_in_rows: usize,
    /// Whether a line with a word for each cell has been taken for the headings of a sheet.
    has_headings: bool,
}

impl<'t, 'c> Lines<'t, 'c> {
    pub(crate) fn new(text: Text<'t>, cells: &'c dyn Cells, is_batch: bool) -> Self {
        let mut lines = Self {
            line: Line::default(),
            cells,
            is_batch,
            source: Source::new(text, cells, is_batch),
            brackets: Brackets::default(),
            first_data: None,
            last_data: None,
            words_in_rows: 0,
            has_headings: false,
        };
        if !text.are_arguments {
            lines.first_data = lines.find_first_data();
        }
        lines
    }

    /// Moves on to the next line of data, and says whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        let follows_bars = self.line.rows.has_bars;
        self.line.above = Above::default();
        while let Some((number, written)) = self.source.next() {
            self.line.number = number;
            if self.read(written, follows_bars).map_err(|fault| fault.at(number))? {
                return Ok(true);
            }
        }
        // With no size to go by, a list that is cut short would be a smaller board.
        if self.brackets.are_open() && matches!(self.cells.shape(), Shape::Drawn { .. }) {
            let cause = "the text ends before its brackets are closed".to_owned();
            return Err(Fault::Layout(cause).at(self.line.number));
        }
        Ok(false)
    }

    /// The outline of the next line that holds anything.
    pub(crate) fn below(&self) -> Option<Outline> {
        let mut next_lines = self.source.clone().take(MOST_LINES_BETWEEN + 1);
        next_lines.find_map(|(_, written)| {
            let (parts, words) = self.words_in(written)?;
            let may_go_on = comments::could_be_cells(parts.data, parts.comment, self.cells);
            let is_known = words.iter().all(|word| self.cells.knows(word));
            Some(Outline {
                has_label: parts.label.is_some(),
                is_known,
                may_go_on,
                ..Outline::of(&words)
            })
        })
    }

    /// Whether a row on one of the next so many `lines` has this `cell`, which is one character.
    pub(crate) fn has_below(&self, cell: &str, lines: usize) -> bool {
        let mut rows =
            self.source.clone().take(lines).filter_map(|(_, written)| self.words_in(written));
        rows.any(|(_, words)| words.contains(&cell) || words.len() == 1 && words[0].contains(cell))
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours { above: self.last_data, below: self.below() }
    }

    /// The words of a line that is looked at out of turn, unless it has none or is a border.
    fn words_in(&self, written: &'t str) -> Option<(Parts<'t>, Vec<&'t str>)> {
        let end =
            (0..=written.len().min(LONGEST_TITLE)).rfind(|&end| written.is_char_boundary(end))?;
        let written = &written[..end];
        let parts = Parts::of(written, self.cells);
        let mut rows = Rows::default();
        rows.cut(parts.data, self.cells, &mut Brackets::default());
        rows.words.retain(|word| !word.is_empty());
        let is_known = rows.words.iter().all(|word| self.cells.knows(word));
        let is_nothing =
            rows.words.is_empty() || is_fence(written) || !is_known && is_border(&rows.words);
        if is_nothing { None } else { Some((parts, rows.words)) }
    }

    fn find_first_data(&self) -> Option<Outline> {
        let mut above = None;
        let opening = self.source.clone().take(MOST_OPENING_LINES);
        for (parts, words) in opening.filter_map(|(_, written)| self.words_in(written)) {
            let candidate = self.candidate(&parts, &words, Neighbours { above, below: None });
            let outline = Outline { has_label: parts.label.is_some(), ..Outline::of(&words) };
            let is_second_row = above.is_some_and(|above| outline.is_like(above));
            if candidate.is_data() && (is_second_row || !candidate.is_heading()) {
                return Some(outline);
            }
            above = Some(outline);
        }
        None
    }

    fn candidate<'a>(
        &'a self,
        parts: &Parts<'a>,
        words: &'a [&'a str],
        neighbours: Neighbours,
    ) -> Candidate<'a> {
        Candidate {
            cells: self.cells,
            text: parts.data,
            words,
            has_label: parts.label.is_some_and(|label| label.is_worded),
            neighbours,
        }
    }

    /// Takes up a line as it is `written`, and says whether it is data.
    fn read(&mut self, written: &'t str, follows_bars: bool) -> Result<bool, Fault> {
        if is_fence(written) && !self.cells.knows(written.trim()) {
            self.part(Parting::EmptyLine);
            return Ok(false);
        }
        let parts = Parts::of(written, self.cells);
        let brackets = self.brackets.clone();
        self.line.is_continued = brackets.are_open();
        self.line.rows.cut(parts.data, self.cells, &mut self.brackets);
        if !self.line.rows.has_words() {
            self.pass_wordless(written, &parts)?;
            return Ok(false);
        }

        let words = || self.line.rows.words.iter().filter(|word| !word.is_empty());
        let has_only_cells = words().all(|word| self.cells.is_cell(word));
        let is_known = has_only_cells || words().all(|word| self.cells.knows(word));
        let is_sure = is_known && !(self.cells.has_any_letter() && parts.data.contains(is_letter));
        if !is_known && self.is_border(written) {
            self.pass_border(follows_bars);
            return Ok(false);
        }
        if self.is_title(written, &parts, is_sure)? {
            self.brackets = brackets;
            self.pass_title(written);
            return Ok(false);
        }
        self.line.has_only_cells = has_only_cells;
        self.line.is_known = is_known;
        self.take_data(written, &parts)?;
        Ok(true)
    }

    fn take_data(&mut self, written: &'t str, parts: &Parts<'t>) -> Result<(), Fault> {
        let mut outline = Outline::of(&self.line.rows.words);
        outline.has_label = parts.label.is_some();
        outline.is_known = self.line.is_known;
        outline.may_go_on = comments::could_be_cells(parts.data, parts.comment, self.cells);
        if outline.may_go_on {
            comments::require_whole_row(outline, self.neighbours(), self.cells)?;
        }
        if let Some(label) = parts.label {
            let above = &mut self.line.above;
            above.parting = Parting::Title;
            above.title = above.title.or(label.title);
            above.last_title = Some((self.line.number, written.trim()));
            above.size = label.size.or(above.size);
            above.mentioned_size = label.mentioned_size.or(above.mentioned_size);
        }
        self.line.text = parts.data;
        self.line.leaves_bracket_open = self.brackets.are_open();
        self.last_data = Some(outline);
        self.words_in_rows = 0;
        Ok(())
    }

    fn part(&mut self, parting: Parting) {
        self.line.above.parting = self.line.above.parting.max(parting);
    }

    /// Goes past a line that is empty, or is only a comment, a label, brackets or separators.
    fn pass_wordless(&mut self, written: &'t str, parts: &Parts<'t>) -> Result<(), Fault> {
        if comments::could_be_cells(parts.data, parts.comment, self.cells) {
            let (_, next_line) = self.source.clone().next().unwrap_or_default();
            comments::require_no_row(parts.comment, next_line, self.neighbours(), self.cells)?;
        }
        if let Some(label) = parts.label {
            self.line.above.size = label.size;
            self.pass_title(written);
        } else if self.line.rows.ends_board() {
            self.part(Parting::Bracket);
        } else if !self.line.rows.words.is_empty() {
            let is_in_table = self.line.rows.has_bars;
            self.line.above.empty_row = Some((self.line.number, is_in_table));
            self.part(if is_in_table { Parting::Nothing } else { Parting::EmptyLine });
        } else if parts.data.trim().is_empty() && !parts.comment.is_empty() {
            self.line.above.comment = Some(self.line.number);
        } else if written.trim().is_empty() {
            self.line.above.empty_lines += 1;
            self.part(Parting::EmptyLine);
        }
        Ok(())
    }

    fn is_border(&self, written: &str) -> bool {
        if !is_border(&self.line.rows.words) || written.contains(char::is_alphanumeric) {
            return false;
        }
        // Beside `x.x`, a `---` could be a row in another symbol.
        let outline = Outline::of(&self.line.rows.words);
        let could_be_lost = match self.cells.shape() {
            Shape::Stated(frame) => frame.rows() == 1,
            shape => matches!(shape, Shape::Drawn { .. }),
        };
        let is_plain =
            outline.is_ascii && (outline.words == 1 || outline.words == outline.characters);
        !(could_be_lost && is_plain && self.neighbours().any(|other| outline.is_like(other)))
    }

    /// Outside a table a border is as good as an empty line, and so are two in a row.
    fn pass_border(&mut self, follows_bars: bool) {
        let is_in_table = follows_bars && self.line.above.parting == Parting::Nothing;
        self.part(if is_in_table { Parting::Border } else { Parting::EmptyLine });
    }

    fn pass_title(&mut self, written: &'t str) {
        self.part(Parting::Title);
        let title = written.trim();
        self.line.above.last_title = Some((self.line.number, title));
        self.line.above.mentioned_size = labels::size_in(title).or(self.line.above.mentioned_size);
        // Single letters name the columns and not the board.
        if is_prose(title) {
            self.line.above.title = Some(title);
        }
    }
}

/// Whether `written` opens or closes a block of Markdown or LaTeX.
fn is_fence(written: &str) -> bool {
    let written = written.trim();
    let Some(name) =
        ["```", "~~~", "\\begin{", "\\end{"].iter().find_map(|fence| written.strip_prefix(fence))
    else {
        return false;
    };
    // Anything but the name of a language could be data.
    name.is_empty() || is_prose(name) && !name.trim().contains([' ', ',', '/', '`', '_'])
}
