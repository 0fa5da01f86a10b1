//! The order of names, as people expect it: `2.in` comes before `10.in`.

use std::ffi::OsStr;

/// A part of a name. Of two numbers, the shorter comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NamePart {
    Other(u8),
    Number { length: usize, digits: Vec<u8> },
}

/// A key to sort names by.
pub(crate) fn name_parts(name: &OsStr) -> Vec<NamePart> {
    let name = name.as_encoded_bytes();
    let mut parts = Vec::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            parts.push(NamePart::Number { length: run.len(), digits: run.to_vec() });
        } else {
            parts.push(NamePart::Other(run[0]));
        }
    }
    parts
}
