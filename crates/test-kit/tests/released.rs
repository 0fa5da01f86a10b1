//! A program written against the three libraries as they were released. It must compile and pass
//! as it stands: add to it, and change nothing.

use std::error::Error;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::time::Duration;

type Checked = Result<(), Box<dyn Error>>;

fn is_value<T: Clone + Debug + Send + Sync + Unpin>() {}
fn is_plain<T: Copy + Debug + Eq + Send + Sync>() {}
fn is_error<T: Error + Clone + Send + Sync + 'static>() {}

mod engine {
    use search_core::*;

    use super::*;

    /// Eight nodes in a ring, with every optional method.
    struct Ring;

    impl Puzzle for Ring {
        type State = u8;
        type Move = i8;

        fn successors(&self, &node: &u8, mut emit: impl FnMut(i8, u8)) {
            emit(1, (node + 1) % 8);
            emit(-1, (node + 7) % 8);
        }
        fn is_goal(&self, &node: &u8) -> bool {
            node == 4
        }
        fn structure(&self) -> Structure {
            Structure::Reversible
        }
        fn ranking(&self) -> Option<&impl Ranking<u8>> {
            Some(self)
        }
        fn successor_words(&self, _: &[u64], _: usize, _: &mut [u64]) -> bool {
            false
        }
        fn heap_bytes(&self, _: &u8) -> usize {
            0
        }
    }

    impl Predecessors for Ring {
        fn predecessors(&self, node: &u8, mut emit: impl FnMut(u8)) {
            self.successors(node, |_, before| emit(before));
        }
        fn predecessor_words(&self, _: &[u64], _: usize, _: &mut [u64]) -> bool {
            false
        }
    }

    impl Ranking<u8> for Ring {
        fn rank_count(&self) -> u64 {
            8
        }
        fn rank(&self, &node: &u8) -> u64 {
            node.into()
        }
        fn unrank(&self, rank: u64) -> u8 {
            rank as u8
        }
    }

    fn doubling() -> impl Puzzle<State = u32, Move = char> + Send {
        from_fn::<u32, char, [(char, u32); 2]>(|&n| [('+', n + 1), ('×', n * 2)], |&n| n == 10)
    }

    #[test]
    fn searches() -> Checked {
        let search = Search::default()
            .max_memory(1 << 20)
            .max_depth(9)
            .timeout(Duration::from_secs(600))
            .threads(2)
            .store(Store::Dense)
            .keep_farthest(1)
            .on_progress(|_: Stats| ControlFlow::Continue(()));
        assert_eq!((search.chosen_store(), Store::default()), (Store::Dense, Store::Auto));
        audit(&Ring, 0, 8)?;
        audit_predecessors(&Ring, 0, 4, 8)?;

        let outcome: Outcome<u8, i8> = search.solve(&Ring, 0)?;
        assert_eq!(outcome.states(), Some(&[0, 1, 2, 3, 4][..]));
        assert_eq!(outcome.stats().depth(), 4);
        assert_eq!(outcome.into_moves(), Some(vec![1; 4]));
        assert_eq!(search.solve_from_any(&Ring, [0, 5])?.moves(), Some(&[-1][..]));
        assert_eq!(search.solve_between(&Ring, 0, 6)?.moves(), Some(&[-1, -1][..]));
        assert_eq!(search.solve(&doubling(), 1)?.moves(), Some(&['+', '×', '+', '×'][..]));

        let paths: ShortestPaths<u8, i8> = search.shortest_paths(&Ring, [0])?;
        assert_eq!((paths.count(), paths.length()), (BigUint::from(2u8), Some(4)));
        assert_eq!((paths.states().count(), paths.stats().states()), (8, 8));
        assert!(search.shortest_paths_between(&Ring, 0, 4)?.iter().eq([[1; 4], [-1; 4]]));

        let census: Census<u32> = search.census(&Reversed(&Ring), [0])?.map(u32::from);
        assert_eq!((census.layers(), census.farthest()), (&[1, 2, 2, 2, 1][..], &[4][..]));
        assert_eq!((census.total(), census.depth(), census.stats().states()), (8, 4, 8));

        let mut table: DistanceTable<Ring> = search.store(Store::Hashed).distance_table(Ring, [4]);
        assert_eq!(table.distance(&3)?, Some(1));
        assert_eq!((table.solve(6)?.moves(), table.stats().states()), (Some(&[-1, -1][..]), 2));
        table.complete()?;
        assert_eq!((table.get(&0), table.puzzle().structure()), (Some(4), Structure::Reversible));
        Ok(())
    }

    #[test]
    fn limits() -> Checked {
        let stopped: Stopped = Search::new().max_depth(1).solve(&Ring, 0).unwrap_err();
        assert_eq!((stopped.limit(), stopped.layers()), (Limit::Depth(1), &[1, 2][..]));
        assert!(stopped.stats().peak_memory() > 0 && stopped.stats().elapsed() < Duration::MAX);

        let mut meter: Meter = Search::new().max_memory(100).meter();
        meter.visit(3)?;
        meter.reach(2)?;
        meter.hold(60)?;
        assert_eq!((meter.stats().states(), meter.stats().peak_memory()), (3, 60));
        assert_eq!(meter.hold(60).unwrap_err().limit(), Limit::Memory(100));
        let _ = [Limit::Time(Duration::ZERO), Limit::Allocation, Limit::Capacity, Limit::Cancelled];
        let _ = [Structure::General, Structure::Graded];
        Ok(())
    }

    const _: [fn(); 12] = [
        is_value::<Search>,
        is_value::<Stats>,
        is_value::<Outcome<u8, i8>>,
        is_value::<Census<u8>>,
        is_value::<ShortestPaths<u8, i8>>,
        is_value::<Reversed<u8>>,
        is_plain::<Limit>,
        is_plain::<Store>,
        is_plain::<Structure>,
        is_error::<Stopped>,
        is_error::<FalseClaim>,
        || drop::<Option<Box<dyn Debug + Send + Sync>>>(Some(Box::new(Search::new().meter()))),
    ];
}

mod shuttle_library {
    use shuttle::*;

    use super::*;

    #[test]
    fn boards_and_rules() -> Checked {
        let mut board: Board = "wb b".parse()?;
        let letter = |cell: &Cell| match cell {
            Cell::White => 'W',
            Cell::Black => 'B',
            Cell::Hole => '_',
        };
        assert_eq!(board.cells().iter().map(letter).collect::<String>(), board.to_string());
        assert_eq!((board.hole(), board.pieces(), MAX_PIECES), (2, (1, 2), 100_000));
        assert_eq!(Board::facing(1, 2)?.crossed().to_string(), "BB_W");
        let refusals = ["WX_", "WB", "W__"].map(|text| text.parse::<Board>().unwrap_err());
        let causes =
            [BoardError::UnknownCell('X'), BoardError::NoHole, BoardError::SeveralHoles(2)];
        assert_eq!(refusals, causes);
        assert_eq!(Puzzle::classic(100_001), Err(BoardError::TooManyPieces(100_001)));
        assert_eq!(
            Puzzle::new(board.clone(), "_".parse()?, Rules::default()),
            Err(BoardError::OtherPieces { start: (1, 2), goal: (0, 0) })
        );

        let rules = Rules::default().backward(false).jump_any(false).max_jump(1);
        let refusal = |text: &str, position| rules.play(&mut text.parse().unwrap(), position);
        assert_eq!(refusal("W_B", 4), Err(IllegalMove::OffBoard(3)));
        assert_eq!(refusal("W_B", 2), Err(IllegalMove::Hole));
        assert_eq!(refusal("WBB_", 1), Err(IllegalMove::TooFar(2)));
        assert_eq!(refusal("B_W", 1), Err(IllegalMove::Backward));
        assert_eq!(refusal("WW_", 1), Err(IllegalMove::OverOwnColour));
        Ok(rules.play(&mut board, 1)?)
    }

    #[test]
    fn solving() -> Checked {
        let (puzzle, search) = (Puzzle::classic(1)?, Search::new().store(Store::Auto));
        let methods = [Method::Bfs, Method::Bidirectional, Method::Lookahead, Method::Pattern];
        for method in methods {
            let answer: Answer = puzzle.solve(method, &search)?;
            let solution: &Solution = answer.solution().ok_or("no solution")?;
            assert!(solution.moves().eq([1u32, 3, 2]) && solution.length() == 3u64);
            assert_eq!((answer.method(), answer.stats().depth()), (method, 3));
            assert!(Method::ALL.contains(&method) && method.to_string() == method.name());
        }
        let all: Solutions = puzzle.solutions(Method::default(), &search)?;
        assert_eq!((all.count(), all.iter().count()), (BigUint::from(2u8), 2));
        assert!(all.method() != Method::Auto && Stats::states(&all.stats()) > 0);
        let census: Census<Board> = puzzle.census(&search)?;
        assert_eq!(census.farthest(), std::slice::from_ref(puzzle.goal()));
        let refusal = puzzle.solutions(Method::Pattern, &search);
        assert!(matches!(refusal, Err(SolveError::Unsupported(_))));
        let Err(SolveError::Stopped(stopped)) =
            puzzle.solve(Method::Bfs, &Search::new().max_depth(1))
        else {
            return Err("not stopped".into());
        };
        assert_eq!(Stopped::limit(&stopped), Limit::Depth(1));

        assert_eq!(
            (puzzle.replay(&[])?, puzzle.rules()),
            (puzzle.start().clone(), Rules::default())
        );
        assert_eq!(puzzle.check(&[0, 2, 1], &search), Err(Mistake::ZeroBased));
        assert!(matches!(
            puzzle.check(&[2], &search),
            Err(Mistake::Illegal { number: 1usize, position: 2u32, reason: IllegalMove::Hole, board, after_goal: false, .. })
                if board == *puzzle.start()
        ));
        assert!(matches!(
            puzzle.check(&[], &search),
            Err(Mistake::Unfinished { board, lost_by: None::<(usize, Board)>, .. }) if board == *puzzle.start()
        ));
        assert!(puzzle.svg([1])?.starts_with("<svg") && puzzle.dot([1])?.starts_with("digraph"));
        Ok(())
    }

    const _: [fn(); 14] = [
        is_value::<Board>,
        is_value::<Puzzle>,
        is_value::<Answer>,
        is_value::<Solution>,
        is_value::<Solutions>,
        is_plain::<Cell>,
        is_plain::<Rules>,
        is_plain::<Method>,
        is_plain::<IllegalMove>,
        is_error::<BoardError>,
        is_error::<Mistake>,
        is_error::<SolveError>,
        is_error::<TooLargeToDraw>,
        || drop(std::collections::HashSet::<(Board, Cell)>::from_iter([])),
    ];
}

mod clocks_library {
    use clocks::*;

    use super::*;

    #[test]
    fn rules_and_boards() -> Checked {
        let rules = Rules::new(2, 4, &[&[1, -2][..], &[2, 2]])?.with_columns(1)?;
        let file = "clocks = 2\npositions = 4\ncolumns = 1\nmoves = [[1, -2], [2, 2]]";
        assert_eq!(Rules::from_toml(file)?, rules);
        let sizes: (usize, u16, usize, usize) =
            (rules.clocks(), rules.positions(), rules.moves(), rules.columns());
        assert_eq!((sizes, rules.moves_are_cells()), ((2, 4, 2, 1), true));
        assert_eq!((rules.turns(1), rules.turns(3)), (Some(&[(0usize, 1u16), (1, 3)][..]), None));
        assert_eq!((MAX_CLOCKS, MAX_MOVES, MAX_POSITIONS), (4096, 4096, 1000));

        assert!(matches!(Rules::from_toml("?"), Err(RulesError::Syntax(_))));
        assert!(matches!(
            Rules::lights_out(2, 2, 1),
            Err(RulesError::OutOfRange { name, value: 1usize, allowed, .. })
                if allowed == (2..=1000) && name.contains("positions")
        ));
        assert!(matches!(
            Rules::new(1, 2, &[[2]]),
            Err(RulesError::NoSuchClock { number: 1usize, clock: 2i32, clocks: 1usize, .. })
        ));
        assert_eq!(Puzzle::new(&rules, &[0]), Err(BoardError::Length { found: 1, expected: 2 }));
        assert_eq!(Puzzle::new(&rules, &[0, 4]), Err(BoardError::Value { value: 4, positions: 4 }));
        Ok(())
    }

    #[test]
    fn solving() -> Checked {
        let (rules, start) = (Rules::classic(), [3, 3, 0, 2, 2, 2, 2, 1, 2]);
        let puzzle: Puzzle<'_> = Puzzle::new(&rules, &start)?.with_goal(&[0; 9])?;
        assert_eq!((puzzle.rules(), puzzle.start()), (&rules, &start[..]));
        let mut solver: Solver<'_> = Solver::new(&rules, &Search::new().store(Store::Auto))?;
        let methods =
            [Method::Enumerate, Method::Dfs, Method::Bfs, Method::Bidirectional, Method::Algebra];
        for method in methods {
            let answer: Answer = solver.solve(&puzzle, method)?;
            assert_eq!((answer.moves(), answer.method()), (Some(&[4u32, 5, 8, 9][..]), method));
            assert!(Method::ALL.contains(&method) && method.to_string() == method.name());
        }
        let any = solver.solve_any(&puzzle, Method::default())?;
        assert!(any.is_shortest() && Stats::depth(&any.stats()) == 4);
        assert_eq!(solver.count(&puzzle, Method::Auto)?.1, BigUint::from(1u8));
        let all: Solutions = solver.solutions(&puzzle, Method::Dfs)?;
        assert_eq!((all.count(), all.method(), all.stats().depth()), (1u8.into(), Method::Dfs, 4));
        assert_eq!(all.iter().collect::<Vec<Vec<u32>>>(), [[4, 5, 8, 9]]);
        let census: Census<Vec<u16>> = solver.census()?;
        assert_eq!(census.total(), 1 << 18);
        match Solver::new(&rules, &Search::new().max_depth(1))?.solve(&puzzle, Method::Auto) {
            Err(SolveError::Stopped(stopped)) => {
                assert_eq!(Stopped::limit(&stopped), Limit::Depth(1))
            }
            Err(SolveError::Unsupported(cause) | SolveError::OutOfReach(cause)) => Err(cause)?,
            other => Err(format!("{other:?}"))?,
        }

        assert_eq!(
            (puzzle.replay(&[4, 5, 8, 9])?, puzzle.check(&[9, 8, 5, 4])),
            (vec![0; 9], Ok(()))
        );
        assert_eq!(puzzle.check(&[3, 4, 7, 8]), Err(Mistake::ZeroBased));
        assert_eq!(puzzle.check(&[0, 0, 0, 1, 1, 0, 0, 1, 1]), Err(Mistake::Counts));
        assert!(matches!(
            puzzle.check(&[10]),
            Err(Mistake::Illegal { number: 1usize, named: 10u32, moves: 9usize, board, .. }) if board == start
        ));
        assert!(matches!(
            puzzle.check(&[]),
            Err(Mistake::Unfinished { board, clock: 1usize, steps_short: 1u16, .. }) if board == start
        ));
        assert!(puzzle.svg(&[4])?.starts_with("<svg"));
        Ok(())
    }

    const _: [fn(); 11] = [
        is_value::<Rules>,
        is_value::<Answer>,
        is_value::<Solutions>,
        is_plain::<Puzzle<'static>>,
        is_plain::<Method>,
        is_error::<RulesError>,
        is_error::<BoardError>,
        is_error::<Mistake>,
        is_error::<SolveError>,
        is_error::<TooLargeToDraw>,
        || drop(None::<Solver<'static>>.map(|it| Box::new(it) as Box<dyn Debug + Send + Sync>)),
    ];
}
