//! Fits a LapSVM to two moons, for every position of the Learn view's controls.

use std::f32::consts::PI;

use radsift_ml::fit::{
    Error, Example, Expansion, Fit, Graph, GraphSettings, Laplacian, Penalty, Rows, Solver, Svm,
};
use radsift_model::tutorial::{MoonFit, MoonGraph, MoonSet, MoonShape, Moons, PICTURE, Spot};

use super::outline::Lattice;

const NEIGHBOURS: [usize; 5] = [2, 4, 6, 12, 30];
const LABELS: [usize; 4] = [2, 4, 8, 32];
const INTRINSICS: [f64; 6] = [0.0, 0.01, 0.1, 1.0, 10.0, 100.0];
const AMBIENT: f64 = 0.01;

const PER_MOON: usize = 60;
/// Each pair of points lies this many places along its moon from the pair before, wrapping round,
/// so that any first few are well spread. It shares no factor with [`PER_MOON`].
const STRIDE: usize = 37;
/// The place of the first pair: near a tip, where a label says least about the rest of its moon.
const FIRST: usize = 51;
const RADIUS: f32 = 155.0;
/// The width σ of the Gaussian kernel.
const SIGMA: f32 = 54.0;
/// The spacing of the bumps that stand in for the kernel, and of the samples of the boundary.
const BUMP_STEP: i16 = 45;
const SAMPLE_STEP: i16 = 12;

/// Every picture. They depend on no report.
pub fn moons() -> Result<Moons, Error> {
    let shapes = [MoonShape::Apart, MoonShape::Overlapping, MoonShape::Across];
    Ok(Moons {
        size: PICTURE,
        neighbours: NEIGHBOURS.into(),
        labels: LABELS.into(),
        intrinsics: INTRINSICS.into(),
        sets: shapes.into_iter().map(fit_set).collect::<Result<_, _>>()?,
    })
}

/// The points, in pairs of one from each moon and of each class.
fn points(shape: MoonShape) -> Vec<(Spot, bool)> {
    let spread = if shape == MoonShape::Overlapping { 0.19 } else { 0.06 };
    let mut random = fastrand::Rng::with_seed(1);
    // The sum of three uniform numbers is nearly normal, and has no far outliers.
    let mut noise = || 2.0 * spread * (random.f32() + random.f32() + random.f32() - 1.5);
    let pixel = |value: f32, size: i16| (size / 2 + (RADIUS * value) as i16).clamp(8, size - 8);
    let point = |index: usize| {
        let upper = index.is_multiple_of(2);
        let place = (FIRST + index / 2 * STRIDE) % PER_MOON;
        let (sin, cos) = (PI * place as f32 / (PER_MOON - 1) as f32).sin_cos();
        let (x, y) = if upper { (cos - 0.5, 0.25 - sin) } else { (0.5 - cos, sin - 0.25) };
        let positive = if shape == MoonShape::Across { x < 0.0 } else { upper };
        ((pixel(x + noise(), PICTURE.0), pixel(y + noise(), PICTURE.1)), positive)
    };
    (0..2 * PER_MOON).map(point).collect()
}

/// φⱼ(x) = exp(−‖x − cⱼ‖² / σ²) over a lattice of centres, scaled to length 1.
///
/// Then φ(x) · φ(x′) ≈ exp(−‖x − x′‖² / 2σ²): a linear machine on these is a Gaussian one, and
/// scores thousands of samples of the picture without a kernel matrix over them.
fn bumps(spots: impl Iterator<Item = Spot>) -> Rows {
    let centres: Vec<Spot> = Lattice::new(BUMP_STEP).spots().collect();
    let row = |(x, y): Spot| {
        let height = move |centre: &Spot| {
            (-(f32::from(x - centre.0).hypot(f32::from(y - centre.1)) / SIGMA).powi(2)).exp()
        };
        (0..).zip(centres.iter().map(height)).filter(|bump| bump.1 > 1e-5)
    };
    Rows::real(centres.len(), spots.map(row)).unit_length()
}

fn fit_set(shape: MoonShape) -> Result<MoonSet, Error> {
    let points = points(shape);
    let (spots, class) = (|| points.iter().map(|point| point.0), |row: usize| points[row].1);
    let plane = Rows::real(2, spots().map(|(x, y)| [(0, f32::from(x)), (1, f32::from(y))]));
    let samples = Lattice::new(SAMPLE_STEP);
    let rows = bumps(spots().chain(samples.spots()));
    let all: Vec<usize> = (0..rows.len()).collect();
    let labelled = |count| (0..count).map(|row| Example::new(row, class(row))).collect::<Vec<_>>();
    let penalties = INTRINSICS.map(|intrinsic| Penalty { ambient: AMBIENT, intrinsic });

    let fit_graph = |neighbours: usize| {
        let settings = GraphSettings { neighbours, degree: 1, laplacian: Laplacian::Plain };
        let graph = Graph::new(&plane, settings)?;
        let joined = |row: usize| graph.neighbours(row).map(move |other| (row, other));
        let edges: Vec<_> = (0..points.len()).flat_map(joined).filter(|(a, b)| a < b).collect();

        let svm = Svm::new(&rows, &[], Some(&graph), Expansion::Linear(Solver::Newton), false)?;
        let draw = |labels: usize, fit: &Fit| {
            let values = svm.decisions(fit, &all);
            let wrong = (labels..points.len()).filter(|&row| (values[row] > 0.0) != class(row));
            MoonFit { wrong: wrong.collect(), outlines: samples.outlines(&values[points.len()..]) }
        };
        let fits = LABELS.into_iter().zip(svm.fit_grid(&LABELS.map(labelled), &penalties)?);
        let fits = fits.map(|(labels, fits)| fits.iter().map(|fit| draw(labels, fit)).collect());
        let crossing = edges.iter().filter(|&&(a, b)| class(a) != class(b)).count();
        Ok(MoonGraph { edges, crossing, fits: fits.collect() })
    };
    let graphs = NEIGHBOURS.into_iter().map(fit_graph).collect::<Result<_, Error>>()?;
    Ok(MoonSet { shape, points, graphs })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page's text promises each of these.
    #[test]
    fn the_graph_helps_only_where_it_follows_the_classes() {
        let [apart, _, across] = &moons().unwrap().sets[..] else { panic!("three sets") };
        let errors = |set: &MoonSet, graph: usize, labels: usize| {
            let fits = &set.graphs[graph].fits[labels];
            (fits[0].wrong.len(), fits[INTRINSICS.len() - 2].wrong.len())
        };
        assert!(matches!(errors(apart, 2, 0), (20.., 0..=2)), "{:?}", errors(apart, 2, 0));
        assert!(matches!(errors(apart, 4, 2), (0..=2, 6..)), "{:?}", errors(apart, 4, 2));
        assert!(matches!(errors(across, 2, 0), (0..=8, 20..)), "{:?}", errors(across, 2, 0));
    }
}
