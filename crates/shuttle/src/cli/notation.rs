//! `FROM-TO`, as moves are written where there are several holes.

use std::rc::Rc;

use puzzle_cli::{Json, Notation, Word};
use shuttle::Game;

struct FromTo(Game);

/// `None` if there is one hole, and moves are plain numbers.
pub(super) fn of(game: &Game) -> Option<Rc<dyn Notation>> {
    if game.start().holes() <= 1 {
        return None;
    }
    Some(Rc::new(FromTo(game.clone())))
}

impl FromTo {
    fn read(&self, word: &str) -> Word {
        let Some((from, to)) = word.split_once('-') else { return Word::Unreadable };
        if !is_number(from) || !is_number(to) {
            return Word::Unreadable;
        }
        match (from.parse(), to.parse()) {
            (Ok(from), Ok(to)) => Word::Move(self.0.code(from, to)),
            // The number is too large to be any board's cell.
            _ => Word::Illegal,
        }
    }

    /// The cell that each move lands in.
    fn landings(&self, moves: &[u32]) -> Vec<Option<u32>> {
        moves.iter().map(|&code| self.0.decode(code).1).collect()
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Notation for FromTo {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        moves.iter().map(|&code| self.0.spell(code)).collect()
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        Box::new(|word| self.read(word))
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        moves.iter().map(|&code| self.0.decode(code).0.into()).collect()
    }

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        let landings = moves.map(|moves| self.landings(moves));
        vec![("to", landings.into())]
    }
}
