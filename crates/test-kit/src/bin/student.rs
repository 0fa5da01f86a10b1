//! A class of students in one program: `student TASK HABIT`. It uses only the standard library, so
//! that the tests can build it with `rustc` alone.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

fn main() -> io::Result<()> {
    let [_, task, habit] = &env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: student TASK HABIT")
    };
    let (in_file, out_file) = (format!("{task}.in"), format!("{task}.out"));
    match &habit[..] {
        "sleeps" => thread::sleep(Duration::from_secs(60)),
        "floods" => return flood(io::stdout()),
        "floods-file" => return flood(fs::File::create(out_file)?),
        "floods-errors" => return flood(io::stderr()),
        "leaves-huge-file" => return fs::File::create(out_file)?.set_len(1 << 40),
        "binary" => return io::stdout().write_all(b"\x1b[2J\0\xff\x07"),
        "ignores-input" => return Ok(()),
        "aborts" => std::process::abort(),
        "forks" | "forks-and-sleeps" => {
            let mut child = Command::new(env::current_exe()?);
            // It leaves the group, as a daemon does.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut child, 0);
            child.args([task, "sleeps"]).spawn().map(drop)?;
            if habit == "forks-and-sleeps" {
                fs::write("started", "")?;
                thread::sleep(Duration::from_secs(60));
            }
        }
        _ => {}
    }
    let input = if habit == "files" {
        fs::read_to_string(in_file)?
    } else {
        io::read_to_string(io::stdin())?
    };
    let values: Vec<usize> = input.split_whitespace().flat_map(str::parse).collect();
    let moves = if task == "shuttle" { shuttle(values[0]) } else { clocks(&values, habit) };
    let line =
        |moves: &[usize]| moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let answer = match task == "shuttle" {
        true => moves.chunks(20).map(line).collect(),
        false => line(&moves),
    };
    match &habit[..] {
        "files" => fs::write(out_file, answer).map(|()| println!("done"))?,
        "spaces" => print!("{}", answer.replace('\n', " ")),
        "length-first" => print!("{}\n{answer}", moves.len()),
        "crashes-when-solved" => {
            print!("{}", line(&moves[..moves.len().checked_sub(1).expect("a last move") + 1]))
        }
        "exits-with-1" => {
            print!("{answer}");
            std::process::exit(1)
        }
        _ => print!("{answer}"),
    }
    Ok(())
}

fn flood(mut out: impl Write) -> io::Result<()> {
    let ones = "1 ".repeat(4096);
    loop {
        out.write_all(ones.as_bytes())?;
    }
}

fn shuttle(pieces: usize) -> Vec<usize> {
    let (mut queue, mut seen) = (VecDeque::new(), HashSet::new());
    let sides = |left: &str, right: &str| {
        format!("{}_{}", left.repeat(pieces), right.repeat(pieces)).into_bytes()
    };
    queue.push_back((sides("W", "B"), pieces, Vec::new()));
    while let Some((board, hole, moves)) = queue.pop_front() {
        if board == sides("B", "W") {
            return moves;
        }
        for from in hole.saturating_sub(2)..board.len().min(hole + 3) {
            let is_legal = board[from] == if from < hole { b'W' } else { b'B' }
                && (from.abs_diff(hole) == 1 || board[(from + hole) / 2] != board[from]);
            let mut next = board.clone();
            next.swap(from, hole);
            let is_stuck = next[from..].windows(3).any(|cells| cells == b"WWB")
                || next[..from].windows(3).any(|cells| cells == b"WBB");
            if is_legal && !is_stuck && seen.insert(next.clone()) {
                queue.push_back((next, from, [&moves[..], &[from + 1]].concat()));
            }
        }
    }
    Vec::new()
}

/// Tries every count of the first three moves. Each later one is forced by a clock.
fn clocks(values: &[usize], habit: &str) -> Vec<usize> {
    let mut table = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
    if habit == "typo" {
        table[5] = "CF";
    }
    let steps = |&value: &usize| if habit == "steps" { value % 4 } else { value / 3 % 4 };
    let forced_by = [0, 1, 2, 3, 6, 4];
    let solve = |first: usize| {
        let (mut board, mut moves) = (Vec::from_iter(values.iter().map(steps)), Vec::new());
        for (index, clocks) in table.iter().enumerate() {
            let count = index
                .checked_sub(3)
                .map_or(first >> (2 * index) & 3, |later| (4 - board[forced_by[later]] % 4) % 4);
            clocks.bytes().for_each(|clock| board[usize::from(clock - b'A')] += count);
            moves.extend(vec![index + 1; count]);
        }
        board.iter().all(|steps| steps % 4 == 0).then_some(moves)
    };
    (0..64).filter_map(solve).min_by_key(Vec::len).unwrap_or_default()
}
