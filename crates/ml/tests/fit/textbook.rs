//! The LapSVM as its paper states it, in dense matrices, sharing no code with the crate.

use nalgebra::{DMatrix, DVector};
use radsift_ml::fit::{Example, GraphSettings, Laplacian, Penalty, Rows};

pub fn dense(rows: &Rows) -> DMatrix<f64> {
    let mut matrix = DMatrix::zeros(rows.len(), rows.width());
    for row in 0..rows.len() {
        rows.entries(row).for_each(|(column, value)| matrix[(row, column as usize)] = value.into());
    }
    matrix
}

pub fn gaussian(a: &DMatrix<f64>, b: &DMatrix<f64>, sigma: f64) -> DMatrix<f64> {
    let entry = |i, j| (-(a.row(i) - b.row(j)).norm_squared() / (2.0 * sigma * sigma)).exp();
    DMatrix::from_fn(a.nrows(), b.nrows(), entry)
}

pub fn nearest(x: &DMatrix<f64>, row: usize, k: usize) -> Vec<(f64, usize)> {
    let others = (0..x.nrows()).filter(|&other| other != row);
    let mut ranked: Vec<_> = others.map(|j| ((x.row(row) - x.row(j)).norm(), j)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.truncate(k);
    ranked
}

pub fn laplacian(x: &DMatrix<f64>, settings: GraphSettings) -> DMatrix<f64> {
    let n = x.nrows();
    let lists: Vec<_> = (0..n).map(|row| nearest(x, row, settings.neighbours)).collect();
    let apart: Vec<f64> = lists.iter().flatten().map(|near| near.0).filter(|&d| d > 0.0).collect();
    let t = apart.iter().sum::<f64>() / apart.len() as f64;
    let mut w = DMatrix::zeros(n, n);
    for (i, list) in lists.iter().enumerate() {
        list.iter().for_each(|&(d, j)| w[(i, j)] = (-d * d / (2.0 * t * t)).exp());
    }
    let w = w.sup(&w.transpose());
    let sums = w.column_sum();
    let root = DMatrix::from_diagonal(&sums.map(|sum| sum.sqrt().recip()));
    let l = match settings.laplacian {
        Laplacian::Normalised => DMatrix::identity(n, n) - &root * w * &root,
        Laplacian::Plain => DMatrix::from_diagonal(&sums) - w,
    };
    l.pow(settings.degree as u32)
}

/// Solves (γ_A I + C_S K + γ_I L K) α + b C_S 1 = C_S y, with 1ᵀα = 0, until S repeats.
///
/// With a graph, the bias's own condition is that the errors in S sum to 0; that is 1ᵀα = 0 only
/// where L1 = 0, so it is written out here.
pub fn decisions(
    k: &DMatrix<f64>,
    l: &DMatrix<f64>,
    examples: &[Example],
    penalty: Penalty,
    bias: bool,
) -> Vec<f64> {
    let n = k.nrows();
    let sign = |example: &Example| if example.positive { 1.0 } else { -1.0 };
    let regularisers = DMatrix::identity(n, n) * penalty.ambient + l * k * penalty.intrinsic;
    let mut support = examples.to_vec();
    loop {
        let mut system = regularisers.clone().resize(n + 1, n + 1, 0.0);
        let mut right = DVector::zeros(n + 1);
        system[(n, n)] = f64::from(!bias);
        for example in &support {
            for row in [example.row, n].into_iter().take(1 + usize::from(bias)) {
                (0..n).for_each(|j| system[(row, j)] += example.cost * k[(example.row, j)]);
                system[(row, n)] += example.cost;
                right[row] += example.cost * sign(example);
            }
        }
        let solution = system.lu().solve(&right).unwrap();
        let f = (k * solution.rows(0, n)).add_scalar(solution[n]);
        let next: Vec<_> = examples.iter().copied().filter(|e| sign(e) * f[e.row] < 1.0).collect();
        if next == support {
            return f.as_slice().to_vec();
        }
        support = next;
    }
}
