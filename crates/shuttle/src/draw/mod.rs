//! Pictures, in SVG and DOT. It uses only `rules`.

mod dot;
mod limit;
mod svg;

pub use limit::TooLargeToDraw;
