//! Writes long lists of small numbers quickly.

use std::io::{self, Write};

const BUFFER: usize = 1 << 16;

/// Writes lists of numbers below ten million. Each number's digits are worked out once, and from
/// then on writing it is one eight-byte copy.
pub(crate) struct NumberWriter {
    /// For each number, its digits, and in the last byte how many they are.
    digits: Vec<[u8; 8]>,
    buffer: Box<[u8; BUFFER + 16]>,
}

impl NumberWriter {
    pub(crate) fn new() -> Self {
        Self { digits: Vec::new(), buffer: Box::new([0; BUFFER + 16]) }
    }

    /// The judge's layout: single spaces, `per_line` numbers a line or all for 0, one final newline.
    pub(crate) fn lines(
        &mut self,
        out: &mut dyn Write,
        numbers: impl Iterator<Item = u32>,
        per_line: usize,
    ) -> io::Result<()> {
        self.write(out, numbers, b' ', per_line)?;
        out.write_all(b"\n")
    }

    /// A JSON array.
    pub(crate) fn json(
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
        let (digits, buffer) = (&mut self.digits, &mut *self.buffer);
        let per_line = if per_line == 0 { u64::MAX } else { per_line as u64 };
        let (end, _) = numbers.try_fold((0, per_line), |(mut at, left_in_line), number| {
            if at >= BUFFER {
                out.write_all(&buffer[..at])?;
                at = 0;
            }
            let entry =
                digits.get(number as usize).copied().unwrap_or_else(|| learn(digits, number));
            buffer[at..at + 8].copy_from_slice(&entry);
            at += usize::from(entry[7] & 7);
            buffer[at] = if left_in_line == 1 { b'\n' } else { separator };
            io::Result::Ok((at + 1, if left_in_line == 1 { per_line } else { left_in_line - 1 }))
        })?;
        out.write_all(&buffer[..end.saturating_sub(1)])
    }
}

/// Extends `digits` up to `number`, and returns its entry.
#[cold]
fn learn(digits: &mut Vec<[u8; 8]>, number: u32) -> [u8; 8] {
    let entry = |number: usize| {
        let (text, mut entry) = (number.to_string(), [0; 8]);
        entry[..text.len()].copy_from_slice(text.as_bytes());
        entry[7] = text.len() as u8;
        entry
    };
    digits.extend((digits.len()..=number as usize).map(entry));
    digits[number as usize]
}
