//! From a command in the table of languages to the words that start it.
//!
//! In `{tool} -O2 -I{headers} -o {program}`, a word with a blank is repeated for each value of that blank, and is
//! left out if there is none.

use std::collections::HashMap;
use std::ffi::OsString;

/// What the words in braces stand for.
#[derive(Default)]
pub(super) struct Blanks(HashMap<&'static str, Vec<OsString>>);

impl Blanks {
    pub(super) fn set(
        &mut self,
        name: &'static str,
        values: impl IntoIterator<Item: Into<OsString>>,
    ) {
        self.0.insert(name, values.into_iter().map(Into::into).collect());
    }

    pub(super) fn fill(&self, recipe: &str) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in recipe.split(' ') {
            let Some((before, rest)) = word.split_once('{') else {
                words.push(word.into());
                continue;
            };
            let (name, after) = rest.split_once('}').expect("a blank is closed");
            for value in &self.0[name] {
                words.push(
                    [before.as_ref(), value.as_os_str(), after.as_ref()].into_iter().collect(),
                );
            }
        }
        words
    }
}
