//! The WCA's notation for Rubik's Clock: `UR3+`, `ALL2-`, and `y2` to turn the clock over.

use std::rc::Rc;

use clocks::{Move, Rules};
use puzzle_cli::{Json, Notation, Word};

/// The front's moves come first, and the back's follow in the same order.
const PER_FACE: u32 = 15;
const HALF_TURN: i32 = 6;
pub(crate) const TURN_OVER: &str = "y2";

pub(crate) struct Wca(pub(crate) Rc<Rules>);

impl Wca {
    /// The front's move of these `pins`, which may be in any order and either case.
    pub(crate) fn number_of(&self, pins: &str) -> Option<u32> {
        let set = |name: &str| {
            let spelled = match &name.to_uppercase()[..] {
                "U" => "UL+UR",
                "R" => "UR+DR",
                "D" => "DR+DL",
                "L" => "UL+DL",
                "ALL" => "UL+UR+DR+DL",
                other => other,
            }
            .to_owned();
            let mut pins = Vec::from_iter(spelled.split('+').map(str::to_owned));
            pins.sort();
            pins
        };
        let wanted = set(pins);
        (1..=PER_FACE)
            .zip(self.0.names())
            .find(|(_, name)| set(name) == wanted)
            .map(|(number, _)| number)
    }

    /// The move that `word` makes on the face that is in front, whatever its amount.
    pub(crate) fn front_move(&self, word: &str) -> Option<Move> {
        let (rest, sign) = word
            .strip_suffix('+')
            .map(|rest| (rest, 1))
            .or_else(|| Some((word.strip_suffix(['-', '−'])?, -1)))?;
        let pins = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        Some(Move {
            number: self.number_of(pins)?,
            steps: sign * rest[pins.len()..].parse::<i32>().ok()?,
        })
    }

    pub(crate) fn is_in_range(made: Move) -> bool {
        made.steps.abs() <= HALF_TURN
    }

    /// The dials once the clock has been turned over.
    pub(crate) fn turned_over(&self, board: &[u16]) -> Vec<u16> {
        let rows = self.0.rows(board);
        let face = |first: usize| {
            rows.iter()
                .flat_map(move |row| &row[first..first + 3])
                .flatten()
                .map(|&(_, value)| value)
        };
        let inner = face(0).enumerate().filter(|(place, _)| place % 2 == 1 || *place == 4);
        face(4).chain(inner.map(|(_, value)| value)).collect()
    }

    /// A scramble as the WCA writes one. Its 14 amounts give each state once, so all are as likely.
    pub(crate) fn scramble(&self, mut below: impl FnMut(usize) -> usize) -> String {
        let mut word = |number: u32| self.word(Move { number, steps: below(12) as i32 - 5 });
        let front = Vec::from_iter((1..=9).map(&mut word));
        format!("{} {TURN_OVER} {}\n", front.join(" "), Vec::from_iter((5..=9).map(word)).join(" "))
    }

    fn word(&self, Move { number, steps }: Move) -> String {
        let name = &self.0.names()[((number - 1) % PER_FACE) as usize];
        format!("{name}{}{}", steps.abs(), if steps < 0 { '-' } else { '+' })
    }
}

impl Notation for Wca {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        let (mut words, mut is_over) = (Vec::new(), false);
        for made in moves.iter().filter_map(|&code| self.0.decode(code)) {
            if is_over != (made.number > PER_FACE) {
                is_over = !is_over;
                words.push(TURN_OVER.to_owned());
            }
            words.push(self.word(made));
        }
        words
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        let mut is_over = false;
        Box::new(move |word| match self.front_move(word) {
            None if word.eq_ignore_ascii_case(TURN_OVER) => {
                is_over = !is_over;
                Word::Aside
            }
            None => Word::Unreadable,
            Some(made) if made.steps == 0 => Word::Aside,
            Some(made) => {
                let made =
                    Move { number: made.number + if is_over { PER_FACE } else { 0 }, ..made };
                self.0
                    .code(made)
                    .filter(|_| Self::is_in_range(made))
                    .map_or(Word::Illegal, Word::Move)
            }
        })
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        super::spelled::signed_numbers(moves, &self.0)
    }

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        super::spelled::json(self, moves, &self.0)
    }
}
