//! The words of a line, and the numbers among them.

/// Whether `c` parts two words.
#[inline]
pub fn is_separator(c: char) -> bool {
    // A byte-order mark turns up inside files that were joined.
    c.is_whitespace()
        || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '、' | '\u{feff}')
}

/// What stands between the separators of `line`.
#[inline]
pub fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Each character of `word`, as text of its own.
pub fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// The whole number that `word` is, if it has no minus sign and fits 64 bits. `9.0` is one, but not
/// `9.000`, which some would read as nine thousand.
#[inline]
pub fn number(word: &str) -> Option<u64> {
    word.parse().ok().or_else(|| whole_decimal(word))
}

#[cold]
fn whole_decimal(word: &str) -> Option<u64> {
    let (whole, fraction) = word.split_once('.')?;
    let is_zero = fraction.bytes().all(|digit| digit == b'0');
    if !is_zero || fraction.is_empty() || fraction.len() == 3 {
        return None;
    }
    whole.parse().ok()
}

/// Whether `line` reads as prose: it opens with a word, and at most half of it is numbers. `Test 1`
/// does, but not `x 9 12`, a row whose first value is mistyped.
pub fn is_worded(line: &str) -> bool {
    let first = words(line).find(|word| word.contains(char::is_alphanumeric));
    if !first.is_some_and(is_word) {
        return false;
    }
    let numbers = words(line).filter(|word| opens_with_digit(word)).count();
    2 * numbers <= words(line).count()
}

/// Whether `line` is like `Case 1` or `Test case 2`.
pub fn is_numbered_title(line: &str) -> bool {
    let ends_with_number =
        words(line).next_back().is_some_and(|last| number(last.trim_end_matches(':')).is_some());
    ends_with_number && is_worded(line) && words(line).count() <= 3
}

/// A word opens with two letters. One is enough in other scripts, where it may be a word by itself.
fn is_word(text: &str) -> bool {
    let after_marks = text.chars().skip_while(char::is_ascii_punctuation);
    let mut letters = after_marks.take_while(|c| c.is_alphabetic());
    let Some(first) = letters.next() else { return false };
    !first.is_ascii() || letters.next().is_some()
}

#[inline]
pub(crate) fn opens_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
