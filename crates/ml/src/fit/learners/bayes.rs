//! Naive Bayes, and Bayesian networks searched by K2 (Cooper and Herskovits, 1992).

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::predict::{Interaction, Linear, Network, Predictor};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use statrs::function::gamma::ln_gamma;

use super::table::Table;
use super::{Learner, Training};
use crate::fit::Error;
use crate::fit::error::check_range;

/// The pseudo-count in each cell of a network's tables.
const PRIOR: f64 = 0.5;
/// How many earlier columns K2 tries as the parents of one column.
const CANDIDATES: usize = 64;
const MAX_PARENTS: usize = 8;

/// Bernoulli naive Bayes with add-one smoothing. Columns that no example has are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NaiveBayes;

impl Learner for NaiveBayes {
    fn learn(&self, training: &Training) -> Result<Predictor, Error> {
        let table = Table::new(training.rows, training.examples)?;
        let families = table.seen().map(|column| Family::new(&table, column));
        let prior_odds = table.total[1] / table.total[0];
        Ok(Predictor::Linear(log_odds(&table, prior_odds, families, 1.0).linear))
    }
}

/// A network in which each column depends on the class and on a few more frequent columns.
///
/// K2 adds the parent that most raises the Bayesian score, until none does. It tries the 64 more
/// frequent columns whose overlap with the child is furthest from chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BayesianNetwork {
    /// The most parents of a column, counting the class.
    pub parents: usize,
}

impl Default for BayesianNetwork {
    fn default() -> Self {
        Self { parents: 3 }
    }
}

impl Learner for BayesianNetwork {
    fn learn(&self, training: &Training) -> Result<Predictor, Error> {
        check_range("the number of parents", self.parents, 1..=MAX_PARENTS)?;
        let table = Table::new(training.rows, training.examples)?;
        let mut order: Vec<usize> = table.seen().collect();
        order.sort_by_key(|&column| std::cmp::Reverse(table.having[column].len()));
        let search = |marks: &mut Vec<u16>, &column: &usize| {
            k2(&table, column, &candidates(&table, column, &order), self.parents, marks)
        };
        let marks = || vec![0; table.examples.len()];
        let families: Vec<Family> = order.par_iter().map_init(marks, search).collect();
        let prior_odds = (table.total[1] + PRIOR) / (table.total[0] + PRIOR);
        Ok(Predictor::Network(log_odds(&table, prior_odds, families.into_iter(), PRIOR)))
    }
}

/// A column with its parents.
struct Family {
    /// The column, then its parents other than the class.
    columns: Vec<usize>,
    /// Summed costs. Bit 0 of an index is the class, and bit i + 1 says that column i is present.
    cells: Vec<f64>,
}

impl Family {
    fn new(table: &Table, column: usize) -> Self {
        let (total, with) = (table.total, table.tallies[column]);
        let cells = vec![total[0] - with[0], total[1] - with[1], with[0], with[1]];
        Self { columns: vec![column], cells }
    }

    /// The family with one more parent. `marks` holds each example's cell, without the class bit.
    fn with(&self, table: &Table, parent: usize, marks: &[u16]) -> Self {
        let mut with = vec![0.0; self.cells.len()];
        for &index in &table.having[parent] {
            let example = &table.examples[index];
            with[usize::from(marks[index]) | usize::from(example.positive)] += example.cost;
        }
        let without = self.cells.iter().zip(&with).map(|(all, with)| all - with);
        let cells = without.chain(with.iter().copied()).collect();
        Self { columns: [&self.columns[..], &[parent]].concat(), cells }
    }

    /// Σ over the parents' states of ln B(α + N₀, α + N₁) − ln B(α, α), for the beta function B.
    fn score(&self) -> f64 {
        let beta = |a: f64, b: f64| {
            quick_ln_gamma(PRIOR + a) + quick_ln_gamma(PRIOR + b)
                - quick_ln_gamma(2.0 * PRIOR + a + b)
        };
        let states = self.cells.chunks(4).map(|n| beta(n[0], n[2]) + beta(n[1], n[3]));
        states.sum::<f64>() - (self.cells.len() / 2) as f64 * beta(0.0, 0.0)
    }

    /// ln P(column | parents, positive) − ln P(column | parents, negative), as the coefficient of
    /// each product of the family's columns; bit i of an index says that column i is a factor.
    fn polynomial(&self, prior: f64) -> Vec<f64> {
        let n = &self.cells;
        let chance = |cell: usize| (n[cell] + prior) / (n[cell] + n[cell ^ 2] + 2.0 * prior);
        let ratio = |state: usize| (chance(2 * state + 1) / chance(2 * state)).ln();
        let mut terms: Vec<f64> = (0..n.len() / 2).map(ratio).collect();
        // Möbius inversion turns the values at the corners of a cube into coefficients.
        for bit in (0..self.columns.len()).map(|place| 1 << place) {
            for state in (0..terms.len()).filter(|state| state & bit != 0) {
                terms[state] -= terms[state ^ bit];
            }
        }
        terms
    }
}

/// ln Γ(x), looked up where x is a small multiple of ½, as it is with whole costs.
fn quick_ln_gamma(x: f64) -> f64 {
    static HALVES: LazyLock<Vec<f64>> =
        LazyLock::new(|| (0..1 << 16).map(|halves| ln_gamma(f64::from(halves) / 2.0)).collect());
    let halves = (2.0 * x) as u32;
    let known = HALVES.get(halves as usize).filter(|_| f64::from(halves) == 2.0 * x);
    known.copied().unwrap_or_else(|| ln_gamma(x))
}

/// The likeliest parents of `column` among those before it in `order`.
fn candidates(table: &Table, column: usize, order: &[usize]) -> Vec<usize> {
    let rank = |column: usize| (std::cmp::Reverse(table.having[column].len()), column);
    // A column that never meets this one tells something about it only by being frequent.
    let frequent = order.iter().take(CANDIDATES).map(|&other| (other, 0.0));
    let mut overlaps = FxHashMap::<usize, f64>::default();
    for (other, cost) in frequent.chain(table.beside(column)) {
        if rank(other) < rank(column) {
            *overlaps.entry(other).or_default() += cost;
        }
    }
    let share = table.weight(column) / table.total.iter().sum::<f64>();
    let surprise = |(other, overlap): (usize, f64)| {
        let expected = share * table.weight(other);
        ((overlap - expected).powi(2) / (overlap + expected), other)
    };
    let mut ranked: Vec<(f64, usize)> = overlaps.into_iter().map(surprise).collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    ranked.into_iter().take(CANDIDATES).map(|(_, other)| other).collect()
}

/// `marks` is scratch space: all zeros before and after.
fn k2(
    table: &Table,
    column: usize,
    candidates: &[usize],
    most: usize,
    marks: &mut [u16],
) -> Family {
    let mut family = Family::new(table, column);
    while family.columns.len() < most {
        let newest = family.columns.len() - 1;
        table.having[family.columns[newest]].iter().for_each(|&index| marks[index] |= 2 << newest);
        let unused = candidates.iter().filter(|other| !family.columns.contains(other));
        let larger = unused.map(|&other| family.with(table, other, marks));
        let best = larger.map(|larger| (larger.score(), larger)).max_by(|a, b| a.0.total_cmp(&b.0));
        match best {
            Some((score, larger)) if score > family.score() => family = larger,
            _ => break,
        }
    }
    family.columns.iter().flat_map(|&c| &table.having[c]).for_each(|&index| marks[index] = 0);
    family
}

/// ln of the prior odds, plus every family's polynomial.
fn log_odds(
    table: &Table,
    prior_odds: f64,
    families: impl Iterator<Item = Family>,
    prior: f64,
) -> Network {
    let mut terms = BTreeMap::from([(Vec::new(), prior_odds.ln())]);
    for family in families {
        for (state, weight) in family.polynomial(prior).into_iter().enumerate() {
            let factors =
                family.columns.iter().enumerate().filter(|(bit, _)| state >> bit & 1 == 1);
            let mut columns: Vec<u32> = factors.map(|(_, &column)| column as u32).collect();
            // Rarest first: prediction looks a term up under its first column.
            columns.sort_by_key(|&column| (table.having[column as usize].len(), column));
            *terms.entry(columns).or_default() += weight;
        }
    }
    let mut linear = Linear { weights: vec![0.0; table.rows.width()], bias: 0.0 };
    let mut interactions = Vec::new();
    for (columns, weight) in terms {
        let weight = weight as f32;
        match columns[..] {
            [] => linear.bias = weight,
            [column] => linear.weights[column as usize] = weight,
            [first, ref others @ ..] => {
                interactions.push(Interaction { first, others: others.to_vec(), weight });
            }
        }
    }
    Network { linear, interactions }
}
