//! Lays small boards of text side by side.

use std::io::{self, Write};

use anstream::adapter::strip_str;

const PAGE_WIDTH: usize = 80;
/// The space between two panels.
const MARGIN: usize = 4;

/// Writes `panels` side by side, as many as fit a page. Each is a list of lines that are at most so `wide`.
pub fn write_panels(
    out: &mut dyn Write,
    wide: usize,
    panels: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let width = wide + MARGIN;
    let most_across = ((PAGE_WIDTH + MARGIN) / width).max(1);
    let mut across = Vec::new();
    for panel in panels {
        if across.len() == most_across {
            write_side_by_side(out, width, &across)?;
            writeln!(out)?;
            across.clear();
        }
        across.push(panel);
    }
    write_side_by_side(out, width, &across)
}

fn write_side_by_side(out: &mut dyn Write, width: usize, panels: &[Vec<String>]) -> io::Result<()> {
    let height = panels.iter().map(Vec::len).fold(0, usize::max);
    for index in 0..height {
        let mut line = String::new();
        for part in panels.iter().map(|lines| lines.get(index).map_or("", String::as_str)) {
            // Colour adds characters that take no room.
            let visible: usize = strip_str(part).map(|text| text.chars().count()).sum();
            line += part;
            line += &" ".repeat(width.saturating_sub(visible));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
