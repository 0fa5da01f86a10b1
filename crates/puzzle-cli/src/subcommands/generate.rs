//! `generate`: an input that can be solved, or a folder of tests.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use puzzle_io::limits::LimitFlags;
use puzzle_io::numbers::NumberWriter;
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::{Ending, Failure, note, units};

use crate::method::LayoutFlag;
use crate::suite::{self, SolvedTest};
use crate::{App, Dice, Solution};

#[derive(Args)]
#[group(skip)]
pub(crate) struct Generate<A: App> {
    #[command(flatten)]
    output: OutputFlag,
    /// Make the same input as every other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write NAME.in and NAME.out pairs that catch the usual mistakes; overwrites nothing
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    own: A::GenerateFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    rules: A::Flags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl<A: App> Generate<A> {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = A::new(&self.rules)?;
        let search = self.limits.search();
        match &self.suite {
            Some(folder) => self.write_suite(folder, suite::solved(&app, self.dice(), &search)?)?,
            None => {
                let input = app.random_input(&self.own, self.dice(), &search)?;
                output::write_text(self.output.path(), input)?;
            }
        }
        Ok(Ending::Answered)
    }

    /// With no seed, a single input is new on each call, and a suite is always the same.
    fn dice(&self) -> Dice {
        match self.seed {
            Some(seed) => Dice::seeded(seed),
            None if self.suite.is_some() => Dice::fixed(),
            // The standard library keys each hasher at random.
            None => Dice::seeded(RandomState::new().hash_one(())),
        }
    }

    fn write_suite(&self, folder: &Path, tests: Vec<SolvedTest<A>>) -> Result<(), Failure> {
        let written = units::counted(tests.len() as u64, "test");
        let mut numbers = NumberWriter::new();
        let mut files = Vec::new();
        for (SolvedTest { test, solution }, number) in tests.into_iter().zip(1..) {
            let per_line = self.layout.per_line::<A>(&test.puzzle);
            let notation = A::notation(&test.puzzle);
            let mut answer = Vec::new();
            numbers.write_moves(&mut answer, solution.moves(), per_line, notation.as_deref())?;

            let stem = puzzle_judge::file_stem(number, &test.name);
            let input = test.input.into_bytes();
            files.push(NewFile { path: folder.join(format!("{stem}.in")), bytes: input });
            files.push(NewFile { path: folder.join(format!("{stem}.out")), bytes: answer });
        }
        create_all(folder, &files)?;
        note(format_args!("wrote {written} to {}", folder.display()));
        Ok(())
    }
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
        for path in created {
            let _ = fs::remove_file(path);
        }
        for folder in new_folders {
            let _ = fs::remove_dir(folder);
        }
        return Err(output::cannot_write(Some(path), &error));
    }
    Ok(())
}
