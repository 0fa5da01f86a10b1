//! Verdicts on other people's answers. It uses `run`, `reading` and `writing`.

pub mod check;
mod grade;
mod verdict;
