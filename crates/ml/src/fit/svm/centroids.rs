//! The small basis: Gaussian kernels at the means of groups of rows, so a model holds no one text.
//!
//! Half of the centroids cover the data and serve every fit. The others are formed for each set of
//! labels, and only their part of the [`Basis`] is computed anew.

use std::sync::Arc;

use crate::predict::{Gaussian, Share};

use super::Fit;
use super::basis::{Basis, MAX_ENTRIES};
use super::groups::Grouper;
use super::kernel::Kernel;
use crate::fit::dense::dot;
use crate::fit::error::{check_range, check_size};
use crate::fit::{Error, Example, Graph, Rows};

const DEFAULT_COUNT: usize = 384;
const MAX_COUNT: usize = 4096;

/// The most centroids to form.
pub(super) fn count(rows: &Rows, asked: Option<usize>) -> Result<usize, Error> {
    let fitting = MAX_ENTRIES / rows.len().max(1);
    let count = asked.unwrap_or(DEFAULT_COUNT.min(fitting));
    check_range("the number of centroids", count, 1..=MAX_COUNT)?;
    check_size("a basis for this many rows", (count, fitting, "centroids"), "ask for fewer")?;
    Ok(count)
}

/// Some centroids.
pub(super) struct Points {
    means: Rows,
    kernel: Kernel,
}

impl Points {
    fn new(rows: &Rows, groups: &[Vec<usize>], sigma: f64) -> Self {
        let means = Rows::real(rows.width(), groups.iter().map(|group| mean(rows, group)));
        Self { kernel: Kernel::new(&means, sigma), means }
    }
}

/// For binary rows, each share is rounded as a model file will store it.
fn mean(rows: &Rows, group: &[usize]) -> Vec<(u32, f32)> {
    let mut entries: Vec<(u32, f32)> = group.iter().flat_map(|&row| rows.entries(row)).collect();
    entries.sort_by_key(|entry| entry.0);
    let average = |run: &[(u32, f32)]| {
        let (column, first) = run[0];
        let mean = run.iter().map(|entry| entry.1).sum::<f32>() / group.len() as f32;
        let rounded = first * f32::from(level(mean, first)) / f32::from(Share::WHOLE);
        (column, if rows.scales().is_some() { rounded } else { mean })
    };
    entries.chunk_by(|a, b| a.0 == b.0).map(average).collect()
}

fn level(value: f32, scale: f32) -> u8 {
    (value / scale * f32::from(Share::WHOLE)).round() as u8
}

pub(super) struct Centroids<'a> {
    rows: &'a Rows,
    graph: Option<&'a Graph>,
    grouper: Grouper<'a>,
    sigma: f64,
    count: usize,
    shared: Points,
    shared_basis: Basis,
}

impl<'a> Centroids<'a> {
    pub(super) fn new(
        rows: &'a Rows,
        texts: &'a [u32],
        graph: Option<&'a Graph>,
        sigma: f64,
        asked: Option<usize>,
    ) -> Result<Self, Error> {
        let (count, grouper) = (count(rows, asked)?, Grouper::new(rows, texts));
        let shared = Points::new(rows, &grouper.by_likeness(count.div_ceil(2))?, sigma);
        let shared_basis =
            Basis::empty().with_points(rows, &shared.kernel, &[&shared.means], graph);
        Ok(Self { rows, graph, grouper, sigma, count, shared, shared_basis })
    }

    /// The centroids for these labels, and the basis of them and then the shared ones.
    pub(super) fn basis_for(&self, examples: &[Example]) -> (Arc<Points>, Basis) {
        let own =
            Points::new(self.rows, &self.grouper.by_weight(examples, self.count / 2), self.sigma);
        let all = [&own.means, &self.shared.means];
        let basis = self.shared_basis.with_points(self.rows, &own.kernel, &all, self.graph);
        (Arc::new(own), basis)
    }

    pub(super) fn value(&self, fit: &Fit, row: usize) -> f64 {
        let kernel = |own: &Arc<Points>| own.kernel.first(own.kernel.len(), self.rows, row);
        let own = fit.points.as_ref().map(kernel).unwrap_or_default();
        dot(&own, &fit.coefficients) + self.shared_basis.value(&fit.coefficients[own.len()..], row)
    }

    pub(super) fn export(&self, fit: &Fit, scales: &[f32]) -> Gaussian {
        let rate = 0.5 / (self.sigma * self.sigma);
        let (mut shares, mut norms) = (vec![Vec::new(); scales.len()], Vec::new());
        for Points { means, .. } in fit.points.as_deref().into_iter().chain([&self.shared]) {
            for mean in 0..means.len() {
                for (column, value) in means.entries(mean) {
                    let (centroid, level) =
                        (norms.len() as u16, level(value, scales[column as usize]));
                    shares[column as usize].push(Share { centroid, level });
                }
                norms.push((rate * means.squared_length(mean)) as f32);
            }
        }
        Gaussian {
            gains: scales.iter().map(|&scale| (rate * f64::from(scale).powi(2)) as f32).collect(),
            shares,
            norms,
            coefficients: fit.coefficients.iter().map(|&alpha| alpha as f32).collect(),
            bias: fit.bias as f32,
        }
    }
}
