//! The audit passes true claims, and names each kind of false one.

use search_core::{Structure, audit_predecessors};

use crate::graph::Graph;

fn triangle() -> Graph {
    Graph::new(3, [(0, 1), (0, 2), (1, 2)], 2)
}

fn complaint(graph: &Graph) -> String {
    audit_predecessors(graph, 0, 2, 100).unwrap_err().to_string()
}

#[test]
fn true_claims_pass() {
    audit_predecessors(&Graph { has_hook: true, ..triangle() }, 0, 2, 100).unwrap();
}

#[test]
fn false_claims_are_named() {
    let claiming = |structure| Graph { structure, ..triangle() };
    assert_eq!(
        complaint(&claiming(Structure::Graded)),
        "not graded: paths to 2 have 1 and 2 moves"
    );
    assert_eq!(
        complaint(&claiming(Structure::Reversible)),
        "not reversible: no move undoes the one from 0 to 1"
    );
    assert_eq!(
        complaint(&Graph { rank_count: 2, ..triangle() }),
        "the rank of 2, 2, is out of range"
    );

    let entering =
        |lists: [&[u32]; 3]| Graph { entering: lists.map(Vec::from).into(), ..triangle() };
    assert_eq!(complaint(&entering([&[], &[0], &[0]])), "1 is missing from the predecessors of 2");
    let too_many = entering([&[0], &[0], &[0, 1]]);
    assert_eq!(complaint(&too_many), "0, a predecessor of 0, has no move to it");
    assert_eq!(
        complaint(&Graph { has_hook: true, ..too_many }),
        "the word hook disagrees with the moves"
    );
}
