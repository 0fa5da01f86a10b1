//! A board as a drawing: the numbers that moves change, and the sprites that show them.

use std::rc::Rc;

use puzzle_text::xml_escaped;

/// The side of a cell. Like all lengths, it is in pixels at a picture's natural size.
pub const CELL: i32 = 48;

/// SVG elements that are drawn round the origin. Users' text gets into one only through [`label`].
pub type Art = Rc<str>;

/// A place or a size. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

/// All that is drawn of a board.
#[derive(Default)]
pub struct Stage {
    /// How much room it takes.
    pub size: Point,
    /// What moves change.
    pub values: Vec<Value>,
    /// Where a sprite that [glides](Motion::Glides) is, for each of its values.
    pub places: Vec<Point>,
    /// What is drawn, from back to front.
    pub sprites: Vec<Sprite>,
}

/// A number that moves change. It counts modulo its size.
#[derive(Clone, Copy)]
pub struct Value {
    /// What it is before the first move.
    pub start: usize,
    /// It is always below this.
    pub size: usize,
}

/// A part of the drawing.
pub struct Sprite {
    /// Where its origin is, unless it glides.
    pub at: Point,
    /// The index of the value that it follows.
    pub value: usize,
    /// How it follows.
    pub motion: Motion,
    /// What it looks like. Most motions need only one.
    pub arts: Rc<[Art]>,
}

/// How a sprite shows its value.
#[derive(Clone, Copy)]
pub enum Motion {
    /// It has no value.
    Stays,
    /// It goes to that one of the stage's places.
    Glides,
    /// It turns clockwise, once round for the value's size.
    Turns,
    /// It turns the other way, as a hand does that is seen from behind.
    TurnsBack,
    /// It has an art for each value.
    Changes,
    /// It is there only at this value.
    AppearsAt(usize),
    /// It shows its first art if the next move raises the value, and its second if that lowers it.
    Foretells,
}

impl Stage {
    /// Adds a sprite that no move changes.
    pub fn add_still(&mut self, at: Point, art: impl Into<Art>) {
        self.add(at, 0, Motion::Stays, art);
    }

    /// Adds a sprite that has one art.
    pub fn add(&mut self, at: Point, value: usize, motion: Motion, art: impl Into<Art>) {
        self.sprites.push(Sprite { at, value, motion, arts: [art.into()].into() });
    }
}

/// Any `text`, centred on `at`. Its font has this `size`, or a smaller one if it would be wider than `room`.
pub fn label(class: &str, text: &str, at: Point, size: i32, room: i32) -> String {
    const SMALLEST: i32 = 4;
    let size = size.min(room * 100 / width(text, 100).max(1)).max(SMALLEST);
    let baseline = at.y + size * 7 / 20;
    let x = at.x;
    let text = xml_escaped(text);
    format!(r#"<text class="{class}" font-size="{size}" x="{x}" y="{baseline}">{text}</text>"#)
}

/// About how wide `text` is in a bold font of this `size`.
pub(crate) fn width(text: &str, size: i32) -> i32 {
    // From here on lie the scripts whose letters are square, and emoji.
    const FIRST_WIDE: char = '\u{2600}';
    let percent_of_size = |c: char| match c {
        ' ' | ',' | '.' | ':' => 36,
        FIRST_WIDE.. => 115,
        _ if c.is_uppercase() => 78,
        _ => 66,
    };
    let percent: i64 = text.chars().map(percent_of_size).sum();
    (percent * i64::from(size) / 100).min(1 << 20) as i32
}
