//! The WCA's notation for Rubik's Clock: `UR3+`, `ALL2-`, and `y2` to turn the clock over.

use crate::rules::{PIN_SETS, PinSet};
use crate::{Move, Rules};

const HALF_TURN: i32 = 6;
const TURN_OVER: &str = "y2";

/// What to call the six sets of pins that the WCA has no name for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinNames {
    /// By their pins, as `UL+DR`.
    Listed,
    /// As cubing.js does: `MUL`.
    Cubing,
}

/// One word of a scramble or of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WcaWord {
    /// `y2`.
    TurnOver,
    /// A move of the face that is in front, numbered as on a clock that has all its moves.
    Turn(Move),
    /// A move of more than half a turn.
    TooFar,
    /// Pins with no amount, which say what is left up at the end.
    Pins,
}

impl WcaWord {
    /// Reads `word`, in either case and with its pins in any order.
    pub fn parse(word: &str) -> Option<Self> {
        if word.eq_ignore_ascii_case(TURN_OVER) {
            return Some(Self::TurnOver);
        }
        let Some(unsigned) = word.strip_suffix(['+', '-', '−']) else {
            return number_of(word).map(|_| Self::Pins);
        };
        let pins = unsigned.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = number_of(pins)?;
        let amount: i32 = unsigned[pins.len()..].parse().ok()?;
        if amount > HALF_TURN {
            return Some(Self::TooFar);
        }
        let steps = if word.ends_with('+') { amount } else { -amount };
        Some(Self::Turn(Move { number, steps }))
    }
}

/// The number of the front's move that has this `name`, or these pins.
pub(super) fn number_of(name: &str) -> Option<u32> {
    let listed: Vec<&str> = name.split('+').collect();
    let is_it = |set: &PinSet| {
        let is_listed = |pin: &&str| listed.iter().any(|name| name.eq_ignore_ascii_case(pin));
        let has_these_pins = set.pins.len() == listed.len() && set.pins.iter().all(is_listed);
        has_these_pins || set.short_name.eq_ignore_ascii_case(name)
    };
    PIN_SETS.iter().position(is_it).map(|index| index as u32 + 1)
}

/// The words of an answer. Only the rules of Rubik's Clock have names for `pins`.
pub(super) fn answer_words(rules: &Rules, pins: Option<PinNames>, codes: &[u32]) -> Vec<String> {
    match pins {
        Some(names) => Wca { rules, names }.words(codes),
        None => codes.iter().map(|&code| rules.spell(code)).collect(),
    }
}

/// How a hand makes one move.
pub struct Grip {
    /// The move as an answer has it, after `y2` if that is due.
    pub(crate) words: Vec<String>,
    turns_over: bool,
    /// The face that is toward you: 0 for the front, and 1 for the back.
    pub face: usize,
    /// The pins that are up on that face.
    pub pins: &'static [&'static str],
    /// How far the wheel turns clockwise.
    pub(crate) hours: i32,
}

impl Grip {
    /// The wheel beside any pin that is up will do.
    pub(crate) fn wheel(&self) -> &'static str {
        self.pins[0]
    }

    /// What to do, in order.
    pub fn instructions(&self) -> Vec<String> {
        let mut instructions = Vec::new();
        if self.turns_over {
            instructions.push("Turn the clock over, 12 still on top".to_owned());
        }
        instructions.push(format!("Pins up: {}", self.pins.join(", ")));
        let hours = self.hours.abs();
        let plural = if hours == 1 { "" } else { "s" };
        let way = if self.hours < 0 { "anticlockwise" } else { "clockwise" };
        instructions.push(format!("Wheel {}: {hours} hour{plural} {way}", self.wheel()));
        instructions
    }
}

/// Writes the moves of one Rubik's Clock, whose rules list the front's and then the back's.
#[derive(Clone, Copy)]
pub struct Wca<'a> {
    /// Rules that are Rubik's Clock.
    pub rules: &'a Rules,
    /// What to call the sets of pins.
    pub names: PinNames,
}

impl Wca<'_> {
    fn moves_per_face(self) -> u32 {
        self.rules.moves() as u32 / 2
    }

    /// The code of the move that is `made` on the face in front; `None` if the rules lack it.
    pub fn code(self, made: Move, is_turned_over: bool) -> Option<u32> {
        if made.number > self.moves_per_face() {
            return None;
        }
        let offset = if is_turned_over { self.moves_per_face() } else { 0 };
        self.rules.code(Move { number: made.number + offset, ..made })
    }

    /// The words of an answer.
    fn words(self, codes: &[u32]) -> Vec<String> {
        let mut words = Vec::new();
        let mut previous = None;
        for made in codes.iter().filter_map(|&code| self.rules.decode(code)) {
            words.extend(self.grip(made, previous).words);
            previous = Some(made);
        }
        words
    }

    /// How a move is `made` after the `previous` one.
    pub(crate) fn grip(self, made: Move, previous: Option<Move>) -> Grip {
        let face_of = |made: Move| usize::from(made.number > self.moves_per_face());
        let face = face_of(made);
        let turns_over = face != previous.map_or(0, face_of);
        let mut words = vec![self.word(made)];
        if turns_over {
            words.insert(0, TURN_OVER.to_owned());
        }
        let pins = PIN_SETS[self.index_on_face(made)].pins;
        Grip { words, turns_over, face, pins, hours: made.steps }
    }

    fn index_on_face(self, made: Move) -> usize {
        ((made.number - 1) % self.moves_per_face()) as usize
    }

    /// A scramble as the WCA writes one, from random numbers `below` a bound. Its 14 amounts give
    /// each state once, so all are as likely.
    pub fn scramble(self, mut below: impl FnMut(usize) -> usize) -> String {
        let mut random_word = |number| self.word(Move { number, steps: below(12) as i32 - 5 });
        let front: Vec<String> = (1..=9).map(&mut random_word).collect();
        // The back's corners have turned with the front's, so only `U R D L ALL` are left.
        let back: Vec<String> = (5..=9).map(&mut random_word).collect();
        format!("{} {TURN_OVER} {}\n", front.join(" "), back.join(" "))
    }

    fn word(self, made: Move) -> String {
        let index = self.index_on_face(made);
        let name = match self.names {
            PinNames::Listed => &self.rules.names()[index],
            PinNames::Cubing => PIN_SETS[index].short_name,
        };
        let sign = if made.steps < 0 { '-' } else { '+' };
        format!("{name}{}{sign}", made.steps.abs())
    }
}
