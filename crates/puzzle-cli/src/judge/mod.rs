//! `judge`: marks a class's programs on the tests. It uses `marking`, `run`, `reading` and `writing`.
//!
//! | step | where |
//! |---|---|
//! | The arguments become students, and the inputs become tests. | `flags`, `class`, `suite` |
//! | Threads take a student each, and build and run the program. | `exam`, `building`, `running` |
//! | The main thread grades each run, and keeps what a report will show. | `mark`, `fault`, `hints`, `excerpt`, `messages` |
//! | The marks are written as a table, JSON, CSV or letters. | `report` |

mod building;
mod class;
mod exam;
mod excerpt;
mod fault;
mod flags;
mod hints;
mod mark;
mod messages;
mod order;
mod report;
mod running;
mod suite;

pub use flags::JudgeFlags;
pub(crate) use running::serve_if_asked;
