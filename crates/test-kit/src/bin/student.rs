//! A class of students in one program: `student TASK HABIT`. It uses only the standard library, so
//! that the tests can build it with `rustc` alone.
//!
//! TASK is `shuttle` or `clocks`. HABIT says how the student reads, solves and writes, and what goes
//! wrong. One that is not named here reads standard input and prints the right answer.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

/// Longer than any test waits.
const LONG_SLEEP: Duration = Duration::from_secs(60);
const SHUTTLE_MOVES_PER_LINE: usize = 20;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().collect();
    let [_, task, habit] = &arguments[..] else { panic!("usage: student TASK HABIT") };
    let out_file = format!("{task}.out");

    // What the student does before it reads, or in place of that.
    match &habit[..] {
        "sleeps" => thread::sleep(LONG_SLEEP),
        "floods" => return flood(io::stdout()),
        "floods-file" => return flood(fs::File::create(out_file)?),
        "floods-errors" => return flood(io::stderr()),
        "leaves-huge-file" => return fs::File::create(out_file)?.set_len(1 << 40),
        "binary" => return io::stdout().write_all(b"\x1b[2J\0\xff\x07"),
        "ignores-input" => return Ok(()),
        "aborts" => std::process::abort(),
        "hoards" => drop(hoard()),
        "hoards-and-sleeps" => {
            let _held = hoard();
            thread::sleep(LONG_SLEEP);
        }
        "forks" => start_sleeper(task)?,
        "forks-and-sleeps" => {
            start_sleeper(task)?;
            fs::write("started", "")?;
            thread::sleep(LONG_SLEEP);
        }
        _ => {}
    }

    let input = if habit == "files" {
        fs::read_to_string(format!("{task}.in"))?
    } else {
        io::read_to_string(io::stdin())?
    };
    let values: Vec<usize> = input.split_whitespace().flat_map(str::parse).collect();
    let moves = if task == "shuttle" { shuttle(values[0]) } else { clocks(&values, habit) };
    write_answer(task, habit, &moves)
}

fn flood(mut out: impl Write) -> io::Result<()> {
    let ones = "1 ".repeat(4096);
    loop {
        out.write_all(ones.as_bytes())?;
    }
}

/// 40 MiB, with every page in use.
fn hoard() -> Vec<u8> {
    std::hint::black_box(vec![1; 40 << 20])
}

/// Starts a child that sleeps, and does not wait for it.
fn start_sleeper(task: &str) -> io::Result<()> {
    let mut child = Command::new(env::current_exe()?);
    // It leaves the group, as a daemon does.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    child.args([task, "sleeps"]).spawn().map(drop)
}

fn write_answer(task: &str, habit: &str, moves: &[usize]) -> io::Result<()> {
    let answer = if task == "shuttle" {
        moves.chunks(SHUTTLE_MOVES_PER_LINE).map(line_of).collect()
    } else {
        line_of(moves)
    };
    match habit {
        "files" => {
            fs::write(format!("{task}.out"), answer)?;
            println!("done");
        }
        "spaces" => print!("{}", answer.replace('\n', " ")),
        "length-first" => print!("{}\n{answer}", moves.len()),
        "crashes-when-solved" => {
            assert!(!moves.is_empty(), "a last move");
            print!("{}", line_of(moves));
        }
        "exits-with-1" => {
            print!("{answer}");
            std::process::exit(1)
        }
        _ => print!("{answer}"),
    }
    Ok(())
}

fn line_of(moves: &[usize]) -> String {
    let words: Vec<String> = moves.iter().map(usize::to_string).collect();
    words.join(" ") + "\n"
}

/// A board of the Shuttle Puzzle, and the moves that led to it.
struct Position {
    board: Vec<u8>,
    hole: usize,
    moves: Vec<usize>,
}

/// Breadth-first search, which leaves out the boards on which pieces have blocked each other.
fn shuttle(pieces: usize) -> Vec<usize> {
    let white = "W".repeat(pieces);
    let black = "B".repeat(pieces);
    let start = format!("{white}_{black}").into_bytes();
    let goal = format!("{black}_{white}").into_bytes();

    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([Position { board: start, hole: pieces, moves: Vec::new() }]);
    while let Some(Position { board, hole, moves }) = queue.pop_front() {
        if board == goal {
            return moves;
        }
        for from in hole.saturating_sub(2)..board.len().min(hole + 3) {
            if !may_move(&board, from, hole) {
                continue;
            }
            let mut next = board.clone();
            next.swap(from, hole);
            if !is_stuck(&next, from) && seen.insert(next.clone()) {
                let mut moves = moves.clone();
                moves.push(from + 1);
                queue.push_back(Position { board: next, hole: from, moves });
            }
        }
    }
    Vec::new()
}

/// White goes right and black left, by a slide or by a jump over the other colour.
fn may_move(board: &[u8], from: usize, hole: usize) -> bool {
    let colour_that_may = if from < hole { b'W' } else { b'B' };
    let is_slide = from.abs_diff(hole) == 1;
    let jumped = board[(from + hole) / 2];
    board[from] == colour_that_may && (is_slide || jumped != board[from])
}

fn is_stuck(board: &[u8], hole: usize) -> bool {
    let (left, right) = board.split_at(hole);
    left.windows(3).any(|cells| cells == b"WBB") || right.windows(3).any(|cells| cells == b"WWB")
}

/// Tries every count of the first three moves. Each later one is forced by a clock.
fn clocks(values: &[usize], habit: &str) -> Vec<usize> {
    let mut table = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
    if habit == "typo" {
        table[5] = "CF";
    }
    let value_of_step = if habit == "steps" { 1 } else { 3 };
    let board: Vec<usize> = values.iter().map(|value| value / value_of_step % 4).collect();
    let solutions = (0..64).filter_map(|first_counts| finish(&table, board.clone(), first_counts));
    solutions.min_by_key(Vec::len).unwrap_or_default()
}

/// The solution that begins with the `first_counts`, two bits for each of three moves, if there is one.
fn finish(table: &[&str], mut board: Vec<usize>, first_counts: usize) -> Option<Vec<usize>> {
    /// For each later move, a clock that it is the last to turn.
    const FORCED_BY: [usize; 6] = [0, 1, 2, 3, 6, 4];
    let mut moves = Vec::new();
    for (index, turned) in table.iter().enumerate() {
        let count = if index < 3 {
            (first_counts >> (2 * index)) & 3
        } else {
            let steps = board[FORCED_BY[index - 3]] % 4;
            (4 - steps) % 4
        };
        for letter in turned.bytes() {
            board[usize::from(letter - b'A')] += count;
        }
        moves.extend(vec![index + 1; count]);
    }
    let is_solved = board.iter().all(|steps| steps % 4 == 0);
    if is_solved { Some(moves) } else { None }
}
