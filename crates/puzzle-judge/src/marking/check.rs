//! The flags of `check`, and the files and exit codes of its two protocols.

use std::path::{Path, PathBuf};

use clap::Args;
use puzzle_io::values::Values;
use puzzle_io::{Ending, Failure, note, output, text};

use super::grade::Strictness;
use super::puzzle::Judge;
use super::verdict::Verdict;

/// Ends a `check` that was called wrongly. The usual exit 2 would blame the student.
pub fn fail(reason: &str) -> ! {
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
    /// A file to write the message to, or the verdict as XML if -appes follows (with --kattis: any words)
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

impl Files {
    /// Keeps the report from replacing any of the others.
    fn protect(&self) {
        text::protect(&self.input);
        text::protect(&self.output);
        if let Some(answer) = &self.answer {
            text::protect(answer);
        }
    }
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
        files.protect();
        let mut verdict = match self.verdict(&files, load) {
            Ok(verdict) => verdict,
            Err(failure) => Verdict::Fail(failure.to_string()),
        };
        if let Some(path) = &files.report
            && let Err(failure) = self.write_report(path, &verdict)
        {
            verdict = Verdict::Fail(failure.to_string());
        }
        note(&verdict);
        Ending::Judged(if self.kattis { verdict.kattis_code() } else { verdict.testlib_code() })
    }

    /// testlib's plain report holds only the message, since the exit code gives the verdict.
    fn write_report(&self, path: &Path, verdict: &Verdict) -> Result<(), Failure> {
        let report = if self.appes {
            verdict.xml()
        } else if self.kattis {
            verdict.to_string()
        } else {
            verdict.reason().to_owned()
        };
        output::write_text(Some(path), report + "\n")
    }

    /// The arguments are named as testlib has them. Kattis gives the second and third other meanings.
    fn files(&self, program: &str) -> Files {
        let judges = Path::new(program);
        let input = self.input.clone().unwrap_or_else(|| judges.with_extension("in"));
        let second = self.output.clone().unwrap_or_else(|| judges.with_extension("out"));
        let third = self.answer.clone();
        if self.kattis {
            let Some(feedback) = third else {
                fail("--kattis needs INPUT ANSWER FEEDBACK_DIR, and the output on standard input")
            };
            let report = Some(feedback.join("judgemessage.txt"));
            return Files { input, output: "-".into(), answer: Some(second), report };
        }
        if self.rest.len() > 1 {
            fail("too many files: expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]");
        }
        Files { input, output: second, answer: third, report: self.rest.first().cloned() }
    }

    /// An error is about the input or the expected output, and so is not the student's.
    fn verdict<J: Judge>(
        &self,
        files: &Files,
        load: impl FnOnce(&Values) -> Result<J, Failure>,
    ) -> Result<Verdict, Failure> {
        let mut judge = load(&Values::read(&files.input)?)?;
        let read = |path| self.strictness.marking(&judge).read(path);
        let answer = match &files.answer {
            Some(path) => Some((text::name(path), read(path)?)),
            None => None,
        };
        let output = read(&files.output);
        let verdict_so_far = |judge: &J| {
            if let Some((name, answer)) = &answer
                && let Some(flaw) = self.flaw_of_answer(judge, answer.as_deref())
            {
                return Verdict::Fail(format!("the answer in {name} is wrong: {}", flaw.reason()));
            }
            self.verdict_on_output(judge, &output)
        };

        // A search may take hours, so it waits until nothing but the length is left to judge.
        let verdict = verdict_so_far(&judge);
        if !matches!(verdict, Verdict::Unjudged(_)) {
            return Ok(verdict);
        }
        if let Err(failure) = judge.solve() {
            let solved = verdict.reason();
            let reason =
                format!("{failure}. The output is legal, and has it {solved}: see show --moves");
            return Ok(Verdict::Fail(reason));
        }
        Ok(verdict_so_far(&judge))
    }

    fn verdict_on_output(
        &self,
        judge: &impl Judge,
        output: &Result<Option<Vec<u8>>, Failure>,
    ) -> Verdict {
        let strictness = Strictness { strict: self.is_strict(), ..self.strictness };
        match output {
            Ok(Some(bytes)) => strictness.marking(judge).of(bytes),
            Ok(None) => Verdict::too_long(),
            Err(unreadable) => Verdict::WrongFormat(unreadable.to_string()),
        }
    }

    fn is_strict(&self) -> bool {
        let minds_spaces =
            self.rest.iter().any(|word| word.as_os_str() == "space_change_sensitive");
        self.strictness.strict || (self.kattis && minds_spaces)
    }

    /// The verdict on the expected output, if that is known to be wrong. `None` stands for one that is too long.
    fn flaw_of_answer(&self, judge: &impl Judge, answer: Option<&[u8]>) -> Option<Verdict> {
        let Some(bytes) = answer else { return Some(Verdict::too_long()) };
        // Kattis lets a problem with a validator leave its answer files empty.
        if self.kattis && text::decode(bytes).trim().is_empty() {
            return None;
        }
        match (Strictness { strict: false, ..self.strictness }).marking(judge).of(bytes) {
            Verdict::Ok(_) | Verdict::Unjudged(_) => None,
            wrong => Some(wrong),
        }
    }
}
