//! A short cut for the judge's own batches, which would otherwise spend half their time being read.
//!
//! It only takes text that leaves nothing to decide: numbers of one or two digits, a row
//! or a board a line. Anything else goes the long way, which alone words the errors.

use super::boards::{Boards, Outline};
use super::encoding::Encoding;
use super::positions::Positions;

const ROW: usize = 3;
const BOARD: usize = 9;
/// Every number is below this.
const BOUND: u16 = 100;

/// The numbers of `text`, if it is such a batch.
pub(super) fn numbers(text: &str) -> Option<Vec<u16>> {
    let mut numbers = Vec::new();
    for line in text.as_bytes().split(|&byte| byte == b'\n') {
        let starts_board = numbers.len().is_multiple_of(BOARD);
        let length = add_line(line, &mut numbers)?;
        let is_board = length == BOARD && starts_board;
        let is_between_boards = length == 0 && starts_board;
        if length != ROW && !is_board && !is_between_boards {
            return None;
        }
    }
    let are_boards = !numbers.is_empty() && numbers.len().is_multiple_of(BOARD);
    are_boards.then_some(numbers)
}

/// Adds the numbers of `line`, and says how many there were.
///
/// Whether a number has a second digit cannot be predicted, so no branch asks. The number so far is
/// stored after each digit, and a separator only moves on to the next slot.
fn add_line(line: &[u8], numbers: &mut Vec<u16>) -> Option<usize> {
    let mut slots = [0u16; BOARD + 1];
    let mut count = 0;
    let mut number = 0;
    let mut digits = 0;
    for &byte in line {
        let is_digit = !matches!(byte, b' ' | b',' | b'\t');
        let digit = if is_digit { byte.wrapping_sub(b'0') } else { 0 };
        count += usize::from(!is_digit && digits > 0);
        digits = (digits + 1) * u8::from(is_digit);
        number = (10 * number + u16::from(digit)) * u16::from(is_digit);
        if digit > 9 || digits > 2 {
            return None;
        }
        *slots.get_mut(count)? = number;
    }
    count += usize::from(digits > 0);
    numbers.extend_from_slice(&slots[..count]);
    Some(count)
}

/// The boards that `numbers` are, if each is a position in the `encoding`.
pub(super) fn boards(
    mut numbers: Vec<u16>,
    positions: &Positions<'_>,
    encoding: Encoding,
) -> Option<Boards> {
    let position = |number: u16| positions.position(&number.to_string(), 0, encoding).ok();
    let table: Vec<Option<u16>> = (0..BOUND).map(position).collect();
    for number in &mut numbers {
        *number = table[usize::from(*number)]?;
    }
    let mut boards = Boards::default();
    boards.add(Outline::default(), numbers.len() / BOARD);
    boards.values = numbers;
    Some(boards)
}
