//! Every method against brute force and the published figures.

use proptest::prelude::*;
use shuttle::{Board, Method, Mistake, Puzzle, Rules, Search, SolveError, Store};

use crate::brute::{self, CLASSIC, Flags, sides};

fn puzzle(start: &str, goal: &str, flags: Flags) -> Puzzle {
    let rules =
        Rules::default().backward(flags.backward).jump_any(flags.jump_any).max_jump(flags.max_jump);
    Puzzle::new(start.parse().unwrap(), goal.parse().unwrap(), rules).unwrap()
}

fn facing(white: usize, black: usize, flags: Flags) -> Puzzle {
    puzzle(&sides("W", white, "B", black), &sides("B", black, "W", white), flags)
}

fn solve(puzzle: &Puzzle, method: Method) -> Option<Vec<u32>> {
    let answer = puzzle.solve(method, &Search::new()).unwrap();
    let moves: Vec<u32> = answer.solution()?.moves().collect();
    assert_eq!(answer.solution()?.length(), moves.len() as u64);
    Some(moves)
}

fn assert_matches_brute_force(start: &str, goal: &str, flags: Flags) {
    let (puzzle, brute) = (puzzle(start, goal, flags), brute::solve(start, goal, flags));
    let is_general = |method| !matches!(method, Method::Lookahead | Method::Pattern);
    for search in [Search::new(), Search::new().store(Store::Dense)] {
        for &method in Method::ALL {
            match puzzle.solve(method, &search) {
                Ok(answer) => assert_eq!(
                    answer.solution().map(|found| found.moves().collect()).as_ref(),
                    brute.solutions.first(),
                    "{method}"
                ),
                Err(error) => {
                    assert!(matches!(error, SolveError::Unsupported(_)) && !is_general(method))
                }
            }
            match puzzle.solutions(method, &search) {
                Ok(all) => assert_eq!(
                    (
                        all.count(),
                        &all.iter().map(|found| found.moves().collect()).collect::<Vec<Vec<u32>>>()
                    ),
                    (brute.solutions.len().into(), &brute.solutions)
                ),
                Err(error) => {
                    assert!(matches!(error, SolveError::Unsupported(_)) && !is_general(method))
                }
            }
        }
        assert_eq!(puzzle.census(&search).unwrap().layers(), brute.layers);
    }
    assert!(brute.solutions.iter().all(|moves| puzzle.check(moves, &Search::new()).is_ok()));
}

/// Two orders of the same pieces.
fn boards() -> impl Strategy<Value = (String, String)> {
    (0..5usize, 0..5usize).prop_flat_map(|(white, black)| {
        let shuffled = || {
            Just(sides("W", white, "B", black).into_bytes())
                .prop_shuffle()
                .prop_map(|cells| String::from_utf8(cells).unwrap())
        };
        (
            prop_oneof![3 => shuffled(), 1 => Just(sides("W", white, "B", black))],
            prop_oneof![shuffled(), Just(sides("B", black, "W", white))],
        )
    })
}

fn flags() -> impl Strategy<Value = Flags> {
    let any = (any::<bool>(), any::<bool>(), 0..4usize);
    prop_oneof![1 => Just(CLASSIC), 2 => any.prop_map(|(backward, jump_any, max_jump)| Flags { backward, jump_any, max_jump })]
}

proptest! {
    #![proptest_config(test_kit::seeded(1500))]

    #[test]
    fn every_method_matches_brute_force((start, goal) in boards(), flags in flags()) {
        assert_matches_brute_force(&start, &goal, flags);
    }

    #[test]
    fn replay_allows_just_the_legal_moves((start, goal) in boards(), flags in flags()) {
        let puzzle = puzzle(&start, &goal, flags);
        let legal = (0..12).filter_map(|position| Some((position, puzzle.replay(&[position]).ok()?.to_string())));
        prop_assert_eq!(legal.collect::<Vec<_>>(), brute::moves(&start, flags));
    }

    #[test]
    fn check_names_the_move_that_lost(choices in prop::collection::vec(0..6usize, 1..8)) {
        let (mut board, mut moves, mut first_lost) = ("WWW_BBB".to_owned(), Vec::new(), None);
        for choice in choices {
            let options = brute::moves(&board, CLASSIC);
            let Some((position, next)) = options.get(choice % options.len().max(1)).cloned() else { break };
            moves.push(position);
            first_lost = first_lost.or(brute::solve(&next, "BBB_WWW", CLASSIC).solutions.is_empty().then_some(moves.len()));
            board = next;
        }
        let mistake = facing(3, 3, CLASSIC).check(&moves, &Search::new()).unwrap_err();
        prop_assert!(matches!(mistake, Mistake::Unfinished { lost_by, .. } if lost_by.as_ref().map(|lost| lost.0) == first_lost), "{moves:?}");
    }

    #[test]
    fn any_text_is_a_board_or_an_error(text in "[WBwb_*. ]{0,8}|.{0,8}") {
        if let Ok(board) = text.parse::<Board>() {
            prop_assert_eq!(board.to_string(), text.to_uppercase().replace(['*', '.', ' '], "_"));
        }
    }
}

#[test]
fn all_methods_agree_in_the_judges_range() {
    for pieces in 0..=12 {
        let puzzle = Puzzle::classic(pieces).unwrap();
        let moves = solve(&puzzle, Method::Bfs).unwrap();
        assert_eq!(
            (moves.len(), puzzle.replay(&moves).as_ref()),
            (pieces * (pieces + 2), Ok(puzzle.goal()))
        );
        assert!(Method::ALL.iter().all(|&method| solve(&puzzle, method).unwrap() == moves));
        // Without the pruning, one side alone sees 16 million boards at 11.
        let unpruned = if pieces <= 10 { Method::Bfs } else { Method::Auto };
        assert_eq!(
            solve(&facing(pieces, pieces, Flags { backward: true, ..CLASSIC }), unpruned).unwrap(),
            moves
        );
    }
}

#[test]
fn the_pattern_is_the_least_solution_for_unequal_sides() {
    for (white, black) in (0..=6).flat_map(|white| (0..=6).map(move |black| (white, black))) {
        for backward in
            [false, true].into_iter().filter(|&backward| !backward || white + black <= 9)
        {
            assert_matches_brute_force(
                &sides("W", white, "B", black),
                &sides("B", black, "W", white),
                Flags { backward, ..CLASSIC },
            );
        }
    }
    for (white, black) in (0..=60)
        .step_by(3)
        .chain([1, 2, 28, 29])
        .flat_map(|white| [0, 1, 2, 7, 29, 30, 60].map(|black| (white, black)))
    {
        let puzzle = facing(white, black, CLASSIC);
        assert_eq!(
            solve(&puzzle, Method::Pattern),
            solve(&puzzle, Method::Lookahead),
            "{white} against {black}"
        );
        if white != 1 && black != 1 {
            let all = |method| {
                puzzle
                    .solutions(method, &Search::new())
                    .unwrap()
                    .iter()
                    .map(|found| found.moves().collect())
                    .collect::<Vec<Vec<u32>>>()
            };
            assert_eq!(all(Method::Pattern), all(Method::Lookahead), "{white} against {black}");
        }
    }
}

#[test]
fn the_pattern_serves_free_moves_too() {
    for (white, black) in (1..=5).flat_map(|white| (1..=5).map(move |black| (white, black))) {
        let free = Flags { backward: true, jump_any: true, max_jump: 1 };
        assert!(solve(&facing(white, black, free), Method::Pattern).is_some());
        assert_matches_brute_force(
            &sides("W", white, "B", black),
            &sides("B", black, "W", white),
            free,
        );
    }
}

#[test]
fn the_counts_are_the_published_ones() {
    let count = |white, black| {
        facing(white, black, CLASSIC).solutions(Method::Lookahead, &Search::new()).unwrap().count()
    };
    assert!((1..=30).all(|pieces| count(pieces, pieces) == 2u8.into()));
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|white| count(white, 1)),
        [2u8, 3, 5, 8, 13, 21].map(Into::into)
    );
    // The 102nd Fibonacci number, which is past 64 bits.
    assert_eq!(count(100, 1).to_string(), "927372692193078999176");
}

#[test]
fn the_reachable_boards_are_the_published_ones() {
    let census = |pieces, backward| {
        facing(pieces, pieces, Flags { backward, ..CLASSIC }).census(&Search::new()).unwrap()
    };
    assert_eq!([3, 7, 12].map(|pieces| census(pieces, false).total()), [72, 2388, 92_007]);
    assert_eq!(
        [3, 7].map(|pieces| census(pieces, true)).map(|all| (all.total(), all.depth())),
        [(140, 16), (51_480, 68)]
    );
    assert_eq!(census(11, true).total(), 16_224_936);
    let seen = |pieces| {
        Puzzle::classic(pieces)
            .unwrap()
            .solve(Method::Lookahead, &Search::new())
            .unwrap()
            .stats()
            .states()
    };
    assert_eq!([seen(12), seen(30)], [357, 1977]);
}

#[test]
fn a_half_played_game_of_thirty_is_finished_or_given_up_at_once() {
    let game = Puzzle::classic(30).unwrap();
    let moves = solve(&game, Method::Pattern).unwrap();
    let few_boards = Search::new().max_memory(100_000);
    let rest_after = |moves: &[u32]| {
        let rest =
            Puzzle::new(game.replay(moves).unwrap(), game.goal().clone(), game.rules()).unwrap();
        rest.solve(Method::Auto, &few_boards)
            .unwrap()
            .solution()
            .map(|found| found.moves().collect::<Vec<_>>())
    };
    assert_eq!(rest_after(&moves[..480]).unwrap(), moves[480..]);
    assert_eq!(rest_after(&[30, 29]), None);
}

#[test]
fn the_move_that_lost_is_named_on_a_board_too_long_to_search() {
    let mistake =
        Puzzle::classic(500).unwrap().check(&[500, 499, 498], &Search::new()).unwrap_err();
    assert!(matches!(mistake, Mistake::Unfinished { lost_by: Some((2, _)), .. }), "{mistake}");
}
