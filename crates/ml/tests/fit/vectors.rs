use proptest::prelude::*;
use radsift_ml::fit::*;

use crate::{assert_close, cases, corpus, labels};

/// Each row has a few of the ten columns of one of six topics, and column 60 is in none.
fn topics() -> Rows {
    let mut random = fastrand::Rng::with_seed(1);
    let row = |row: u32| {
        Vec::from_iter((0..10).filter(|_| random.f32() < 0.4).map(|at| row % 6 * 10 + at))
    };
    Rows::binary(61, (0..600).map(row))
}

#[test]
fn a_value_spreads_to_the_columns_that_keep_the_same_company() {
    let mut values = vec![0.0; 61];
    values[23] = 1.0;
    let spread = Vectors::learn(&topics()).spread(&values);
    let (own, others): (Vec<usize>, Vec<usize>) = (0..60).partition(|column| column / 10 == 2);
    let highest = others.iter().map(|&column| spread[column]).fold(0.0, f64::max);
    assert!(own.iter().all(|&column| spread[column] > 2.0 * highest));
    assert_eq!(spread[60], 0.0);
}

#[test]
fn rows_without_company_give_no_vectors() {
    for rows in [vec![], vec![vec![]], vec![vec![0], vec![1]]] {
        assert_eq!(Vectors::learn(&Rows::binary(2, rows)).spread(&[1.0, 1.0]), [0.0, 0.0]);
    }
}

proptest! {
    #![proptest_config(cases(16))]

    /// At the optimum, the weights are (I + E Eᵀ) Xᵀ r / γ_A for the signed shortfalls r.
    #[test]
    fn the_vectors_fold_into_one_weight_for_each_column(seed: u64) {
        let (rows, examples) = (corpus(300, 80, seed), labels(40));
        let vectors = Vectors::learn(&rows);
        let svm = Svm::with_vectors(&rows, None, &vectors);
        let penalty = Penalty { ambient: 20.0, intrinsic: 0.0 };
        let fit = svm.fit(&examples, penalty).unwrap();
        let predictor = svm.predictor(&fit).unwrap();
        let all = Vec::from_iter(0..rows.len());
        let values: Vec<f64> = all.iter().map(|&row| predictor.decision(rows.columns(row)).into()).collect();
        assert_close(&values, &svm.decisions(&fit, &all), 1e-5);

        let mut sums = vec![0.0; 80];
        for Example { row, positive, .. } in examples {
            let sign = if positive { 1.0 } else { -1.0 };
            let pull = sign * (1.0 - sign * values[row]).max(0.0) / penalty.ambient;
            rows.columns(row).iter().for_each(|&column| sums[column as usize] += pull);
        }
        let expected: Vec<f64> = sums.iter().zip(vectors.spread(&sums)).map(|(own, shared)| own + shared).collect();
        let weights = predictor.contributions(&Vec::from_iter(0..80));
        assert_close(&Vec::from_iter(weights.into_iter().map(f64::from)), &expected, 0.02);
    }
}
