//! The page of `show --html`, in a browser. The player is the same for every puzzle, so it is tested here.

use std::path::{Path, PathBuf};

use shuttle::{Game, Method, Place, Rules, Search, Setup};
use test_kit::{Browser, Sandbox};

use crate::{least_solution, sandbox};

/// It needs 52 moves.
const FIFTEEN: &str = "_ 10 11 4/14 3 5 8/1 12 2 6/15 7 13 9";
const FIFTEEN_GOAL: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 _";
/// The text of a piece. The numbers of the cells are faint.
const NAMES: &str = "text:not(.faint)";

fn page(sandbox: &Sandbox, arguments: &str) -> PathBuf {
    let run = sandbox.run(&format!("show {arguments} --html page.html"));
    assert!(run.code < 2 && run.out.is_empty(), "{run:?}");
    sandbox.folder().join("page.html")
}

fn tiles(start: &str, goal: &str) -> Game {
    let setup = Setup::new(start.parse().unwrap()).goal(goal.parse().unwrap());
    setup.rules(Rules::default().max_jump(0)).build().unwrap()
}

fn solution(game: &Game) -> Vec<u32> {
    least_solution(&game.solve(Method::Auto, &Search::new()).unwrap()).unwrap()
}

/// Goes to a move as a link to it would.
fn jump(browser: &mut Browser, count: usize) {
    browser.evaluate(&format!("location.hash = {count}"));
    browser.wait_until(&format!("document.getElementById('slider').value == {count}"));
}

/// Each piece's name, and the index of the place that it is drawn on.
fn pieces_shown(browser: &mut Browser) -> Vec<(usize, String)> {
    let found = browser.evaluate(&format!(
        "[...document.querySelectorAll('#sprites {NAMES}')].map((node) => {{
            const at = document.getElementById('sprites').getScreenCTM().inverse().multiply(node.getScreenCTM());
            const isThere = ({{ x, y }}) => Math.hypot(x - at.e, y - at.f) < 1;
            return [board.places.findIndex(isThere), node.textContent];
        }})"
    ));
    let mut pieces: Vec<(usize, String)> = serde_json::from_value(found).unwrap();
    pieces.sort();
    pieces
}

/// Requires that the page shows the board which the library's replay gives after the `moves`.
#[track_caller]
fn assert_shows(browser: &mut Browser, game: &Game, moves: &[u32]) {
    let board = game.replay(moves).unwrap();
    let mut pieces = Vec::new();
    for cell in 0..board.cells() {
        if let Place::Piece(name) = board.at(cell) {
            pieces.push((cell, name.to_owned()));
        }
    }
    assert_eq!(pieces_shown(browser), pieces, "after move {}", moves.len());
    // The places themselves must lie in reading order.
    if !game.is_ring() {
        let names: Vec<String> = pieces.into_iter().map(|(_, name)| name).collect();
        assert_eq!(browser.words_on_board(NAMES), names);
    }
    assert!(browser.text("#count").starts_with(&format!("move {} of", moves.len())));
}

#[test]
fn every_control_steps_through_the_solution() {
    let sandbox = sandbox();
    let page = page(&sandbox, &format!("--preset tiles '{FIFTEEN}'"));
    assert!(sandbox.read("page.html").len() < 100_000);
    let Some(browser) = &mut Browser::start() else { return };
    let game = tiles(FIFTEEN, FIFTEEN_GOAL);
    let moves = solution(&game);
    let is_at = |browser: &mut Browser, count: usize| assert_shows(browser, &game, &moves[..count]);

    browser.open(&page, "");
    assert_eq!(browser.text("#count"), "move 0 of 52");
    assert_eq!(browser.text("#words"), "10, 11 left");
    assert_eq!(browser.texts("#list .words")[..3], ["10, 11 left", "5, 2 up", "12 right"]);
    for (button, count) in [("next", 2), ("next", 4), ("back", 2), ("last", 52), ("next", 52)] {
        browser.click(&format!("#{button}"));
        is_at(browser, count);
    }
    assert_eq!(browser.text("#words"), "Solved");
    browser.click("#first");
    is_at(browser, 0);

    let keys = [("ArrowLeft", 0), ("ArrowRight", 2), ("End", 52), ("ArrowLeft", 51), ("Home", 0)];
    for (key, count) in keys {
        browser.press(key);
        is_at(browser, count);
    }

    browser.click("#slider");
    is_at(browser, 26);
    browser.click_along("#slider", 0.999);
    is_at(browser, 52);
    browser.click("#list li:nth-child(4) button");
    is_at(browser, 5);
    assert_eq!(browser.text("#list .current .words"), "3, 11 down");

    // In the middle of a step, the page asks for the rest of it.
    jump(browser, 6);
    assert_eq!(browser.text("#words"), "11 down");
    browser.press("ArrowRight");
    browser.wait_until("location.hash == '#7'");
    browser.reload();
    is_at(browser, 7);

    for (fragment, count) in [("#12", 12), ("#53", 52), ("#1e400", 52), ("#-3", 0), ("#next", 0)] {
        browser.open(&page, fragment);
        is_at(browser, count);
    }

    plays_by_itself(browser, &page);
    is_at(browser, 52);
    fits_a_phone(browser);
}

fn plays_by_itself(browser: &mut Browser, page: &Path) {
    const IS_PLAYING: &str = "document.getElementById('play').ariaPressed == 'true'";
    browser.open(page, "#48");
    browser.evaluate("document.getElementById('pace').value = 4000");
    // The space bar plays, whatever was clicked last.
    browser.click("#back");
    browser.press(" ");
    assert_eq!(browser.evaluate(IS_PLAYING), true);
    browser.press(" ");
    assert_eq!(browser.evaluate(IS_PLAYING), false);

    browser.set_calm(false);
    browser.evaluate("document.getElementById('pace').value = 250");
    browser.evaluate(
        "{ const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            window.hasGlided ||= 'transform' in frames;
            return animate.call(this, frames, timing);
        }; 0 }",
    );
    browser.click("#play");
    browser.wait_until(&format!("!({IS_PLAYING}) && document.getAnimations().length == 0"));
    assert_eq!(browser.evaluate("hasGlided"), true);
}

fn fits_a_phone(browser: &mut Browser) {
    for (width, height) in [(320, 640), (640, 320)] {
        browser.resize(width, height);
        let fits = browser.evaluate(
            "['board', 'next', 'pace'].every((id) => {
                const box = document.getElementById(id).getBoundingClientRect();
                return box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
            })",
        );
        assert_eq!(fits, true, "{width} by {height}");
    }
}

#[test]
fn the_board_after_any_move_is_that_of_the_replay() {
    let Some(browser) = &mut Browser::start() else { return };
    let sandbox = sandbox();
    let setup = |start: &str| Setup::new(start.parse().unwrap());
    let ring = setup("1234_").goal("_4321".parse().unwrap()).ring(true);
    let cross = setup("WW_/#WB/#BB").goal("WWB/#WB/#B_".parse().unwrap());
    let games = [
        (format!("--preset tiles '{FIFTEEN}'"), tiles(FIFTEEN, FIFTEEN_GOAL)),
        ("3".to_owned(), Game::classic(3).unwrap()),
        ("GG__RR".to_owned(), setup("GG__RR").build().unwrap()),
        ("1234_ --to _4321 --ring".to_owned(), ring.build().unwrap()),
        ("WW_/#WB/#BB --to WWB/#WB/#B_".to_owned(), cross.build().unwrap()),
    ];
    for (arguments, game) in games {
        browser.open(&page(&sandbox, &arguments), "");
        let moves = solution(&game);
        // Backward, so that the first is a long jump.
        for count in (0..=moves.len()).rev() {
            jump(browser, count);
            assert_shows(browser, &game, &moves[..count]);
        }
    }

    // 141 pieces a side need 20,163 moves.
    browser.open(&page(&sandbox, "141"), "#20000");
    let game = Game::classic(141).unwrap();
    let moves = solution(&game);
    assert_shows(browser, &game, &moves[..20_000]);
    assert_eq!(browser.text("#list .current .numbers"), "20001");
    assert!(browser.texts("#list li").len() < 200, "only the rows in sight are made");
    jump(browser, 7777);
    assert_shows(browser, &game, &moves[..7777]);
    browser.resize(320, 640);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
}

#[test]
fn a_page_says_what_is_wrong_and_keeps_text_as_text() {
    let Some(browser) = &mut Browser::start() else { return };
    let sandbox = sandbox();
    browser.open(&page(&sandbox, "--preset tiles 213456780"), "#3");
    assert_eq!(browser.text("#words"), "No solution");
    assert_eq!(browser.words_on_board(NAMES).concat(), "21345678");
    for solved in ["0", "--preset tiles 1230"] {
        browser.open(&page(&sandbox, solved), "");
        assert_eq!(browser.text("#summary"), "The puzzle is solved already.");
    }

    sandbox.write("illegal", "R3D").write("detour", "RRLDRD");
    browser.open(&page(&sandbox, "--preset tiles 013425786 --moves illegal"), "#9");
    assert_eq!(browser.text("#count"), "move 2 of 2");
    assert_eq!(browser.text("#words"), "Move 3 is illegal");
    assert!(browser.text("#summary").contains("The legal moves were L and D"));

    browser.open(&page(&sandbox, "--preset tiles 013425786 --moves detour"), "");
    browser.evaluate("document.getElementById('pace').value = 250");
    browser.click("#play");
    browser.wait_until("document.getElementById('play').ariaPressed == 'false'");
    assert_eq!(browser.text("#lead"), "Move 2 is the mistake");
    assert_eq!(browser.text("#list .wrong .words"), "✗ 3 left");
    browser.click("#last");
    browser.click("#to-mistake");
    assert_eq!(browser.text("#count"), "move 1 of 6");

    let title = "Level </title></script><img src=x> &amp; {data} <!-- one";
    let names = ["<B>&LT", "<!--<SCRIPT>", "A\"B"];
    let [a, b, c] = names;
    sandbox.write("in", format!("{title}\n{a} {b} {c} _\n"));
    let goal = shlex::try_quote(&format!("_ {a} {b} {c}")).unwrap().into_owned();
    browser.open(&page(&sandbox, &format!("-i in --to {goal} --teams , --max-jump 0")), "");
    assert_eq!(browser.text("h1"), title);
    assert_eq!(browser.words_on_board(NAMES), names);
    assert_eq!(browser.text("#words"), format!("{c} slides right"));
    assert!(browser.text("#reading").contains(b));
    assert!(browser.texts("img, b").is_empty());
}

#[test]
fn a_page_of_20000_moves_is_under_a_megabyte() {
    let sandbox = sandbox();
    // The hole wanders over the whole of an 8 by 8 board, so that few steps are alike.
    let mut letters = String::new();
    let mut hole = [7, 7];
    for turn in 0_usize.. {
        let axis = turn % 2;
        let target = turn * turn % 1009 % 8;
        let letter = if target < hole[axis] { ["U", "L"] } else { ["D", "R"] }[axis];
        letters += &letter.repeat(target.abs_diff(hole[axis]));
        hole[axis] = target;
        if letters.len() >= 20_000 {
            break;
        }
    }
    let numbers: Vec<String> = (1..=64).map(|number| number.to_string()).collect();
    sandbox.write("in", numbers.join(" ")).write("walk", letters);
    for arguments in ["141", "10000 --black 1", "--preset tiles -i in --moves walk"] {
        let bytes = page(&sandbox, arguments).metadata().unwrap().len();
        assert!((100_000..1_000_000).contains(&bytes), "{arguments}: {bytes}");
    }
}

#[test]
fn past_the_limit_an_older_file_stays() {
    let sandbox = sandbox();
    sandbox.write("old", "an older page");
    sandbox.run("show 100000 --html old").ends(2, "the limit is 100000 moves");
    sandbox.run("show 30 --svg old").ends(2, "Try --html");
    assert_eq!(sandbox.read("old"), "an older page");
}
