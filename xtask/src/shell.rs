//! Runs Cargo and the programs, and compares what they print.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::Result;

pub(crate) const PROGRAMS: [&str; 2] = ["shuttle", "clocks"];
/// Every build for the tests picks these same crates, so that no library is built twice with other features.
pub(crate) const TESTED: &str = "--locked --workspace --exclude bench";

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

/// Cargo, in the workspace's root, with the `words` of a command line.
pub(crate) fn cargo(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(words.split_whitespace()).current_dir(root());
    command
}

/// Runs `command`, which must succeed. If it does not, the error is all that it printed.
pub(crate) fn succeed(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(printed(&output).into())
    }
}

/// Standard output, and then standard error.
pub(crate) fn printed(output: &Output) -> String {
    let bytes = [&output.stdout[..], &output.stderr].concat();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The folder of built programs.
pub(crate) struct Programs(PathBuf);

impl Programs {
    /// The ones that the tests run, with the tests and the examples.
    pub(crate) fn tested() -> Result<Self> {
        Self::built_by(&mut cargo(&format!("build {TESTED} --bins --tests --examples")))
    }

    pub(crate) fn release() -> Result<Self> {
        Self::built_by(&mut cargo("build --locked --release --workspace --exclude xtask --bins"))
    }

    /// Cargo says where they are, which its configuration can change.
    fn built_by(build: &mut Command) -> Result<Self> {
        let messages = succeed(build.args(["--message-format", "json-render-diagnostics"]))?;
        for path in messages.lines().filter_map(executable_in) {
            if path.file_stem().is_some_and(|name| name == PROGRAMS[0]) {
                return Ok(Self(path.with_file_name("")));
            }
        }
        Err("Cargo built no program".into())
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        Command::new(self.0.join(program))
    }

    /// A folder to run in. It has only a copy of the class that the manuals mark.
    pub(crate) fn scratch(&self) -> Result<PathBuf> {
        let folder = self.0.join("xtask-scratch");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        for file in files(&root().join("fixtures/class"))? {
            let copy = folder.join(file.strip_prefix(root())?);
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::copy(file, copy)?;
        }
        Ok(folder)
    }
}

/// The program that one of Cargo's JSON messages reports, if it reports one.
fn executable_in(message: &str) -> Option<PathBuf> {
    let message: serde_json::Value = serde_json::from_str(message).ok()?;
    message["executable"].as_str().map(PathBuf::from)
}

/// Splits a command line as a shell does.
pub(crate) fn words(line: &str) -> Result<Vec<String>> {
    Ok(shlex::split(line).ok_or_else(|| format!("unbalanced quotes: {line}"))?)
}

/// Fails with a diff, under the heading `what`, unless the texts are the same.
pub(crate) fn expect_same(what: &str, expected: &str, actual: &str) -> Result<()> {
    if expected == actual {
        return Ok(());
    }
    let expected = with_visible_line_ends(expected);
    let actual = with_visible_line_ends(actual);
    let diff = similar::TextDiff::from_lines(&expected, &actual);
    Err(format!("{what}\n{}", diff.unified_diff().header("expected", "actual")).into())
}

fn with_visible_line_ends(text: &str) -> String {
    text.replace('\r', "␍").replace(" \n", "·\n")
}

/// Every file below `folder`, in order.
pub(crate) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path)?);
        } else {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}
