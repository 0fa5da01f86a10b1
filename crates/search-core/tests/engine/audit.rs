//! The audit passes true claims, and names each kind of false one.

use search_core::{Structure, audit_predecessors};

use crate::graph::Graph;

fn triangle() -> Graph {
    Graph::new(3, [(0, 1), (0, 2), (1, 2)], 2)
}

/// The triangle, with these predecessors for its three nodes.
fn with_predecessors(lists: [&[u32]; 3]) -> Graph {
    Graph { entering: lists.map(Vec::from).into(), ..triangle() }
}

fn complaint(graph: &Graph) -> String {
    audit_predecessors(graph, 0, 2, 100).unwrap_err().to_string()
}

#[test]
fn true_claims_pass() {
    audit_predecessors(&Graph { has_hook: true, ..triangle() }, 0, 2, 100).unwrap();
}

#[test]
fn a_graph_that_is_not_graded_is_named() {
    let graph = Graph { structure: Structure::Graded, ..triangle() };
    assert_eq!(complaint(&graph), "not graded: paths to 2 have 1 and 2 moves");
}

#[test]
fn a_move_that_cannot_be_undone_is_named() {
    let graph = Graph { structure: Structure::Reversible, ..triangle() };
    assert_eq!(complaint(&graph), "not reversible: no move undoes the one from 0 to 1");
}

#[test]
fn a_rank_out_of_range_is_named() {
    let graph = Graph { rank_count: 2, ..triangle() };
    assert_eq!(complaint(&graph), "the rank of 2, 2, is out of range");
}

#[test]
fn a_missing_predecessor_is_named() {
    let graph = with_predecessors([&[], &[0], &[0]]);
    assert_eq!(complaint(&graph), "1 is missing from the predecessors of 2");
}

#[test]
fn a_false_predecessor_is_named() {
    let graph = with_predecessors([&[0], &[0], &[0, 1]]);
    assert_eq!(complaint(&graph), "0, a predecessor of 0, has no move to it");
}

#[test]
fn a_wrong_word_hook_is_named() {
    // The hook works from the predecessors.
    let graph = Graph { has_hook: true, ..with_predecessors([&[0], &[0], &[0, 1]]) };
    assert_eq!(complaint(&graph), "the word hook disagrees with the moves");
}
