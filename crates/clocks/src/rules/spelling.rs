//! How a move is written in an answer: `3`, `-left`, `left+2`.

use super::amounts::{Amounts, Move};
use super::model::Rules;

impl Rules {
    /// The move of that `code` as an answer lists it, by its name if it has one.
    pub fn spell(&self, code: u32) -> String {
        let Some(Move { number, steps }) = self.decode(code) else { return code.to_string() };
        let name = self.name_of(number);
        match self.amounts {
            Amounts::Any => format!("{name}{steps:+}"),
            _ if steps < 0 => format!("-{name}"),
            _ => name,
        }
    }

    /// What move `number` is called: its name, or else the number.
    #[doc(hidden)]
    pub fn name_of(&self, number: u32) -> String {
        match self.names.get(number as usize - 1) {
            Some(name) => name.clone(),
            None => number.to_string(),
        }
    }

    /// The move that `word` spells, by name or by number, whether or not the rules allow it.
    pub fn read_move(&self, word: &str) -> Option<Move> {
        if let Some(made) = self.read_with_amount(word) {
            return Some(made);
        }
        if let Some(number) = self.number_of(word) {
            return Some(Move { number, steps: 1 });
        }
        let number = self.number_of(word.strip_prefix('-')?)?;
        Some(Move { number, steps: -1 })
    }

    /// Reads a word such as `left+2`.
    fn read_with_amount(&self, word: &str) -> Option<Move> {
        if self.amounts != Amounts::Any {
            return None;
        }
        let (name, signed) = word.split_at(word.rfind(['+', '-'])?);
        let amount = plain_number(&signed[1..])?;
        let steps = if signed.starts_with('-') { -amount } else { amount };
        Some(Move { number: self.number_of(name)?, steps })
    }

    fn number_of(&self, name: &str) -> Option<u32> {
        match self.names.iter().position(|own| own == name) {
            Some(index) => Some(index as u32 + 1),
            None => Some(plain_number(name)? as u32),
        }
    }
}

/// The number in `text`, if it has no sign and no leading zero.
fn plain_number(text: &str) -> Option<i32> {
    let has_leading_zero = text.len() > 1 && text.starts_with('0');
    if has_leading_zero || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

/// Why an answer could not tell `name` from a number, an amount or another word, if it could not.
pub(super) fn fault_of_name(name: &str) -> Option<&'static str> {
    let before_digits = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let ends_with_amount = before_digits != name && before_digits.ends_with(['-', '+']);
    if before_digits.is_empty() {
        Some("an answer could not tell it from a number")
    } else if name.starts_with(['-', '+']) || ends_with_amount {
        Some("an answer could not tell its sign from an amount")
    } else if name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        Some("an answer could not tell it from two moves")
    } else if name.eq_ignore_ascii_case("impossible") {
        Some("an answer could not tell it from no solution")
    } else {
        None
    }
}
