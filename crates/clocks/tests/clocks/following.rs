//! Does what the text of `show` says, word for word, on a model of the puzzle in the hand.

use proptest::prelude::*;
use test_kit::seeded;

use crate::sandbox;

const PINS: [&str; 4] = ["UL", "UR", "DL", "DR"];

/// A Rubik's Clock. The first face is toward you, and each has its dials in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
struct Clock {
    faces: [[i32; 9]; 2],
}

impl Clock {
    fn turn_over(&mut self) {
        self.faces.swap(0, 1);
    }

    /// Turns a wheel beside one of the `pins` that are up.
    fn turn(&mut self, pins: &[&str], hours: i32) {
        for dial in 0..9 {
            let is_round = |pin: &&str| {
                let far_row = if pin.starts_with('U') { 2 } else { 0 };
                let far_column = if pin.ends_with('L') { 2 } else { 0 };
                dial / 3 != far_row && dial % 3 != far_column
            };
            if !pins.iter().any(is_round) {
                continue;
            }
            self.faces[0][dial] = (self.faces[0][dial] + hours).rem_euclid(12);
            // A corner's axle goes through to the mirrored corner of the other face.
            if [0, 2, 6, 8].contains(&dial) {
                self.faces[1][dial / 3 * 3 + 2 - dial % 3] = (12 - self.faces[0][dial]) % 12;
            }
        }
    }

    /// Does what a word of the WCA or of cubing.js says.
    fn follow_word(&mut self, word: &str) {
        if word == "y2" {
            return self.turn_over();
        }
        let (name, amount) = word.split_at(word.len() - 2);
        let hours: i32 = amount[..1].parse().unwrap();
        let pins: Vec<&str> = match name {
            "ALL" => PINS.into(),
            "U" | "D" | "L" | "R" => PINS.into_iter().filter(|pin| pin.contains(name)).collect(),
            "MUL" => vec!["UL", "DR"],
            "MUR" => vec!["UR", "DL"],
            _ if name.ends_with('w') => {
                PINS.into_iter().filter(|pin| pin.contains(|c| name.contains(c))).collect()
            }
            _ => name.split('+').collect(),
        };
        self.turn(&pins, if amount.ends_with('-') { -hours } else { hours });
    }

    /// Does what the sentences beside a board say.
    fn follow_sentences(&mut self, step: &str) {
        if step.contains("Turn the clock over") {
            self.turn_over();
        }
        let after = |label| step.split_once(label).unwrap().1.lines().next().unwrap();
        let pins: Vec<&str> = after("Pins up: ").split(", ").collect();
        let (wheel, amount) = after("Wheel ").split_once(": ").unwrap();
        assert!(pins.contains(&wheel), "{step}");
        let hours: i32 = amount[..1].parse().unwrap();
        self.turn(&pins, if amount.ends_with(" clockwise") { hours } else { -hours });
    }
}

/// The hours that a step draws: the front's, and then the back's.
fn drawn_faces(step: &str) -> [[i32; 9]; 2] {
    let mut faces = [[0; 9]; 2];
    for (row, line) in step.lines().skip(2).step_by(2).enumerate() {
        for (index, hour) in line.split_whitespace().take(6).enumerate() {
            faces[index / 3][3 * row + index % 3] = hour.parse::<i32>().unwrap() % 12;
        }
    }
    faces
}

fn scramble(amounts: &[i32]) -> String {
    let names = "UR DR DL UL U R D L ALL U R D L ALL".split(' ');
    let word = |(name, &hours): (&str, &i32)| {
        format!("{name}{}{}", hours.abs(), if hours < 0 { '-' } else { '+' })
    };
    let mut words: Vec<String> = names.zip(amounts).map(word).collect();
    words.insert(9, "y2".to_owned());
    words.join(" ")
}

fn assert_can_be_followed(flags: &str, scramble: &str) {
    let mut start = Clock::default();
    for word in scramble.split(' ') {
        start.follow_word(word);
    }
    let sandbox = sandbox();
    let shown = sandbox.run(&format!("show {flags} {scramble}")).answer();
    let paragraphs: Vec<&str> = shown.split("\n\n").collect();
    let steps = &paragraphs[1..paragraphs.len() - 1];

    let mut by_words = start.clone();
    let mut by_sentences = start;
    let mut words = Vec::new();
    for step in steps {
        let mut faces = drawn_faces(step);
        if words.contains(&"y2") {
            faces.swap(0, 1);
        }
        assert_eq!(faces, by_words.faces, "{step}");
        for word in step.lines().next().unwrap().split(' ').skip(1) {
            by_words.follow_word(word);
            words.push(word);
        }
        by_sentences.follow_sentences(step);
        assert_eq!(by_sentences, by_words, "{step}");
    }
    assert_eq!(by_words, Clock::default(), "{shown}");

    // The answer and the picture have the same words.
    assert_eq!(sandbox.run(&format!("{flags} {scramble}")).answer().trim_end(), words.join(" "));
    let svg = sandbox.run(&format!("show {flags} {scramble} --svg -")).answer();
    let captions = svg.split(".</tspan> ").skip(1).map(|rest| rest.split_once('<').unwrap().0);
    assert_eq!(captions.collect::<Vec<_>>().join(" "), words.join(" "));
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_steps_solve_a_rubiks_clock_in_every_notation(amounts in prop::collection::vec(-5..=6, 14)) {
        for flags in ["rubiks-clock", "rubiks-clock --notation cubing", "rubiks-clock:wca"] {
            assert_can_be_followed(&format!("--preset {flags}"), &scramble(&amounts));
        }
    }

    #[test]
    fn the_map_puts_out_the_lights(presses in prop::collection::vec(0..3_usize, 4 * 11)) {
        let mut lights = [[0; 11]; 4];
        for (cell, &times) in presses.iter().enumerate() {
            press(&mut lights, cell / 11, cell % 11, times);
        }
        let rows = lights.map(|row| row.map(|light| light.to_string()).concat());
        let shown = sandbox().run(&format!("show --preset lights-out:4x11:3 {}", rows.join("/"))).answer();

        // A mark belongs to the column whose number ends above its light.
        let lines: Vec<Vec<char>> = shown.lines().skip(1).map(|line| line.chars().collect()).collect();
        for (row, line) in lines[1..].iter().enumerate() {
            for bracket in (0..line.len()).filter(|&at| line[at] == ']') {
                let column: String = lines[0][bracket - 2..bracket].iter().collect();
                let times = if line.get(bracket + 1) == Some(&'×') { 2 } else { 1 };
                press(&mut lights, row, column.trim().parse::<usize>().unwrap() - 1, times);
            }
        }
        prop_assert_eq!(lights, [[0; 11]; 4], "{}", shown);
    }
}

/// Steps a light of three states, and those beside it.
fn press(lights: &mut [[usize; 11]; 4], row: usize, column: usize, times: usize) {
    for (other_row, lights) in lights.iter_mut().enumerate() {
        for (other_column, light) in lights.iter_mut().enumerate() {
            if row.abs_diff(other_row) + column.abs_diff(other_column) <= 1 {
                *light = (*light + times) % 3;
            }
        }
    }
}

#[test]
fn a_verdict_has_no_second_y2() {
    let sandbox = sandbox();
    sandbox.write("in", "y2 U2+ D1+ y2").write("out", "y2 D1- U2-");
    let check = "check in out --preset rubiks-clock";
    sandbox.run(check).ends(1, "move 1 is y2 D1- where y2 U2- also works");
    sandbox.write("in", "y2 U2+ D1+ ALL3+ y2").write("out", "y2 U2- ALL3- D1-");
    sandbox.run(check).ends(1, "move 2 is ALL3- where D1- also works");
}

#[test]
fn a_wrong_output_needs_no_search() {
    // A square of this side has 2⁴⁰ solutions to compare. Under the limit, a search could only end in `FAIL`.
    let sandbox = sandbox();
    let preset = "--preset lights-out:61x61 --max-depth 10";
    sandbox.write("in", ["1"; 61 * 61].join(" "));
    sandbox
        .write("out", "XYZ")
        .run(&format!("check in out {preset}"))
        .ends(2, "not a plain number");
    sandbox
        .write("out", "1")
        .run(&format!("check in out {preset}"))
        .ends(1, "the goal is not reached");
}

#[test]
fn the_library_draws_rubiks_clock_as_the_program_does() {
    let rules = clocks::RulesBuilder::rubiks_clock().build().unwrap();
    let start = rules.read_board("y2 U2+ D1+ y2").unwrap();
    let moves =
        ["back:U-2", "back:D-1"].map(|word| rules.code(rules.read_move(word).unwrap()).unwrap());
    let svg = clocks::Puzzle::new(&rules, &start).unwrap().svg(&moves).unwrap();
    assert_eq!(svg, sandbox().run("show --preset rubiks-clock y2 U2+ D1+ y2 --svg -").answer());
}

#[test]
fn a_replay_may_take_the_presses_in_any_order() {
    let sandbox = sandbox();
    let show = "show --preset lights-out 111/111/111 --moves out";
    let least_only = sandbox.write("out", "9 7 5 3 1").run(show);
    assert!(least_only.code == 1 && least_only.out.contains("--any-shortest"), "{least_only:?}");
    let shown = sandbox.run(&format!("{show} --any-shortest")).answer();
    assert!(shown.ends_with("3  [1] 1 [1]\nok 5 moves\n"), "{shown}");
}
