//! Writes the moves of an answer. Long lists of plain numbers are written quickly.

use std::io::{self, Write};

use super::notation::Notation;

/// The buffer is written out once it holds this many bytes.
const BUFFER: usize = 1 << 16;
/// Room past that for the last number to be copied whole, with its separator.
const OVERHANG: usize = 16;

/// Writes lists of numbers below ten million. Each number's digits are worked out once, and from
/// then on writing it is one eight-byte copy.
pub struct NumberWriter {
    /// The digits of each number, up to the largest so far.
    digits: Vec<Digits>,
    buffer: Box<[u8; BUFFER + OVERHANG]>,
}

/// Up to seven digits, and in the last byte how many they are. 42 is `[b'4', b'2', 0, 0, 0, 0, 0, 2]`.
#[derive(Clone, Copy)]
struct Digits([u8; 8]);

/// How far the writing of a list has got.
struct Cursor {
    /// How many bytes of the buffer are filled.
    filled: usize,
    /// How many more numbers the line takes.
    left_in_line: u64,
}

impl Default for NumberWriter {
    fn default() -> Self {
        Self::new()
    }
}

impl NumberWriter {
    /// A writer with an empty buffer.
    pub fn new() -> Self {
        Self { digits: Vec::new(), buffer: Box::new([0; BUFFER + OVERHANG]) }
    }

    /// An answer as text: `per_line` moves a line or all for 0, as plain numbers or in a `notation`.
    pub fn write_moves(
        &mut self,
        out: &mut dyn Write,
        moves: impl Iterator<Item = u32>,
        per_line: usize,
        notation: Option<&dyn Notation>,
    ) -> io::Result<()> {
        let Some(notation) = notation else { return self.lines(out, moves, per_line) };
        let moves: Vec<u32> = moves.collect();
        let words = notation.words(&moves);
        let per_line = if per_line == 0 { usize::MAX } else { per_line };
        let lines: Vec<String> = words.chunks(per_line).map(|line| notation.line(line)).collect();
        writeln!(out, "{}", lines.join("\n"))
    }

    /// The judge's layout: single spaces, `per_line` numbers a line or all for 0, one final newline.
    fn lines(
        &mut self,
        out: &mut dyn Write,
        numbers: impl Iterator<Item = u32>,
        per_line: usize,
    ) -> io::Result<()> {
        self.write(out, numbers, b' ', per_line)?;
        out.write_all(b"\n")
    }

    /// A JSON array.
    pub fn json(
        &mut self,
        out: &mut dyn Write,
        numbers: impl Iterator<Item = u32>,
    ) -> io::Result<()> {
        out.write_all(b"[")?;
        self.write(out, numbers, b',', 0)?;
        out.write_all(b"]")
    }

    fn write(
        &mut self,
        out: &mut dyn Write,
        mut numbers: impl Iterator<Item = u32>,
        separator: u8,
        per_line: usize,
    ) -> io::Result<()> {
        let known = &mut self.digits;
        let buffer = &mut *self.buffer;
        let per_line = if per_line == 0 { u64::MAX } else { per_line as u64 };
        let start = Cursor { filled: 0, left_in_line: per_line };
        // A fold lets nested iterators run as nested loops, which is much faster than a `for` over them.
        let end = numbers.try_fold(start, |Cursor { mut filled, left_in_line }, number| {
            if filled >= BUFFER {
                out.write_all(&buffer[..filled])?;
                filled = 0;
            }
            let digits = match known.get(number as usize) {
                Some(&digits) => digits,
                None => learn(known, number),
            };
            buffer[filled..filled + 8].copy_from_slice(&digits.0);
            filled += digits.count();
            let ends_line = left_in_line == 1;
            buffer[filled] = if ends_line { b'\n' } else { separator };
            let left_in_line = if ends_line { per_line } else { left_in_line - 1 };
            io::Result::Ok(Cursor { filled: filled + 1, left_in_line })
        })?;
        // Nothing follows the last number.
        out.write_all(&buffer[..end.filled.saturating_sub(1)])
    }
}

impl Digits {
    fn of(number: usize) -> Self {
        let text = number.to_string();
        let mut bytes = [0; 8];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        bytes[7] = text.len() as u8;
        Self(bytes)
    }

    /// The mask changes no count, but lets the compiler drop a bounds check.
    #[inline(always)]
    fn count(self) -> usize {
        usize::from(self.0[7] & 7)
    }
}

/// Extends `known` up to `number`, and returns its digits.
#[cold]
fn learn(known: &mut Vec<Digits>, number: u32) -> Digits {
    let number = number as usize;
    known.extend((known.len()..=number).map(Digits::of));
    known[number]
}
