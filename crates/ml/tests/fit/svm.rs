use nalgebra::DMatrix;
use proptest::prelude::*;
use radsift_ml::fit::*;
use radsift_ml::predict::Predictor;

use crate::{assert_close, cases, corpus, labels, own_texts, scales, textbook};

const SIGMA: f64 = 3.0;
const PENALTY: Penalty = Penalty { ambient: 0.05, intrinsic: 0.5 };
const CENTROIDS: Expansion = Expansion::Centroids { sigma: SIGMA, count: None };

fn all_decisions(svm: &Svm, fit: &Fit, rows: &Rows) -> Vec<f64> {
    svm.decisions(fit, &(0..rows.len()).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn every_solver_finds_the_textbook_solution(
        seed: u64, bias: bool, plain: bool, scaled: bool,
        degree in 1..3usize,
        width in prop::sample::select(vec![25, 120]),
        labelled in prop::sample::select(vec![20, 90]),
        intrinsic in prop::sample::select(vec![0.0, 0.02, 1.0]),
    ) {
        let rows = corpus(100, width, seed);
        let rows = if scaled { rows.scaled(&scales(width)) } else { rows };
        // The graph is built on other features than the classifier's.
        let described = corpus(100, 200, seed ^ 1);
        let laplacian = if plain { Laplacian::Plain } else { Laplacian::Normalised };
        let settings = GraphSettings { neighbours: 5, degree, laplacian };
        let graph = Graph::new(&described, settings).unwrap();
        let mut examples = labels(labelled);
        examples.iter_mut().step_by(3).for_each(|example| example.cost = 2.5);
        let penalty = Penalty { ambient: 0.2, intrinsic };

        let (x, l) = (textbook::dense(&rows), textbook::laplacian(&textbook::dense(&described), settings));
        let solve = |k| textbook::decisions(&k, &l, &examples, penalty, bias);
        let (linear, gaussian) = (solve(&x * x.transpose()), solve(textbook::gaussian(&x, &x, SIGMA)));
        for (solver, tolerance) in [(Solver::Newton, 1e-4), (Solver::ConjugateGradient, 3e-3)] {
            let exact = Expansion::Exact { sigma: SIGMA, solver };
            for (expansion, expected) in [(Expansion::Linear(solver), &linear), (exact, &gaussian)] {
                let svm = Svm::new(&rows, &[], Some(&graph), expansion, bias).unwrap();
                let fit = svm.fit(&examples, penalty).unwrap();
                assert_close(&all_decisions(&svm, &fit, &rows), expected, tolerance);
            }
        }
    }

    /// A basis B gives the exact LapSVM of the kernel K_xB K_BB⁻¹ K_Bx.
    #[test]
    fn the_small_basis_is_exact_for_its_own_kernel(seed: u64, bias: bool, labelled in 10..120usize) {
        let rows = corpus(150, 150, seed);
        let graph = Graph::new(&rows, GraphSettings::default()).unwrap();
        let texts = own_texts(&rows);
        let svm = Svm::new(&rows, &texts, Some(&graph), CENTROIDS, bias).unwrap();
        let fit = svm.fit(&labels(labelled), PENALTY).unwrap();

        let (x, basis) = (textbook::dense(&rows), centroids(&svm.predictor(&fit).unwrap()));
        let across = textbook::gaussian(&x, &basis, SIGMA);
        let among = textbook::gaussian(&basis, &basis, SIGMA);
        let k = &across * among.try_inverse().unwrap() * across.transpose();
        let l = textbook::laplacian(&x, GraphSettings::default());
        let expected = textbook::decisions(&k, &l, &labels(labelled), PENALTY, bias);
        assert_close(&all_decisions(&svm, &fit, &rows), &expected, 1e-4);
    }
}

fn centroids(predictor: &Predictor) -> DMatrix<f64> {
    let Predictor::Gaussian(gaussian) = predictor else { panic!("not Gaussian") };
    let mut matrix = DMatrix::zeros(gaussian.norms.len(), gaussian.shares.len());
    for (column, shares) in gaussian.shares.iter().enumerate() {
        for share in shares {
            matrix[(share.centroid.into(), column)] = f64::from(share.level) / 255.0;
        }
    }
    matrix
}

#[test]
fn an_exported_predictor_repeats_the_fit_on_unscaled_rows() {
    let plain = corpus(300, 100, 1);
    let rows = plain.scaled(&scales(100));
    // The last hundred rows are only scored.
    let known = rows.select(&(0..200).collect::<Vec<_>>());
    let graph = Graph::new(&known, GraphSettings::default()).unwrap();
    let texts = own_texts(&known);
    for expansion in [Expansion::Linear(Solver::Auto), CENTROIDS] {
        let svm = Svm::new(&known, &texts, Some(&graph), expansion, true).unwrap();
        let predictor = svm.predictor(&svm.fit(&labels(60), PENALTY).unwrap()).unwrap();
        predictor.validate(100).unwrap();
        let found: Vec<f64> =
            (0..300).map(|row| predictor.decision(plain.columns(row)).into()).collect();
        let svm = Svm::new(&rows, &texts, Some(&graph), expansion, true).unwrap();
        let fit = svm.fit(&labels(60), PENALTY).unwrap();
        assert_close(&found, &all_decisions(&svm, &fit, &rows), 1e-3);
    }
}

#[test]
fn a_centroid_mixes_distinct_texts() {
    // Column t marks text t, which has six rows.
    let rows = Rows::binary(46, (0..240).map(|row| [row / 6, 40 + row % 6]));
    let texts: Vec<u32> = (0..240).map(|row| row / 6).collect();
    let learner = SvmLearner { expansion: CENTROIDS, penalty: PENALTY };
    let examples = &labels(240);
    let learn = |texts| learner.learn(&Training { rows: &rows, texts, examples, graph: None });
    let basis = centroids(&learn(&texts).unwrap());
    assert!(basis.nrows() > 5 && basis.columns(0, 40).max() < 0.11);
    let few: Vec<u32> = texts.iter().map(|text| text % 9).collect();
    assert_eq!(learn(&few), Err(Error::TooFewTexts { found: 9 }));
}

#[test]
fn a_grid_gives_the_separate_fits_on_any_number_of_threads() {
    let rows = corpus(600, 150, 4);
    let texts = own_texts(&rows);
    let sets = [labels(80), labels(120).split_off(30)];
    let grid = [0.0, 0.1, 1.0].map(|intrinsic| Penalty { ambient: 0.3, intrinsic });
    let exact = Expansion::Exact { sigma: SIGMA, solver: Solver::ConjugateGradient };
    for expansion in [Expansion::Linear(Solver::Auto), exact, CENTROIDS] {
        let run = || {
            let graph = Graph::new(&rows, GraphSettings::default()).unwrap();
            let svm = Svm::new(&rows, &texts, Some(&graph), expansion, true).unwrap();
            let fits = svm.fit_grid(&sets, &grid).unwrap();
            let alone = svm.fit(&sets[1], grid[2]).unwrap();
            let [a, b] = [&fits[1][2], &alone].map(|fit| all_decisions(&svm, fit, &rows));
            assert_close(&a, &b, 3e-3);
            a
        };
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool(1).install(run) == pool(5).install(run));
    }
}

#[test]
fn early_stopping_takes_fewer_steps_to_nearly_the_same_signs() {
    let rows = corpus(600, 150, 5);
    let graph = Graph::new(&rows, GraphSettings::default()).unwrap();
    let [(early, rough), (full, fine)] =
        [Solver::EarlyStopping, Solver::ConjugateGradient].map(|solver| {
            let svm =
                Svm::new(&rows, &[], Some(&graph), Expansion::Exact { sigma: SIGMA, solver }, true)
                    .unwrap();
            let fit = svm.fit(&labels(100), Penalty { ambient: 1e-3, intrinsic: 0.1 }).unwrap();
            (fit.steps, all_decisions(&svm, &fit, &rows))
        });
    let flipped = rough.iter().zip(&fine).filter(|(a, b)| *a * *b < 0.0).count();
    assert!(early < full && flipped < 30, "{early} and {full} steps, {flipped} flipped");
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let rows = Rows::binary(1, vec![[0]; 50_000]);
    let refusal =
        |expansion| Svm::new(&rows, &[], None, expansion, true).err().unwrap().to_string();
    assert_eq!(
        refusal(Expansion::Exact { sigma: 1.0, solver: Solver::Auto }),
        "an exact kernel takes at most 40000 rows, not 50000; use a basis of centroids"
    );
    assert!(refusal(Expansion::Centroids { sigma: f64::NAN, count: None }).starts_with("sigma"));
    let svm = Svm::new(&rows, &[], None, Expansion::Linear(Solver::Auto), true).unwrap();
    assert_eq!(
        svm.fit(&labels(1), PENALTY).err(),
        Some(Error::OneClass { positive: 1, negative: 0 })
    );
    assert!(svm.fit(&labels(2), Penalty { ambient: 0.0, intrinsic: 0.0 }).is_err());
}

#[test]
fn an_example_is_moved_as_far_as_its_margin_asks() {
    let rows = Rows::binary(2, [vec![0], vec![1]]);
    let example = |row, margin| Example { margin, ..Example::new(row, true) };
    for solver in [Solver::Newton, Solver::ConjugateGradient] {
        let svm = Svm::new(&rows, &[], None, Expansion::Linear(solver), false).unwrap();
        let penalty = Penalty { ambient: 1.0, intrinsic: 0.0 };
        let fit = svm.fit(&[example(0, 3.0), example(1, -1.0)], penalty).unwrap();
        assert_close(&all_decisions(&svm, &fit, &rows), &[1.5, 0.0], 1e-6);
    }
}
