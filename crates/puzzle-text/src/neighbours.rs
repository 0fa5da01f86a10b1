//! The lines beside a line, which are looked for only if a rule needs them.

use crate::comments::uncommented;
use crate::vocabulary::{Vocabulary, has_cells};
use crate::words::words;

/// The text above a line and the text below it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbours<'a> {
    pub(crate) above: &'a str,
    pub(crate) below: &'a str,
}

impl<'a> Neighbours<'a> {
    /// The nearest line on each side that is not empty, even if it is only a comment.
    pub(crate) fn with_comments(self) -> impl Iterator<Item = &'a str> {
        self.nearest(|line| words(line).next().is_some())
    }

    /// The nearest line on each side that has more than a comment, up to its comment.
    pub fn without_comments(self, vocabulary: &dyn Vocabulary) -> impl Iterator<Item = &'a str> {
        let nearest = self.nearest(|line| has_cells(uncommented(line, vocabulary), vocabulary));
        nearest.map(|line| uncommented(line, vocabulary))
    }

    fn nearest(self, counts: impl Fn(&&str) -> bool) -> impl Iterator<Item = &'a str> {
        let above = self.above.rsplit('\n').find(&counts);
        let below = self.below.split('\n').find(&counts);
        above.into_iter().chain(below)
    }
}
