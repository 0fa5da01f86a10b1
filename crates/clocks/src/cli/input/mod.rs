//! From flags and files to the library's reader, and from its errors to advice.

mod advice;
mod flags;
mod preset;
mod source;

pub(super) use flags::RuleFlags;
pub(super) use source::{Given, Source};
