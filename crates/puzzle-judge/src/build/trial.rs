//! Chooses the compiler or the interpreter of a language. Each first builds and runs a program that is known to be
//! right, as it would a student's. So a fault of the machine is never a student's verdict.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzle_io::{text, units};

use super::builder::{Builder, Built, Toolchain};
use super::tools::{Tool, located};
use crate::excerpt::{one_line, read_both_ends};
use crate::fault::{Fault, Setback};
use crate::language::Language;
use crate::messages::main_line;
use crate::program::{File, Kind, Project};
use crate::roll::split;
use crate::run::{End, Job, Keeper};

/// Go may have to compile its library first.
const TIME_OF_TRIAL: Duration = Duration::from_secs(180);
const MEMORY_OF_TRIAL: u64 = 1 << 30;

impl Builder<'_> {
    /// The first toolchain of `language` that passes its trial.
    pub(super) fn choose(&self, language: Language) -> Result<Toolchain, Setback> {
        let recipe = language.recipe();
        let blame = |cause| Fault::cannot_run(format!("it is in {}, but {cause}", recipe.name));
        let [named, flags] =
            recipe.overrides.map_or([Ok(Vec::new()), Ok(Vec::new())], |names| names.map(words_of));
        let (named, flags) = (named.map_err(blame)?, flags.map_err(blame)?);
        let usual = recipe.tools.iter().map(|&tool| vec![tool.to_owned()]);
        let choices: Vec<Vec<String>> =
            if named.is_empty() { usual.collect() } else { vec![named] };

        let mut first_fault = None;
        for words in &choices {
            match self.try_tool(language, words, &flags) {
                Ok(Some(toolchain)) => return Ok(toolchain),
                Ok(None) => {}
                Err(Setback::Unfit(fault)) => _ = first_fault.get_or_insert(fault.reason),
                Err(internal) => return Err(internal),
            }
        }
        let names: Vec<String> =
            choices.iter().map(|words| format!("`{}`", one_line(&words[0]))).collect();
        let missing = format!("no {} is on the search path", units::list(&names, "or"));
        Err(blame(first_fault.unwrap_or(missing)).into())
    }

    /// `None` if this machine lacks the tool that `words` start.
    fn try_tool(
        &self,
        language: Language,
        words: &[String],
        flags: &[String],
    ) -> Result<Option<Toolchain>, Setback> {
        let by_path =
            || located(&words[0]).1.filter(|path| path.is_file()).map(|path| Tool::at(&path));
        let Some(mut tool) =
            self.tools.find(words[0].as_ref(), self.terms.scratch)?.or_else(by_path)
        else {
            return Ok(None);
        };
        let [arguments, flags] = [&words[1..], flags].map(|words| {
            let (words, paths): (Vec<OsString>, Vec<Option<PathBuf>>) =
                words.iter().map(|word| located(word)).unzip();
            tool.places.extend(paths.into_iter().flatten());
            words
        });
        let toolchain = Toolchain { language, tool, arguments, flags, trial: None };
        match self.pass_trial(&toolchain) {
            Ok(trial) => Ok(Some(Toolchain { trial: Some(trial), ..toolchain })),
            Err(Setback::Unfit(fault)) => {
                Err(self.blame_machine(&toolchain.tool.program, &fault.reason).into())
            }
            Err(internal) => Err(internal),
        }
    }

    fn pass_trial(&self, toolchain: &Toolchain) -> Result<Built, Setback> {
        let language = toolchain.language;
        let folder = self.terms.scratch.folder()?;
        let source = folder.place.root().join("trial").with_extension(language.extension());
        folder.write(&source, language.recipe().trial.as_bytes())?;
        let project = Project::alone(File::at(&source), Kind::Source(language));
        let built = self.build_with(toolchain, &project, TIME_OF_TRIAL, MEMORY_OF_TRIAL)?;

        let job = Job {
            reach: built.reach.clone(),
            ..Job::of_tool(built.words.clone(), &folder.place, TIME_OF_TRIAL)
        };
        let end = Keeper::default().run(&job)??.end;
        let output = text::decode(&read_both_ends(&folder.place.standard_output())).into_owned();
        match end {
            End::Finished if output.lines().any(|line| line == "ok") => Ok(built),
            End::Crashed(status) => Err(Fault::crashed(&status, &output).into()),
            _ => Err(Fault::cannot_run("it gives no answer".to_owned()).into()),
        }
    }

    fn blame_machine(&self, tool: &Path, reason: &str) -> Fault {
        let advice = if self.terms.confinement.is_some() {
            ". If it needs a folder that it may not read, pass --allow-read"
        } else {
            ""
        };
        let reason = main_line(reason);
        Fault::cannot_run(format!(
            "this machine's `{}` fails on a program that is right: {reason}{advice}",
            tool.display()
        ))
    }
}

fn words_of(variable: &str) -> Result<Vec<String>, String> {
    let value = std::env::var_os(variable).unwrap_or_default();
    split(&value.to_string_lossy()).ok_or_else(|| format!("a quote in {variable} is not closed"))
}
