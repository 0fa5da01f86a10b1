//! The flags of `check`, and the files and exit codes of its two protocols.

use std::path::{Path, PathBuf};

use clap::Args;

use super::grade::{Judge, Strictness};
use super::verdict::Verdict;
use crate::reading::values::Values;
use crate::reading::{input, text};
use crate::writing::output;
use crate::{Ending, Failure, note};

/// Ends a `check` that was called wrongly. The usual exit 2 would blame the student.
pub(crate) fn fail(reason: &str) -> ! {
    let verdict = Verdict::Fail(reason.to_owned());
    note(&verdict);
    std::process::exit(verdict.testlib_code().into())
}

/// The arguments of `check`.
#[derive(Args, Debug)]
pub struct CheckFlags {
    /// The puzzle
    #[arg(required_unless_present = "files")]
    input: Option<PathBuf>,
    /// The output to judge (with --kattis: ANSWER)
    #[arg(required_unless_present = "files")]
    output: Option<PathBuf>,
    /// The expected output, which is itself checked (with --kattis: FEEDBACK_DIR)
    answer: Option<PathBuf>,
    /// A file to write the verdict to, as XML if -appes follows (with --kattis: any number of flags)
    #[arg(value_name = "REPORT")]
    rest: Vec<PathBuf>,
    /// Judge the .in and .out files in the working folder
    #[arg(long, conflicts_with_all = ["input", "kattis"])]
    files: bool,
    #[command(flatten)]
    strictness: Strictness,
    /// Be an ICPC output validator: judge standard input, and exit 42 or 43
    #[arg(long)]
    kattis: bool,
    #[arg(long, hide = true, requires = "rest")]
    appes: bool,
    /// testlib passes these two, and they change nothing.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

/// The files of one check.
struct Files {
    input: PathBuf,
    output: PathBuf,
    answer: Option<PathBuf>,
    report: Option<PathBuf>,
}

impl CheckFlags {
    /// Judges the output by the [`Judge`] that `load` makes of the input, and reports the verdict.
    /// The judge's files are named after `program`.
    pub fn run<J: Judge>(
        &self,
        program: &str,
        load: impl FnOnce(&Values) -> Result<J, Failure>,
    ) -> Ending {
        let files = self.files(program);
        [&files.input, &files.output]
            .into_iter()
            .chain(&files.answer)
            .for_each(|path| text::protect(path));
        let judge = input::read_file(&files.input).and_then(|values| load(&values));
        let verdict = judge.and_then(|judge| self.judge(&judge, &files));
        let mut verdict = verdict.unwrap_or_else(|failure| Verdict::Fail(failure.to_string()));
        if let Some(path) = &files.report {
            let report = if self.appes { verdict.xml() } else { verdict.to_string() };
            if let Err(failure) = output::write_to(Some(path), |out| Ok(writeln!(out, "{report}")?))
            {
                verdict = Verdict::Fail(failure.to_string());
            }
        }
        note(&verdict);
        Ending::Judged(if self.kattis { verdict.kattis_code() } else { verdict.testlib_code() })
    }

    fn files(&self, program: &str) -> Files {
        let or_judges = |path: &Option<PathBuf>, extension| {
            path.clone().unwrap_or_else(|| Path::new(program).with_extension(extension))
        };
        let (input, second) = (or_judges(&self.input, "in"), or_judges(&self.output, "out"));
        match (self.kattis, self.answer.clone(), &self.rest[..]) {
            (true, Some(feedback), _) => {
                let report = Some(feedback.join("judgemessage.txt"));
                Files { input, output: "-".into(), answer: Some(second), report }
            }
            (true, None, _) => {
                fail("--kattis needs INPUT ANSWER FEEDBACK_DIR, and the output on standard input")
            }
            (false, answer, [] | [_]) => {
                Files { input, output: second, answer, report: self.rest.first().cloned() }
            }
            (false, ..) => fail("too many files: expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]"),
        }
    }

    fn judge(&self, judge: &impl Judge, files: &Files) -> Result<Verdict, Failure> {
        // Kattis lets a problem with a validator leave its answer files empty.
        let is_left_empty = |path: &Path| {
            self.kattis
                && text::read_bytes(path, 2)
                    .is_ok_and(|bytes| bytes.is_some_and(|bytes| bytes.trim_ascii().is_empty()))
        };
        if let Some(path) = files.answer.as_deref().filter(|path| !is_left_empty(path)) {
            let verdict =
                Strictness { strict: false, ..self.strictness }.marking(judge).of_file(path)?;
            if !matches!(verdict, Verdict::Ok(_)) {
                return Ok(Verdict::Fail(format!(
                    "the answer in {} is wrong: {}",
                    text::name(path),
                    verdict.reason()
                )));
            }
        }
        let minds_spaces = self.kattis
            && self.rest.iter().any(|flag| flag.as_os_str() == "space_change_sensitive");
        let strictness =
            Strictness { strict: self.strictness.strict || minds_spaces, ..self.strictness };
        let verdict = strictness.marking(judge).of_file(&files.output);
        Ok(verdict.unwrap_or_else(|failure| Verdict::WrongFormat(failure.to_string())))
    }
}
