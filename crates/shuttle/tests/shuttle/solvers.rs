//! Every method for one row, against brute force and the published figures.

use proptest::prelude::*;
use shuttle::{BigUint, Census, Game, GameMistake, Method, Search, Setup, SolveError, Store, Tray};

use crate::brute::{self, BACKWARD, CLASSIC, Flags, crossed, facing};
use crate::{each_solution, least_solution};

fn game(start: &str, goal: &str, flags: Flags) -> Game {
    Setup::new(start.parse().unwrap())
        .goal(goal.parse().unwrap())
        .rules(flags.rules())
        .build()
        .unwrap()
}

/// The game with the usual start and goal.
fn usual(white: usize, black: usize, flags: Flags) -> Game {
    game(&facing(white, black), &crossed(white, black), flags)
}

fn solve(game: &Game, method: Method) -> Option<Vec<u32>> {
    least_solution(&game.solve(method, &Search::new()).unwrap())
}

fn solve_all(game: &Game, method: Method) -> Vec<Vec<u32>> {
    each_solution(&game.solutions(method, &Search::new()).unwrap())
}

fn assert_matches_brute_force(start: &str, goal: &str, flags: Flags) {
    let game = game(start, goal, flags);
    let brute = brute::solve(start, goal, flags);
    for search in [Search::new(), Search::new().store(Store::Dense)] {
        for &method in Method::ALL {
            assert_method_finds(&brute.solutions, &game, method, &search);
        }
        assert_eq!(game.census(&search).unwrap().layers(), brute.layers);
    }
    for moves in &brute.solutions {
        assert_eq!(game.check(moves, &Search::new()), Ok(()));
    }
}

fn assert_method_finds(expected: &[Vec<u32>], game: &Game, method: Method, search: &Search) {
    match game.solve(method, search) {
        Ok(answer) => assert_eq!(least_solution(&answer).as_ref(), expected.first(), "{method}"),
        Err(error) => assert_may_refuse(method, &error),
    }
    match game.solutions(method, search) {
        Ok(all) => {
            assert_eq!(all.count(), expected.len().into(), "{method}");
            assert_eq!(each_solution(&all), expected, "{method}");
        }
        Err(error) => assert_may_refuse(method, &error),
    }
}

fn assert_may_refuse(method: Method, error: &SolveError) {
    assert!(matches!(error, SolveError::Unsupported(_)), "{method}: {error}");
    assert!(matches!(method, Method::Lookahead | Method::Pattern), "{method}: {error}");
}

fn assert_just_the_legal_moves_are_allowed(start: &str, goal: &str, flags: Flags) {
    let game = game(start, goal, flags);
    let mut allowed = Vec::new();
    for position in 0..12 {
        let mut played = game.start().clone();
        let is_played = game.play(&mut played, position).is_ok();
        assert_eq!(game.replay(&[position]).ok(), is_played.then(|| played.clone()));
        if is_played {
            allowed.push((position, played.to_string()));
        }
    }
    assert_eq!(allowed, brute::moves(start, flags));
}

/// Plays a game of three a side, in which each of `choices` picks one of the legal moves.
fn assert_check_names_the_move_that_lost(choices: &[usize]) {
    let mut board = facing(3, 3);
    let mut moves = Vec::new();
    let mut first_lost = None;
    for choice in choices {
        let mut options = brute::moves(&board, CLASSIC);
        if options.is_empty() {
            break;
        }
        let (position, next) = options.remove(choice % options.len());
        moves.push(position);
        board = next;
        let is_lost = brute::solve(&board, &crossed(3, 3), CLASSIC).solutions.is_empty();
        if is_lost && first_lost.is_none() {
            first_lost = Some(moves.len());
        }
    }
    let verdict = usual(3, 3, CLASSIC).check(&moves, &Search::new());
    let Err(GameMistake::Unfinished { lost_by, .. }) = verdict else {
        panic!("{moves:?}: {verdict:?}")
    };
    assert_eq!(lost_by.map(|(number, _)| number), first_lost, "{moves:?}");
}

/// A start and a goal with the same pieces. Each is often the usual one.
fn boards() -> impl Strategy<Value = (String, String)> {
    (0..5usize, 0..5usize).prop_flat_map(|(white, black)| {
        let start = prop_oneof![3 => shuffled(white, black), 1 => Just(facing(white, black))];
        let goal = prop_oneof![shuffled(white, black), Just(crossed(white, black))];
        (start, goal)
    })
}

fn shuffled(white: usize, black: usize) -> impl Strategy<Value = String> {
    let cells = facing(white, black).into_bytes();
    Just(cells).prop_shuffle().prop_map(|cells| String::from_utf8(cells).unwrap())
}

fn flags() -> impl Strategy<Value = Flags> {
    let any_flags = (any::<bool>(), any::<bool>(), 0..4usize)
        .prop_map(|(backward, jump_any, max_jump)| Flags { backward, jump_any, max_jump });
    prop_oneof![1 => Just(CLASSIC), 2 => any_flags]
}

proptest! {
    #![proptest_config(test_kit::seeded(1500))]

    #[test]
    fn every_method_matches_brute_force((start, goal) in boards(), flags in flags()) {
        assert_matches_brute_force(&start, &goal, flags);
    }

    #[test]
    fn play_and_replay_allow_just_the_legal_moves((start, goal) in boards(), flags in flags()) {
        assert_just_the_legal_moves_are_allowed(&start, &goal, flags);
    }

    #[test]
    fn check_names_the_move_that_lost(choices in prop::collection::vec(0..6usize, 1..8)) {
        assert_check_names_the_move_that_lost(&choices);
    }
}

#[test]
fn all_methods_agree_in_the_judges_range() {
    for pieces in 0..=12 {
        let game = Game::classic(pieces).unwrap();
        let moves = solve(&game, Method::Bfs).unwrap();
        assert_eq!(moves.len(), pieces * (pieces + 2));
        assert_eq!(game.replay(&moves).unwrap().to_string(), crossed(pieces, pieces));
        for &method in Method::ALL {
            assert_eq!(solve(&game, method).unwrap(), moves, "{method}");
        }
        // With backward moves, `bfs` would see 16 million boards at 11.
        let method = if pieces <= 10 { Method::Bfs } else { Method::Auto };
        assert_eq!(solve(&usual(pieces, pieces, BACKWARD), method).unwrap(), moves);
    }
}

#[test]
fn the_pattern_matches_brute_force_for_unequal_sides() {
    for white in 0..=6 {
        for black in 0..=6 {
            let start = facing(white, black);
            let goal = crossed(white, black);
            assert_matches_brute_force(&start, &goal, CLASSIC);
            if white + black <= 9 {
                assert_matches_brute_force(&start, &goal, BACKWARD);
            }
        }
    }
}

#[test]
fn the_pattern_matches_lookahead_for_long_unequal_sides() {
    for white in (0..=60).step_by(3).chain([1, 2, 28, 29]) {
        for black in [0, 1, 2, 7, 29, 30, 60] {
            let game = usual(white, black, CLASSIC);
            let least = solve(&game, Method::Lookahead);
            assert_eq!(solve(&game, Method::Pattern), least, "{white} against {black}");
            if white != 1 && black != 1 {
                let all = solve_all(&game, Method::Lookahead);
                assert_eq!(solve_all(&game, Method::Pattern), all, "{white} against {black}");
            }
        }
    }
}

#[test]
fn the_pattern_serves_free_moves_too() {
    let free = Flags { backward: true, jump_any: true, max_jump: 1 };
    for white in 1..=5 {
        for black in 1..=5 {
            assert!(solve(&usual(white, black, free), Method::Pattern).is_some());
            assert_matches_brute_force(&facing(white, black), &crossed(white, black), free);
        }
    }
}

fn count(white: usize, black: usize) -> BigUint {
    usual(white, black, CLASSIC).solutions(Method::Lookahead, &Search::new()).unwrap().count()
}

#[test]
fn equal_sides_have_two_solutions() {
    for pieces in 1..=30 {
        assert_eq!(count(pieces, pieces), 2u8.into(), "{pieces}");
    }
}

#[test]
fn a_lone_piece_has_a_fibonacci_number_of_solutions() {
    for (white, fibonacci) in (1..).zip([2u8, 3, 5, 8, 13, 21]) {
        assert_eq!(count(white, 1), fibonacci.into());
    }
    // The 102nd Fibonacci number, which is past 64 bits.
    assert_eq!(count(100, 1).to_string(), "927372692193078999176");
}

fn census(pieces: usize, flags: Flags) -> Census<Tray> {
    usual(pieces, pieces, flags).census(&Search::new()).unwrap()
}

#[test]
fn the_reachable_boards_are_the_published_ones() {
    for (pieces, boards) in [(3, 72), (7, 2388), (12, 92_007)] {
        assert_eq!(census(pieces, CLASSIC).total(), boards);
    }
    for (pieces, boards, depth) in [(3, 140, 16), (7, 51_480, 68)] {
        let census = census(pieces, BACKWARD);
        assert_eq!((census.total(), census.depth()), (boards, depth));
    }
    assert_eq!(census(11, BACKWARD).total(), 16_224_936);
}

#[test]
fn lookahead_sees_few_boards() {
    for (pieces, boards) in [(12, 357), (30, 1977)] {
        let answer = Game::classic(pieces).unwrap().solve(Method::Lookahead, &Search::new());
        assert_eq!(answer.unwrap().stats().states(), boards);
    }
}

/// The solution from where `moves` end, found with room for only a few boards.
fn finish_after(game: &Game, moves: &[u32]) -> Option<Vec<u32>> {
    let board = game.replay(moves).unwrap();
    let rest = game.starting_at(board).unwrap();
    least_solution(&rest.solve(Method::Auto, &Search::new().max_memory(100_000)).unwrap())
}

#[test]
fn a_half_played_game_of_thirty_is_finished_or_given_up_at_once() {
    let game = Game::classic(30).unwrap();
    let moves = solve(&game, Method::Pattern).unwrap();
    let (played, rest) = moves.split_at(480);
    assert_eq!(finish_after(&game, played).unwrap(), rest);
    assert_eq!(finish_after(&game, &[30, 29]), None);
}

#[test]
fn the_move_that_lost_is_named_on_a_board_too_long_to_search() {
    let mistake = Game::classic(500).unwrap().check(&[500, 499, 498], &Search::new()).unwrap_err();
    assert!(matches!(mistake, GameMistake::Unfinished { lost_by: Some((2, _)), .. }), "{mistake}");
}

#[test]
fn the_longest_row_is_replayed_and_lists_its_moves() {
    let game = Game::classic(shuttle::MAX_PIECES).unwrap();
    let answer = game.solve(Method::Auto, &Search::new()).unwrap();
    let opening: Vec<u32> = answer.solution().unwrap().moves().take(1_000_000).collect();
    assert!(game.replay(&opening).is_ok());

    let first_moves: Vec<u32> = game.moves(game.start()).map(|(code, _)| code).collect();
    assert_eq!(first_moves, [100_000, 100_002]);
    assert!(Game::classic(shuttle::MAX_PIECES + 1).is_err());
}
