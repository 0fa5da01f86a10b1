//! Chooses how an answer is written, and writes `FROM-TO`, as moves are where there are several holes.

use std::rc::Rc;

use puzzle_cli::{Json, Notation, Word};
use shuttle::{Game, MAX_CELLS};

use super::spoken::Spoken;

/// `None` if moves are plain numbers.
pub(super) fn of(game: &Game) -> Option<Rc<dyn Notation>> {
    if game.start().holes() > 1 {
        return Some(Rc::new(FromTo { game: game.clone(), has_answer_key: false }));
    }
    if game.notation() == shuttle::Notation::Cells {
        return None;
    }
    Some(Rc::new(Spoken::of(game)))
}

/// As [`of`], for JSON that has the text of the answer too. That of a long row would not fit in memory.
pub(super) fn with_answer_key(game: &Game) -> Option<Rc<dyn Notation>> {
    if game.start().cells() > MAX_CELLS {
        return None;
    }
    if game.start().holes() > 1 {
        return Some(Rc::new(FromTo { game: game.clone(), has_answer_key: true }));
    }
    Some(Rc::new(Spoken::of(game)))
}

/// The key `answer` of JSON.
pub(super) fn answer_key(notation: &dyn Notation, moves: Option<&[u32]>) -> (&'static str, Json) {
    ("answer", moves.map(|moves| notation.line(&notation.words(moves))).into())
}

struct FromTo {
    game: Game,
    has_answer_key: bool,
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

    /// The cell that each move lands in.
    fn landings(&self, moves: &[u32]) -> Vec<Option<u32>> {
        moves.iter().map(|&code| self.game.decode(code).1).collect()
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

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        let landings = moves.map(|moves| self.landings(moves));
        let mut keys = vec![("to", landings.into())];
        if self.has_answer_key {
            keys.push(answer_key(self, moves));
        }
        keys
    }
}
