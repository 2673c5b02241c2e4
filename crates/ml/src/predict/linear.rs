//! A weight for each column.

use serde::{Deserialize, Serialize};

use super::{Invalid, check_length, check_numbers};

/// f(x) = b + Σ_{i ∈ x} wᵢ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Linear {
    /// w, one for each column.
    pub weights: Vec<f32>,
    /// b.
    pub bias: f32,
}

impl Linear {
    pub(crate) fn weight(&self, column: u32) -> f32 {
        self.weights.get(column as usize).copied().unwrap_or(0.0)
    }

    pub(crate) fn decision(&self, row: &[u32]) -> f32 {
        self.bias + row.iter().map(|&column| self.weight(column)).sum::<f32>()
    }

    pub(crate) fn validate(&self, columns: usize) -> Result<(), Invalid> {
        check_length("weights", self.weights.len(), columns)?;
        check_numbers(self.weights.iter().chain([&self.bias]))
    }
}
