//! One puzzle of the command line.

use std::borrow::Cow;

use clocks::reading::Setting;
use clocks::{Puzzle, Rules};

/// A board, with its rules and its goal.
///
/// What has been read is needed to the end of the run, so it is never freed. A case of a batch then costs no
/// copy, and a solver may borrow the rules for as long as it is kept.
#[derive(Clone)]
pub(crate) struct Given {
    pub(crate) setting: &'static Setting,
    /// It is a solved board where the subcommand reads none.
    pub(crate) start: Cow<'static, [u16]>,
}

impl Given {
    pub(crate) fn new(setting: &'static Setting, start: Vec<u16>) -> Self {
        Self { setting, start: Cow::Owned(start) }
    }

    pub(crate) fn rules(&self) -> &'static Rules {
        &self.setting.rules
    }

    pub(crate) fn puzzle(&self) -> Puzzle<'_> {
        self.setting.puzzle(&self.start)
    }
}
