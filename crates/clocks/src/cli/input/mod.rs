//! From flags and text to puzzles.

mod boards;
mod encoding;
mod layout;
mod numbers;
mod rules_file;
mod setting;

pub(super) use encoding::Dial;
pub(super) use setting::{RuleFlags, Setting, Source};
