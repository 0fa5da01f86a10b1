//! The boards on the page of `show --html`, in a browser. The tests of `shuttle` cover the player.

use std::path::PathBuf;

use clocks::{Grid, Method, Puzzle, Rules, RulesBuilder, Search, Solver};
use test_kit::{Browser, Sandbox};

use crate::{lights_out, sandbox};

/// The word of a dial, of a light, and of a dial of Rubik's Clock.
const DIALS: &str = "text.name";
const LIGHTS: &str = "text:not(.faint)";
const HUBS: &str = "text.on-dark";

const LOCK: &str =
    "positions = [3, 5, 60]\namounts = 'either'\nmoves = [[1, 2], [2, -3], [3, 3, 3], [3]]";
const SCRAMBLE: &str = "UR3+ DR2- DL1+ UL4- U2+ R1- D3+ L2- ALL5+ y2 U1- R2+ D3- L4+ ALL6+";

fn page(sandbox: &Sandbox, arguments: &str) -> PathBuf {
    sandbox.run(&format!("show {arguments} --html page.html")).answer();
    sandbox.folder().join("page.html")
}

/// The position at each place of `board`, in reading order.
fn positions(rules: &Rules, board: &[u16]) -> Vec<u16> {
    rules.rows(board).into_iter().flatten().flatten().map(|(_, position)| position).collect()
}

/// Where each hand points, in whole degrees and in reading order.
fn hands(browser: &mut Browser) -> Vec<u32> {
    let found = browser.evaluate(
        "[...document.querySelectorAll('#sprites path + circle:last-child')]
            .map((hub) => hub.getScreenCTM())
            .sort((a, b) => Math.round(a.f - b.f) || a.e - b.e)
            .map(({ a, b }) => Math.round(Math.atan2(b, a) * 180 / Math.PI + 360) % 360)",
    );
    serde_json::from_value(found).unwrap()
}

/// Goes through every move, and gives each board of the library's replay to `check`.
fn each_board(
    browser: &mut Browser,
    rules: &Rules,
    start: &str,
    check: impl Fn(&mut Browser, &[u16]),
) {
    let start = rules.read_board(start).unwrap();
    let puzzle = Puzzle::new(rules, &start).unwrap();
    let answer = Solver::new(rules, &Search::new()).unwrap().solve(&puzzle, Method::Auto).unwrap();
    let moves = answer.moves().unwrap();
    assert!(moves.len() > 3);
    for count in (0..=moves.len()).rev() {
        browser.evaluate(&format!("location.hash = {count}"));
        browser.wait_until(&format!("document.getElementById('slider').value == {count}"));
        check(browser, &positions(rules, &puzzle.replay(&moves[..count]).unwrap()));
    }
}

fn words(positions: &[u16], word_of: impl Fn(u16) -> u16) -> Vec<String> {
    positions.iter().map(|&position| word_of(position).to_string()).collect()
}

fn degrees(positions: &[u16], sizes: &[u32]) -> Vec<u32> {
    let sized = positions.iter().zip(sizes.iter().cycle());
    sized.map(|(&position, size)| 360 * u32::from(position) / size).collect()
}

#[test]
fn the_board_after_any_move_is_that_of_the_replay() {
    let Some(browser) = &mut Browser::start() else { return };
    let sandbox = sandbox();

    let start = "3 12 9 6 6 6 12 12 12";
    browser.open(&page(&sandbox, start), "");
    assert_eq!(browser.texts("#list .words")[..2], ["move 1 ×2", "move 2 ×2"]);
    assert_eq!(browser.texts("#sprites .cue").len(), 4, "move 1 turns four clocks");
    each_board(browser, &Rules::classic(), start, |browser, shown| {
        assert_eq!(
            browser.words_on_board(DIALS),
            words(shown, |at| [12, 3, 6, 9][usize::from(at)])
        );
        assert_eq!(hands(browser), degrees(shown, &[4]));
    });

    browser.open(&page(sandbox.write("lock", LOCK), "--rules lock 1 3 17"), "");
    each_board(browser, &Rules::from_toml(LOCK).unwrap(), "1 3 17", |browser, shown| {
        assert_eq!(browser.words_on_board(DIALS), words(shown, |at| at));
        assert_eq!(hands(browser), degrees(shown, &[3, 5, 60]));
    });

    browser.open(&page(&sandbox, &format!("--preset rubiks-clock {SCRAMBLE}")), "");
    assert_eq!(browser.texts("#sprites text.name"), ["front", "back"]);
    assert_eq!(browser.texts("#list .words").concat().matches("y2").count(), 1);
    each_board(
        browser,
        &RulesBuilder::rubiks_clock().build().unwrap(),
        SCRAMBLE,
        |browser, shown| {
            assert_eq!(browser.words_on_board(HUBS), words(shown, |at| (at + 11) % 12 + 1));
            assert_eq!(hands(browser), degrees(shown, &[12]));
        },
    );

    let start = "222/0220/12110/2011/221";
    browser.open(&page(&sandbox, &format!("--preset hexagon:3:3 {start}")), "");
    let hexagon = Grid::hexagon(3).unwrap().rules(3).unwrap().build().unwrap();
    each_board(browser, &hexagon, start, |browser, shown| {
        assert_eq!(browser.words_on_board(LIGHTS), words(shown, |at| at));
    });

    let odd = "positions = 2\nsymbols = '<b>,&lt'\n[turns]\n'</script><i>' = [1, 0]";
    browser.open(&page(sandbox.write("odd", odd), "--rules odd '&lt' '<b>'"), "");
    assert_eq!(browser.words_on_board(DIALS), ["&lt", "<b>"]);
    assert_eq!(browser.text("#words"), "</script><i>");
    assert!(browser.texts("b, i").is_empty());
}

#[test]
fn presses_are_ticked_off_in_any_order() {
    let Some(browser) = &mut Browser::start() else { return };
    let sandbox = sandbox();
    let rules = lights_out(3, 3, 2);
    let assert_pressed = |browser: &mut Browser, cells: &[u32]| {
        let board = Puzzle::new(&rules, &[1; 9]).unwrap().replay(cells).unwrap();
        let lights: Vec<&str> = board.iter().map(|&at| ["off", "on"][usize::from(at)]).collect();
        assert_eq!(browser.words_on_board(LIGHTS), lights);
        assert_eq!(browser.text("#count"), format!("move {} of 5", cells.len()));
        assert_eq!(browser.texts("#list input:checked").len(), cells.len());
        assert_eq!(browser.texts(".press.done").len(), cells.len());
    };
    // The answer is the corners and the middle: 1 3 5 7 9.
    browser.open(&page(&sandbox, "--preset lights-out 111 111 111"), "");
    browser.click(".press:nth-child(5)");
    assert_pressed(browser, &[9]);
    browser.click("#list li:nth-child(3) input");
    assert_pressed(browser, &[9, 5]);
    browser.press("ArrowRight");
    assert_pressed(browser, &[9, 5, 1]);
    browser.press("ArrowLeft");
    assert_pressed(browser, &[9, 5]);
    browser.click("#list li:nth-child(1) button");
    assert_pressed(browser, &[9, 5, 1]);
    browser.click(".press:nth-child(3)");
    assert_pressed(browser, &[9, 1]);
    assert_eq!(browser.text("#words"), "row 1, column 3");

    browser.wait_until("addressTimer === null");
    browser.reload();
    assert_pressed(browser, &[9, 1]);
    browser.click("#last");
    assert_pressed(browser, &[1, 3, 5, 7, 9]);

    // Another puzzle of five presses takes the file. It gets the number in the address, and not these ticks.
    browser.click(".press:nth-child(1)");
    browser.wait_until("addressTimer === null");
    let other = Puzzle::new(&rules, &[0; 9]).unwrap().replay(&[1, 2, 3, 4, 5]).unwrap();
    page(&sandbox, &format!("--preset lights-out:3x3 {}", words(&other, |at| at).concat()));
    browser.reload();
    assert_eq!(browser.text("#list .current .numbers"), "5");
}

#[test]
fn a_page_of_20000_presses_is_under_a_megabyte() {
    let sandbox = sandbox();
    let preset = "--preset lights-out:52x52:17";
    sandbox.write("in", sandbox.run(&format!("generate {preset} --seed 1")).answer());
    let moves = sandbox.run(&format!("{preset} -i in --any")).answer().split_whitespace().count();
    assert!(moves >= 20_000, "{moves}");
    let bytes = page(&sandbox, &format!("{preset} -i in --any")).metadata().unwrap().len();
    assert!(bytes < 1_000_000, "{bytes}");
}
