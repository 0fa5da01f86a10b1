//! Chooses how an answer is written, and writes `FROM-TO`, as moves are where there are several holes.

use puzzle_cli::{Keys, Notation, Word};
use shuttle::{Game, Solution};

use super::letters::LettersOrNames;

/// `None` if moves are plain numbers.
pub(super) fn of(game: &Game) -> Option<Box<dyn Notation>> {
    if game.start().holes() > 1 {
        return Some(Box::new(FromTo { game: game.clone() }));
    }
    if game.notation() == shuttle::Notation::Cells {
        return None;
    }
    Some(Box::new(LettersOrNames::of(game)))
}

/// `to` where there are several holes, and the text of the `answer` if a flag has chosen a notation.
pub(super) fn json_keys(game: &Game, solution: Option<&Solution>, has_notation: bool) -> Keys {
    let mut keys = Keys::new();
    // The text of a long row would not fit in memory.
    if game.is_long_row() {
        return keys;
    }
    let moves = || solution.map(|solution| solution.moves().collect::<Vec<u32>>());
    if game.start().holes() > 1 {
        keys.push(("to", moves().map(|moves| landings(game, &moves)).into()));
    }
    if has_notation {
        let notation = of(game).unwrap_or_else(|| Box::new(LettersOrNames::of(game)));
        keys.push(("answer", moves().map(|moves| notation.line(&notation.words(&moves))).into()));
    }
    keys
}

/// The cell that each move lands in.
fn landings(game: &Game, moves: &[u32]) -> Vec<Option<u32>> {
    moves.iter().map(|&code| game.decode(code).1).collect()
}

struct FromTo {
    game: Game,
}

impl FromTo {
    fn read(&self, word: &str) -> Word {
        let Some((from, to)) = word.split_once('-') else { return Word::Unreadable };
        if !is_number(from) || !is_number(to) {
            return Word::Unreadable;
        }
        match (from.parse(), to.parse()) {
            (Ok(from), Ok(to)) => Word::Move(self.game.code(from, to)),
            // The number is too large to be any board's cell.
            _ => Word::Illegal,
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Notation for FromTo {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        moves.iter().map(|&code| self.game.spell(code)).collect()
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        Box::new(|word| self.read(word))
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        moves.iter().map(|&code| self.game.decode(code).0.into()).collect()
    }
}
