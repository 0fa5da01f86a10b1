//! Lines, rings and grids, against brute force and the published figures.

use std::collections::BTreeMap;

use proptest::prelude::*;
use shuttle::{Method, Rules, Search, Setup, SolveError};

use crate::brute::Flags;
use crate::sandbox;

/// The two cells of a move, from 1.
type Step = (u32, u32);

/// `A` and `B` are white, `X` is black, and digits are of no side.
#[derive(Debug)]
struct Case {
    start: Vec<u8>,
    goal: Vec<u8>,
    columns: i32,
    is_ring: bool,
    flags: Flags,
}

impl Case {
    fn text(&self, cells: &[u8]) -> String {
        Vec::from_iter(cells.chunks(self.columns as usize).map(|row| String::from_utf8_lossy(row)))
            .join("/")
    }

    fn moves(&self, board: &[u8]) -> BTreeMap<Step, Vec<u8>> {
        let side = |piece: u8| if piece == b'B' { b'A' } else { piece };
        let number =
            |place: usize| board[..=place].iter().filter(|&&cell| cell != b'#').count() as u32;
        let mut moves = BTreeMap::new();
        for (from, &piece) in board.iter().enumerate().filter(|(_, cell)| !b"_#".contains(cell)) {
            for (right, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let (mut x, mut y) = (from as i32 % self.columns, from as i32 / self.columns);
                let is_backward = side(piece) == if right + down > 0 { b'X' } else { b'A' };
                for _ in (0..=self.flags.max_jump).filter(|_| self.flags.backward || !is_backward) {
                    (x, y) = (
                        if self.is_ring { (x + right).rem_euclid(self.columns) } else { x + right },
                        y + down,
                    );
                    let to = (y * self.columns + x) as usize;
                    let Some(&cell) = board
                        .get(to)
                        .filter(|_| (0..self.columns).contains(&x) && y >= 0 && to != from)
                    else {
                        break;
                    };
                    if cell == b'_' {
                        let mut next = board.to_vec();
                        next.swap(from, to);
                        moves.insert((number(from), number(to)), next);
                    }
                    if b"_#".contains(&cell) || side(cell) == side(piece) && !self.flags.jump_any {
                        break;
                    }
                }
            }
        }
        moves
    }

    /// Every shortest solution in order, and the layers.
    fn brute_force(&self) -> (Vec<Vec<Step>>, Vec<u64>) {
        let is_goal = |board: &[u8]| {
            board.iter().filter(|&&cell| cell != b'_' || self.goal.contains(&b'_')).eq(&self.goal)
        };
        let mut layers = vec![std::collections::BTreeSet::from([self.start.clone()])];
        while let Some(last) = layers.last().filter(|last| !last.is_empty()) {
            let next = last.iter().flat_map(|board| self.moves(board).into_values());
            layers.push(
                next.filter(|board| layers.iter().all(|layer| !layer.contains(board))).collect(),
            );
        }
        layers.pop();
        let mut rests = BTreeMap::<Vec<u8>, Vec<Vec<Step>>>::new();
        if let Some(depth) =
            layers.iter().position(|layer| layer.iter().any(|board| is_goal(board)))
        {
            rests.extend(
                layers[depth]
                    .iter()
                    .filter(|board| is_goal(board))
                    .map(|board| (board.clone(), vec![Vec::new()])),
            );
            for layer in layers[..depth].iter().rev() {
                let through = |(step, next): (Step, Vec<u8>)| {
                    rests
                        .get(&next)
                        .into_iter()
                        .flatten()
                        .map(move |rest| [&[step], &rest[..]].concat())
                };
                rests = layer
                    .iter()
                    .map(|board| {
                        (board.clone(), self.moves(board).into_iter().flat_map(through).collect())
                    })
                    .collect();
            }
        }
        (
            rests.remove(&self.start).unwrap_or_default(),
            layers.iter().map(|layer| layer.len() as u64).collect(),
        )
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let shapes =
        prop::sample::select(vec![(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 2), (2, 3), (3, 2)]);
    let flags = (any::<bool>(), any::<bool>(), 0..3usize)
        .prop_map(|(backward, jump_any, max_jump)| Flags { backward, jump_any, max_jump });
    (shapes, flags, 0..4).prop_flat_map(|((rows, columns), flags, style)| {
        let mixed =
            prop::collection::vec(prop::sample::select(b"AAABXXX12_".to_vec()), rows * columns - 1);
        let pieces = prop_oneof![3 => mixed, 1 => Just(b"12345"[..rows * columns - 1].to_vec())]
            .prop_map(|pieces| [&pieces[..], b"_"].concat());
        pieces
            .prop_flat_map(|cells| (Just(cells.clone()).prop_shuffle(), Just(cells).prop_shuffle()))
            .prop_map(move |(mut start, mut goal)| {
                let columns = columns as i32;
                if style == 1 && rows == 1 && goal.iter().any(|&cell| cell != b'_') {
                    goal.retain(|&cell| cell != b'_');
                } else if style == 1 && rows > 1 {
                    for cells in [&mut start, &mut goal] {
                        cells.insert(1, b'#');
                        cells.extend(vec![b'#'; columns as usize - 1]);
                    }
                }
                Case { start, goal, columns, is_ring: style > 1 && rows == 1, flags }
            })
    })
}

proptest! {
    #![proptest_config(test_kit::seeded(1200))]

    #[test]
    fn every_method_matches_brute_force(case in cases()) {
        let Flags { backward, jump_any, max_jump } = case.flags;
        let team = |members: &str| String::from_iter(members.chars().filter(|&member| case.start.contains(&(member as u8))));
        let setup = Setup::new(case.text(&case.start).parse()?).goal(case.text(&case.goal).parse()?).ring(case.is_ring).teams(&team("AB"), &team("X"));
        let game = setup.rules(Rules::default().backward(backward).jump_any(jump_any).max_jump(max_jump)).build()?;
        let ((solutions, layers), search) = (case.brute_force(), Search::new());
        let code = |&(from, to): &Step| game.code(from as u16, to as u16);
        let expected = Vec::from_iter(solutions.iter().map(|steps| Vec::from_iter(steps.iter().map(code))));
        prop_assert!(game.moves(game.start()).map(|(code, _)| code).eq(case.moves(&case.start).keys().map(code)));
        for &method in Method::ALL {
            let (answer, all) = match (game.solve(method, &search), game.solutions(method, &search)) {
                (_, Err(SolveError::Unsupported(_))) if !matches!(method, Method::Auto | Method::Bfs | Method::Estimate) => continue,
                (answer, all) => (answer?, all?),
            };
            prop_assert_eq!(answer.solution().map(|found| Vec::from_iter(found.moves())), expected.first().cloned(), "{}", method);
            prop_assert_eq!((all.count(), &Vec::from_iter(all.iter().map(|found| Vec::from_iter(found.moves())))), (expected.len().into(), &expected), "{}", method);
        }
        prop_assert_eq!(game.census(&search)?.layers().to_vec(), layers);
    }
}

#[test]
fn famous_puzzles_have_their_known_answers_and_pass_check() {
    let sandbox = sandbox();
    let wide = |first: &str| {
        format!("'{first} {}'", Vec::from_iter((3..=63).map(|tile| tile.to_string())).join(" "))
    };
    let known = [
        ("--from GGG_RRR".to_owned(), 15),
        ("--from GG__RR".to_owned(), 12),
        ("--from BBBWWW_ --to WWWBBB --backward --jump-any --max-jump 2".to_owned(), 9),
        ("--from _123456 --to _654321".to_owned(), 21),
        ("--from _12345678 --to _87654321 --ring".to_owned(), 20),
        ("--from WWW##/WWW##/WW_BB/##BBB/##BBB --to BBB##/BBB##/BB_WW/##WWW/##WWW".to_owned(), 46),
        ("--from 867/254/301 --to 123/456/780 --max-jump 0".to_owned(), 31),
        ("--from '13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6' --to '0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15' --max-jump 0".to_owned(), 55),
        (format!("--from {} --to {}", wide("_ 1 2"), wide("2 _ 1")), 2),
    ];
    for (flags, length) in known {
        let answer = sandbox.run(&flags).answer();
        assert_eq!(answer.split_whitespace().count(), length, "{flags}");
        sandbox
            .write("in", "")
            .write("out", answer)
            .run(&format!("check in out --strict {flags}"))
            .ends(0, "ok");
    }
    assert_eq!(
        sandbox.run("--from GG__RR").answer(),
        "2-3 1-2 3-4 5-3 3-1 2-3 4-5 6-4 4-2 3-4 5-6 4-5\n"
    );
    let swapped = "--from '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 _' --to '1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 _' --max-jump 0 --max-depth 0";
    assert_eq!(sandbox.run(swapped).code, 1);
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
        "show --from '<a> \"b/_ &' --to '_ \"b/<a> &' --svg -",
        "show --from '<a> \"b _' --to '<a> _ \"b' --teams , --max-jump 0 --dot",
        "show 2 --dot --method lookahead",
        "census --from G__R --json",
        "check in out --from G__R",
        "explain 3",
        "explain --from GG__RR",
        "explain --from W_WWBBB",
        "explain --from 12/3_ --to 21/3_ --max-jump 0",
        "explain --from GR/_G --to GG/_R",
        "--from 123",
        "--from 123_",
        "--from 12/3_4 --to _",
        "--from 12/3_ --to 123_",
        "--from 12_ --to 13_",
        "--from 12_ --to 21_ --teams 1,12",
        "--from 12/3_ --to 21/3_ --ring",
        "--from 'GG_ RR'",
        "33 --ring",
    ]));
}
