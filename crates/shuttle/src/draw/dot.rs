//! Draws every reachable board for Graphviz, to show where the dead ends are.

use puzzle_draw::TooLargeToDraw;

use super::reachable::{Node, Reachable};
use crate::rules::{Game, Tray};
use crate::solver::Method;

const MOST_BOARDS: usize = 500;
const MOST_CELLS: usize = 31;

const LEGEND: &str =
    "green: the solution    white: can still reach the goal    grey: lost    red: no move left";
const GREEN: &str = "#b2f2bb";
const WHITE: &str = "#ffffff";
const GREY: &str = "#dedad2";
const RED: &str = "#ffc9c9";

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
        if self.start.cells() > MOST_CELLS {
            return Err(too_large());
        }
        let graph = Reachable::of(self, method, MOST_BOARDS).ok_or_else(too_large)?;
        let path = graph.path(moves);
        let mut dot = header(method);
        dot += &node_lines(self, &graph, &path);
        dot += &edge_lines(self, &graph, &path);
        dot += "}\n";
        Ok(dot)
    }
}

fn too_large() -> TooLargeToDraw {
    TooLargeToDraw::past(format!("{MOST_BOARDS} reachable boards and {MOST_CELLS} cells"))
}

fn header(method: Method) -> String {
    let pruned = if method == Method::Lookahead { "    dashed: pruned" } else { "" };
    format!(
        r##"digraph shuttle {{
  graph [bgcolor="#faf7f0", fontname="sans-serif", pad=0.2, nodesep=0.2, ranksep=0.25, labelloc=t,
    label="{LEGEND}{pruned}\n "];
  node [shape=box, style="rounded,filled", fontname="monospace", height=0.3, color="#78716c"];
  edge [fontname="sans-serif", fontsize=11, color="#a8a29e", fontcolor="#57534e", arrowsize=0.6];
"##
    )
}

fn node_lines(game: &Game, graph: &Reachable, path: &[usize]) -> String {
    let can_win = graph.winning(game);
    let mut lines = String::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let fill = if !can_win[index] {
            colour_of_loss(node)
        } else if path.contains(&index) {
            GREEN
        } else {
            WHITE
        };
        let style = if node.is_pruned { r#", style="rounded,filled,dashed""# } else { "" };
        lines += &format!("  {} [fillcolor=\"{fill}\"{style}];\n", quoted(&node.board));
    }
    lines
}

fn colour_of_loss(node: &Node) -> &'static str {
    let is_stuck = node.moves.is_empty() && !node.is_pruned;
    if is_stuck { RED } else { GREY }
}

fn edge_lines(game: &Game, graph: &Reachable, path: &[usize]) -> String {
    let mut lines = String::new();
    for (from, node) in graph.nodes.iter().enumerate() {
        for edge in &node.moves {
            let to = edge.to;
            // A move and its undoing are one line with two heads, which starts at the earlier board.
            let can_be_undone = graph.has_move(to, from);
            if can_be_undone && to < from {
                continue;
            }
            let spelled = escaped(&game.spell_on(&node.board, edge.code));
            let mut attributes = format!("label=\" {spelled}\"");
            if path.windows(2).any(|step| step == [from, to] || step == [to, from]) {
                attributes += r##", color="#2b8a3e", penwidth=2.5, weight=5"##;
            }
            if can_be_undone {
                attributes += ", dir=both";
            }
            let tail = quoted(&node.board);
            let head = quoted(&graph.nodes[to].board);
            lines += &format!("  {tail} -> {head} [{attributes}];\n");
        }
    }
    lines
}

/// A board as a string of DOT, a row a line.
fn quoted(board: &Tray) -> String {
    let label = escaped(&board.to_string()).replace('/', "\\n");
    format!("\"{label}\"")
}

/// Graphviz reads entities in a label, and copies the label into SVG, which forbids two characters.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
