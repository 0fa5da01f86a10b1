//! The page of `show --html`: one file, which needs no network.

mod data;

use puzzle_text::xml_escaped;

use crate::BOARD_STYLE;
use crate::storyboard::Storyboard;

const SCRIPT: &str =
    concat!(include_str!("board.js"), include_str!("list.js"), include_str!("player.js"));

/// What a page says above its board. Any of it may be users' text.
pub struct Heading {
    /// The title that the input gives the puzzle.
    pub title: Option<String>,
    /// How good the solution is, or what is wrong with it.
    pub summary: String,
    /// How the board was read.
    pub reading: Option<String>,
    /// Whether there is no solution.
    pub is_impossible: bool,
}

impl Storyboard {
    /// The page.
    pub fn html(&self, heading: &Heading) -> String {
        let ending = if heading.is_impossible { "No solution".to_owned() } else { self.ending() };
        // Only a `<` can end the element that holds the JSON, and only its strings have one.
        let data = data::of(self, &ending).to_string().replace('<', "\\u003c");
        format!(
            include_str!("page.html"),
            title = xml_escaped(heading.title.as_ref().unwrap_or(&self.title)),
            summary = xml_escaped(&heading.summary),
            reading = xml_escaped(heading.reading.as_deref().unwrap_or_default()),
            legend = xml_escaped(&self.legend),
            board_style = BOARD_STYLE,
            page_style = include_str!("page.css"),
            data = data,
            script = SCRIPT,
        )
    }
}
