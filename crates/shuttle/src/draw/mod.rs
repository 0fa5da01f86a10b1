//! Pictures. It uses `rules`, and `graph` to show what is pruned.
//!
//! `storyboard` records a solution for the crate `puzzle-draw`, which makes an SVG or a page of it. It plays the
//! `hops` of the moves, and draws them as square `tiles` or as round `pieces`, which share some `parts`.
//! `dot` writes the graph of the `reachable` boards.

mod dot;
mod hops;
mod parts;
mod pieces;
mod reachable;
mod storyboard;
mod tiles;

pub use hops::Heading;
pub use puzzle_draw::TooLargeToDraw;
pub use tiles::Push;
