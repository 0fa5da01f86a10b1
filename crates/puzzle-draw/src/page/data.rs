//! A storyboard as the JSON that the page's script reads.
//!
//! A long solution repeats itself, so each distinct text, art, effect and cue stands once, and is named by its
//! index. Rows of numbers are packed by [`table`].

use std::collections::HashMap;
use std::hash::Hash;

use serde_json::{Value as Json, json};

use crate::stage::{Art, Motion, Point};
use crate::storyboard::{Change, Storyboard};

pub(super) fn of(storyboard: &Storyboard, ending: &str) -> Json {
    let stage = &storyboard.stage;
    let mut arts = Catalogue::default();
    let mut sprites = Vec::new();
    for sprite in &stage.sprites {
        let Point { x, y } = sprite.at;
        let (motion, shown_at) = numbered(sprite.motion);
        let art = arts.index_of(&*sprite.arts);
        sprites.push([x.into(), y.into(), sprite.value as i64, motion, shown_at, art]);
    }

    let mut effects = Catalogue::default();
    let mut cues = Catalogue::default();
    let mut texts = Catalogue::default();
    let mut moves = Vec::new();
    for (step, number) in storyboard.steps.iter().zip(0..) {
        for made in &step.moves {
            let effect = effects.index_of(&*made.changes);
            let cue = made.cue.as_ref().map_or(-1, |cue| cues.index_of(cue));
            let words = texts.index_of(made.words.as_str());
            let note = texts.index_of(made.note.as_str());
            moves.push([number, made.times as i64, effect, cue, words, note]);
        }
    }
    let cues = table(cues.items.iter().map(|cue| {
        let art = arts.index_of(std::slice::from_ref(&cue.art));
        [cue.at.x.into(), cue.at.y.into(), art]
    }));

    json!({
        "width": stage.size.x,
        "height": stage.size.y,
        "values": table(stage.values.iter().map(|value| [value.start as i64, value.size as i64])),
        "places": table(stage.places.iter().map(|place| [place.x.into(), place.y.into()])),
        "sprites": table(sprites),
        "arts": arts.items.into_iter().map(as_text).collect::<Vec<_>>(),
        "changes": table(effects.items.into_iter().zip(0..).flat_map(rows_of_effect)),
        "cues": cues,
        "texts": texts.items,
        "moves": table(moves),
        "isMap": storyboard.is_map,
        "wrongMove": storyboard.wrong_move,
        "ending": ending,
    })
}

/// The motion's index among the `MOTIONS` of `board.js`, and the value at which it appears.
fn numbered(motion: Motion) -> (i64, i64) {
    match motion {
        Motion::Stays => (0, 0),
        Motion::Glides => (1, 0),
        Motion::Turns => (2, 0),
        Motion::TurnsBack => (3, 0),
        Motion::Changes => (4, 0),
        Motion::AppearsAt(value) => (5, value as i64),
        Motion::Foretells => (6, 0),
    }
}

fn as_text(arts: &[Art]) -> Vec<&str> {
    arts.iter().map(|art| &**art).collect()
}

fn rows_of_effect((changes, index): (&[Change], i64)) -> impl Iterator<Item = [i64; 3]> {
    changes.iter().map(move |change| [index, change.value as i64, change.by.into()])
}

/// The `rows` as one flat list. Each number is the difference from the one above it, which mostly has one digit.
fn table<const WIDTH: usize>(rows: impl IntoIterator<Item = [i64; WIDTH]>) -> Vec<i64> {
    let mut differences = Vec::new();
    let mut above = [0; WIDTH];
    for row in rows {
        differences.extend(row.iter().zip(above).map(|(number, above)| number - above));
        above = row;
    }
    differences
}

/// Distinct items, in the order in which they first came.
struct Catalogue<'a, T: ?Sized> {
    items: Vec<&'a T>,
    indexes: HashMap<&'a T, i64>,
}

impl<T: ?Sized> Default for Catalogue<'_, T> {
    fn default() -> Self {
        Self { items: Vec::new(), indexes: HashMap::new() }
    }
}

impl<'a, T: ?Sized + Eq + Hash> Catalogue<'a, T> {
    fn index_of(&mut self, item: &'a T) -> i64 {
        *self.indexes.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as i64 - 1
        })
    }
}
