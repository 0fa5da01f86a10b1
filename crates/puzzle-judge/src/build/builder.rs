//! What the steps of building share, and what they make.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use super::tools::{Tool, Tools, family};
use crate::confine::{Confinement, Reach};
use crate::fault::Setback;
use crate::language::Language;
use crate::messages::Tidier;
use crate::run::Folder;

/// What every program is built for.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub(crate) task: &'a str,
    pub(crate) compile_time: Duration,
    /// What a test may use.
    pub(crate) memory: u64,
    pub(crate) confinement: Option<&'a Confinement>,
    pub(crate) scratch: &'a Folder,
}

pub(crate) struct Builder<'a> {
    pub(crate) terms: Terms<'a>,
    pub(super) tools: Tools,
    /// Each is chosen when it is first needed.
    pub(super) toolchains: HashMap<Language, OnceLock<Result<Toolchain, Setback>>>,
}

/// A program that is ready to run.
#[derive(Default)]
pub(crate) struct Built {
    pub(crate) words: Vec<OsString>,
    pub(crate) variables: Vec<(String, OsString)>,
    /// `None` if it is not confined.
    pub(crate) reach: Option<Reach>,
    /// Whether its language gets more time.
    pub(crate) is_slow: bool,
    pub(crate) tidier: Tidier,
    /// Holds what was copied and compiled, if anything was.
    pub(super) folder: Option<Folder>,
}

pub(super) struct Toolchain {
    pub(super) language: Language,
    /// Its places include what the coach's words name.
    pub(super) tool: Tool,
    /// What follows the tool in `CC`, and the words of `CFLAGS`.
    pub(super) arguments: Vec<OsString>,
    pub(super) flags: Vec<OsString>,
    /// The trial's program, once that has passed.
    pub(super) trial: Option<Built>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(terms: Terms<'a>) -> Self {
        let toolchains = Language::ALL.map(|language| (language, OnceLock::new())).into();
        Self { terms, tools: Tools::default(), toolchains }
    }

    pub(super) fn started_by(
        &self,
        words: Vec<OsString>,
        tool: Option<Tool>,
        own: &[PathBuf],
    ) -> Built {
        let is_slow = tool
            .as_ref()
            .is_some_and(|tool| ["python", "pypy", "java"].contains(&&*family(&tool.program)));
        Built { words, reach: self.reach(tool.as_ref(), own), is_slow, ..Built::default() }
    }

    /// What a job may read that needs this `tool`, and has its `own` files.
    pub(super) fn reach(&self, tool: Option<&Tool>, own: &[PathBuf]) -> Option<Reach> {
        let places = tool.map_or(&[][..], |tool| &tool.places);
        let folder = tool.map(Tool::folder).filter(|folder| folder.is_absolute());
        Some(self.terms.confinement?.reach(places, own, folder.as_deref()))
    }
}
