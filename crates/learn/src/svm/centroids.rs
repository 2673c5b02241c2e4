//! The small basis: means of disjoint groups of similar rows, so that a model holds no one text.

use std::collections::BTreeMap;

use radsift_predict::{Gaussian, Share};

use super::{Fit, reduced};
use crate::distances::Distances;
use crate::error::{check_count, check_size};
use crate::{Error, Rows};

/// A centroid is the mean of this many rows, which differ and come from different texts.
pub const TEXTS_PER_CENTROID: usize = 15;

// Shares of binary columns are then stored exactly.
const _: () = assert!((Share::WHOLE as usize).is_multiple_of(TEXTS_PER_CENTROID));

const DEFAULT_COUNT: usize = 512;
const MAX_COUNT: usize = 4096;

pub(super) struct Centroids {
    points: Rows,
    sigma: f64,
}

/// The most centroids to form.
pub(super) fn count(rows: &Rows, asked: Option<usize>) -> Result<usize, Error> {
    let fitting = reduced::MAX_ENTRIES / rows.len().max(1);
    let count = asked.unwrap_or(DEFAULT_COUNT.min(fitting));
    check_count("the number of centroids", count, MAX_COUNT)?;
    check_size("a basis for this many rows", (count, fitting, "centroids"), "ask for fewer")?;
    Ok(count)
}

impl Centroids {
    pub(super) fn new(
        rows: &Rows,
        texts: &[u32],
        sigma: f64,
        asked: Option<usize>,
    ) -> Result<Self, Error> {
        let count = count(rows, asked)?;
        let originals = rows.originals();
        let mut pool: Vec<usize> = (0..texts.len()).filter(|&row| originals[row] == row).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut pool);
        pool.truncate(4 * count * TEXTS_PER_CENTROID);
        let directions = rows.select(&pool).unit_length();
        let distances = Distances::<f32>::new(&directions);
        let mut free: Vec<usize> = (0..pool.len()).collect();
        let (mut means, mut found) = (Vec::new(), 0);
        while let Some(&seed) = free.iter().min().filter(|_| means.len() < count) {
            let apart = distances.first(pool.len(), &directions, seed);
            free.sort_unstable_by(|&a, &b| apart[a].total_cmp(&apart[b]).then(a.cmp(&b)));
            let mut group: Vec<usize> = Vec::new();
            free.retain(|&index| {
                let wanted = group.len() < TEXTS_PER_CENTROID
                    && group.iter().all(|&member| texts[member] != texts[pool[index]]);
                group.extend(wanted.then_some(pool[index]));
                !wanted
            });
            found = group.len();
            if found < TEXTS_PER_CENTROID {
                break;
            }
            means.push(mean(rows, &group));
        }
        if means.is_empty() {
            return Err(Error::TooFewTexts { found });
        }
        Ok(Self { points: Rows::real(rows.width(), means), sigma })
    }

    pub(super) fn points(&self) -> &Rows {
        &self.points
    }

    pub(super) fn export(&self, fit: &Fit, scales: &[f32]) -> Gaussian {
        let rate = 0.5 / (self.sigma * self.sigma);
        let centroids = 0..self.points.len();
        let mut shares = vec![Vec::new(); scales.len()];
        for centroid in centroids.clone() {
            for (column, value) in self.points.entries(centroid) {
                let level =
                    (value / scales[column as usize] * f32::from(Share::WHOLE)).round() as u8;
                shares[column as usize].push(Share { centroid: centroid as u16, level });
            }
        }
        Gaussian {
            gains: scales.iter().map(|&scale| (rate * f64::from(scale).powi(2)) as f32).collect(),
            shares,
            norms: centroids
                .map(|index| (rate * self.points.squared_length(index)) as f32)
                .collect(),
            coefficients: fit.coefficients.iter().map(|&alpha| alpha as f32).collect(),
            bias: fit.bias as f32,
        }
    }
}

fn mean(rows: &Rows, group: &[usize]) -> BTreeMap<u32, f32> {
    let mut mean = BTreeMap::new();
    for (column, value) in group.iter().flat_map(|&row| rows.entries(row)) {
        *mean.entry(column).or_default() += value / group.len() as f32;
    }
    mean
}
