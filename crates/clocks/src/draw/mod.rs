//! Pictures. It uses `rules`, and replays moves with `check`.

mod svg;

pub use svg::TooLargeToDraw;
