//! From a command in the table of languages to the words that start it.
//!
//! In `$CC|cc|gcc -O2 $CFLAGS -o {program} {source}`:
//!
//! - `$CC|cc|gcc` is the words of the variable `CC` if it has any, and else the first of `cc` and `gcc`
//!   that is on the search path;
//! - `$CFLAGS` is the words of that variable;
//! - `{program}` and `{source}` are fields of the [`Blanks`].

use std::ffi::OsString;
use std::path::PathBuf;

use crate::roll::split;
use puzzle_io::units;

/// What the words in braces stand for.
pub(super) struct Blanks {
    /// The folder that the student's source is in, and any header with it.
    pub(super) origin: PathBuf,
    /// The temporary folder.
    pub(super) folder: PathBuf,
    /// The copy of the source there.
    pub(super) source: PathBuf,
    /// What the compiler makes.
    pub(super) program: PathBuf,
    /// The class to run, in Java.
    pub(super) class: String,
}

/// An error says what the coach's machine lacks.
pub(super) fn words(recipe: &str, blanks: &Blanks) -> Result<Vec<OsString>, String> {
    let mut words = Vec::new();
    for word in recipe.split(' ') {
        if let Some(filled) = blanks.fill(word) {
            words.push(filled);
        } else if words.is_empty() {
            words.extend(tool(word)?);
        } else if let Some(variable) = word.strip_prefix('$') {
            words.extend(words_of(variable)?);
        } else {
            words.push(word.into());
        }
    }
    Ok(words)
}

impl Blanks {
    /// `None` unless `word` ends in a blank.
    fn fill(&self, word: &str) -> Option<OsString> {
        let (opening, name) = word.strip_suffix('}')?.split_once('{')?;
        let mut filled = OsString::from(opening);
        match name {
            "origin" => filled.push(&self.origin),
            "folder" => filled.push(&self.folder),
            "source" => filled.push(&self.source),
            "program" => filled.push(&self.program),
            "class" => filled.push(&self.class),
            _ => return None,
        }
        Some(filled)
    }
}

/// The words of the first of the `choices` that this machine has.
fn tool(choices: &str) -> Result<Vec<OsString>, String> {
    let mut missing = Vec::new();
    for choice in choices.split('|') {
        if let Some(variable) = choice.strip_prefix('$') {
            let words = words_of(variable)?;
            if !words.is_empty() {
                return Ok(words);
            }
        } else if let Ok(path) = which::which(choice) {
            return Ok(vec![path.into()]);
        } else {
            missing.push(format!("`{choice}`"));
        }
    }
    Err(format!("no {} is on the search path", units::list(&missing, "or")))
}

fn words_of(variable: &str) -> Result<Vec<OsString>, String> {
    let value = std::env::var_os(variable).unwrap_or_default();
    match split(&value.to_string_lossy()) {
        Some(words) => Ok(words.into_iter().map(OsString::from).collect()),
        None => Err(format!("a quote in {variable} is not closed")),
    }
}
