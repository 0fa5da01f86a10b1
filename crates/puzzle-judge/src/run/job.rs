//! What the judge asks of a keeper, and what the keeper answers.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folder::Place;
use crate::confine::Reach;

const TOOL_MEMORY: u64 = 4 << 30;
const TOOL_ROOM: Room = Room { output_bytes: 16 << 20, other_bytes: 1 << 30 };
/// Go may start a compiler for each core.
const TOOL_PROCESSES: usize = 512;

/// One run of one program.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    /// The program and its arguments.
    pub(crate) words: Vec<OsString>,
    pub(crate) work: Work,
    pub(crate) place: Place,
    pub(crate) limits: Limits,
    pub(crate) room: Room,
    /// `None` if it is not confined.
    pub(crate) reach: Option<Reach>,
    /// The folder that it starts in.
    pub(crate) start_in: OsString,
    pub(crate) variables: Vec<(String, OsString)>,
}

impl Job {
    /// A run of a compiler or the like, which may take this `time` and wait as long.
    pub(crate) fn of_tool(words: Vec<OsString>, place: &Place, time: Duration) -> Self {
        let time = Some(time);
        let limits = Limits {
            processor_time: time,
            clock_time: None,
            waiting_time: time,
            memory: TOOL_MEMORY,
            processes: TOOL_PROCESSES,
        };
        let start_in = place.root().into();
        Self {
            words,
            work: Work::Tool,
            place: place.clone(),
            limits,
            room: TOOL_ROOM,
            reach: None,
            start_in,
            variables: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Work {
    /// It runs on the input that is in the place's working folder, and may write only there.
    Test,
    /// It may write in all of the place, and all its messages go to standard output.
    Tool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) processor_time: Option<Duration>,
    pub(crate) clock_time: Option<Duration>,
    /// Time on the clock in which the program neither runs nor is in line for a processor.
    pub(crate) waiting_time: Option<Duration>,
    pub(crate) memory: u64,
    /// How many there may be at once, if the job is confined.
    pub(crate) processes: usize,
}

/// How much a run may write.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Room {
    pub(crate) output_bytes: u64,
    /// For the input, standard error and any other file.
    pub(crate) other_bytes: u64,
}

/// A limit that a run has passed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Excess {
    ProcessorTime(Duration),
    ClockTime(Duration),
    WaitingTime(Duration),
    Memory(u64),
    Processes(usize),
    Output,
    StandardOutput,
    StandardError,
    OtherFiles,
}

/// What a program and its descendants have used.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) processor_time: Duration,
    /// The peak of resident memory in bytes, if the system has told it.
    pub(crate) memory: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Ended(Measured),
    Refused(Refusal),
    /// The keeper's own error, such as a full disk.
    Internal(String),
}

/// How a run has ended, and what it has used.
#[derive(Serialize, Deserialize)]
pub(crate) struct Measured {
    pub(crate) end: End,
    pub(crate) usage: Usage,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum End {
    Finished,
    /// With its exit code or its signal, in words.
    Crashed(String),
    Exceeded(Excess),
}

/// The system would not start a program.
#[derive(Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub(crate) program: OsString,
    pub(crate) cause: Cause,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Cause {
    NotFound,
    NotAllowed,
    Other(String),
}

impl Excess {
    pub(crate) fn is_time(self) -> bool {
        matches!(self, Self::ProcessorTime(_) | Self::ClockTime(_) | Self::WaitingTime(_))
    }
}

impl Usage {
    /// The larger of each figure.
    pub(crate) fn most(self, other: Self) -> Self {
        Self {
            processor_time: self.processor_time.max(other.processor_time),
            memory: self.memory.max(other.memory),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::PermissionDenied => Self::NotAllowed,
            _ => Self::Other(error.to_string()),
        }
    }
}
