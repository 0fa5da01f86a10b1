//! How a line looks from afar. What may be a title is data if it looks like the row beside it.

use crate::words::is_letter;

/// The look of a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub(crate) words: usize,
    /// Those of all the words.
    pub(crate) characters: usize,
    pub(crate) has_letters: bool,
    pub(super) has_digits: bool,
    pub(super) is_ascii: bool,
    pub(super) has_label: bool,
    /// Whether all its words are cells or runs.
    pub(super) is_known: bool,
    /// Whether it ends in a `#` that could be a cell.
    pub(super) may_go_on: bool,
}

impl Outline {
    pub(crate) fn of(words: &[&str]) -> Self {
        let mut outline = Self { is_ascii: true, ..Self::default() };
        for word in words.iter().filter(|word| !word.is_empty()) {
            outline.words += 1;
            for c in word.chars() {
                outline.characters += 1;
                outline.has_letters |= is_letter(c);
                outline.has_digits |= c.is_ascii_digit();
                outline.is_ascii &= c.is_ascii();
            }
        }
        outline
    }

    /// Whether two such lines could be rows of one board: they have as many words, or are one word each
    /// and as long.
    pub(crate) fn is_like(self, other: Self) -> bool {
        self.words == other.words && (self.words > 1 || self.characters == other.characters)
    }

    /// Whether they would be alike if neither had spaces, as `# # #` and `x.x` would.
    pub(super) fn is_as_wide_as(self, other: Self) -> bool {
        let is_narrow = |line: Self| line.words == 1 || line.words == line.characters;
        let has_as_many = self.characters == other.characters;
        self.is_like(other) || has_as_many && is_narrow(self) && is_narrow(other)
    }
}

/// The outlines of the data above a line and of the line below it.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    pub(super) above: Option<Outline>,
    pub(super) below: Option<Outline>,
}

impl Neighbours {
    pub(super) fn any(self, test: impl Fn(Outline) -> bool) -> bool {
        self.above.into_iter().chain(self.below).any(test)
    }
}
