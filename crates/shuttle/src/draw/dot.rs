//! Draws every reachable board for Graphviz, to show where the dead ends are.

use std::fmt::Write;

use crate::graph::lookahead;
use crate::{Game, Method, Puzzle, TooLargeToDraw, Tray};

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
    boards: Vec<Tray>,
    moves: Vec<Vec<(u32, usize)>>,
}

impl Puzzle {
    /// The graph of every board that can be reached, in DOT, with the path of `moves` marked.
    ///
    /// # Errors
    /// If there are more than 500 boards or 31 cells.
    pub fn dot(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        Game::from(self).dot(moves, Method::Bfs)
    }
}

impl Game {
    /// The graph of every board that can be reached, in DOT, with the path of `moves` marked. Under
    /// [`Method::Lookahead`], a board that it prunes is dashed, and is not followed.
    ///
    /// # Errors
    /// If there are more than 500 boards or 31 cells.
    pub fn dot(
        &self,
        moves: impl IntoIterator<Item = u32>,
        method: Method,
    ) -> Result<String, TooLargeToDraw> {
        let is_lost = |row: Puzzle| lookahead::serves(&row) && lookahead::is_lost(row.start());
        let is_pruned = |board: &Tray| {
            method == Method::Lookahead
                && self.starting_at(board.clone()).as_puzzle().is_some_and(is_lost)
        };
        let quoted = |board: &Tray| {
            board
                .to_string()
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('&', "&amp;")
                .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
                .replace('/', "\\n")
        };
        let too_large =
            || TooLargeToDraw(format!("{MOST_BOARDS} reachable boards and {MOST_CELLS} cells"));
        let graph = Graph::of(self, is_pruned).ok_or_else(too_large)?;
        let (path, can_win) = (graph.path(moves), graph.can_reach(self));
        let mut dot = HEADER.replace(
            "left\\n",
            if method == Method::Lookahead { "left    dashed: pruned\\n" } else { "left\\n" },
        );
        for (index, board) in graph.boards.iter().enumerate() {
            let style = if is_pruned(board) { ", style=\"rounded,filled,dashed\"" } else { "" };
            let fill = match () {
                () if can_win[index] && path.contains(&index) => "#b2f2bb",
                () if can_win[index] => "#ffffff",
                () if graph.moves[index].is_empty() && !is_pruned(board) => "#ffc9c9",
                () => "#dedad2",
            };
            let _ = writeln!(dot, "  \"{}\" [fillcolor=\"{fill}\"{style}];", quoted(board));
        }
        for (from, moves) in graph.moves.iter().enumerate() {
            let is_undone = |to: usize| graph.moves[to].iter().any(|step| step.1 == from);
            // A move and its undoing are one line with two heads.
            for &(position, to) in moves.iter().filter(|&&(_, to)| !is_undone(to) || from < to) {
                let is_taken = path.windows(2).any(|step| step == [from, to] || step == [to, from]);
                let marked =
                    if is_taken { ", color=\"#2b8a3e\", penwidth=2.5, weight=5" } else { "" };
                let heads = if is_undone(to) { ", dir=both" } else { "" };
                let (from, to, position) =
                    (quoted(&graph.boards[from]), quoted(&graph.boards[to]), self.spell(position));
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
    fn of(game: &Game, is_pruned: impl Fn(&Tray) -> bool) -> Option<Self> {
        (game.start.cells() <= MOST_CELLS).then_some(())?;
        let (mut boards, mut moves) = (vec![game.start.clone()], Vec::new());
        while moves.len() < boards.len() && boards.len() <= MOST_BOARDS {
            let board = boards[moves.len()].clone();
            let mut index_of = |next| {
                boards.iter().position(|board| *board == next).unwrap_or_else(|| {
                    boards.push(next);
                    boards.len() - 1
                })
            };
            let onward = game.moves(&board).filter(|_| !is_pruned(&board));
            moves.push(onward.map(|(code, next)| (code, index_of(next))).collect());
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

    fn can_reach(&self, game: &Game) -> Vec<bool> {
        let mut can: Vec<bool> = self.boards.iter().map(|board| game.is_goal(board)).collect();
        let leads_on = |can: &[bool], from: usize| self.moves[from].iter().any(|&(_, to)| can[to]);
        while let Some(index) = (0..can.len()).rfind(|&from| !can[from] && leads_on(&can, from)) {
            can[index] = true;
        }
        can
    }
}
