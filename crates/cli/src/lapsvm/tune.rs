//! Chooses among several values of γ by cross-validation.

use anyhow::{Context, Result};
use radsift_ml::Confusion;
use radsift_ml::fit::{Example, Fit, Penalty, Svm, folds};

/// Several values of γ are compared by this many runs of cross-validation, with this many folds.
const RUNS: u64 = 5;
const FOLDS: usize = 4;

/// The first penalty with the best macro-F1 on held-out labels, and that score.
pub fn tune(svm: &Svm, examples: &[Example], grid: &[Penalty]) -> Result<(Penalty, f64)> {
    let labels: Vec<bool> = examples.iter().map(|example| example.positive).collect();
    let groups: Vec<u32> = (0..examples.len() as u32).collect();
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for places in (0..RUNS).map(|seed| folds::stratified(&labels, &groups, FOLDS, seed)) {
        for fold in 0..FOLDS {
            let side = |held: bool| -> Vec<Example> {
                let placed = examples.iter().zip(&places);
                placed.filter(|(_, place)| (**place == fold) == held).map(|(e, _)| *e).collect()
            };
            training.push(side(false));
            held_out.push(side(true));
        }
    }
    let fits = svm.fit_grid(&training, grid).context("a fold of the cross-validation failed")?;
    let judge = |fit: &Fit, held: &[Example]| {
        let values =
            svm.decisions(fit, &held.iter().map(|example| example.row).collect::<Vec<_>>());
        held.iter().zip(values).map(|(e, value)| (e.positive, value > 0.0)).collect::<Vec<_>>()
    };
    let score = |(index, &penalty): (usize, &Penalty)| {
        let pairs = fits.iter().zip(&held_out).flat_map(|(fits, held)| judge(&fits[index], held));
        (penalty, pairs.collect::<Confusion>().macro_f1())
    };
    let best = grid.iter().enumerate().map(score).rev().max_by(|a, b| a.1.total_cmp(&b.1));
    best.context("the grid is empty")
}
