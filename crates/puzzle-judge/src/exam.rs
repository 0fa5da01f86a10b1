//! Runs the whole class on the tests, several programs at once.
//!
//! Each thread takes the next row, builds its program, and runs it on the tests in order. It hands
//! every run, folder and all, to the main thread, which alone reads outputs and grades them. So a mark
//! does not depend on who else is running, and the judge's memory does not grow with the threads.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use puzzle_io::{Failure, progress};

use crate::Judge;
use crate::build::{Builder, Built};
use crate::fault::Setback;
use crate::mark::{Mark, Run};
use crate::marking::grade::Strictness;
use crate::roll::Row;
use crate::run::{End, Job, Keeper, Limits, Room, Work};
use crate::suite::Test;

/// A program that has run out of time this often is not run again.
const MOST_TIMEOUTS: usize = 2;
/// What a program may write beside its output: standard error, and any other file.
const MOST_OTHER_BYTES: u64 = 64 << 20;
/// The progress bar moves this often while no run ends.
const PULSE: Duration = Duration::from_millis(100);

/// The terms on which every program is marked.
pub(crate) struct Exam<'a, J> {
    pub(crate) builder: Builder<'a>,
    pub(crate) tests: &'a [Test<J>],
    pub(crate) limits: Limits,
    /// Those of Java and Python.
    pub(crate) slow_limits: Limits,
    pub(crate) strictness: Strictness,
    pub(crate) threads: usize,
}

/// What the threads share. It has no [`Judge`], which is for one thread only.
struct Shared<'a> {
    builder: &'a Builder<'a>,
    limits: Limits,
    slow_limits: Limits,
    questions: Vec<Question<'a>>,
    rows: &'a [Row],
    next_row: AtomicUsize,
}

/// A test, without its answer.
struct Question<'a> {
    input: &'a [u8],
    room: Room,
}

/// What a thread tells the main one about a row.
struct Message {
    row: usize,
    /// The program's next test, or why there is none.
    run: Result<Run, Setback>,
}

impl<J: Judge> Exam<'_, J> {
    /// The mark of each row, in order.
    pub(crate) fn mark<'s>(&self, rows: &'s [Row]) -> Result<Vec<Mark<'s>>, Failure> {
        let shared = Shared {
            builder: &self.builder,
            limits: self.limits,
            slow_limits: self.slow_limits,
            questions: self.tests.iter().map(|test| self.question(test)).collect(),
            rows,
            next_row: AtomicUsize::new(0),
        };
        thread::scope(|scope| {
            // With no room in the channel, folders do not pile up while the main thread grades.
            let (sender, receiver) = mpsc::sync_channel(0);
            for _ in 0..self.threads.min(rows.len()) {
                let shared = &shared;
                let sender = sender.clone();
                let thread =
                    thread::Builder::new().spawn_scoped(scope, move || shared.work(&sender));
                thread.map_err(own_failure)?;
            }
            drop(sender);
            let marks = self.collect(receiver, &shared, rows);
            // After an error, no further row is begun.
            shared.next_row.store(rows.len(), Ordering::Relaxed);
            marks
        })
    }

    fn question<'t>(&self, test: &'t Test<J>) -> Question<'t> {
        let room = Room {
            output_bytes: self.strictness.marking(&test.judge).most_bytes(),
            other_bytes: MOST_OTHER_BYTES + test.input.len() as u64,
        };
        Question { input: &test.input, room }
    }

    /// Grades what the threads send, until they have all ended.
    fn collect<'s>(
        &self,
        receiver: Receiver<Message>,
        shared: &Shared<'_>,
        rows: &'s [Row],
    ) -> Result<Vec<Mark<'s>>, Failure> {
        let started = Instant::now();
        let mut marks: Vec<Mark<'s>> = rows.iter().map(Mark::new).collect();
        loop {
            match receiver.recv_timeout(PULSE) {
                Ok(Message { row, run }) => self.record(run, &mut marks[row])?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            progress::report(started.elapsed(), || shared.progress(&marks));
        }
        for mark in &mut marks {
            mark.close(self.tests);
        }
        Ok(marks)
    }

    fn record(&self, run: Result<Run, Setback>, mark: &mut Mark<'_>) -> Result<(), Failure> {
        match run {
            Ok(run) => mark.add_run(&run, self.tests, self.strictness)?,
            Err(Setback::Unfit(fault)) => mark.obstacle = Some(fault),
            Err(Setback::Internal(error)) => return Err(own_failure(error)),
        }
        Ok(())
    }
}

impl Shared<'_> {
    /// Takes one row after another, until there are no more.
    fn work(&self, sender: &SyncSender<Message>) {
        loop {
            let row = self.next_row.fetch_add(1, Ordering::Relaxed);
            if row >= self.rows.len() {
                return;
            }
            if let Err(setback) = self.examine(row, sender) {
                let _ = sender.send(Message { row, run: Err(setback) });
            }
        }
    }

    /// Builds one row's program, and sends its run on each test.
    fn examine(&self, row: usize, sender: &SyncSender<Message>) -> Result<(), Setback> {
        let built = self.builder.build(&self.rows[row].program)?;
        let mut keeper = Keeper::default();
        let mut timeouts = 0;
        for question in &self.questions {
            let run = self.run(&built, question, &mut keeper)?;
            if matches!(run.measured.end, End::Exceeded(excess) if excess.is_time()) {
                timeouts += 1;
            }
            let is_heard = sender.send(Message { row, run: Ok(run) }).is_ok();
            if !is_heard || timeouts == MOST_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    fn run(
        &self,
        built: &Built,
        question: &Question<'_>,
        keeper: &mut Keeper,
    ) -> Result<Run, Setback> {
        let folder = self.builder.terms.scratch.folder()?;
        folder.write(&folder.place.input_file(), question.input)?;
        let job = Job {
            words: built.words.clone(),
            work: Work::Test,
            place: folder.place.clone(),
            limits: if built.is_slow { self.slow_limits } else { self.limits },
            room: question.room,
            reach: built.reach.clone(),
            start_in: folder.place.working().into(),
            variables: built.variables.clone(),
        };
        let measured_or_refused = keeper.run(&job)?;
        let mut tidier = built.tidier.clone();
        tidier.folders.push(folder.place.clone());
        Ok(Run { measured: measured_or_refused?, folder, tidier })
    }

    /// How far the latest row has got.
    fn progress(&self, marks: &[Mark<'_>]) -> String {
        let rows = marks.len();
        let row = self.next_row.load(Ordering::Relaxed).clamp(1, rows);
        let tests = self.questions.len();
        let test = tests.min(marks[row - 1].results.len() + 1);
        format!("program {row} of {rows}, test {test} of {tests}")
    }
}

pub(crate) fn own_failure(error: io::Error) -> Failure {
    Failure::Invalid(format!("cannot run a test in a temporary folder: {error}"))
}
