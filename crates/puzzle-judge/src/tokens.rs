//! The tokens of a source in C, or in any language that has its comments and its quotes.

pub(crate) fn is_name(token: &str) -> bool {
    token.starts_with(is_letter)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The names and the signs of a source, without its comments and its quoted text.
pub(crate) fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = after_asides(rest);
        let first = rest.chars().next()?;
        let length = if is_letter(first) {
            rest.find(|c| !is_letter(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        Some(token)
    })
}

/// What follows any white space, comments and quoted text that open `source`.
fn after_asides(mut source: &str) -> &str {
    loop {
        source = source.trim_start();
        // In `1'000` and `&'a str`, an apostrophe quotes nothing.
        let is_character = source.starts_with("'\\") || source.chars().nth(2) == Some('\'');
        let opens = |quote: &&str| source.starts_with(quote) && (*quote != "'" || is_character);
        let quote = ["\"\"\"", "\"", "'"].into_iter().find(opens);
        if let Some(quote) = quote {
            source = after_quote(&source[quote.len()..], quote);
        } else if let Some(comment) = source.strip_prefix("//") {
            source = comment.split_once(['\n', '\r']).map_or("", |(_, after)| after);
        } else if let Some(comment) = source.strip_prefix("/*") {
            source = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            return source;
        }
    }
}

/// What follows the first `quote` in `text` that no backslash escapes.
fn after_quote<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut characters = text.chars();
    loop {
        if let Some(after) = characters.as_str().strip_prefix(quote) {
            return after;
        }
        match characters.next() {
            Some('\\') => _ = characters.next(),
            // A quote that is left open must not hide the rest of the source.
            Some('\n') if quote.len() == 1 => return characters.as_str(),
            Some(_) => {}
            None => return "",
        }
    }
}
