//! A program written against what the three libraries gained in commit acfe730. It must compile and
//! pass as it stands: add to it, and change nothing.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::iter::FusedIterator;

type Checked = Result<(), Box<dyn Error>>;

fn is_value<T: Clone + Debug + Send + Sync + Unpin>() {}
fn is_plain<T: Copy + Debug + Eq + Send + Sync>() {}
fn is_key<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
fn is_error<T: Error + Clone + Send + Sync + 'static>() {}
fn is_shown<T: Debug + Send + Sync>() {}

mod engine {
    use std::collections::HashMap;

    use search_core::quick::{self, AstarSolution, BfsReachable};
    use search_core::*;

    use super::*;

    /// From 0 to 3, by steps of one that cost 2 and steps of two that cost 3.
    struct Stairs;

    impl Puzzle for Stairs {
        type State = u8;
        type Move = u8;

        fn successors(&self, &stair: &u8, mut emit: impl FnMut(u8, u8)) {
            for step in [1, 2] {
                if stair + step <= 3 {
                    emit(step, stair + step);
                }
            }
        }
        fn is_goal(&self, &stair: &u8) -> bool {
            stair == 3
        }
    }

    impl Weighted for Stairs {
        type Cost = u32;

        fn cost(&self, _: &u8, &step: &u8, _: &u8) -> u32 {
            u32::from(step) + 1
        }
        fn estimate(&self, &stair: &u8) -> u32 {
            u32::from(3 - stair)
        }
    }

    fn stairs(&stair: &u8) -> Vec<(u8, u32)> {
        let mut next = Vec::new();
        Stairs.successors(&stair, |step, above| next.push((above, u32::from(step) + 1)));
        next
    }

    /// A cost of the caller's own needs only these two items.
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    struct Fare(u8);

    impl Cost for Fare {
        const ZERO: Self = Self(0);

        fn plus(self, other: Self) -> Option<Self> {
            self.0.checked_add(other.0).map(Self)
        }
    }

    fn is_cost<T: Cost>() {}

    #[test]
    fn searches_with_costs() -> Checked {
        let search = Search::new();
        audit_estimates(&Stairs, 0, 4)?;
        let cheapest: Cheapest<u8, u8, u32> = search.cheapest(&Stairs, 0)?;
        let Cheapest { outcome, cost, .. } = cheapest;
        assert_eq!((outcome.moves(), cost), (Some(&[1, 2][..]), Some(5)));
        assert_eq!(search.cheapest_by_deepening(&Stairs, 0)?.outcome.moves(), outcome.moves());

        let paths: CheapestPaths<u8, u32> = search.cheapest_paths(&Stairs, 0)?;
        assert_eq!((paths.cost(), paths.count()), (Some(5), BigUint::from(2u8)));
        assert!(paths.iter().eq([[1, 2], [2, 1]]) && paths.stats().states() > 0);

        let costs: Distances<u8, u32> = search.costs_from(&Stairs, [0])?;
        assert_eq!((costs.get(&2), costs.iter().count(), costs.is_complete()), (Some(3), 4, true));
        let near: Distances<u8, usize> = search.max_depth(1).distances_from(&Stairs, [0])?;
        assert_eq!((near.get(&2), near.get(&3), near.is_complete()), (Some(1), None, false));
        assert_eq!(near.stats().depth(), 1);
        assert_eq!(
            (Fare(200).plus(Fare(100)), Fare(1).whole(), 7u8.whole()),
            (None, None, Some(7))
        );
        Ok(())
    }

    #[test]
    fn one_line_functions() {
        let at_top = |&stair: &u8| stair == 3;
        let left = |&stair: &u8| u32::from(3 - stair);
        let above = |stair: &u8| stairs(stair).into_iter().map(|(next, _)| next);
        assert_eq!(quick::bfs::<u8, _, _, _>(&0, above, at_top), Some(vec![0, 1, 3]));
        let reached: BfsReachable<u8, _> = quick::bfs_reach::<u8, _, _>(0, above);
        assert_eq!(fused(reached), [0, 1, 2, 3]);

        let found = [
            quick::dijkstra::<u8, u32, _, _, _>(&0, stairs, at_top),
            quick::astar::<u8, u32, _, _, _, _>(&0, stairs, left, at_top),
            quick::idastar::<u8, u32, _, _, _, _>(&0, stairs, left, at_top),
        ];
        assert_eq!(found.map(|path| path.map(|(_, cost)| cost)), [Some(5); 3]);
        let all: HashMap<u8, (u8, u32)> = quick::dijkstra_all::<u8, u32, _, _>(&0, stairs);
        assert_eq!((all.len(), all[&2]), (3, (0, 3)));
        let bag: Option<(AstarSolution<u8>, u32)> = quick::astar_bag(&0, stairs, left, at_top);
        assert_eq!(bag.map(|(paths, cost)| (fused(paths).len(), cost)), Some((2, 5)));
        let fare = quick::dijkstra(&0, |&stop: &u8| [(stop + 1, Fare(2))], at_top);
        assert_eq!(fare, Some((vec![0, 1, 2, 3], Fare(6))));
    }

    fn fused<T>(items: impl FusedIterator<Item = T>) -> Vec<T> {
        items.collect()
    }

    #[test]
    fn closures_and_nested_runs() -> Checked {
        let line: FromFn<u8, _, _, _, ()> = from_fn(|&n: &u8| [('+', n + 1)], |&n| n == 9);
        let line = line
            .with_heap_bytes(|_| 0)
            .with_structure(Structure::Graded)
            .with_predecessors(|&n| n.checked_sub(1));
        assert!(format!("{line:?}").starts_with("FromFn"));
        assert_eq!(Search::new().solve_between(&line, 0, 2)?.moves(), Some(&['+', '+'][..]));

        let mut meter = Search::new().max_states(5).threads(1).meter();
        assert_eq!((meter.most_states(), meter.threads()), (5u64, 1usize));
        let stopped = meter.nested().solve(&line, 0).unwrap_err();
        meter.absorb(stopped.stats());
        assert_eq!((stopped.limit(), meter.stats().states()), (Limit::States(5), 5));
        let _ = [Limit::InvalidCost, Limit::CostOverflow];
        Ok(())
    }

    const _: [fn(); 18] = [
        is_value::<Cheapest<u8, u8, u32>>,
        is_value::<CheapestPaths<u8, u32>>,
        is_value::<AstarSolution<u8>>,
        is_shown::<Distances<u8, u32>>,
        is_cost::<u8>,
        is_cost::<u16>,
        is_cost::<u32>,
        is_cost::<u64>,
        is_cost::<u128>,
        is_cost::<usize>,
        is_cost::<i8>,
        is_cost::<i16>,
        is_cost::<i32>,
        is_cost::<i64>,
        is_cost::<i128>,
        is_cost::<isize>,
        is_cost::<f32>,
        is_cost::<f64>,
    ];
}

mod shuttle_library {
    use shuttle::*;

    use super::*;

    #[test]
    fn trays() -> Checked {
        let tray: Tray = "ab#/_0c".parse()?;
        assert_eq!((tray.cells(), tray.holes(), tray.columns(), MAX_CELLS), (5, 2, 3, 64));
        assert_eq!((tray.to_string(), tray.at(4)), ("AB#/__C".to_owned(), Place::Piece("C")));
        let letter = |place: Place<'_>| match place {
            Place::Piece(name) => name.to_owned(),
            Place::Hole | Place::NoCell => place.to_string(),
        };
        assert_eq!(tray.places().map(letter).collect::<String>(), "AB#__C");
        assert_eq!(Tray::from(&Board::facing(1, 2)?), "W_BB".parse()?);
        let _: GameError = "AB/C".parse::<Tray>().unwrap_err();
        Ok(())
    }

    #[test]
    fn games() -> Checked {
        let search = Search::new();
        let setup: Setup = Setup::new("G__R".parse()?).goal("R__G".parse()?).teams("g", "r");
        let game: Game = setup.rules(Rules::default()).ring(false).build()?;
        assert!(!game.is_ring() && !game.has_goal_of_order() && game.as_puzzle().is_none());
        let first: u32 = game.code(1, 2);
        assert_eq!((first, game.decode(first)), (0x2_0001, (1, Some(2))));
        assert_eq!(game.spell(first), "1-2");

        let answer: Answer = game.solve(Method::Estimate, &search)?;
        let moves: Vec<u32> = answer.solution().ok_or("no solution")?.moves().collect();
        let mut tray = game.start().clone();
        assert_eq!(game.moves(&tray).next().map(|(code, _): (u32, Tray)| code), Some(first));
        assert_eq!(game.play(&mut tray, game.code(1, 4)), Err(IllegalMove::NotIntoHole));
        assert_eq!(game.play(&mut tray, game.code(1, 3)), Err(IllegalMove::OverHole));
        assert_eq!(game.play(&mut tray, moves[0]), Ok((1usize, 0usize)));
        for &code in &moves[1..] {
            game.play(&mut tray, code)?;
        }
        assert!(moves.len() == 5 && game.is_goal(&tray));
        assert_eq!(game.starting_at(tray).solutions(Method::Bfs, &search)?.count(), 1u8.into());

        let free = game.with_rules(game.rules().backward(true));
        let census: Census<Tray> = free.census(&search)?;
        assert_eq!(census.total(), 12);
        assert!(!game.explain(&answer).is_empty() && game.svg(moves.clone())?.starts_with("<svg"));
        assert!(game.dot(moves, Method::Bfs)?.starts_with("digraph"));
        assert_eq!(Game::from(&Puzzle::classic(2)?).as_puzzle(), Some(Puzzle::classic(2)?));
        let _ = [IllegalMove::NotInLine, IllegalMove::BackwardOnGrid];
        Ok(())
    }

    const _: [fn(); 5] = [
        is_key::<Tray>,
        is_value::<Game>,
        is_value::<Setup>,
        is_plain::<Place<'static>>,
        is_error::<GameError>,
    ];
}

mod clocks_library {
    use clocks::*;

    use super::*;

    const LOCK: &str = "positions = [3, 4]\nsymbols = 'a,b,c,d'\nto = 'same'\namounts = 'either'\n\
        stops = true\ncolumns = 1\n[turns]\nleft = [1, 0]\nboth = [1, -1]";

    #[test]
    fn rules_of_every_kind() -> Checked {
        let symbols: Symbols = "a,b,c,d".parse()?;
        assert_eq!((symbols.names().len(), symbols.position("C")), (4, Some(2u16)));
        let built: Rules = RulesBuilder::new(&[3, 4])
            .named_move("left", &[1, 0])
            .named_move("both", &[1, -1])
            .amounts(Amounts::Either)
            .stops(true)
            .symbols(symbols.clone())
            .columns(1)
            .build()?;
        let read = RulesBuilder::from_toml(LOCK)?.build()?;
        for rules in [&built, &read] {
            assert_eq!((rules.sizes(), rules.full_turn()), (&[3u16, 4][..], 12u32));
            assert_eq!((rules.amounts(), rules.symbols()), (Amounts::Either, Some(&symbols)));
            assert!(rules.has_stops() && !rules.is_staggered());
            assert_eq!(rules.names(), ["left", "both"]);
            assert_eq!(rules.rows(&[2, 3]), [[Some((0usize, 2u16))], [Some((1, 3))]]);
        }
        assert_eq!((built.written_goal(), read.written_goal()), (None, Some("same")));

        let back = Move { number: 2, steps: -1 };
        assert_eq!((read.code(back), read.decode(4)), (Some(4), Some(back)));
        assert_eq!((read.spell(4), read.read_move("-both")), ("-both".to_owned(), Some(back)));
        let mut board = [1, 0];
        assert!(read.play(&mut board, back) && !read.play(&mut board, back) && board == [0, 1]);
        assert!(matches!(
            Puzzle::new(&read, &board)?.check(&[4]),
            Err(Mistake::Blocked { number: 1usize, board, .. }) if board == [0, 1]
        ));
        let refusal = RulesBuilder::classic().unnamed_move(&[1]).build();
        assert!(matches!(refusal, Err(RulesError::Invalid(_))));
        assert_eq!((MAX_FULL_TURN, Amounts::default()), (1_000_000usize, Amounts::Forward));
        Ok(())
    }

    #[test]
    fn presets() -> Checked {
        let press: Press = "cross".parse()?;
        let grid: Grid = Grid::new(2, 3)?.without(&[1]).press(press).wrap(true);
        assert!(grid.row_lengths().eq([3, 3]));
        assert_eq!(grid.rules(2)?.build()?.clocks(), 5);
        assert!(Grid::hexagon(2)?.rules(6)?.build()?.is_staggered());
        let clock = RulesBuilder::rubiks_clock().build()?;
        assert_eq!((clock.clocks(), clock.moves(), clock.amounts()), (14, 30, Amounts::Any));
        Ok(())
    }

    #[test]
    fn goals_and_explanations() -> Checked {
        let rules = Rules::lights_out(1, 2, 2)?;
        let mut solver = Solver::new(&rules, &Search::new())?;
        let alike = Puzzle::new(&rules, &[1, 1])?.with_goal_all_alike();
        assert_eq!(solver.solve_any(&alike, Method::Auto)?.lower_bound(), 0usize);
        let census: Census<Vec<u16>> = solver.census_for(&alike)?;
        assert_eq!(census.layers(), [2]);

        let facts: Explanation = solver.explain(&Puzzle::new(&rules, &[1, 0])?)?;
        let Explanation { boards, solvable, solutions, idle, lengths, invariant, near, .. } = facts;
        assert_eq!([boards, solvable, solutions], [4u8, 2, 2].map(BigUint::from));
        assert_eq!((idle, lengths), (vec![vec![1u32, 1]], Vec::<usize>::new()));
        assert_eq!(near, [(0usize, 0u16), (1, 1)]);
        let Invariant { weights, modulus, at_start, at_goal, .. } = invariant.ok_or("no sum")?;
        assert_eq!((weights, [modulus, at_start, at_goal]), (vec![1u16, 1], [2u16, 1, 0]));
        Ok(())
    }

    const _: [fn(); 8] = [
        is_value::<RulesBuilder>,
        is_value::<Grid>,
        is_value::<Press>,
        is_value::<Symbols>,
        is_value::<Explanation>,
        is_value::<Invariant>,
        is_plain::<Amounts>,
        is_plain::<Move>,
    ];
}
