//! The tests that `judge` runs.

use std::path::{Path, PathBuf};

use puzzle_io::values::Values;
use puzzle_io::{Failure, text};

use crate::Judge;
use crate::order::name_parts;

/// What judges call the answer beside a test's input. It is not read, but it is the coach's work.
const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

/// A test's input, before it is read as a puzzle.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) struct Test<J> {
    pub(crate) name: String,
    pub(crate) input: Vec<u8>,
    pub(crate) judge: J,
}

impl Input {
    /// The test whose judge `load` makes of this input. It is solved now, since reports show its answer.
    pub(crate) fn into_test<J: Judge>(
        self,
        load: impl Fn(&Values) -> Result<J, Failure>,
    ) -> Result<Test<J>, Failure> {
        let values =
            Values::in_file(self.name.clone(), text::normalize(&text::decode(&self.bytes)));
        let mut judge = load(&values)?;
        judge.solve()?;
        Ok(Test { name: self.name, input: self.bytes, judge })
    }
}

/// The inputs of the usual suite, from their names and texts. Where several have one name, each is
/// numbered as its file is by `generate --suite`.
pub(crate) fn usual_inputs(suite: &[(String, String)]) -> Vec<Input> {
    let mut inputs = Vec::new();
    for ((name, text), number) in suite.iter().zip(1..) {
        let namesakes = suite.iter().filter(|(other, _)| other == name).count();
        let name = if namesakes > 1 { file_stem(number, name) } else { name.clone() };
        inputs.push(Input { name, bytes: text.clone().into_bytes() });
    }
    inputs
}

/// What the two files of a suite's test are called, before their extensions.
pub fn file_stem(number: usize, name: &str) -> String {
    format!("{number:02}-{name}")
}

/// The one test that `tests` is, or those in that folder.
pub(crate) fn read_inputs(tests: &Path) -> Result<Vec<Input>, Failure> {
    let paths = if tests.is_dir() { inputs_in(tests)? } else { vec![tests.to_owned()] };
    let mut inputs = Vec::new();
    for path in &paths {
        answers_of(path).iter().for_each(|answer| text::protect(answer));
        inputs.push(Input { name: text::name(path), bytes: text::read_input(path)? });
    }
    Ok(inputs)
}

/// Where the answer to an `input` may be.
pub(crate) fn answers_of(input: &Path) -> [PathBuf; 2] {
    ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension))
}

/// The `*.in` files of `folder`, with `2.in` before `10.in`.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = folder.read_dir().map_err(|error| text::cannot_read(folder, error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    if paths.is_empty() {
        return Err(Failure::Invalid(format!("{} has no *.in files", folder.display())));
    }
    paths.sort_by_cached_key(|path| name_parts(path.as_os_str()));
    Ok(paths)
}
