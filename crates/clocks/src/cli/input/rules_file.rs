//! Reads a rules file within the limit on memory.

use std::path::Path;

use clocks::{Rules, RulesBuilder, RulesError};
use puzzle_cli::{Failure, text, units};

/// Any limit allows this much, as it allows the program itself.
const ALWAYS_ALLOWED: usize = 16 << 20;

pub(super) fn read(
    path: &Path,
    max_memory: usize,
    build: impl Fn(RulesBuilder) -> Result<Rules, RulesError>,
) -> Result<Rules, Failure> {
    let text = text::read(path)?;
    let needed: usize = text.bytes().map(parsing_cost).sum();
    if needed > max_memory.max(ALWAYS_ALLOWED) {
        let name = text::name(path);
        let needed = units::bytes(needed);
        return Err(Failure::Stopped(format!(
            "reading {name} may take {needed}. Try a larger --max-memory"
        )));
    }
    RulesBuilder::from_toml(&text).and_then(build).map_err(|error| {
        Failure::Invalid(text::clipped(&error.to_string())).within(text::name(path))
    })
}

/// The TOML parser builds a tree. This is about the most that it takes for each byte of the text.
fn parsing_cost(byte: u8) -> usize {
    match byte {
        b'=' | b'{' | b'.' => 1000,
        b'[' => 500,
        b',' => 200,
        b' ' | b'\t' | b'\n' => 50,
        _ => 4,
    }
}
