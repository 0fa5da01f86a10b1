//! The flags of `check`, and the files and exit codes of its two protocols.

use std::path::{Path, PathBuf};

use clap::Args;

pub use crate::marking::grade::Judge;
use crate::marking::grade::Marking;
use crate::marking::verdict::Verdict;
use crate::reading::input;
use crate::reading::text;
use crate::reading::values::Values;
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
    input: PathBuf,
    /// The output to judge (with --kattis: ANSWER)
    output: PathBuf,
    /// The expected output, which is itself checked (with --kattis: FEEDBACK_DIR)
    answer: Option<PathBuf>,
    /// Require the judge's layout, byte for byte
    #[arg(long)]
    strict: bool,
    /// Accept every shortest solution, and digits run together if each move is one digit
    #[arg(long)]
    any_shortest: bool,
    /// Be an ICPC output validator: judge standard input, and exit 42 or 43
    #[arg(long)]
    kattis: bool,
}

impl CheckFlags {
    /// Judges the output by the [`Judge`] that `load` makes of the input, and reports the verdict.
    pub fn run<J: Judge>(&self, load: impl FnOnce(&Values) -> Result<J, Failure>) -> Ending {
        let (output, answer, feedback) = match self.kattis {
            true => (Path::new("-"), Some(&*self.output), self.answer.as_deref()),
            false => (&*self.output, self.answer.as_deref(), None),
        };
        if self.kattis && feedback.is_none() {
            fail("--kattis needs INPUT ANSWER FEEDBACK_DIR, and the output on standard input");
        }
        let judge = input::read_file(&self.input).and_then(|values| load(&values));
        let verdict = judge.and_then(|judge| self.judge(&judge, output, answer));
        let mut verdict = verdict.unwrap_or_else(|failure| Verdict::Fail(failure.to_string()));
        if let Some(path) = feedback.map(|folder| folder.join("judgemessage.txt"))
            && let Err(error) = std::fs::write(&path, format!("{verdict}\n"))
        {
            verdict = Verdict::Fail(format!("cannot write {}: {error}", path.display()));
        }
        note(&verdict);
        Ending::Judged(if self.kattis { verdict.kattis_code() } else { verdict.testlib_code() })
    }

    fn judge(
        &self,
        judge: &impl Judge,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Verdict, Failure> {
        let marking = |strict| Marking { judge, strict, any_shortest: self.any_shortest };
        if let Some(path) = answer {
            let verdict = marking(false).of_file(path)?;
            if !matches!(verdict, Verdict::Ok(_)) {
                return Ok(Verdict::Fail(format!(
                    "the answer in {} is wrong: {}",
                    text::name(path),
                    verdict.reason()
                )));
            }
        }
        let verdict = marking(self.strict).of_file(output);
        Ok(verdict.unwrap_or_else(|failure| Verdict::WrongFormat(failure.to_string())))
    }
}
