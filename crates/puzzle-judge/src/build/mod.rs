//! Makes a student's program ready to run.
//!
//! What was handed in is put in a temporary folder as a `copy`. So nothing is written beside the original, and no
//! classmate's file can stand in for a library. The `builder` takes the first of the coach's `tools` that passes
//! a `trial`, and has it `compile` the copy by a `recipe`.

mod builder;
mod compile;
mod copy;
mod java;
mod recipe;
mod tools;
mod trial;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::builder::{Builder, Built, Terms};
use self::tools::{Tool, is_interpreter};
use crate::fault::{Fault, Outcome, Setback};
use crate::language::Language;
use crate::messages::Tidier;
use crate::program::{Kind, Program, Project, interpreter_of};

impl Builder<'_> {
    pub(crate) fn build(&self, program: &Program) -> Result<Built, Setback> {
        match program {
            Program::Command(words) => self.build_command(words.clone()),
            Program::Project(project @ Project { kind: Kind::Source(language), .. }) => {
                self.build_source(project, *language)
            }
            Program::Project(project) => self.build_executable(project),
            Program::Unfit(cause) => Err(Fault::cannot_run(cause.clone()).into()),
        }
    }

    /// If a source does not compile, it may be meant in another way. The error is that of the likeliest.
    fn build_source(&self, project: &Project, language: Language) -> Result<Built, Setback> {
        // `.C` is C++ on Unix, and C on Windows.
        let may_be_cpp = project.main.name.extension().is_some_and(|extension| extension == "C");
        let first = self.build_in(if may_be_cpp { Language::Cpp } else { language }, project);
        let Err(Setback::Unfit(fault)) = &first else { return first };
        if may_be_cpp {
            return self.build_in(language, project).or(first);
        }
        // A source with no `main` may be a draft.
        if fault.outcome == Outcome::CompileError && !project.helpers.is_empty() {
            return self
                .build_in(language, &Project { helpers: Vec::new(), ..project.clone() })
                .or(first);
        }
        first
    }

    fn build_in(&self, language: Language, project: &Project) -> Result<Built, Setback> {
        match self.toolchains[&language].get_or_init(|| self.choose(language)) {
            Ok(toolchain) => {
                self.build_with(toolchain, project, self.terms.compile_time, self.terms.memory)
            }
            Err(Setback::Unfit(fault)) => Err(fault.clone().into()),
            Err(Setback::Internal(error)) => {
                Err(io::Error::new(error.kind(), error.to_string()).into())
            }
        }
    }

    /// As the system would, this gives a script's interpreter the rest of its line as one argument.
    fn build_executable(&self, project: &Project) -> Result<Built, Setback> {
        let folder = self.terms.scratch.folder()?;
        let copy = copy::project(project, self.terms.task, &folder)?.main;
        let line = interpreter_of(&copy).unwrap_or_default();
        let interpreter = line.trim().splitn(2, [' ', '\t']).filter(|word| !word.is_empty());
        if let Some(missing) = interpreter.clone().next().filter(|path| !Path::new(path).exists()) {
            return Err(Fault::lacks_interpreter(missing).into());
        }
        let words = interpreter.map(|word| word.trim().into()).chain([copy.into()]).collect();
        let tidier = Tidier { folders: vec![folder.place.clone()], renamed: None };
        let built =
            self.started_by(words, self.interpreter(&line)?, &[folder.place.root().to_owned()]);
        Ok(Built { tidier, folder: Some(folder), ..built })
    }

    /// A command may read the files and the folders that its words name.
    fn build_command(&self, mut words: Vec<OsString>) -> Result<Built, Setback> {
        let first = PathBuf::from(&words[0]);
        let mut tool = None;
        if !first.is_absolute() {
            tool = self.tools.find(first.as_os_str(), self.terms.scratch)?;
        } else if is_interpreter(&first) {
            tool = Some(Tool::at(&first));
        }
        if let Some(tool) = &tool {
            words[0] = tool.program.clone().into();
        }
        let program = PathBuf::from(&words[0]);
        let interpreter = self.interpreter(&interpreter_of(&program).unwrap_or_default())?;
        let places = tool.iter().chain(&interpreter).flat_map(|tool| tool.places.clone());
        let named = words.iter().map(PathBuf::from).filter(|path| path.is_absolute());
        let (files, folders): (Vec<PathBuf>, Vec<PathBuf>) = named.partition(|path| path.is_file());
        let places = places.chain(folders).collect();
        let program = interpreter.or(tool).map(|tool| tool.program).unwrap_or_default();
        Ok(self.started_by(words, Some(Tool { program, places }), &files))
    }

    /// The interpreter that a `#!` `line` names, if it is a known one and is not the student's own.
    fn interpreter(&self, line: &str) -> Result<Option<Tool>, Setback> {
        let mut words =
            line.split_whitespace().filter(|word| !word.starts_with('-') && !word.contains('='));
        let Some(named) = words
            .find(|word| !word.ends_with("/env"))
            .map(Path::new)
            .filter(|named| is_interpreter(named))
        else {
            return Ok(None);
        };
        if named.file_name() == Some(named.as_os_str()) {
            return self.tools.find(named.as_os_str(), self.terms.scratch);
        }
        let is_hidden =
            |path: &Path| self.terms.confinement.is_some_and(|confinement| confinement.hides(path));
        let is_trusted = named.is_absolute()
            && named.is_file()
            && !named.parent().is_some_and(is_hidden)
            && !is_hidden(named);
        Ok(is_trusted.then(|| Tool::at(named)))
    }
}
