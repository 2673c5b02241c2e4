//! The log odds of a Bayesian network.

use serde::{Deserialize, Serialize};

use super::{Invalid, Linear, check_numbers, check_structure};

/// f(x) = linear(x) + Σ of the weights of the interactions whose columns are all present.
///
/// Any table over binary variables is such a polynomial. In this form absent features, which
/// are nearly all of them, cost nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// The terms of no column or one.
    pub linear: Linear,
    /// The terms of several columns, sorted by [`Interaction::first`].
    pub interactions: Vec<Interaction>,
}

/// A weight that counts when several columns are present together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interaction {
    /// The column under which the term is looked up.
    pub first: u32,
    /// The other columns.
    pub others: Vec<u32>,
    /// What the term adds to the log odds.
    pub weight: f32,
}

impl Network {
    pub(crate) fn decision(&self, row: &[u32]) -> f32 {
        self.linear.decision(row) + self.present(row).map(|term| term.weight).sum::<f32>()
    }

    pub(crate) fn contributions(&self, row: &[u32]) -> Vec<f32> {
        let mut falls: Vec<f32> = row.iter().map(|&column| self.linear.weight(column)).collect();
        for term in self.present(row) {
            let columns = term.others.iter().chain([&term.first]);
            for place in columns.filter_map(|column| row.binary_search(column).ok()) {
                falls[place] += term.weight;
            }
        }
        falls
    }

    fn present<'a>(&'a self, row: &'a [u32]) -> impl Iterator<Item = &'a Interaction> {
        let under = |&column: &u32| {
            let start = self.interactions.partition_point(|term| term.first < column);
            self.interactions[start..].iter().take_while(move |term| term.first == column)
        };
        let has = |column| row.binary_search(column).is_ok();
        row.iter().flat_map(under).filter(move |term| term.others.iter().all(has))
    }

    pub(crate) fn validate(&self, columns: usize) -> Result<(), Invalid> {
        self.linear.validate(columns)?;
        let known = |term: &Interaction| {
            term.others.iter().chain([&term.first]).all(|&column| (column as usize) < columns)
        };
        let sorted = self.interactions.is_sorted_by_key(|term| term.first);
        check_structure("interactions", sorted && self.interactions.iter().all(known))?;
        check_numbers(self.interactions.iter().map(|term| &term.weight))
    }
}
