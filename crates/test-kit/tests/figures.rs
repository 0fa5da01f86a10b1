//! The README's ranges cover every row of the benchmark that they sum up.

const README: &str = include_str!("../../../README.md");
const BENCHMARK: &str = include_str!("../../bench/README.md");

/// The cells of each row of the table whose heading starts with this text.
fn table<'a>(manual: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let from_heading = manual.lines().skip_while(|line| !line.starts_with(heading));
    let rows = from_heading.take_while(|line| line.starts_with('|')).skip(2);
    rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect()
}

fn ratio(cell: &str) -> f64 {
    cell.trim_matches(['*', '×']).parse().unwrap()
}

fn assert_covers(range: &str, cell: &str, workload: &str) {
    let (low, high) = range.split_once(" to ").unwrap();
    let is_covered = (ratio(low)..=ratio(high)).contains(&ratio(cell));
    assert!(is_covered, "{range} leaves out the {cell} of {workload}");
}

#[test]
fn every_row_is_within_its_range() {
    let ranges = table(README, "| the engine is told |");
    let [untold, with_claims, with_hook, with_closures, with_numbers] = &ranges[..] else {
        panic!("the README has other ranges: {ranges:?}");
    };

    let engine = table(BENCHMARK, "| workload | engine is told |");
    for row in &engine {
        let range = match row[1] {
            "nothing" => untold,
            "ranks; word hook" => with_hook,
            _ => with_claims,
        };
        assert_covers(range[1], row[5], row[0]);
        assert_covers(range[2], row[7], row[0]);
    }

    let mut quick = table(BENCHMARK, "| workload | peer |");
    quick.retain(|row| row[1] == "`pathfinding`" && !row[0].starts_with("`shuttle`"));
    for row in &quick {
        assert_covers(with_closures[1], row[4], row[0]);
        assert_covers(with_closures[2], row[5], row[0]);
    }

    let queries = table(BENCHMARK, "| queries on one map |");
    for row in &queries {
        assert_covers(with_numbers[1], row[3], row[0]);
    }
    assert!(!engine.is_empty() && !quick.is_empty() && !queries.is_empty());
}
