//! A user's text, made safe to show.

/// `text` as a message shows it: short, in quotes, and with nothing invisible.
pub fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 32;
    let mut shown = String::new();
    for (index, c) in text.chars().enumerate() {
        if index == MOST_CHARACTERS {
            shown.push('…');
            break;
        }
        if c.is_ascii_graphic() {
            shown.push(c);
        } else {
            shown.extend(c.escape_debug());
        }
    }
    format!("`{shown}`")
}

/// `text` as the content of an SVG or XML element. XML has no way to write U+FFFE and U+FFFF.
pub fn xml_escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
