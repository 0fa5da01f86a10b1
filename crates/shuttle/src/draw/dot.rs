//! Draws every reachable board for Graphviz, to show where the dead ends are.

use std::fmt::Write;

use crate::{Board, Puzzle, TooLargeToDraw};

const MOST_BOARDS: usize = 500;
const MOST_CELLS: usize = 31;

const HEADER: &str = "digraph shuttle {
  graph [bgcolor=\"#faf7f0\", fontname=\"sans-serif\", pad=0.2, nodesep=0.2, ranksep=0.25, labelloc=t,
    label=\"green: the solution    white: can still reach the goal    grey: lost    red: no move left\\n \"];
  node [shape=box, style=\"rounded,filled\", fontname=\"monospace\", height=0.3, color=\"#78716c\"];
  edge [fontname=\"sans-serif\", fontsize=11, color=\"#a8a29e\", fontcolor=\"#57534e\", arrowsize=0.6];
";

/// The reachable boards, the start first, and for each its moves: a position and a board's index.
struct Graph {
    boards: Vec<Board>,
    moves: Vec<Vec<(u32, usize)>>,
}

impl Puzzle {
    /// The graph of every board that can be reached, in DOT, with the path of `moves` marked.
    ///
    /// # Errors
    /// If there are more than 500 boards or 31 cells.
    pub fn dot(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        let too_large =
            || TooLargeToDraw(format!("{MOST_BOARDS} reachable boards and {MOST_CELLS} cells"));
        let graph = Graph::of(self).ok_or_else(too_large)?;
        let (path, can_win) = (graph.path(moves), graph.can_reach(&self.goal));
        let mut dot = HEADER.to_owned();
        for (index, board) in graph.boards.iter().enumerate() {
            let fill = match () {
                () if can_win[index] && path.contains(&index) => "#b2f2bb",
                () if can_win[index] => "#ffffff",
                () if graph.moves[index].is_empty() => "#ffc9c9",
                () => "#dedad2",
            };
            let _ = writeln!(dot, "  \"{board}\" [fillcolor=\"{fill}\"];");
        }
        for (from, moves) in graph.moves.iter().enumerate() {
            // A move and its undoing are one line with two heads.
            for &(position, to) in
                moves.iter().filter(|&&(_, to)| !self.rules.backward || from < to)
            {
                let is_taken = path.windows(2).any(|step| step == [from, to] || step == [to, from]);
                let marked =
                    if is_taken { ", color=\"#2b8a3e\", penwidth=2.5, weight=5" } else { "" };
                let heads = if self.rules.backward { ", dir=both" } else { "" };
                let (from, to) = (&graph.boards[from], &graph.boards[to]);
                let _ = writeln!(
                    dot,
                    "  \"{from}\" -> \"{to}\" [label=\" {position}\"{marked}{heads}];"
                );
            }
        }
        Ok(dot + "}\n")
    }
}

impl Graph {
    /// `None` if it is too large to draw.
    fn of(puzzle: &Puzzle) -> Option<Self> {
        let cells = Some(puzzle.start.cells().len()).filter(|&cells| cells <= MOST_CELLS)?;
        let (mut boards, mut moves) = (vec![puzzle.start.clone()], Vec::new());
        while moves.len() < boards.len() && boards.len() <= MOST_BOARDS {
            let mut onward = Vec::new();
            for position in 1..=cells as u32 {
                let mut next = boards[moves.len()].clone();
                if puzzle.rules.play(&mut next, position).is_ok() {
                    let index =
                        boards.iter().position(|board| *board == next).unwrap_or_else(|| {
                            boards.push(next);
                            boards.len() - 1
                        });
                    onward.push((position, index));
                }
            }
            moves.push(onward);
        }
        (boards.len() <= MOST_BOARDS).then_some(Self { boards, moves })
    }

    /// The boards that `moves` pass through, up to the first illegal one.
    fn path(&self, moves: impl IntoIterator<Item = u32>) -> Vec<usize> {
        let mut at = 0;
        let steps = moves.into_iter().map_while(|position| {
            at = self.moves[at].iter().find(|step| step.0 == position)?.1;
            Some(at)
        });
        std::iter::once(0).chain(steps).collect()
    }

    fn can_reach(&self, goal: &Board) -> Vec<bool> {
        let mut can: Vec<bool> = self.boards.iter().map(|board| board == goal).collect();
        let leads_on = |can: &[bool], from: usize| self.moves[from].iter().any(|&(_, to)| can[to]);
        while let Some(index) = (0..can.len()).rfind(|&from| !can[from] && leads_on(&can, from)) {
            can[index] = true;
        }
        can
    }
}
