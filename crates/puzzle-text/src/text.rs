//! The text of a puzzle.

use crate::error::{Error, Fault};

/// A longer line is refused, since its words would take many times its size in memory.
pub(crate) const LONGEST_LINE: usize = 32 << 20;

/// `text` with plain characters for full-width ones and for every space, and `\n` for every line
/// end. Nothing else is folded: `10³` is not 103.
pub fn normalize(text: &str) -> String {
    /// Some keyboards put it after a symbol such as ⬜, and some do not.
    const EMOJI_STYLE: char = '\u{fe0f}';
    let text = if text.is_ascii() {
        text.to_owned()
    } else {
        text.chars().filter(|&c| c != EMOJI_STYLE).map(plain).collect()
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
        '､' => '、',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The text of a puzzle, once it has been through [`normalize`].
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    /// All of it.
    pub content: &'a str,
    /// Whether each line is an argument of a command. Those have no titles, and if they are single cells
    /// they are one line.
    pub are_arguments: bool,
}

impl<'a> Text<'a> {
    /// The text of a file, a flag or a single argument.
    pub fn new(content: &'a str) -> Self {
        Self { content, are_arguments: false }
    }

    pub(crate) fn require_no_long_line(self) -> Result<(), Error> {
        if self.content.len() <= LONGEST_LINE {
            return Ok(());
        }
        let long_line = self.content.lines().position(|line| line.len() > LONGEST_LINE);
        let fault = Fault::layout("the line is longer than 32 MiB, which is the limit");
        long_line.map_or(Ok(()), |index| Err(fault.at(index + 1)))
    }
}
