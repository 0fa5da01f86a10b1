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

use crate::Judge;
use crate::build::{Builder, Built};
use crate::fault::Setback;
use crate::mark::{Mark, Run};
use crate::marking::grade::Strictness;
use crate::roll::Student;
use crate::run::{End, Folder, Job, Keeper, Limits, Room, Work};
use crate::suite::Test;
use puzzle_io::Failure;
use puzzle_io::progress;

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
    pub(crate) strictness: Strictness,
    pub(crate) threads: usize,
}

/// What the threads share. It has no [`Judge`], which is for one thread only.
struct Shared<'a> {
    builder: &'a Builder<'a>,
    limits: Limits,
    questions: Vec<Question<'a>>,
    students: &'a [Student],
    next_student: AtomicUsize,
}

/// A test, without its answer.
struct Question<'a> {
    input: &'a [u8],
    room: Room,
}

/// What a thread tells the main one about a student.
struct Message {
    student: usize,
    /// The student's next test, or why there is none.
    run: Result<Run, Setback>,
}

impl<J: Judge> Exam<'_, J> {
    /// The mark of each student, in their order.
    pub(crate) fn mark<'s>(&self, students: &'s [Student]) -> Result<Vec<Mark<'s>>, Failure> {
        let shared = Shared {
            builder: &self.builder,
            limits: self.limits,
            questions: self.tests.iter().map(|test| self.question(test)).collect(),
            students,
            next_student: AtomicUsize::new(0),
        };
        thread::scope(|scope| {
            // With no room in the channel, folders do not pile up while the main thread grades.
            let (sender, receiver) = mpsc::sync_channel(0);
            for _ in 0..self.threads.min(students.len()) {
                let shared = &shared;
                let sender = sender.clone();
                let thread =
                    thread::Builder::new().spawn_scoped(scope, move || shared.work(&sender));
                thread.map_err(own_failure)?;
            }
            drop(sender);
            let marks = self.collect(receiver, &shared, students);
            // After an error, no further student is begun.
            shared.next_student.store(students.len(), Ordering::Relaxed);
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
    /// Takes one student after another, until there are no more.
    fn work(&self, sender: &SyncSender<Message>) {
        loop {
            let student = self.next_student.fetch_add(1, Ordering::Relaxed);
            if student >= self.students.len() {
                return;
            }
            if let Err(setback) = self.examine(student, sender) {
                let _ = sender.send(Message { student, run: Err(setback) });
            }
        }
    }

    /// Builds one student's program, and sends its run on each test.
    fn examine(&self, student: usize, sender: &SyncSender<Message>) -> Result<(), Setback> {
        let built = self.builder.build(&self.students[student].program)?;
        let mut keeper = Keeper::default();
        let mut timeouts = 0;
        for question in &self.questions {
            let run = self.run(&built, question, &mut keeper)?;
            if matches!(run.measured.end, End::Exceeded(excess) if excess.is_time()) {
                timeouts += 1;
            }
            let is_heard = sender.send(Message { student, run: Ok(run) }).is_ok();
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
        let folder = Folder::new(self.builder.task)?;
        folder.write(&folder.place.input_file(), question.input)?;
        let job = Job {
            words: built.words.clone(),
            work: Work::Test,
            place: folder.place.clone(),
            limits: self.limits,
            room: question.room,
        };
        let measured_or_refused = keeper.run(&job)?;
        let mut tidier = built.tidier.clone();
        tidier.folders.push(folder.place.clone());
        Ok(Run { measured: measured_or_refused?, folder, tidier })
    }

    /// How far the latest student has got.
    fn progress(&self, marks: &[Mark<'_>]) -> String {
        let students = marks.len();
        let student = self.next_student.load(Ordering::Relaxed).clamp(1, students);
        let tests = self.questions.len();
        let test = tests.min(marks[student - 1].results.len() + 1);
        format!("student {student} of {students}, test {test} of {tests}")
    }
}

fn own_failure(error: io::Error) -> Failure {
    Failure::Invalid(format!("cannot run a test in a temporary folder: {error}"))
}
