//! Says where an output first differs from the judge's exact bytes.

use super::verdict::Verdict;

/// Requires that a right answer was printed as `expected`, byte for byte.
pub(super) fn check(bytes: &[u8], expected: &[u8]) -> Result<(), Verdict> {
    if bytes == expected {
        return Ok(());
    }
    let agreed = bytes.iter().zip(expected).take_while(|(given, wanted)| given == wanted).count();
    let before = &bytes[..agreed];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let column = 1 + before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let found = describe(bytes.get(agreed));
    let expected = describe(expected.get(agreed));
    Err(Verdict::WrongFormat(format!(
        "the answer is right, but line {line}, column {column} has {found}, expected {expected}"
    )))
}

fn describe(byte: Option<&u8>) -> String {
    match byte {
        None => "the end of the file".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(b'\n') => "a newline".to_owned(),
        Some(b'\r') => "a carriage return".to_owned(),
        Some(b'\t') => "a tab".to_owned(),
        Some(&byte) if byte.is_ascii_graphic() => format!("`{}`", char::from(byte)),
        Some(byte) => format!("the byte {byte:#04x}"),
    }
}
