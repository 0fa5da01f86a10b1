//! The flags of `generate`, its random numbers, and the folder of a suite.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use puzzle_io::numbers::NumberWriter;
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::{Ending, Failure, Notation, note, units};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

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
        Self::seeded(0)
    }

    fn seeded(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`. The scaling is done here, since `rand`'s may change.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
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
        match self.seed {
            Some(seed) => Dice::seeded(seed),
            None if self.suite.is_some() => Dice::fixed(),
            // The standard library keys each hasher at random.
            None => Dice::seeded(RandomState::new().hash_one(())),
        }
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
    write_mixed_suite(folder, tests.iter().map(|test| (test, notation)), per_line)
}

/// As [`write_suite`], where each test has a notation of its own.
pub fn write_mixed_suite<'a>(
    folder: &Path,
    tests: impl IntoIterator<Item = (&'a Test, Option<&'a dyn Notation>)>,
    per_line: usize,
) -> Result<Ending, Failure> {
    let tests: Vec<_> = tests.into_iter().collect();
    let mut numbers = NumberWriter::new();
    let mut files = Vec::new();
    for (&(test, notation), number) in tests.iter().zip(1..) {
        let mut answer = Vec::new();
        numbers.answer(&mut answer, test.moves.iter().copied(), per_line, notation)?;
        let stem = puzzle_judge::file_stem(number, &test.name);
        let input = test.input.clone().into_bytes();
        files.push(NewFile { path: folder.join(format!("{stem}.in")), bytes: input });
        files.push(NewFile { path: folder.join(format!("{stem}.out")), bytes: answer });
    }
    create_all(folder, &files)?;
    let written = units::counted(tests.len() as u64, "test");
    note(format_args!("wrote {written} to {}", folder.display()));
    Ok(Ending::Answered)
}

struct NewFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// Creates `folder` and `files`, or nothing if any of the files exists or cannot be written.
fn create_all(folder: &Path, files: &[NewFile]) -> Result<(), Failure> {
    if let Some(file) = files.iter().find(|file| file.path.symlink_metadata().is_ok()) {
        let path = file.path.display();
        return Err(Failure::Invalid(format!("{path} exists already, so nothing was written")));
    }
    let new_folders: Vec<&Path> =
        folder.ancestors().take_while(|folder| !folder.exists()).collect();
    fs::create_dir_all(folder).map_err(|error| output::cannot_write(Some(folder), &error))?;
    let mut created = Vec::new();
    for NewFile { path, bytes } in files {
        let written = File::create_new(path)
            .inspect(|_| created.push(path))
            .and_then(|mut file| file.write_all(bytes));
        let Err(error) = written else { continue };
        // Half a suite would block the next try.
        created.iter().for_each(|path| _ = fs::remove_file(path));
        new_folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
        return Err(output::cannot_write(Some(path), &error));
    }
    Ok(())
}
