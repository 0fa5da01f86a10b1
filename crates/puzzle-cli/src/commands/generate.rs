//! The flags of `generate`, its random numbers, and the folder of a suite.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::run::units;
use crate::writing::numbers::NumberWriter;
use crate::writing::output::{self, OutputFlag};
use crate::{Ending, Failure, Notation, note};

/// The flags of `generate`.
#[derive(Args, Debug)]
pub struct GenerateFlags {
    #[command(flatten)]
    output: OutputFlag,
    /// Make the same input as every other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write NAME.in and NAME.out pairs that catch the usual mistakes; overwrites nothing
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    suite: Option<PathBuf>,
}

/// Random numbers that a seed fixes on every machine and in every release.
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice of a suite that is given no seed.
    pub fn fixed() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }

    /// A number from 0 to `bound - 1`. The scaling is done here, since `rand`'s may change.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// One test of a suite.
pub struct Test {
    /// What it is for; a number is put in front.
    pub name: String,
    /// The input file's text.
    pub input: String,
    /// The answer.
    pub moves: Vec<u32>,
}

impl GenerateFlags {
    /// The folder to write a suite to, if one is wanted.
    pub fn suite(&self) -> Option<&Path> {
        self.suite.as_deref()
    }

    /// With no seed, a single input is new on each call, and a suite is always the same.
    pub fn dice(&self) -> Dice {
        let seed =
            self.seed.or_else(|| self.suite.is_none().then(|| RandomState::new().hash_one(())));
        seed.map_or_else(Dice::fixed, |seed| Dice(ChaCha8Rng::seed_from_u64(seed)))
    }

    /// Prints a single input.
    pub fn print(&self, input: &str) -> Result<Ending, Failure> {
        output::write_to(self.output.path(), |out| Ok(out.write_all(input.as_bytes())?))?;
        Ok(Ending::Answered)
    }
}

/// Writes `tests` into `folder`, with `per_line` moves a line, unless any of their files exists.
pub fn write_suite(
    folder: &Path,
    tests: &[Test],
    per_line: usize,
    notation: Option<&dyn Notation>,
) -> Result<Ending, Failure> {
    let (mut numbers, mut files) = (NumberWriter::new(), Vec::new());
    for (test, number) in tests.iter().zip(1..) {
        let mut answer = Vec::new();
        numbers.answer(&mut answer, test.moves.iter().copied(), per_line, notation)?;
        let path = |extension| folder.join(format!("{number:02}-{}.{extension}", test.name));
        files.extend([(path("in"), test.input.clone().into_bytes()), (path("out"), answer)]);
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Invalid(format!(
            "{} exists already, so nothing was written",
            path.display()
        )));
    }
    let cannot_write =
        |path: &Path, error| Failure::Invalid(format!("cannot write {}: {error}", path.display()));
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    for (path, bytes) in &files {
        File::create_new(path)
            .and_then(|mut file| file.write_all(bytes))
            .map_err(|error| cannot_write(path, error))?;
    }
    note(format_args!(
        "wrote {} to {}",
        units::counted(tests.len() as u64, "test"),
        folder.display()
    ));
    Ok(Ending::Answered)
}
