//! How a move is written in an answer: `3`, `-left`, `left+2`.

use super::amounts::{Amounts, Move};
use super::model::Rules;

impl Rules {
    /// The move of that `code` as an answer lists it, by its name if it has one.
    pub fn spell(&self, code: u32) -> String {
        let Some(Move { number, steps }) = self.decode(code) else { return code.to_string() };
        let name =
            self.names.get(number as usize - 1).cloned().unwrap_or_else(|| number.to_string());
        match self.amounts {
            Amounts::Any => format!("{name}{steps:+}"),
            _ if steps < 0 => format!("-{name}"),
            _ => name,
        }
    }

    /// The move that `word` spells, by name or by number, whether or not the rules allow it.
    pub fn read_move(&self, word: &str) -> Option<Move> {
        let digits = |text: &str| {
            let is_plain = text.bytes().all(|byte| byte.is_ascii_digit())
                && (text.len() == 1 || !text.starts_with('0'));
            text.parse::<i32>().ok().filter(|_| is_plain)
        };
        let named = |name: &str, steps| {
            let index = self.names.iter().position(|own| own == name);
            let number = index.map(|index| index as i32 + 1).or_else(|| digits(name))?;
            Some(Move { number: number as u32, steps })
        };
        let with_amount = || {
            let (name, amount) =
                word.split_at(word.rfind(['+', '-']).filter(|_| self.amounts == Amounts::Any)?);
            digits(&amount[1..]).and_then(|_| named(name, amount.parse().ok()?))
        };
        with_amount().or_else(|| named(word, 1)).or_else(|| named(word.strip_prefix('-')?, -1))
    }
}

/// Why an answer could not tell `name` from a number, an amount or another word, if it could not.
pub(super) fn fault_of_name(name: &str) -> Option<&'static str> {
    let before_digits = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name {
        _ if before_digits.is_empty() => Some("an answer could not tell it from a number"),
        _ if name.starts_with(['-', '+'])
            || before_digits != name && before_digits.ends_with(['-', '+']) =>
        {
            Some("an answer could not tell its sign from an amount")
        }
        _ if name.contains(|c: char| c.is_whitespace() || c.is_control()) => {
            Some("an answer could not tell it from two moves")
        }
        _ if name.eq_ignore_ascii_case("impossible") => {
            Some("an answer could not tell it from no solution")
        }
        _ => None,
    }
}
