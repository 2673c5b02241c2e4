//! The expected values are the answers of scikit-learn 1.9, its LIBSVM and LIBLINEAR, and Weka 3.6.

use proptest::prelude::*;
use radsift_ml::fit::*;
use radsift_ml::predict::{Node, Predictor};

use crate::{assert_close, cases, corpus, labels, own_texts};

/// Each row's class and eight columns. The columns fall in frequency, which is K2's order.
const TABLE: &str = "
    +01011000 -01000000 -01000010 +10000000 -11011000 -00000010 +10000001 -11111100
    -10100100 +01110000 -01000000 -10011010 +10100100 -01000010 -00000001 +00010000
    -01100110 -01100001 +10100101 -11001000 -00001010 +10000000 -00000000 -10011001
    +10100101 -01000011 -10011000 +01010000 -01000011 -10011000 +11100100 -10100010
    -00010010 +10100100 -10011000 -01000010 +01010100 -01000011 -10011000 +11100100
    -01001000 -00100000 +11000000 -01000000 -01101000 +10101101 -00000010 -11011000
    +10100101 -00010010 -10000000 +00110100 -00100001 -01000000 +10011001 -00100101
    -00000010 +10000001 -00000000 -00000000 +11000010 -01000010 -10011000 +10100100
    -10111110 -00000010 +11100100 -00000000 -00100001 +11000000 -00100111 -00100110
    +11101101 -01000000 -01000001 +00101100 -00010000 -01000010 +00111100 -11011000";

fn table() -> (Rows, Vec<Example>) {
    let words = || TABLE.split_whitespace();
    let row = |word: &str| {
        (0..8).filter(|&c| word.as_bytes()[c as usize + 1] == b'1').collect::<Vec<u32>>()
    };
    let example = |(row, word): (usize, &str)| Example::new(row, word.starts_with('+'));
    (Rows::binary(8, words().map(row)), words().enumerate().map(example).collect())
}

fn first_decisions(learner: &dyn Learner) -> Vec<f64> {
    let (rows, examples) = table();
    decisions(learner, &rows, &examples)
}

fn decisions(learner: &dyn Learner, rows: &Rows, examples: &[Example]) -> Vec<f64> {
    let predictor =
        learner.learn(&Training { rows, texts: &own_texts(rows), examples, graph: None }).unwrap();
    predictor.validate(rows.width()).unwrap();
    (0..6).map(|row| predictor.decision(rows.columns(row)).into()).collect()
}

#[test]
fn naive_bayes_agrees_with_bernoulli_nb() {
    let expected = [-2.5503, -2.302, -4.4992, -0.6067, -0.9474, -4.4068];
    assert_close(&first_decisions(&NaiveBayes), &expected, 1e-4);
}

#[test]
fn the_network_agrees_with_wekas_k2() {
    let two = [0.899, 0.028, 0.002, 0.9, 0.013, 0.003];
    let three = [0.801, 0.012, 0.001, 0.774, 0.01, 0.001];
    for (parents, expected) in [(2, two), (3, three)] {
        let odds = first_decisions(&BayesianNetwork { parents });
        let chances: Vec<f64> = odds.iter().map(|odds| (1.0 + (-odds).exp()).recip()).collect();
        assert_close(&chances, &expected, 6e-4);
    }
}

/// With `min_samples_leaf=5` and 4,000 trees. scikit-learn spends draws on columns that cannot split
/// a node, so each column is repeated a hundred times, which makes that immaterial.
#[test]
fn the_forest_agrees_with_random_forest_classifier() {
    let (narrow, examples) = table();
    let repeat =
        |row| narrow.columns(row).iter().flat_map(|c| 100 * c..100 * c + 100).collect::<Vec<_>>();
    let rows = Rows::binary(800, (0..narrow.len()).map(repeat));
    let found = decisions(&RandomForest { trees: 4000, seed: 0 }, &rows, &examples);
    assert_close(&found, &[-0.298, -0.73, -0.948, 0.308, -0.685, -0.99], 0.04);
}

#[test]
fn feature_selection_agrees_with_wekas_cfs() {
    let (rows, examples) = table();
    assert_eq!(select_features(&rows, &examples).unwrap(), [0, 5, 6]);
}

/// LIBLINEAR has the squared hinge, with C = 1 / 2γ_A. For LIBSVM it is a hard margin on K + γ_A I.
#[test]
fn supervised_svms_agree_with_liblinear_and_libsvm() {
    let (rows, examples) = table();
    let linear = Expansion::Linear(Solver::Auto);
    let gaussian = Expansion::Exact { sigma: 2.0, solver: Solver::Auto };
    for (expansion, bias, expected) in [
        (linear, false, [-0.7838, -0.1193, -1.0671, 0.3585, -0.4253, -0.9478]),
        (linear, true, [-0.8919, -0.4909, -1.2435, -0.0408, -0.2365, -1.4488]),
        (gaussian, true, [-0.4529, -0.5731, -0.9606, 0.0652, -0.4917, -1.2226]),
    ] {
        let svm = Svm::new(&rows, &[], None, expansion, bias).unwrap();
        let fit = svm.fit(&examples, Penalty { ambient: 0.5, intrinsic: 0.0 }).unwrap();
        assert_close(&svm.decisions(&fit, &[0, 1, 2, 3, 4, 5]), &expected, 3e-4);
    }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn every_leaf_covers_five_texts(seed: u64, rows_per_text in 1..12u32) {
        let rows = corpus(400, 60, seed);
        let texts: Vec<u32> = (0..400).map(|row| row / rows_per_text).collect();
        let training = Training { rows: &rows, texts: &texts, examples: &labels(400), graph: None };
        let learnt = RandomForest { trees: 4, seed }.learn(&training);
        let Ok(Predictor::Forest(forest)) = learnt else { panic!("no forest") };
        for tree in forest.trees {
            let mut reached = vec![std::collections::BTreeSet::new(); tree.len()];
            for (row, text) in texts.iter().enumerate() {
                let mut index = 0;
                while let Node::Split { column, present } = tree[index] {
                    index = if rows.columns(row).contains(&column) { present as usize } else { index + 1 };
                    reached[index].insert(text);
                }
            }
            prop_assert!(tree.len() > 1 && reached[1..].iter().all(|texts| texts.len() >= TEXTS_PER_LEAF));
        }
    }

    /// Tiny, empty, constant and repeated rows, with extreme penalties.
    #[test]
    fn no_learner_fails_on_degenerate_rows(
        seed: u64, len in 2..40usize, width in 0..12usize, exponent in -9..6,
    ) {
        let rows = corpus(len, width, seed);
        let graph = Graph::new(&rows, GraphSettings::default()).unwrap();
        let (texts, examples) = (&own_texts(&rows), &labels(len.min(20)));
        let training = Training { rows: &rows, texts, examples, graph: Some(&graph) };
        let svm = |expansion| SvmLearner { expansion, penalty: Penalty { ambient: 10f64.powi(exponent), intrinsic: 1.0 } };
        let learners: [&dyn Learner; 6] = [
            &NaiveBayes,
            &BayesianNetwork::default(),
            &RandomForest::default(),
            &svm(Expansion::Linear(Solver::Auto)),
            &svm(Expansion::Linear(Solver::Newton)),
            &svm(Expansion::Centroids { sigma: 1.0, count: Some(1 + seed as usize % 8) }),
        ];
        for learner in learners {
            match learner.learn(&training) {
                Ok(predictor) => prop_assert_eq!(predictor.validate(width), Ok(())),
                Err(error) => prop_assert!(matches!(error, Error::TooFewTexts { .. }), "{error}"),
            }
        }
        prop_assert!(select_features(&rows, examples).unwrap().is_sorted());
    }
}
