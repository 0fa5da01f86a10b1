//! Runs the whole class on the tests, several students at once.
//!
//! Each thread takes the next student, builds the program, and runs it on the tests in order. It hands
//! every run, folder and all, to the main thread, which alone reads outputs and grades them. So a mark
//! does not depend on who else is running, and the judge's memory does not grow with the threads.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::building::{Builder, Built};
use super::class::Student;
use super::fault::Setback;
use super::mark::{Mark, Run};
use super::running::{End, Folder, Job, Keeper, Limits, Work};
use super::suite::Test;
use crate::marking::grade::Strictness;
use crate::run::progress;
use crate::{Failure, Judge};

/// A program that has run out of time this often is not run again.
const MOST_TIMEOUTS: usize = 2;
/// The progress bar moves this often while no run ends.
const PULSE: Duration = Duration::from_millis(100);

/// The terms on which every program is marked.
pub(super) struct Exam<'a, J> {
    pub(super) builder: Builder<'a>,
    pub(super) tests: &'a [Test<J>],
    /// The limits of every test, before room is added for its own input and answer.
    pub(super) limits: Limits,
    pub(super) strictness: Strictness,
    pub(super) threads: usize,
}

/// What the threads share. It has no [`Judge`], which is for one thread only.
struct Hall<'a> {
    builder: &'a Builder<'a>,
    papers: Vec<Paper<'a>>,
    students: &'a [Student],
    next_student: AtomicUsize,
}

/// A test, without its answer.
struct Paper<'a> {
    input: &'a [u8],
    limits: Limits,
}

/// What a thread tells the main one about a student.
struct Message {
    student: usize,
    /// The student's next test, or why there is none.
    run: Result<Run, Setback>,
}

impl<J: Judge> Exam<'_, J> {
    /// The mark of each student, in their order.
    pub(super) fn mark<'s>(&self, students: &'s [Student]) -> Result<Vec<Mark<'s>>, Failure> {
        let hall = Hall {
            builder: &self.builder,
            papers: self.tests.iter().map(|test| self.paper(test)).collect(),
            students,
            next_student: AtomicUsize::new(0),
        };
        thread::scope(|scope| {
            // With no room in the channel, folders do not pile up while the main thread grades.
            let (sender, receiver) = mpsc::sync_channel(0);
            for _ in 0..self.threads.min(students.len()) {
                let hall = &hall;
                let sender = sender.clone();
                let thread = thread::Builder::new().spawn_scoped(scope, move || hall.work(&sender));
                thread.map_err(own_failure)?;
            }
            drop(sender);
            self.collect(receiver, &hall, students)
        })
    }

    fn paper<'t>(&self, test: &'t Test<J>) -> Paper<'t> {
        let mut limits = self.limits;
        limits.output_bytes += self.strictness.marking(&test.judge).most_bytes();
        limits.other_bytes += test.input.len() as u64;
        Paper { input: &test.input, limits }
    }

    /// Grades what the threads send, until they have all ended.
    fn collect<'s>(
        &self,
        receiver: Receiver<Message>,
        hall: &Hall<'_>,
        students: &'s [Student],
    ) -> Result<Vec<Mark<'s>>, Failure> {
        let started = Instant::now();
        let mut marks: Vec<Mark<'s>> = students.iter().map(Mark::new).collect();
        loop {
            match receiver.recv_timeout(PULSE) {
                Ok(Message { student, run }) => self.record(run, &mut marks[student])?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            progress::report(started.elapsed(), || hall.progress(&marks));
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
            Err(Setback::Failed(error)) => return Err(own_failure(error)),
        }
        Ok(())
    }
}

impl Hall<'_> {
    /// Takes one student after another, until there are no more or the main thread has stopped listening.
    fn work(&self, sender: &SyncSender<Message>) {
        loop {
            let student = self.next_student.fetch_add(1, Ordering::Relaxed);
            if student >= self.students.len() {
                return;
            }
            let Err(setback) = self.examine(student, sender) else { continue };
            if sender.send(Message { student, run: Err(setback) }).is_err() {
                return;
            }
        }
    }

    /// Builds one student's program, and sends its run on each test.
    fn examine(&self, student: usize, sender: &SyncSender<Message>) -> Result<(), Setback> {
        let built = self.builder.build(&self.students[student].program)?;
        let mut keeper = Keeper::default();
        let mut timeouts = 0;
        for paper in &self.papers {
            let run = self.run(&built, paper, &mut keeper)?;
            if matches!(run.ending.end, End::Exceeded(excess) if excess.is_time()) {
                timeouts += 1;
            }
            if sender.send(Message { student, run: Ok(run) }).is_err() {
                return Err(Setback::Failed(io::ErrorKind::BrokenPipe.into()));
            }
            if timeouts == MOST_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    fn run(&self, built: &Built, paper: &Paper<'_>, keeper: &mut Keeper) -> Result<Run, Setback> {
        let folder = Folder::new(self.builder.task)?;
        folder.write(&folder.place.input_file(), paper.input)?;
        let job = Job {
            words: built.words.clone(),
            work: Work::Test,
            place: folder.place.clone(),
            limits: paper.limits,
        };
        let built_in = built.folder.as_ref().map(|folder| folder.place.clone());
        Ok(Run { ending: keeper.run(&job)??, folder, built_in })
    }

    /// How far the latest student has got.
    fn progress(&self, marks: &[Mark<'_>]) -> String {
        let students = marks.len();
        let student = self.next_student.load(Ordering::Relaxed).clamp(1, students);
        let tests = self.papers.len();
        let test = tests.min(marks[student - 1].results.len() + 1);
        format!("student {student} of {students}, test {test} of {tests}")
    }
}

fn own_failure(error: io::Error) -> Failure {
    Failure::Invalid(format!("cannot run a test in a temporary folder: {error}"))
}
