//! Pictures, in SVG and DOT. It uses `rules`, and `graph` to show what is pruned.
//!
//! `svg` lays out a page with a `figure` for each move. `dot` writes the graph of the `reachable` boards.

mod dot;
mod figure;
mod limit;
mod reachable;
mod svg;

pub use limit::TooLargeToDraw;
