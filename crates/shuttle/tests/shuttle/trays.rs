//! Trays and games that are parsed and built apart, and what is said when they do not fit.

use std::collections::HashSet;

use shuttle::{Game, GameErrorKind, IllegalMove, Method, Search, Setup, Tray};

fn tray(text: &str) -> Tray {
    text.parse().unwrap()
}

fn game(start: &str, goal: &str) -> Game {
    Setup::new(tray(start)).goal(tray(goal)).build().unwrap()
}

#[test]
fn pieces_are_matched_by_name() {
    let game = game("12_", "21_");
    assert!(game.is_goal(&tray("21_")));
    assert!(!game.is_goal(&tray("12_")));

    let solved =
        game.starting_at(tray("21_")).unwrap().solve(Method::Auto, &Search::new()).unwrap();
    assert_eq!(solved.solution().unwrap().length(), 0);
}

#[test]
fn a_parsed_tray_can_be_played_on() {
    let game = game("123_", "321_");
    let mut board = tray("32_1");
    game.play(&mut board, 4).unwrap();
    assert!(game.is_goal(&board));
}

#[test]
fn a_piece_keeps_its_side_in_a_parsed_tray() {
    let game = game("GG_RR", "RR_GG");
    // G moves only to the right, and R only to the left.
    let board = tray("RG_RG");
    let moves: Vec<_> = game.moves(&board).map(|(code, _)| code).collect();
    assert_eq!(moves, [2, 4]);
    assert!(game.play(&mut tray("R_GRG"), 1).is_err());
}

#[test]
fn trays_that_read_alike_are_equal() {
    let game = game("12_", "21_");
    let mut played = tray("12_");
    game.play(&mut played, 1).unwrap();
    assert_eq!(played, tray("_21"));
    assert!(HashSet::from([played]).contains(&tray("_21")));
}

#[test]
fn a_tray_of_another_game_is_refused() {
    let game = game("12_", "21_");
    for text in ["13_", "123_", "1_", "12/_3", "11_", "1__", "1234567_"] {
        let mut other = tray(text);
        assert!(!game.is_goal(&other), "{text}");
        assert_eq!(game.moves(&other).count(), 0, "{text}");
        assert!(game.play(&mut other, 2).is_err(), "{text}");
        assert_eq!(other, tray(text));
        assert!(game.starting_at(other).is_err(), "{text}");
    }
}

#[test]
fn a_bad_tray_has_a_kind_of_error() {
    let names: Vec<String> = (1..=400).map(|tile| tile.to_string()).collect();
    let refusals = [
        ("W_?", GameErrorKind::UnknownCell),
        ("12/3_4", GameErrorKind::UnevenRows),
        ("##", GameErrorKind::NoCells),
        (&names.join(" "), GameErrorKind::TooManyCells),
    ];
    for (text, kind) in refusals {
        assert_eq!(text.parse::<Tray>().unwrap_err().kind(), kind, "{text}");
    }
}

fn setup(start: &str) -> Setup {
    Setup::new(tray(start))
}

#[test]
fn a_bad_game_has_a_kind_of_error() {
    let refusals = [
        (setup("WB"), GameErrorKind::NoHole),
        (setup("WB/_W").ring(true), GameErrorKind::NotALine),
        (setup("W_B").teams("W", "X"), GameErrorKind::BadTeam),
        (setup("W_B").teams("W", "WB"), GameErrorKind::BadTeam),
        (setup("123_"), GameErrorKind::NoGoal),
        (setup("12/3_").goal(tray("123_")), GameErrorKind::OtherShape),
        (setup("12_").goal(tray("13_")), GameErrorKind::OtherPieces),
        (setup("12_").goal(tray("12__")), GameErrorKind::OtherPieces),
        (setup(&"W_B".repeat(22)), GameErrorKind::TooManyCells),
    ];
    for (setup, kind) in refusals {
        assert_eq!(setup.build().unwrap_err().kind(), kind);
    }
}

#[test]
fn an_illegal_move_has_its_reason() {
    let refusals = [
        ("W_B", 4, IllegalMove::OffBoard(3)),
        ("W_B", 2, IllegalMove::Hole),
        ("WBB_", 1, IllegalMove::TooFar(2)),
        ("B_W", 1, IllegalMove::Backward),
        ("WW_", 1, IllegalMove::OverOwnColour),
        ("WB/B_", 1, IllegalMove::NotInLine),
        ("WB/B_", 2, IllegalMove::BackwardOnGrid),
    ];
    for (board, cell, reason) in refusals {
        assert_eq!(game(board, board).play(&mut tray(board), cell), Err(reason), "{board}");
    }
    let frogs = game("G__R", "R__G");
    assert_eq!(frogs.play(&mut tray("G__R"), frogs.code(1, 4)), Err(IllegalMove::NotIntoHole));
    assert_eq!(frogs.play(&mut tray("G__R"), frogs.code(1, 3)), Err(IllegalMove::OverHole));
}
