//! `check`'s verdicts, and the suite against solvers with the usual mistakes.

use std::collections::VecDeque;

use crate::brute::{self, CLASSIC};
use crate::sandbox;

#[test]
fn verdicts() {
    let sandbox = sandbox();
    let sample = "9 9 12 6 6 6 6 3 6";
    let outputs = [
        "4 5 8 9\n",
        "4\n5\n8\n9",
        "5 8 4 9",
        "3 4 7 8",
        "0 0 0 1 1 0 0 1 1",
        "1 1 1 1 4 5 8 9",
        "4 4 4 5 5 5 8 8 8 9 9 9",
        "4\n4 5 8 9",
        "4 5 8",
        "",
        "4 5 10",
        "4589",
        "[4, 5, 8, 9]",
        "impossible",
    ];
    let groups = [
        sandbox.verdicts("", sample, &outputs),
        sandbox.verdicts("--any-shortest", sample, &["5 8 4 9", "5849", "584", "11115849"]),
        sandbox.verdicts("--any-shortest --strict", sample, &["5849\n", "5 8 4 9\n", "5849"]),
        sandbox.verdicts("--strict", "12 12 12 12 12 12 12 12 12", &["\n", ""]),
        sandbox.verdicts("--preset lights-out:1x2", "1 1", &["1", "2"]),
        sandbox.verdicts("--preset lights-out:1x2", "1 0", &["impossible", "1"]),
        sandbox.verdicts("--preset lights-out:2x5 --any-shortest", "00001 00011", &["10"]),
        sandbox.verdicts("", "9 9 12", &["1"]),
    ];
    insta::assert_snapshot!(groups.join("\n"));
}

fn line(numbers: impl IntoIterator<Item = u32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

/// A search whose table takes two boards with one hash for the same board.
fn colliding_search(start: &[u16], slots: usize, base: usize) -> Vec<u32> {
    let slot_of = |board: &[u16]| {
        let packed = board.iter().fold(0, |packed, &value| packed * base + usize::from(value));
        packed % slots
    };
    let mut seen = vec![false; slots];
    let mut queue = VecDeque::from([(start.to_vec(), Vec::new())]);
    while let Some((board, moves)) = queue.pop_front() {
        if board == [0; 9] {
            return moves;
        }
        for (clocks, number) in CLASSIC.iter().zip(1..) {
            let next = brute::turned(&board, clocks, 1, 4);
            let slot = slot_of(&next);
            if !seen[slot] {
                seen[slot] = true;
                queue.push_back((next, [&moves[..], &[number]].concat()));
            }
        }
    }
    Vec::new()
}

/// Gauss–Jordan elimination as for real numbers: it takes the largest pivot and divides by it.
fn dividing_by_two(board: &[u16]) -> Vec<u32> {
    let mut rows: Vec<Vec<i32>> = Vec::new();
    for (&position, clock) in board.iter().zip(1..) {
        let mut row: Vec<i32> =
            CLASSIC.iter().map(|turned| turned.contains(&clock).into()).collect();
        row.push((4 - i32::from(position)) % 4);
        rows.push(row);
    }
    for column in 0..9 {
        let largest = (column..9).min_by_key(|&row| -rows[row][column]).unwrap();
        rows.swap(column, largest);
        let divisor = rows[column][column];
        for value in &mut rows[column] {
            // Modulo 4, an odd number is its own inverse.
            *value = if divisor == 2 { *value / 2 } else { *value * divisor % 4 };
        }
        let pivot = rows[column].clone();
        for other in (0..9).filter(|&other| other != column) {
            let times = rows[other][column];
            for (value, by) in rows[other].iter_mut().zip(&pivot) {
                *value = (*value - times * by).rem_euclid(4);
            }
        }
    }
    rows.iter().zip(1..).flat_map(|(row, number)| vec![number; row[9] as usize]).collect()
}

/// How often `moves` makes each move.
fn counts(moves: &[u32]) -> [u32; 9] {
    let mut counts = [0; 9];
    for &number in moves {
        counts[number as usize - 1] += 1;
    }
    counts
}

#[test]
fn the_suite_catches_each_usual_mistake() {
    let sandbox = sandbox();
    sandbox.run("generate --suite tests").answer();
    let table = brute::solve_all(&[0; 9], &CLASSIC, 4);
    let right = |board: &[u16]| table[board][0].clone();
    let first_failure = |solver: &dyn Fn(&[u16]) -> String| {
        sandbox.first_failure("tests", |hours| {
            let board: Vec<u16> = hours.iter().map(|hour| (hour / 3 % 4) as u16).collect();
            solver(&board)
        })
    };
    let catches = |reason: &str, solver: &dyn Fn(&[u16]) -> String| {
        let verdict = first_failure(solver).expect(reason);
        assert!(verdict.contains(reason), "{verdict}");
    };

    assert_eq!(first_failure(&|board| line(right(board))), None);
    for (slots, base) in [(100_003, 4), (249_989, 4), (1_000_003, 10)] {
        catches("wrong answer", &|board| line(colliding_search(board, slots, base)));
    }
    catches("counts per move", &|board| line(counts(&right(board))));
    // The wrong encoding: hours taken for steps, and the same only where they could be.
    catches("--encoding", &|board| {
        let hours_as_steps: Vec<u16> = board.iter().map(|steps| steps * 3 % 4).collect();
        line(right(&hours_as_steps))
    });
    catches("--encoding", &|board| line(right(if board == [1; 9] { &[3; 9] } else { board })));
    catches("the end of the file", &|board| {
        if board == [0; 9] { String::new() } else { line(right(board)) }
    });
    catches("wrong answer", &|board| line(dividing_by_two(board)));
}

#[test]
fn the_first_failure_names_the_fault() {
    let sandbox = sandbox();
    let (marks, _) =
        test_kit::class::marks(&sandbox, &["typo", "steps", "crashes-when-solved"], "--timeout 60");
    // Move 6 turns C, F and I.
    assert_eq!(marks[0]["input"], "12 12 9\n12 12 9\n12 12 9\n");
    assert!(marks[1]["reason"].as_str().unwrap().contains("--encoding"), "{}", marks[1]);
    assert_eq!(marks[2]["verdict"], "crashed");
    assert_eq!(marks[2]["input"], "12 12 12\n".repeat(3));
    assert_eq!(test_kit::class::marks(&sandbox, &["steps"], "--timeout 60 --encoding steps").1, 0);
}

#[test]
fn replays() {
    let sandbox = sandbox();
    sandbox.write("clocks.in", "9 9 12 6 6 6 6 3 6");
    let replay = |moves| sandbox.write("out", moves).transcript(&["show --files --moves out"]);
    insta::assert_snapshot!(
        ["4 5 8 9", "4 6 8", "4 8 5 9", "4 10", "4", "4,5"].map(replay).join("\n")
    );
}
