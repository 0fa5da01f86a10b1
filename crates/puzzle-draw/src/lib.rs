#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

// Each module uses only those before it in this list: limit, stage, storyboard, sheet, page.
mod limit;
#[cfg(feature = "page")]
mod page;
mod sheet;
mod stage;
mod storyboard;

pub use limit::{TooLargeToDraw, moves_to_draw};
#[cfg(feature = "page")]
pub use page::Heading;
pub use stage::{Art, CELL, Motion, Point, Sprite, Stage, Value, label};
pub use storyboard::{
    Change, Cue, Move, Step, Storyboard, numbering, split_into_steps, with_repeats,
};

const BOARD_STYLE: &str = include_str!("board.css");
