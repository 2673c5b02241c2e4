use std::collections::BTreeSet;

use proptest::prelude::*;
use radsift_ml::fit::*;

use crate::{assert_close, cases, corpus, labels, own_texts, scales, textbook};

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn neighbours_are_those_of_a_full_search(seed: u64, len in 1..150usize, k in 3..9usize, scaled: bool) {
        let rows = corpus(len, 300, seed);
        let rows = if scaled { rows.scaled(&scales(300)) } else { rows };
        let graph = Graph::new(&rows, GraphSettings { neighbours: k, ..Default::default() }).unwrap();
        let (x, mut expected) = (textbook::dense(&rows), BTreeSet::new());
        for a in 0..len {
            expected.extend(textbook::nearest(&x, a, k).iter().flat_map(|&(_, b)| [(a, b), (b, a)]));
        }
        let found = (0..len).flat_map(|a| graph.neighbours(a).map(move |b| (a, b)));
        prop_assert_eq!(found.collect::<BTreeSet<_>>(), expected);
    }
}

#[test]
fn neighbours_are_found_across_tiles() {
    let rows = corpus(9000, 200, 1);
    let graph = Graph::new(&rows, GraphSettings::default()).unwrap();
    let x = textbook::dense(&rows);
    for row in [0, 4095, 4096, 8999] {
        for (_, other) in textbook::nearest(&x, row, 6) {
            assert!(graph.neighbours(row).any(|found| found == other));
        }
    }
}

#[test]
fn a_few_copies_are_neighbours_and_many_are_one_node() {
    let copies = |count| {
        let rows = corpus(30, 200, 2).select(&(0..30).chain(vec![0; count]).collect::<Vec<_>>());
        Graph::new(&rows, GraphSettings::default()).unwrap()
    };
    assert!(copies(5).neighbours(30).any(|other| other == 0));
    assert_eq!(copies(5).representative(30), 30);
    assert_eq!(copies(6).representative(30), 0);
}

#[test]
fn thousands_of_copies_change_no_decision() {
    let decisions = |copies, gaussian| {
        let order: Vec<usize> = (0..200).chain(vec![100; copies]).collect();
        let rows = corpus(200, 200, 3).select(&order);
        let graph = Graph::new(&rows, GraphSettings { degree: 2, ..Default::default() }).unwrap();
        let centroids = Expansion::Centroids { sigma: rows.spread(), count: None };
        let expansion = if gaussian { centroids } else { Expansion::Linear(Solver::Newton) };
        let texts = own_texts(&rows);
        let svm = Svm::new(&rows, &texts, Some(&graph), expansion, true).unwrap();
        let fit = svm.fit(&labels(40), Penalty { ambient: 0.1, intrinsic: 1.0 }).unwrap();
        svm.decisions(&fit, &order[..200])
    };
    for gaussian in [false, true] {
        assert_close(&decisions(20_000, gaussian), &decisions(0, gaussian), 1e-6);
    }
}

#[test]
fn a_crowd_in_the_graph_ties_rows_that_differ_for_the_classifier() {
    let rows = Rows::binary(16, (0..16).map(|row| [row]));
    let parity = Rows::real(2, (0..16).map(|row| [(row % 2, 1.0)]));
    let graph = Graph::new(&parity, GraphSettings::default()).unwrap();
    let svm = Svm::new(&rows, &[], Some(&graph), Expansion::Linear(Solver::Auto), true).unwrap();
    let fit = svm.fit(&labels(2), Penalty { ambient: 0.01, intrinsic: 1.0 }).unwrap();
    let values = svm.decisions(&fit, &[14, 15]);
    assert!(values[0] > 0.05 && values[1] < -0.05, "{values:?}");
}

#[test]
fn neighbours_are_right_far_from_the_origin() {
    let rows = Rows::real(1, (0..100).map(|row| [(0, 1e6 + row as f32)]));
    let graph = Graph::new(&rows, GraphSettings { neighbours: 2, ..Default::default() }).unwrap();
    assert!((3..97).all(|row| graph.neighbours(row).eq([row - 1, row + 1])));
}
