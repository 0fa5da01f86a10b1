//! Every board that can be reached in a small game, and the moves between them.

use crate::graph::lookahead;
use crate::rules::{Game, Tray};
use crate::solver::Method;

/// The boards in breadth-first order, from the start.
pub(super) struct Reachable {
    pub(super) nodes: Vec<Node>,
}

pub(super) struct Node {
    pub(super) board: Tray,
    /// Whether the method drops this board. Its moves are then not followed.
    pub(super) is_pruned: bool,
    pub(super) moves: Vec<Edge>,
}

pub(super) struct Edge {
    pub(super) code: u32,
    /// The index of the node that the move leads to.
    pub(super) to: usize,
}

impl Reachable {
    /// `None` if there are more than `most` boards.
    pub(super) fn of(game: &Game, method: Method, most: usize) -> Option<Self> {
        let mut graph = Self { nodes: Vec::new() };
        graph.find_or_add(game.start.clone());
        let mut next_index = 0;
        while next_index < graph.nodes.len() {
            graph.expand(next_index, game, method);
            if graph.nodes.len() > most {
                return None;
            }
            next_index += 1;
        }
        Some(graph)
    }

    fn expand(&mut self, index: usize, game: &Game, method: Method) {
        let board = self.nodes[index].board.clone();
        if method == Method::Lookahead
            && game.starting_at(board.clone()).is_ok_and(|rest| is_lost(&rest))
        {
            self.nodes[index].is_pruned = true;
            return;
        }
        for (code, next) in game.moves(&board) {
            let to = self.find_or_add(next);
            self.nodes[index].moves.push(Edge { code, to });
        }
    }

    fn find_or_add(&mut self, board: Tray) -> usize {
        if let Some(index) = self.nodes.iter().position(|node| node.board == board) {
            return index;
        }
        self.nodes.push(Node { board, is_pruned: false, moves: Vec::new() });
        self.nodes.len() - 1
    }

    pub(super) fn has_move(&self, from: usize, to: usize) -> bool {
        self.nodes[from].moves.iter().any(|edge| edge.to == to)
    }

    /// The nodes that `moves` pass through, up to the first illegal one.
    pub(super) fn path(&self, moves: impl IntoIterator<Item = u32>) -> Vec<usize> {
        let mut at = 0;
        let mut path = vec![at];
        for code in moves {
            let Some(edge) = self.nodes[at].moves.iter().find(|edge| edge.code == code) else {
                break;
            };
            at = edge.to;
            path.push(at);
        }
        path
    }

    /// For each node, whether the goal can be reached from it.
    pub(super) fn winning(&self, game: &Game) -> Vec<bool> {
        let mut can_win: Vec<bool> =
            self.nodes.iter().map(|node| game.is_goal(&node.board)).collect();
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for (index, node) in self.nodes.iter().enumerate().rev() {
                if !can_win[index] && node.moves.iter().any(|edge| can_win[edge.to]) {
                    can_win[index] = true;
                    has_grown = true;
                }
            }
        }
        can_win
    }
}

/// Whether the rule of `lookahead` holds for `game`, and says that its start is lost.
fn is_lost(game: &Game) -> bool {
    let Some(row) = game.as_row() else { return false };
    lookahead::serves(&row) && lookahead::blocking_pair(&row).is_some()
}
