//! Pictures, in SVG and DOT. It uses `rules`, and `graph` to show what is pruned.

mod dot;
mod limit;
mod svg;

pub use limit::TooLargeToDraw;
