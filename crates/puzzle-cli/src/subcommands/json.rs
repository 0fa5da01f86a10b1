//! The JSON of one answer. It is written by hand, since a solution may be too long to hold.

use std::fmt::Display;
use std::io::{self, Write};

use puzzle_io::Notation;
use puzzle_io::numbers::NumberWriter;

use crate::{Answer, Json, Keys, Solution};

/// An object that still takes keys.
pub(super) struct JsonObject<'a> {
    out: &'a mut dyn Write,
    numbers: &'a mut NumberWriter,
    notation: Option<&'a dyn Notation>,
    /// Whether the program has given the text of the solution, as the key `answer`.
    has_text: bool,
}

impl<'a> JsonObject<'a> {
    /// Writes the keys that every answer has, and then these further `keys`.
    pub(super) fn open(
        out: &'a mut dyn Write,
        numbers: &'a mut NumberWriter,
        notation: Option<&'a dyn Notation>,
        answer: &Answer<impl Solution>,
        keys: Keys,
    ) -> io::Result<Self> {
        let has_text = keys.iter().any(|&(key, _)| key == "answer");
        let mut object = Self { out, numbers, notation, has_text };
        object.out.write_all(b"{\"moves\":")?;
        match &answer.solution {
            Some(solution) => {
                object.write_numbers(solution)?;
                write!(object.out, ",\"length\":{}", solution.length())?;
            }
            None => write!(object.out, "null,\"length\":null")?,
        }
        write!(object.out, ",\"method\":\"{}\"", answer.method)?;
        for (key, value) in keys {
            object.add(key, value)?;
        }
        Ok(object)
    }

    /// Adds a `value` that displays as JSON.
    pub(super) fn add(&mut self, key: &str, value: impl Display) -> io::Result<()> {
        write!(self.out, ",\"{key}\":{value}")
    }

    /// Adds the numbers of every solution, and their texts if those are not just the numbers. Each call of
    /// `solutions` lists them afresh.
    pub(super) fn add_solutions<Each: Iterator<Item: Solution>>(
        &mut self,
        solutions: impl Fn() -> Each,
    ) -> io::Result<()> {
        self.add_list("solutions", solutions(), Self::write_numbers)?;
        if self.notation.is_some() || self.has_text {
            self.add_list("answers", solutions(), Self::write_text)?;
        }
        Ok(())
    }

    pub(super) fn close(self) -> io::Result<()> {
        writeln!(self.out, "}}")
    }

    fn add_list<S>(
        &mut self,
        key: &str,
        solutions: impl Iterator<Item = S>,
        write: fn(&mut Self, &S) -> io::Result<()>,
    ) -> io::Result<()> {
        self.add(key, '[')?;
        for (index, solution) in solutions.enumerate() {
            if index > 0 {
                self.out.write_all(b",")?;
            }
            write(self, &solution)?;
        }
        self.out.write_all(b"]")
    }

    fn write_numbers(&mut self, solution: &impl Solution) -> io::Result<()> {
        let Some(notation) = self.notation else {
            return self.numbers.json(self.out, solution.moves());
        };
        let moves: Vec<u32> = solution.moves().collect();
        write!(self.out, "{}", Json::from(notation.numbers(&moves)))
    }

    fn write_text(&mut self, solution: &impl Solution) -> io::Result<()> {
        let mut line = Vec::new();
        self.numbers.write_moves(&mut line, solution.moves(), 0, self.notation)?;
        write!(self.out, "{}", Json::from(String::from_utf8_lossy(&line).trim_end()))
    }
}
