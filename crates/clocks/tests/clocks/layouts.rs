//! Each kind of board, in every layout and with a damaged cell.

use test_kit::layouts::{read_back, survive_damage, tables};

use crate::sandbox;

const SIZES: [(usize, usize); 5] = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 5)];
const LOCK: &str = "positions = 4\nsymbols = 'north,east,south,west'\nturns = [[[1, 1], [0, 1]], [[0, 1], [1, 0]]]";

fn assert_is_read(flags: &str, sizes: &[(usize, usize)], names: &'static [&'static str]) {
    let sandbox = sandbox();
    sandbox.write("lock", LOCK);
    read_back(&sandbox, flags, tables(sizes, names));
    survive_damage(&sandbox, flags, tables(sizes, names));
}

#[test]
fn classic_clocks() {
    assert_is_read("", &[(3, 3)], &["90", "180", "270"]);
    assert_is_read("--encoding steps", &[(3, 3)], &["0", "1", "2", "3"]);
}

#[test]
fn lights_of_their_own_size() {
    assert_is_read("--preset lights-out", &SIZES, &["0", "1"]);
}

#[test]
fn lights_of_a_stated_size() {
    assert_is_read("--preset lights-out:3x4:3", &[(3, 4)], &["0", "1", "2"]);
}

#[test]
fn lights_in_symbols() {
    assert_is_read("--preset lights-out --symbols .x", &SIZES, &[".", "x"]);
    assert_is_read("--preset lights-out --symbols off,on", &SIZES, &["off", "on"]);
}

#[test]
fn a_lock() {
    assert_is_read("--rules lock", &[(2, 2)], &["north", "east", "south", "west"]);
}
