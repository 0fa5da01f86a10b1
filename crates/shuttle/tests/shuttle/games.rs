//! Lines, rings and grids, against brute force and the published figures.

use proptest::prelude::*;
use shuttle::{Game, Method, Search, Setup, SolveError, Tray};

use crate::brute::Flags;
use crate::brute_games::{Case, GAP, HOLE, Step};
use crate::{each_solution, least_solution, sandbox};

/// What a random case has beyond its pieces.
#[derive(Clone, Copy, Debug)]
enum Twist {
    None,
    /// A line has a goal of order, and a grid has gaps.
    OrderOrGaps,
    /// A line is a ring.
    Ring,
}

fn cases() -> impl Strategy<Value = Case> {
    let shapes = vec![(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 2), (2, 3), (3, 2)];
    let twists = vec![Twist::None, Twist::OrderOrGaps, Twist::Ring, Twist::Ring];
    let settings = (prop::sample::select(shapes), any_flags(), prop::sample::select(twists));
    settings.prop_flat_map(|((rows, columns), flags, twist)| {
        two_boards(rows * columns).prop_map(move |(start, goal)| {
            twisted(Case { start, goal, columns, is_ring: false, flags }, twist)
        })
    })
}

fn any_flags() -> impl Strategy<Value = Flags> {
    (any::<bool>(), any::<bool>(), 0..3usize).prop_map(|(backward, jump_any, max_jump)| Flags {
        backward,
        jump_any,
        max_jump,
    })
}

/// Two orders of the same cells, with at least one hole.
fn two_boards(cells: usize) -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let mixed = prop::collection::vec(prop::sample::select(b"AAABXXX12_".to_vec()), cells - 1);
    let tiles = Just(b"12345"[..cells - 1].to_vec());
    prop_oneof![3 => mixed, 1 => tiles].prop_flat_map(|mut cells| {
        cells.push(HOLE);
        (Just(cells.clone()).prop_shuffle(), Just(cells).prop_shuffle())
    })
}

fn twisted(mut case: Case, twist: Twist) -> Case {
    let is_line = case.start.len() == case.columns;
    let has_pieces = case.start.iter().any(|&cell| cell != HOLE);
    match twist {
        Twist::OrderOrGaps if is_line && has_pieces => case.goal.retain(|&cell| cell != HOLE),
        Twist::OrderOrGaps if !is_line => {
            // One gap in the first row pushes a cell into a new row, which more gaps fill up.
            for board in [&mut case.start, &mut case.goal] {
                board.insert(1, GAP);
                board.extend(vec![GAP; case.columns - 1]);
            }
        }
        Twist::Ring => case.is_ring = is_line,
        Twist::OrderOrGaps | Twist::None => {}
    }
    case
}

fn tray(board: &[u8], columns: usize) -> Tray {
    let rows: Vec<_> = board.chunks(columns).map(String::from_utf8_lossy).collect();
    rows.join("/").parse().unwrap()
}

fn game(case: &Case) -> Game {
    let white: String = "AB".chars().filter(|&name| case.start.contains(&(name as u8))).collect();
    let black = if case.start.contains(&b'X') { "X" } else { "" };
    Setup::new(tray(&case.start, case.columns))
        .goal(tray(&case.goal, case.columns))
        .ring(case.is_ring)
        .teams(&white, black)
        .rules(case.flags.rules())
        .build()
        .unwrap()
}

fn codes<'a>(game: &Game, steps: impl IntoIterator<Item = &'a Step>) -> Vec<u32> {
    steps.into_iter().map(|&(from, to)| game.code(from as u16, to as u16)).collect()
}

fn assert_methods_match_brute_force(case: &Case) {
    let game = game(case);
    let search = Search::new();
    let brute = case.brute_force();
    let expected: Vec<Vec<u32>> = brute.solutions.iter().map(|steps| codes(&game, steps)).collect();
    for &method in Method::ALL {
        let serves_all = matches!(method, Method::Auto | Method::Bfs | Method::Estimate);
        let all = match game.solutions(method, &search) {
            Err(SolveError::Unsupported(_)) if !serves_all => continue,
            all => all.unwrap(),
        };
        assert_eq!(all.count(), expected.len().into(), "{method}");
        assert_eq!(each_solution(&all), expected, "{method}");
        let answer = game.solve(method, &search).unwrap();
        assert_eq!(least_solution(&answer).as_ref(), expected.first(), "{method}");
    }
    assert_eq!(game.census(&search).unwrap().layers(), brute.layers);
    for moves in &expected {
        assert_eq!(game.check(moves, &search), Ok(()));
    }
}

fn assert_just_the_legal_moves_are_allowed(case: &Case) {
    let game = game(case);
    let legal = case.moves(&case.start);
    let listed: Vec<u32> = game.moves(game.start()).map(|(code, _)| code).collect();
    assert_eq!(listed, codes(&game, legal.keys()));

    let one_too_far = game.start().cells() as u16 + 1;
    for from in 0..=one_too_far {
        for to in 0..=one_too_far {
            let code = game.code(from, to);
            let step = legal.iter().find(|(step, _)| codes(&game, [*step]) == [code]);
            let expected = step.map(|(_, next)| tray(next, case.columns));
            assert_eq!(game.replay(&[code]).ok(), expected, "{from}-{to}");
        }
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(1200))]

    #[test]
    fn every_method_matches_brute_force(case in cases()) {
        assert_methods_match_brute_force(&case);
    }

    #[test]
    fn just_the_legal_moves_are_listed_and_replayed(case in cases()) {
        assert_just_the_legal_moves_are_allowed(&case);
    }
}

/// Requires that the puzzle of `flags` takes `length` moves, and that `check` accepts them.
#[track_caller]
fn assert_takes(length: usize, flags: &str) {
    let sandbox = sandbox();
    let answer = sandbox.run(flags).answer();
    assert_eq!(answer.split_whitespace().count(), length, "{flags}");
    sandbox.write("in", "").write("out", answer);
    sandbox.run(&format!("check in out --strict {flags}")).ends(0, "ok");
}

#[test]
fn famous_puzzles_have_their_known_lengths_and_pass_check() {
    assert_takes(15, "--from GGG_RRR");
    assert_takes(12, "--from GG__RR");
    assert_takes(9, "--from BBBWWW_ --to WWWBBB --backward --jump-any --max-jump 2");
    assert_takes(21, "--from _123456 --to _654321");
    assert_takes(20, "--from _12345678 --to _87654321 --ring");
    assert_takes(46, "--from WWW##/WWW##/WW_BB/##BBB/##BBB --to BBB##/BBB##/BB_WW/##WWW/##WWW");
    assert_takes(31, "--from 867/254/301 --to 123/456/780 --max-jump 0");
    assert_takes(
        55,
        "--from '13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6' --max-jump 0 \
         --to '0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15'",
    );
}

#[test]
fn the_widest_board_is_solved() {
    let tiles: Vec<String> = (3..=63).map(|tile| tile.to_string()).collect();
    let rest = tiles.join(" ");
    assert_takes(2, &format!("--from '_ 1 2 {rest}' --to '2 _ 1 {rest}' --max-jump 1"));
}

#[test]
fn two_swapped_tiles_are_impossible_with_no_search() {
    let swapped = "--from '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 _' --max-jump 0 --max-depth 0 \
        --to '1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 _'";
    assert_eq!(sandbox().run(swapped).code, 1);
}

#[test]
fn presentation() {
    let sandbox = sandbox();
    sandbox.write("in", "").write("out", "1-3");
    insta::assert_snapshot!(sandbox.transcript(&[
        "--from G__R --json",
        "--from 12_ --to 21",
        "show --from G__R",
        "show --from 1,12,#/_,3,4 --to 12,3,#/1,4,_ --max-jump 0",
        "show --from ab_ --to _ab --ring --svg -",
        "show --from '<a> b\"c/_ &d' --to '_ b\"c/<a> &d' --max-jump 1 --svg -",
        "show --from '<a> b\"c _' --to '<a> _ b\"c' --teams , --max-jump 0 --dot",
        "show 2 --dot --method lookahead",
        "census --from G__R --json",
        "check in out --from G__R",
        "explain 3",
        "explain --from GG__RR",
        "explain --from W_WWBBB",
        "explain --from 12/3_ --to 21/3_ --max-jump 0",
        "explain --from GR/_G --to GG/_R --teams G,R",
        "--from 123",
        "--from 123_",
        "--from 12/3_4 --to _",
        "--from 12/3_ --to 123_",
        "--from 12_ --to 13_",
        "--from 12_ --to 21_ --teams 1,12",
        "--from 12/3_ --to 21/3_ --ring",
        "--from 'G_R G_RR'",
        "33 --ring",
    ]));
}
