//! The arguments that testlib and Kattis give a checker, made into ones that `check` can parse.

use std::ffi::OsString;

use clap::{Arg, Command};

/// The program, `check`, INPUT, ANSWER and FEEDBACK_DIR.
const BEFORE_KATTIS_WORDS: usize = 5;

/// `arguments` are a whole command line, for the subcommand `check`.
pub fn translate(check: &Command, mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.iter().any(|argument| argument == "--kattis") {
        arguments = without_dashed_words(check, arguments);
    }
    // testlib's one flag is long but has one dash.
    for argument in &mut arguments {
        if argument.eq_ignore_ascii_case("-appes") {
            *argument = "--appes".into();
        }
    }
    arguments
}

/// Kattis passes on whatever words a problem lists, such as `min -1`. Those that look like flags are
/// dropped, unless they are flags that can go with `--kattis`.
fn without_dashed_words(check: &Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let mut kept = Vec::new();
    let mut plain_words = 0;
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        if !text.starts_with('-') || text == "-" {
            plain_words += 1;
            kept.push(argument);
        } else if let Some(flag) = own_flag(check, &text) {
            let value_follows = flag.get_action().takes_values()
                && !flag.is_require_equals_set()
                && !text.contains('=');
            kept.push(argument);
            if value_follows {
                kept.extend(arguments.next());
            }
        } else if plain_words < BEFORE_KATTIS_WORDS {
            kept.push(argument);
        }
    }
    kept
}

/// The long flag of `check` that `word` gives, unless it is `--files`, which cannot go with `--kattis`.
fn own_flag<'a>(check: &'a Command, word: &str) -> Option<&'a Arg> {
    let name = word.strip_prefix("--")?.split('=').next()?;
    let mut flags = check.get_arguments().filter(|flag| flag.get_id() != "files");
    flags.find(|flag| flag.get_long() == Some(name))
}
