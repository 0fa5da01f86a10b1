//! Pictures. It uses `rules`, and replays moves with `check`.

mod cells;
mod svg;

pub use svg::TooLargeToDraw;
