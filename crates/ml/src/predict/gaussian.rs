//! A Gaussian kernel expansion over centroids.

use serde::{Deserialize, Serialize};

use super::{Invalid, check_length, check_numbers, check_structure};

/// f(x) = b + Σⱼ αⱼ exp(−Σᵢ gᵢ (xᵢ − cⱼᵢ)²), where gᵢ = scaleᵢ² / 2σ².
///
/// The centroids are stored by column, so a row touches only the entries of its own columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gaussian {
    /// g, one for each column.
    pub gains: Vec<f32>,
    /// For each column, the centroids in which it is not zero.
    pub shares: Vec<Vec<Share>>,
    /// Σᵢ gᵢ cⱼᵢ², one for each centroid.
    pub norms: Vec<f32>,
    /// α, one for each centroid.
    pub coefficients: Vec<f32>,
    /// b.
    pub bias: f32,
}

/// The share of a centroid's texts that have some column.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// Which centroid.
    pub centroid: u16,
    /// The share, in steps of 1 / [`Share::WHOLE`].
    pub level: u8,
}

impl Share {
    /// The level of a column that all of a centroid's texts have.
    pub const WHOLE: u8 = u8::MAX;
}

impl Gaussian {
    pub(crate) fn decision(&self, row: &[u32]) -> f32 {
        self.expand(&self.distances(row)) as f32
    }

    pub(crate) fn contributions(&self, row: &[u32]) -> Vec<f32> {
        let distances = self.distances(row);
        let whole = self.expand(&distances);
        let leave_out = |&column: &u32| {
            let mut without = distances.clone();
            let rise = self.shift(&mut without, column, -1.0);
            without.iter_mut().for_each(|distance| *distance += rise);
            (whole - self.expand(&without)) as f32
        };
        row.iter().map(leave_out).collect()
    }

    /// Σᵢ gᵢ (xᵢ − cⱼᵢ)² = normⱼ + Σ_{i ∈ x} gᵢ (1 − 2 cⱼᵢ), for each centroid.
    fn distances(&self, row: &[u32]) -> Vec<f64> {
        let mut distances: Vec<f64> = self.norms.iter().map(|&norm| norm.into()).collect();
        let rise: f64 = row.iter().map(|&column| self.shift(&mut distances, column, 1.0)).sum();
        distances.iter_mut().for_each(|distance| *distance += rise);
        distances
    }

    /// Adds `sign` × −2 gᵢ cⱼᵢ to each distance, and returns `sign` × gᵢ, which all of them share.
    fn shift(&self, distances: &mut [f64], column: u32, sign: f64) -> f64 {
        let Some(shares) = self.shares.get(column as usize) else { return 0.0 };
        let gain = sign * f64::from(self.gains[column as usize]);
        let step = 2.0 * gain / f64::from(Share::WHOLE);
        for share in shares {
            distances[usize::from(share.centroid)] -= step * f64::from(share.level);
        }
        gain
    }

    fn expand(&self, distances: &[f64]) -> f64 {
        let term = |(&alpha, distance): (&f32, &f64)| f64::from(alpha) * (-distance.max(0.0)).exp();
        f64::from(self.bias) + self.coefficients.iter().zip(distances).map(term).sum::<f64>()
    }

    pub(crate) fn validate(&self, columns: usize) -> Result<(), Invalid> {
        check_length("gains", self.gains.len(), columns)?;
        check_length("columns", self.shares.len(), columns)?;
        check_length("norms", self.norms.len(), self.coefficients.len())?;
        let known = |share: &Share| usize::from(share.centroid) < self.norms.len();
        check_structure("centroids", self.shares.iter().flatten().all(known))?;
        let tables = [&self.gains, &self.norms, &self.coefficients];
        check_numbers(tables.into_iter().flatten().chain([&self.bias]))
    }
}
