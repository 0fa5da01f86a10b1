//! `judge`: runs programs on the tests, and reports the first that each one fails.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::command;
use super::grade::{Judge, Strictness};
use super::trial::{End, Outcome, Trial};
use super::verdict::Verdict;
use crate::reading::text;
use crate::reading::values::Values;
use crate::run::failure::harmless;
use crate::run::{limits, progress};
use crate::writing::output::{self, OutputFlag};
use crate::{Ending, Failure};

/// A program that has run out of time this often is not run again.
const MOST_TIMEOUTS: usize = 2;
/// A program that has printed this much more than the answer when time is up would never have stopped.
const ENDLESS_BYTES: u64 = 4 << 10;
/// What judges call the answer beside a test's input. It is not read, but it is the coach's work.
const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];
const QUOTED_LINES: usize = 8;
const QUOTED_BYTES: usize = 2 << 10;

/// The arguments of `judge`.
#[derive(Args, Debug)]
pub struct JudgeFlags {
    /// An executable, or a command in quotes, such as "python3 solution.py"
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<String>,
    /// The time for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = limits::parse_seconds)]
    timeout: Duration,
    /// Use the *.in files of DIR, in place of the suite
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    strictness: Strictness,
    /// Print one JSON object for each program
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
}

struct Test<J> {
    name: String,
    input: Vec<u8>,
    judge: J,
}

/// How one program fared.
struct Mark<'a> {
    program: &'a str,
    passed: usize,
    first_failure: Option<Failed<'a>>,
}

struct Failed<'a> {
    verdict: &'static str,
    reason: String,
    test: &'a str,
    input: &'a [u8],
    output: String,
}

impl JudgeFlags {
    /// Marks the programs on the task that the judge's files are named after. `suite` gives the names
    /// and inputs of the usual tests, easiest first, and `load` makes a [`Judge`] of an input.
    pub fn run<J: Judge>(
        &self,
        task: &str,
        suite: impl FnOnce() -> Result<Vec<(String, String)>, Failure>,
        load: impl Fn(&Values) -> Result<J, Failure>,
    ) -> Result<Ending, Failure> {
        let commands: Vec<_> = self
            .programs
            .iter()
            .map(|program| command::words(program, task))
            .collect::<Result<_, _>>()?;
        let inputs = match &self.tests {
            Some(folder) => read_inputs(folder)?,
            None => suite()?.into_iter().map(|(name, input)| (name, input.into_bytes())).collect(),
        };
        let test = |(name, input): (String, Vec<u8>)| {
            let judge =
                load(&Values::in_file(name.clone(), text::normalize(&text::decode(&input))))?;
            Ok(Test { name, input, judge })
        };
        let tests: Vec<Test<J>> = inputs.into_iter().map(test).collect::<Result<_, Failure>>()?;

        // The marking is inside, so that a file that cannot be written is refused before it.
        let mut marks = Vec::new();
        output::write_to(self.output.path(), |out| {
            let started = Instant::now();
            for (program, words) in self.programs.iter().zip(&commands) {
                let number = marks.len() + 1;
                let report = |test| {
                    progress::report(started.elapsed(), || {
                        format!(
                            "program {number} of {}, test {test} of {}",
                            commands.len(),
                            tests.len()
                        )
                    })
                };
                marks.push(self.mark(program, words, task, &tests, report)?);
            }
            if self.json {
                write_json(out, &marks, tests.len())?;
            } else {
                write_table(out, &marks, tests.len())?;
            }
            Ok(())
        })?;
        let has_failure = marks.iter().any(|mark| mark.first_failure.is_some());
        Ok(Ending::Judged(has_failure.into()))
    }

    fn mark<'a>(
        &self,
        program: &'a str,
        words: &[OsString],
        task: &str,
        tests: &'a [Test<impl Judge>],
        report: impl Fn(usize),
    ) -> Result<Mark<'a>, Failure> {
        let (mut mark, mut timeouts) = (Mark { program, passed: 0, first_failure: None }, 0);
        for (Test { name, input, judge }, number) in tests.iter().zip(1..) {
            report(number);
            let marking = self.strictness.marking(judge);
            let trial = Trial {
                words,
                task,
                input,
                timeout: self.timeout,
                most_output: marking.most_bytes(),
            };
            let Outcome { end, output, last_words } = trial.run().map_err(|error| {
                Failure::Invalid(format!("cannot run a test in a temporary folder: {error}"))
            })?;
            let graded = |verdict: Verdict| (verdict.word(), verdict.reason().to_owned());
            let (verdict, reason) = match &end {
                End::NotStarted(error) if error.kind() == io::ErrorKind::PermissionDenied => (
                    "cannot run",
                    format!(
                        "{error}: make it executable, or give a command such as \"python3 FILE\""
                    ),
                ),
                End::NotStarted(error) => ("cannot run", error.to_string()),
                End::WroteTooMuch => {
                    graded(Verdict::WrongFormat("it writes far more than any answer".to_owned()))
                }
                End::TimedOut if output.len() as u64 > ENDLESS_BYTES + marking.answer_bytes() => {
                    graded(Verdict::too_long())
                }
                End::TimedOut => {
                    ("too slow", format!("no answer within {} s", self.timeout.as_secs_f64()))
                }
                End::Exited(status) if !status.success() => {
                    ("crashed", format!("{status}{}", last_line(&last_words)))
                }
                End::Exited(_) => match marking.of(&output) {
                    Verdict::Ok(_) => {
                        mark.passed += 1;
                        continue;
                    }
                    Verdict::Fail(reason) => return Err(Failure::Invalid(reason).within(name)),
                    wrong => graded(wrong),
                },
            };
            mark.first_failure.get_or_insert_with(|| Failed {
                verdict,
                reason,
                test: name,
                input,
                output: excerpt(&output),
            });
            timeouts += usize::from(matches!(end, End::TimedOut));
            if timeouts == MOST_TIMEOUTS || matches!(end, End::NotStarted(_)) {
                break;
            }
        }
        Ok(mark)
    }
}

/// The `*.in` files of `folder`, with `2.in` before `10.in`.
fn read_inputs(folder: &Path) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let entries = folder.read_dir().map_err(|error| text::cannot_read(folder, error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    if paths.is_empty() {
        return Err(Failure::Invalid(format!("{} has no *.in files", folder.display())));
    }
    for path in &paths {
        for extension in ANSWER_EXTENSIONS {
            text::protect(&path.with_extension(extension));
        }
    }
    paths.sort_by_cached_key(|path| {
        let name = path.as_os_str().as_encoded_bytes();
        let parts = name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        parts.map(|part| (part[0].is_ascii_digit(), part.len(), part.to_vec())).collect::<Vec<_>>()
    });
    paths.iter().map(|path| Ok((text::name(path), text::read_input(path)?))).collect()
}

fn last_line(standard_error: &[u8]) -> String {
    let text = text::decode(standard_error);
    let line = text.lines().map(str::trim).rfind(|line| !line.is_empty());
    line.map(|line| format!(". Its last message: {}", text::clipped(line))).unwrap_or_default()
}

/// The first lines of a file, safe to print, and indented to follow a label.
fn excerpt(bytes: &[u8]) -> String {
    let text = text::decode(&bytes[..bytes.len().min(QUOTED_BYTES)]);
    let mut lines: Vec<String> =
        text.lines().take(QUOTED_LINES).map(|line| text::clipped(&harmless(line))).collect();
    if bytes.len() > QUOTED_BYTES || text.lines().nth(QUOTED_LINES).is_some() {
        lines.push("…".to_owned());
    }
    if text.trim_ascii().is_empty() { "(nothing)".to_owned() } else { lines.join("\n          ") }
}

fn write_json(out: &mut dyn Write, marks: &[Mark<'_>], tests: usize) -> io::Result<()> {
    marks.iter().try_for_each(|Mark { program, passed, first_failure }| {
        let failed = first_failure.as_ref();
        let row = serde_json::json!({
            "program": program,
            "passed": passed,
            "tests": tests,
            "verdict": failed.map_or("ok", |failed| failed.verdict),
            "input": failed.map(|failed| text::decode(failed.input)),
            "reason": failed.map(|failed| &failed.reason),
        });
        writeln!(out, "{row}")
    })
}

fn write_table(out: &mut dyn Write, marks: &[Mark<'_>], tests: usize) -> io::Result<()> {
    let name = |mark: &Mark<'_>| harmless(&mark.program.replace('\n', " "));
    let width =
        marks.iter().map(|mark| name(mark).chars().count()).fold("program".len(), usize::max);
    writeln!(out, "{:width$}  passed  verdict", "program")?;
    for mark in marks {
        let verdict = mark.first_failure.as_ref().map_or("ok", |failed| failed.verdict);
        writeln!(
            out,
            "{:width$}  {:>6}  {verdict}",
            name(mark),
            format!("{}/{tests}", mark.passed)
        )?;
    }
    for mark in marks {
        let Some(Failed { verdict, reason, test, input, output }) = &mark.first_failure else {
            continue;
        };
        writeln!(out, "\n{}: {verdict} on test {}", name(mark), harmless(test))?;
        writeln!(
            out,
            "  input   {}\n  output  {output}\n  reason  {}",
            excerpt(input),
            harmless(reason)
        )?;
    }
    Ok(())
}
