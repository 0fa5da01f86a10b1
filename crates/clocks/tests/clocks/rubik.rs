//! Rubik's Clock, against published figures.

use clocks::{Amounts, Method, Puzzle, RulesBuilder, Search, SolveError, Solver};

use crate::sandbox;

const PRESET: &str = "--preset rubiks-clock";
const KNOWN: [(&str, &str, usize); 2] = [
    (
        "UR6+ DR5- DL5- UL3+ U4+ R6+ D1- L3- ALL5+ y2 U6+ R0+ D5- L5+ ALL3- DR",
        "11 8 6 3 3 10 4 9 8 9 3 10 3 9",
        9,
    ),
    (
        "UR3+ DR2- DL1+ UL4- U2+ R1- D3+ L2- ALL5+ y2 U1- R2+ D3- L4+ ALL6+",
        "0 11 6 6 8 4 2 9 10 3 5 5 10 4",
        10,
    ),
];

fn length(answer: &str) -> usize {
    answer.split_whitespace().filter(|&word| word != "y2").count()
}

#[test]
fn a_scramble_and_then_its_answer_leave_the_clock_solved() {
    let sandbox = sandbox();
    for (scramble, dials, moves) in KNOWN {
        let answer = sandbox.pipe(PRESET, scramble).answer();
        assert!(length(&answer) == moves && answer.matches("y2").count() == 1, "{answer}");
        let batch = format!(
            "Round one\n1. {}\n{dials}\n{} {answer}",
            scramble.to_lowercase(),
            scramble.trim_end_matches("DR")
        );
        assert_eq!(
            sandbox.pipe(&format!("{PRESET} --batch"), batch).answer(),
            format!("{answer}{answer}\n")
        );
        assert_eq!(sandbox.run(&format!("{PRESET} {dials}")).answer(), answer);
        sandbox
            .write("in", scramble)
            .write("out", answer)
            .run(&format!("check in out --strict {PRESET}"))
            .ends(0, "ok");
    }
    let random = sandbox.run(&format!("generate {PRESET} --seed 1")).answer();
    assert!(
        random.starts_with("UR")
            && length(&random) == 14
            && length(&sandbox.pipe(PRESET, random).answer()) > 5
    );
}

#[test]
fn one_of_rokickis_hardest_takes_twelve_with_its_dials_and_moves_in_another_order() {
    let (clock, board) = (
        RulesBuilder::rubiks_clock().build().unwrap(),
        [0, 0, 0, 1, 11, 1, 9, 4, 9, 6, 5, 7, 5, 2],
    );
    let mut builder = RulesBuilder::new(&[12; 14]).amounts(Amounts::Any);
    for number in (0..30).map(|index| index * 7 % 30 + 1) {
        let mut steps = [0; 14];
        clock
            .turns(number)
            .unwrap()
            .iter()
            .for_each(|&(dial, turn)| steps[dial * 3 % 14] = turn.into());
        builder = builder.unnamed_move(&steps);
    }
    let (rules, board) =
        (builder.build().unwrap(), std::array::from_fn::<u16, 14, _>(|dial| board[dial * 5 % 14]));
    let puzzle = Puzzle::new(&rules, &board).unwrap();
    let answer = Solver::new(&rules, &Search::new()).unwrap().solve(&puzzle, Method::Auto).unwrap();
    assert_eq!(
        (answer.moves().unwrap().len(), puzzle.check(answer.moves().unwrap())),
        (12, Ok(()))
    );
}

#[test]
fn the_layers_are_rokickis() {
    let rules = RulesBuilder::rubiks_clock().build().unwrap();
    let census = Solver::new(&rules, &Search::new().max_depth(3)).unwrap().census();
    assert!(
        matches!(census, Err(SolveError::Stopped(stopped)) if stopped.layers() == [1, 330, 51_651, 4_947_912])
    );
}

#[test]
fn presentation() {
    let commands = [
        "show UR3+ y2 ALL2-",
        "dr+ul1+ --json",
        "UR7+",
        "UR3+ UX2-",
        "UR3+ DR UL1+",
        "1 2 3",
        "UR1+ --amounts either",
    ];
    let commands = commands.map(|command| format!("{command} {PRESET}"));
    insta::assert_snapshot!(sandbox().transcript(&commands.each_ref().map(String::as_str)));
}
