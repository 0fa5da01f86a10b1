//! Pictures. It uses `rules` and `reading`, and replays moves with `check`.
//!
//! `steps` puts moves into words, for the text of `show` too. `storyboard` records them for the crate
//! `puzzle-draw`, which makes an SVG or a page. The board is drawn as `lights`, as `dials`, or as `rubik`'s Clock.

mod dials;
mod lights;
mod rubik;
mod steps;
mod storyboard;

pub use puzzle_draw::TooLargeToDraw;
pub use steps::Step;
