//! `FROM-TO`, as moves are written where there are several holes.

use std::rc::Rc;

use puzzle_cli::{Json, Notation, Word};
use shuttle::Game;

struct FromTo(Game);

/// `None` if there is one hole, and moves are plain numbers.
pub(super) fn of(game: &Game) -> Option<Rc<dyn Notation>> {
    (game.start().holes() > 1).then(|| Rc::new(FromTo(game.clone())) as Rc<dyn Notation>)
}

impl Notation for FromTo {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        moves.iter().map(|&code| self.0.spell(code)).collect()
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        Box::new(move |word| {
            match word.split_once('-').filter(|(from, to)| is_number(from) && is_number(to)) {
                Some((from, to)) => from
                    .parse()
                    .ok()
                    .zip(to.parse().ok())
                    .map_or(Word::Illegal, |(from, to)| Word::Move(self.0.code(from, to))),
                None => Word::Unreadable,
            }
        })
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        moves.iter().map(|&code| self.0.decode(code).0.into()).collect()
    }

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        vec![(
            "to",
            moves
                .map(|moves| Vec::from_iter(moves.iter().map(|&code| self.0.decode(code).1)))
                .into(),
        )]
    }
}
