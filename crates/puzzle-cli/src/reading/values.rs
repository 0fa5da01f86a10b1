//! From text to the values in it, however they are laid out.

use std::fmt::Display;

use crate::Failure;
use crate::reading::text;

/// Stands between two arguments. It is white space, unless a reader takes each argument for a row.
pub const ARGUMENT_END: char = '\u{b}';

/// The text of a puzzle, and where it came from.
#[derive(Debug)]
pub struct Values {
    text: String,
    /// `None` for the command line, which has neither lines nor titles.
    file: Option<String>,
}

/// One value as it was written. It may not be a number.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    /// Its line, counting from 1.
    pub line: usize,
    /// The text, with nothing round it.
    pub text: &'a str,
}

impl Values {
    /// The values of the file that messages call `name`.
    pub fn in_file(name: String, text: String) -> Self {
        Self { text, file: Some(name) }
    }

    /// Values given on the command line.
    pub fn in_arguments(arguments: &[String]) -> Self {
        Self { text: text::normalize(&arguments.join(&ARGUMENT_END.to_string())), file: None }
    }

    /// The lines with their numbers, less `# comments`, an opening `N=`, and the titles above the
    /// first value. If every line looks like a title, none is one, so that it is complained of.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let has_comments = self.text.contains('#');
        let lines = move || {
            let lines = self.text.split('\n');
            lines.map(move |line| unlabelled(if has_comments { uncommented(line) } else { line }))
        };
        let has_values = |line: &str| has_digit(line) && !is_worded(line);
        let titles = self.file.as_ref().and_then(|_| lines().position(has_values));
        (1..).zip(lines()).skip(titles.unwrap_or(0))
    }

    /// Every line with its number, as it is written.
    pub fn raw_lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.text.split('\n'))
    }

    /// Whether the text is a file's, and so may have titles.
    pub fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// The values of those lines, in order.
    pub fn iter(&self) -> impl Iterator<Item = Value<'_>> {
        self.lines().flat_map(|(line, text)| words(text).map(move |text| Value { line, text }))
    }

    /// A note on the first comment that looks like a spreadsheet's error, such as `#N/A`.
    pub fn doubtful_comment(&self) -> Option<String> {
        const ERRORS: [&str; 8] =
            ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];
        let lines = self.text.contains('#').then(|| self.raw_lines())?;
        lines.into_iter().find_map(|(number, line)| {
            let comment = &line[line.find('#')?..];
            let error = ERRORS.iter().find(|error| comment.starts_with(**error))?;
            Some(format!("note: line {number}: `{error}` starts a comment, so the rest of the line is skipped"))
        })
    }

    /// The error for a `value` that is not what was `expected`.
    pub fn unexpected(&self, value: Value<'_>, expected: impl Display) -> Failure {
        self.error_at(
            Some(value),
            format_args!("found {}, expected {expected}", text::quoted(value.text)),
        )
    }

    /// An error on the line of `value`, or in the input as a whole.
    pub fn error_at(&self, value: Option<Value<'_>>, cause: impl Display) -> Failure {
        Failure::Invalid(match (&self.file, value) {
            (Some(file), Some(value)) => format!("{file}, line {}: {cause}", value.line),
            (Some(file), None) => format!("{file}: {cause}"),
            (None, _) => cause.to_string(),
        })
    }
}

impl Value<'_> {
    /// The value, if it is a whole number of at most 64 bits with no minus sign. `9.0` is one, but
    /// not `9.000`, which some would read as nine thousand.
    #[inline]
    pub fn number(self) -> Option<u64> {
        self.text.parse().ok().or_else(|| {
            let (whole, fraction) = self.text.split_once('.')?;
            let is_zero = fraction.bytes().all(|digit| digit == b'0');
            whole.parse().ok().filter(|_| is_zero && ![0, 3].contains(&fraction.len()))
        })
    }
}

/// Whether the input may hold many cases, and if not, what to say of values that are left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// `--batch` was given.
    Many,
    /// It was not, but it could be.
    One,
    /// This subcommand has no `--batch`.
    OnlyOne,
    /// The values are a goal.
    Goal,
}

impl Cases {
    /// The end of a message about input that goes on after its first case.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Many | Self::Goal => "",
            Self::One => "; for many cases, pass --batch",
            Self::OnlyOne => "; a subcommand takes one case, and has no --batch",
        }
    }

    /// Says which case, counting from 0, a `failure` is in, if there may be many.
    pub fn locate(self, index: usize, failure: Failure) -> Failure {
        if self == Self::Many {
            failure.within(format_args!("case {}", index + 1))
        } else {
            failure
        }
    }
}

/// What stands between the separators of `line`.
#[inline]
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `line` opens with a word, and is no more numbers than words: `Test 1`, but not a row
/// whose first value is mistyped.
pub fn is_worded(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_word = |word: &str| {
        let mut letters =
            word.chars().skip_while(char::is_ascii_punctuation).take_while(|c| c.is_alphabetic());
        letters.next().is_some_and(|first| !first.is_ascii() || letters.next().is_some())
    };
    let first = words(line).find(|word| word.contains(char::is_alphanumeric));
    first.is_some_and(is_word) && 2 * words(line).filter(is_number).count() <= words(line).count()
}

fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(values, _)| values)
}

/// A line without its opening `N=` or `n:`.
#[inline]
fn unlabelled(line: &str) -> &str {
    let after_name = line.trim_start_matches(is_separator).strip_prefix(['N', 'n']);
    after_name.and_then(|rest| rest.trim_start().strip_prefix(['=', ':'])).unwrap_or(line)
}

/// Whether `c` parts two values.
#[inline]
pub fn is_separator(c: char) -> bool {
    // A byte-order mark turns up inside files that were joined.
    c.is_whitespace()
        || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '、' | '\u{feff}')
}
