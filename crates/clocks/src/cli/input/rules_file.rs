//! Reads a rules file as people save one.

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
        let (name, needed) = (text::name(path), units::bytes(needed));
        return Err(Failure::Stopped(format!(
            "reading {name} may take {needed}. Try a larger --max-memory"
        )));
    }
    RulesBuilder::from_toml(&without_titles(&text)).and_then(build).map_err(|error| {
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

/// Title lines become blank, so that messages still give the right line. `columns 3` is no title: it
/// is a key that has lost its `=`.
fn without_titles(text: &str) -> String {
    let is_title = |line: &&str| {
        let line = line.trim_start();
        let may_be_key = line.starts_with(|c: char| c.is_ascii_lowercase())
            && line.contains(|c: char| c.is_ascii_digit());
        line.starts_with('#') || !(may_be_key || line.contains(['=', '[']))
    };
    let titles = text.lines().take_while(is_title).count();
    "\n".repeat(titles) + text.splitn(titles + 1, '\n').nth(titles).unwrap_or_default()
}
