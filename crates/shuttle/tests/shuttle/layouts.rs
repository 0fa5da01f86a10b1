//! Each kind of board, in every layout and with a damaged cell.

use test_kit::layouts::{read_back, shuffled, survive_damage};

use crate::sandbox;

fn assert_tiles_are_read(columns: usize, tiles: &str) {
    read_back(&sandbox(), "--preset tiles", shuffled(columns, tiles));
    survive_damage(&sandbox(), "--preset tiles", shuffled(columns, tiles));
}

#[test]
fn numbered_tiles() {
    assert_tiles_are_read(2, "1 2 3 4 5 0");
    assert_tiles_are_read(3, "1 2 3 4 5 6 7 8 0");
}

#[test]
fn tiles_of_two_digits() {
    assert_tiles_are_read(4, "1 2 3 4 5 6 7 8 9 10 11 _");
}

/// Where rows are short, many have only tiles of three digits, as `123 456 780` has.
#[test]
fn tiles_of_three_digits() {
    let tiles: Vec<String> = (0..192).map(|tile| tile.to_string()).collect();
    for columns in [2, 3, 6] {
        read_back(&sandbox(), "--preset tiles --any", shuffled(columns, &tiles.join(" ")));
    }
}

#[test]
fn lettered_tiles() {
    assert_tiles_are_read(3, "a b c d e f g h _");
}

#[test]
fn pieces() {
    let sandbox = sandbox();
    let flags = "--max-jump 1 --teams ,";
    read_back(&sandbox, flags, shuffled(3, "A A A B B C C _ _"));
    survive_damage(&sandbox, &format!("{flags} --to AAB/C__"), shuffled(3, "A A B C _ _"));
    survive_damage(
        &sandbox,
        &format!("{flags} --to 'red red/blue _'"),
        shuffled(2, "red red blue _"),
    );
}
