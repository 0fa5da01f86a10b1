//! From WCA scrambles to the dials of Rubik's Clock, as it lies afterwards.

use puzzle_cli::Failure;
use puzzle_cli::values::{Cases, Value, Values, is_worded, words};

use super::setting::Setting;
use crate::cli::notation::{TURN_OVER, Wca};

/// Whether the input has a scramble, and not just the values of dials.
pub(super) fn are_in(values: &Values) -> bool {
    let is_a_move =
        |(_, line)| has_moves(line) || !values.is_file() && words_of(line).any(opens_with_pins);
    values.raw_lines().any(is_a_move)
}

/// Whether `word` is pins, alone or before a digit or a sign, as a mistyped move is.
fn opens_with_pins(word: &str) -> bool {
    let letters = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or(word).to_uppercase();
    ["UL", "UR", "DL", "DR", "U", "R", "D", "L", "ALL"].contains(&&letters[..])
}

fn has_moves(line: &str) -> bool {
    let is_move = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.ends_with(['+', '-', '−'])
            || word.eq_ignore_ascii_case(TURN_OVER)
    };
    words_of(line).any(is_move)
}

fn words_of(line: &str) -> impl Iterator<Item = &str> + Clone {
    Vec::from_iter(words(line.split('#').next().unwrap_or(line))).into_iter()
}

/// Adds the boards to `setting`: one for each line of a batch, and else one for all the lines.
pub(super) fn read(values: &Values, cases: Cases, setting: &mut Setting) -> Result<(), Failure> {
    let (wca, dials) = (Wca(setting.rules.clone()), setting.rules.clocks());
    let (mut title, mut has_turned) = (None, false);
    for (line, text) in values.raw_lines().filter(|(_, text)| words_of(text).next().is_some()) {
        let (index, value) = (setting.starts.len() / dials, |text| Value { line, text });
        let numbers: Option<Vec<u16>> =
            words_of(text).map(|word| word.parse().ok().filter(|&hour| hour <= 12)).collect();
        let is_title = values.is_file()
            && !has_moves(text)
            && is_worded(text)
            && 2 * words_of(text).filter(|word| opens_with_pins(word)).count()
                <= words_of(text).count();
        if is_title && (index == 0 || cases == Cases::Many) {
            title = Some(text.trim().to_owned());
            continue;
        }
        let turns = words_of(text).any(|word| word.eq_ignore_ascii_case(TURN_OVER));
        let continues = cases != Cases::Many && index > 0;
        if continues && (turns && has_turned || numbers.is_some()) {
            return Err(values.unexpected(
                value(text.trim()),
                format_args!("only one scramble{}", cases.advice()),
            ));
        }
        has_turned |= turns;
        if continues {
            setting.doubt = Some(format!(
                "note: line {line} is read as more of the same scramble{}",
                cases.advice()
            ));
        }
        let before = if continues { std::mem::take(&mut setting.starts) } else { vec![0; dials] };
        let board = match numbers.filter(|numbers| numbers.len() == dials) {
            Some(hours) => hours.into_iter().map(|hour| hour % 12).collect(),
            None => scrambled(&wca, before, text).map_err(|(word, expected)| {
                cases.locate(index, values.unexpected(value(word), expected))
            })?,
        };
        setting
            .titles
            .extend(title.take().filter(|_| cases == Cases::Many).map(|title| (index, title)));
        setting.starts.extend(board);
    }
    Ok(())
}

/// The error is a word, and what was expected in its place.
fn scrambled<'a>(
    wca: &Wca,
    mut board: Vec<u16>,
    line: &'a str,
) -> Result<Vec<u16>, (&'a str, &'static str)> {
    let mut words = Vec::from_iter(words_of(line));
    // Bare pins at the end say which are up, and a number at the start which scramble it is.
    while words.pop_if(|word| wca.number_of(word).is_some()).is_some() {}
    let is_numbered = words.len() > 1
        && words[0].trim_end_matches(['.', ':']).bytes().all(|byte| byte.is_ascii_digit());
    for &word in &words[usize::from(is_numbered)..] {
        match wca.front_move(word) {
            Some(made) if Wca::is_in_range(made) => _ = wca.0.play(&mut board, made),
            Some(_) => return Err((word, "an amount from 0 to 6")),
            None if word.eq_ignore_ascii_case(TURN_OVER) => board = wca.turned_over(&board),
            None => return Err((word, "a move such as UR3+, ALL2- or UL+DR1+, or y2")),
        }
    }
    Ok(board)
}
