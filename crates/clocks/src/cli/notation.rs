//! How moves are written in answers and in JSON, where they are not plain numbers.

use clocks::reading::{Setting, Wca, WcaWord};
use clocks::{Amounts, Rules};
use puzzle_cli::{Keys, Notation, Word};

use super::grid::grid;

/// Moves with names, directions or amounts.
struct Spelled(&'static Setting);

/// `None` if the moves are plain numbers.
pub(super) fn of(setting: &'static Setting) -> Option<Box<dyn Notation>> {
    if setting.rules.amounts() == Amounts::Forward && setting.rules.names().is_empty() {
        return None;
    }
    Some(Box::new(Spelled(setting)))
}

/// `names` if the moves have any, and `counts` if those are asked for or the moves have amounts.
pub(super) fn json_keys(setting: &Setting, moves: Option<&[u32]>, wants_counts: bool) -> Keys {
    let rules = &setting.rules;
    let mut keys = Keys::new();
    if !rules.names().is_empty() {
        keys.push(("names", moves.map(|moves| setting.words(moves)).into()));
    }
    if wants_counts || rules.amounts() != Amounts::Forward {
        keys.push(("counts", moves.map(|moves| net_steps(moves, rules)).into()));
    }
    keys
}

/// How often each move is made: laid out as the board is, where moves are cells.
pub(super) fn write_counts(moves: &[u32], rules: &Rules) -> String {
    let counts = net_steps(moves, rules);
    if rules.moves_are_cells() {
        return grid(rules, &counts);
    }
    let words: Vec<String> = counts.iter().map(i32::to_string).collect();
    words.join(" ")
}

/// The net steps that `moves` make of each move of `rules`.
pub(super) fn net_steps(moves: &[u32], rules: &Rules) -> Vec<i32> {
    let mut steps = vec![0; rules.moves()];
    for made in moves.iter().filter_map(|&code| rules.decode(code)) {
        steps[made.number as usize - 1] += made.steps;
    }
    steps
}

impl Notation for Spelled {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        self.0.words(moves)
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        let Some(wca) = self.0.wca() else { return Box::new(|word| read(&self.0.rules, word)) };
        let mut is_turned_over = false;
        Box::new(move |word| read_wca(wca, word, &mut is_turned_over))
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        let made = moves.iter().filter_map(|&code| self.0.rules.decode(code));
        made.map(|made| i64::from(made.number) * i64::from(made.steps.signum())).collect()
    }
}

fn read(rules: &Rules, word: &str) -> Word {
    match rules.read_move(word) {
        Some(made) => rules.code(made).map_or(Word::Illegal, Word::Move),
        None => Word::Unreadable,
    }
}

fn read_wca(wca: Wca<'_>, word: &str, is_turned_over: &mut bool) -> Word {
    match WcaWord::parse(word) {
        Some(WcaWord::TurnOver) => {
            *is_turned_over = !*is_turned_over;
            Word::Aside
        }
        Some(WcaWord::Turn(made)) if made.steps == 0 => Word::Aside,
        Some(WcaWord::Turn(made)) => {
            wca.code(made, *is_turned_over).map_or(Word::Illegal, Word::Move)
        }
        Some(WcaWord::TooFar) => Word::Illegal,
        Some(WcaWord::Pins) | None => Word::Unreadable,
    }
}
