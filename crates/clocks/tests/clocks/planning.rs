//! `auto` finds the cheap way. Each test leaves too little memory, or too few states, for a dear one.

use clocks::{Amounts, Method, Move, Puzzle, Rules, RulesBuilder, Search, Solver};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::sandbox;

fn frugal() -> Search {
    Search::new().max_memory(8 << 20).max_states(200_000)
}

/// Ten clocks of ten positions with stops, of which each move turns two neighbours either way.
const PAIRS: &str = "positions = 10\nstops = true\namounts = 'either'\nto = '5'\nclocks = 10
    moves = [[1,2], [2,3], [3,4], [4,5], [5,6], [6,7], [7,8], [8,9], [9,10]]";

/// Clocks of ten positions with stops. Each move turns its own clock, and the next one by `drag`.
fn lock(clocks: usize, drag: i32) -> Rules {
    let mut builder = RulesBuilder::new(&vec![10; clocks]).amounts(Amounts::Either).stops(true);
    for own in 0..clocks {
        let mut turns = vec![0; clocks];
        turns[own] = 1;
        if let Some(next) = turns.get_mut(own + 1) {
            *next = drag;
        }
        builder = builder.unnamed_move(&turns);
    }
    builder.build().unwrap()
}

/// Seeded moves that turn every clock by any amount.
fn dense(clocks: usize, positions: usize, moves: usize, amounts: Amounts) -> Rules {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let mut builder = RulesBuilder::new(&vec![positions; clocks]).amounts(amounts);
    for _ in 0..moves {
        let turns: Vec<_> =
            (0..clocks).map(|_| (rng.next_u32() as usize % positions) as i32).collect();
        builder = builder.unnamed_move(&turns);
    }
    builder.build().unwrap()
}

/// The board that these moves solve.
fn solved_by(rules: &Rules, numbers: &[u32]) -> Vec<u16> {
    let mut board = vec![0; rules.clocks()];
    for &number in numbers {
        assert!(rules.play(&mut board, Move { number, steps: -1 }));
    }
    board
}

#[test]
fn many_goals_are_one_search() {
    let rules = lock(9, 0);
    let puzzle = Puzzle::new(&rules, &[1, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap().with_goal_all_alike();
    let back = rules.code(Move { number: 1, steps: -1 }).unwrap();
    let mut solver = Solver::new(&rules, &frugal()).unwrap();
    for method in [Method::Auto, Method::Bidirectional] {
        let (answer, count) = solver.count(&puzzle, method).unwrap();
        assert_eq!((answer.moves(), count), (Some(&[back][..]), 1u8.into()));
    }
}

#[test]
fn what_has_no_solution_without_stops_has_none_with_them() {
    let sandbox = sandbox();
    sandbox.write("pairs.toml", PAIRS);
    let puzzle = "--rules pairs.toml --max-memory 50M 6 5 5 5 5 5 5 5 5 5";
    for flags in ["", "--any"] {
        let run = sandbox.run(&format!("{puzzle} {flags}"));
        assert_eq!((run.code, run.out.as_str()), (1, "impossible\n"));
    }
    // Every move changes the sum of the clocks by 2.
    let run = sandbox.run(&format!("explain {puzzle}"));
    assert_eq!(run.code, 1);
    assert!(run.out.contains("No move changes that sum modulo 2."), "{}", run.out);
    assert!(run.out.contains("clock 1 at 5, clock 2 at 6, clock 3 at 4"), "{}", run.out);
    assert!(run.out.contains("or clock 10 at 6."), "{}", run.out);

    let run = sandbox.run(&format!("explain --json {puzzle}"));
    assert!(run.out.contains(r#""solvable":null"#) && run.out.contains(r#""modulus":2"#));
    run.ends(1, "`solvable` is null");
}

#[test]
fn a_near_goal_is_found_at_once_however_many_solutions_there_are() {
    for amounts in [Amounts::Forward, Amounts::Either] {
        let rules = dense(6, 24, 12, amounts);
        let board = solved_by(&rules, &[3, 11]);
        let puzzle = Puzzle::new(&rules, &board).unwrap();
        let mut solver = Solver::new(&rules, &frugal()).unwrap();
        for method in [Method::Auto, Method::Algebra] {
            assert_eq!(solver.solve(&puzzle, method).unwrap().moves(), Some(&[3, 11][..]));
            assert_eq!(solver.count(&puzzle, method).unwrap().1, 1u8.into());
            assert!(solver.solve_any(&puzzle, method).unwrap().is_shortest());
        }
    }
}

#[test]
fn the_search_from_both_ends_overtakes_algebra() {
    // Algebra would try the 10^9 lists of four among the 394 spare moves.
    let rules = dense(6, 31, 400, Amounts::Forward);
    let board = solved_by(&rules, &[100, 200, 300, 400]);
    let puzzle = Puzzle::new(&rules, &board).unwrap();
    let mut solver = Solver::new(&rules, &Search::new()).unwrap();
    let auto = solver.solve(&puzzle, Method::Auto).unwrap();
    let named = solver.solve(&puzzle, Method::Bidirectional).unwrap();
    assert_eq!((auto.moves(), auto.method()), (named.moves(), Method::Bidirectional));
}

#[test]
fn a_batch_gets_its_table_once_it_has_paid_for_one() {
    let rules = lock(5, -1);
    let mut solver = Solver::new(&rules, &Search::new()).unwrap();
    let puzzle = Puzzle::new(&rules, &[2, 1, 0, 0, 0]).unwrap();
    let first = solver.solve(&puzzle, Method::Auto).unwrap();
    assert_eq!(first.method(), Method::Bidirectional);
    let mut answers = (0..2000).map(|_| solver.solve(&puzzle, Method::Auto).unwrap());
    let tabled = answers.find(|answer| answer.method() == Method::Bfs).unwrap();
    assert_eq!(tabled.moves(), first.moves());
}

#[test]
fn solutions_that_algebra_has_no_room_for_are_listed_from_the_boards() {
    // Three clocks are five steps out, and each has four moves, which can share those in 56 ways.
    let mut builder = RulesBuilder::new(&[12; 5]);
    for number in 0..20 {
        let mut turns = [0; 5];
        turns[number / 4] = 1;
        builder = builder.unnamed_move(&turns);
    }
    let rules = builder.build().unwrap();
    let puzzle = Puzzle::new(&rules, &[7, 7, 7, 0, 0]).unwrap();
    let mut solver = Solver::new(&rules, &Search::new().max_memory(400_000)).unwrap();
    assert!(solver.solutions(&puzzle, Method::Algebra).is_err());
    assert_eq!(solver.solutions(&puzzle, Method::Auto).unwrap().count(), 56u32.pow(3).into());
}

#[test]
fn any_finds_a_way_past_stops() {
    for (clocks, drag) in [(9, 0), (14, -1), (30, -1)] {
        let rules = lock(clocks, drag);
        let start: Vec<_> = (0..clocks as u16).map(|clock| (clock * 7 + 9) % 10).collect();
        let goal = vec![4; clocks];
        let puzzle = Puzzle::new(&rules, &start).unwrap().with_goal(&goal).unwrap();
        let any = Solver::new(&rules, &frugal()).unwrap().solve_any(&puzzle, Method::Auto).unwrap();
        let moves = any.moves().unwrap();
        assert_eq!(puzzle.check(moves), Ok(()));

        // Each move in turn must bring its own clock to the goal, which decides its net count.
        let mut net = 0;
        let mut fewest = 0;
        for &value in &start {
            net = 4 - i32::from(value) - drag * net;
            fewest += net.unsigned_abs() as usize;
        }
        assert!(any.lower_bound() <= fewest && moves.len() <= 2 * fewest, "{}", moves.len());
    }
}

#[test]
fn threads_change_neither_the_work_nor_where_a_search_is_cut_short() {
    let rules = dense(200, 2, 240, Amounts::Forward);
    let numbers: Vec<u32> = (1..=120).collect();
    let board = solved_by(&rules, &numbers);
    let puzzle = Puzzle::new(&rules, &board).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let search = Search::new().threads(threads).max_states(60_000_000);
        Solver::new(&rules, &search).unwrap().solve_any(&puzzle, Method::Auto).unwrap()
    });
    assert!(!one.is_shortest());
    assert_eq!(one.moves(), three.moves());

    let rules = crate::lights_out(30, 30, 2);
    let puzzle = Puzzle::new(&rules, &[1; 900]).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let mut solver = Solver::new(&rules, &Search::new().threads(threads)).unwrap();
        solver.solve(&puzzle, Method::Auto).unwrap().stats().states()
    });
    assert_eq!(one, three);
}
