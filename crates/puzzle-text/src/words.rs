//! What a single word looks like, whatever the puzzle.

/// Each character of `word`, as text of its own.
pub fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

/// Whether `word` is one or more of the digits 0 to 9.
pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The whole number that `word` is, if it has no minus sign and fits 64 bits. `9.0`, `9.` and `9E+00` are one,
/// but not `9.000`, which some would read as nine thousand.
#[inline]
pub fn number(word: &str) -> Option<u64> {
    word.parse().ok().or_else(|| whole_decimal(word))
}

#[cold]
fn whole_decimal(word: &str) -> Option<u64> {
    if word.contains('+') && word.starts_with(|c: char| c.is_ascii_digit()) {
        let value: f64 = word.parse().ok()?;
        return (value.fract() == 0.0 && value <= f64::from(u32::MAX)).then_some(value as u64);
    }
    let (whole, fraction) = word.split_once('.')?;
    let is_zero = fraction.bytes().all(|digit| digit == b'0');
    if !is_zero || fraction.len() == 3 {
        return None;
    }
    whole.parse().ok()
}

/// No batch has a count, or a case with a number, of more digits.
pub(crate) const LONGEST_NUMBER: usize = 8;

/// The number in `word`, if it is written as a count or a size is.
pub(crate) fn plain_number(word: &str) -> Option<usize> {
    let is_plain = is_digits(word) && word.len() <= LONGEST_NUMBER && !word.starts_with('0');
    if is_plain { word.parse().ok() } else { None }
}

/// Whether `word` could be a word of some language: it has two letters in a row, or an ideograph.
pub fn is_prose(word: &str) -> bool {
    let mut pairs = word.chars().zip(word.chars().skip(1));
    word.contains(is_ideograph) || pairs.any(|(first, next)| is_letter(first) && is_letter(next))
}

/// Whether `word` is written as the first of a title is: `Case`, but not `case` or `NaN`.
pub(crate) fn is_capitalised(word: &str) -> bool {
    !word.starts_with(char::is_lowercase) && !word.chars().skip(1).any(char::is_uppercase)
}

/// A byte that was not UTF-8 was most likely a letter.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

/// A letter of a script that has no capitals, where one may be a word by itself.
pub(crate) fn is_ideograph(c: char) -> bool {
    is_letter(c) && !c.is_lowercase() && !c.is_uppercase()
}

/// What a spreadsheet writes in place of a value that it cannot give, if `text` opens with that.
#[inline]
pub(crate) fn spreadsheet_error(text: &str) -> Option<&str> {
    const ERRORS: [&str; 8] =
        ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];
    if !text.starts_with('#') {
        return None;
    }
    ERRORS.into_iter().find(|error| text.starts_with(error))
}

/// The rows and the columns of a size such as `3x4` or `3 × 4`.
pub(crate) fn size(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

/// How many different `items` there are, counted up to `most`.
pub(crate) fn different<T: PartialEq>(items: impl Iterator<Item = T>, most: usize) -> usize {
    let mut seen = Vec::new();
    for item in items {
        if seen.len() == most {
            break;
        }
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen.len()
}
