//! Records a solution for drawing. Each clock is one value: its position.

use puzzle_draw::{Change, Storyboard, TooLargeToDraw, Value, moves_to_draw};

use super::steps::Step;
use super::{dials, lights, rubik};
use crate::reading::Setting;
use crate::{Move, Puzzle, Rules};

impl Puzzle<'_> {
    /// A picture of the board before each step of `moves`, with that step marked, and of the end. It stops at the
    /// first illegal move. A solution of Lights Out is one map of its presses.
    ///
    /// # Errors
    /// If that is more than 500 boards, or 50,000 clocks in all.
    pub fn svg(&self, moves: &[u32]) -> Result<String, TooLargeToDraw> {
        let mut board = self.start.to_vec();
        let is_legal = |&code: &u32| {
            self.rules.decode(code).is_some_and(|made| self.rules.play(&mut board, made))
        };
        let moves = moves_to_draw(moves.iter().copied().take_while(is_legal))?;
        Setting::of(self).storyboard(self.start, &moves, None).svg()
    }
}

impl Setting {
    /// What a picture or a page shows of the legal `moves` from `start`.
    pub fn storyboard(
        &self,
        start: &[u16],
        moves: &[u32],
        wrong_move: Option<usize>,
    ) -> Storyboard {
        let rules = &*self.rules;
        let steps = self.steps(moves, wrong_move);
        let mut storyboard = Storyboard {
            is_map: self.is_map(start, moves, &steps, wrong_move),
            ends_solved: self.puzzle(start).check(moves).is_ok(),
            wrong_move,
            steps: steps.iter().map(|step| unmarked(rules, step)).collect(),
            ..Storyboard::default()
        };
        for (&position, &size) in start.iter().zip(rules.sizes()) {
            storyboard.stage.values.push(Value { start: position.into(), size: size.into() });
        }
        let draw = if self.wca().is_some() {
            rubik::draw
        } else if has_lights(rules) {
            lights::draw
        } else {
            dials::draw
        };
        draw(self, &steps, &mut storyboard);
        storyboard
    }
}

/// Clocks of two positions are lights, unless the positions have names of their own.
fn has_lights(rules: &Rules) -> bool {
    let are_switches = rules.positions() == 2 && rules.symbols().is_none();
    rules.is_lights_out() || are_switches
}

/// The `step`, before its kind of board has given it a note and a cue.
fn unmarked(rules: &Rules, step: &Step) -> puzzle_draw::Step {
    let made = puzzle_draw::Move {
        changes: changes(rules, step.made),
        times: step.moves.len(),
        words: step.words.clone(),
        note: String::new(),
        cue: None,
    };
    puzzle_draw::Step { moves: vec![made] }
}

/// How far a move turns each clock. Unless stops say otherwise, a step of it goes the shorter way round.
fn changes(rules: &Rules, made: Move) -> Vec<Change> {
    let index = made.number as usize - 1;
    let size_of = |clock: usize| i32::from(rules.sizes()[clock]);
    let shorter_way = |&(clock, turn): &(usize, u16)| {
        let turn = i32::from(turn);
        (clock, if 2 * turn > size_of(clock) { turn - size_of(clock) } else { turn })
    };
    let one_step: Vec<(usize, i32)> = match rules.pushes() {
        Some(pushes) => pushes[index].clone(),
        None => rules.all_turns()[index].iter().map(shorter_way).collect(),
    };
    let change = |(clock, turn)| Change { value: clock, by: turn * made.steps % size_of(clock) };
    one_step.into_iter().map(change).collect()
}
