//! A checker's verdict, in testlib's and Kattis's terms.

use std::fmt;

use puzzle_io::harmless;
use puzzle_text::xml_escaped;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Ok(String),
    WrongAnswer(String),
    WrongFormat(String),
    /// The fault is not the student's.
    Fail(String),
    /// The moves solve the puzzle, but its shortest solution is not known.
    Unjudged(String),
}

impl Verdict {
    pub(crate) fn too_long() -> Self {
        Self::WrongFormat("the output is far longer than any answer".to_owned())
    }

    pub(crate) fn testlib_code(&self) -> u8 {
        match self {
            Self::Ok(_) => 0,
            Self::WrongAnswer(_) => 1,
            Self::WrongFormat(_) => 2,
            Self::Fail(_) | Self::Unjudged(_) => 3,
        }
    }

    /// Kattis takes any code but its two as the validator's own failure.
    pub(crate) fn kattis_code(&self) -> u8 {
        match self {
            Self::Ok(_) => 42,
            Self::WrongAnswer(_) | Self::WrongFormat(_) => 43,
            Self::Fail(_) | Self::Unjudged(_) => 3,
        }
    }

    /// The report that testlib writes under `-appes`.
    pub(crate) fn xml(&self) -> String {
        let outcome = match self {
            Self::Ok(_) => "accepted",
            Self::WrongAnswer(_) => "wrong-answer",
            Self::WrongFormat(_) => "presentation-error",
            Self::Fail(_) | Self::Unjudged(_) => "fail",
        };
        let reason = xml_escaped(&harmless(self.reason()));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\"{outcome}\">{reason}</result>"
        )
    }

    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Ok(_) => "ok",
            Self::WrongAnswer(_) => "wrong answer",
            Self::WrongFormat(_) => "wrong output format",
            Self::Fail(_) | Self::Unjudged(_) => "FAIL",
        }
    }

    pub(crate) fn reason(&self) -> &str {
        match self {
            Self::Ok(reason)
            | Self::WrongAnswer(reason)
            | Self::WrongFormat(reason)
            | Self::Fail(reason)
            | Self::Unjudged(reason) => reason,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.word(), self.reason())
    }
}
