//! A random forest (Breiman, 2001) for sparse binary rows.
//!
//! A split on a word sends few rows to the "present" side. So a tree grows as *spines*: chains down
//! the "absent" side, whose tallies are kept up by subtracting the few rows that leave.

use crate::predict::{Forest, Node, Predictor};
use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::table::{ClassCosts, Table};
use super::{Learner, Training};
use crate::fit::Error;
use crate::fit::error::check_range;

/// No split leaves fewer distinct texts than this on either side, so no path spells out one text.
pub const TEXTS_PER_LEAF: usize = 5;
const MAX_TREES: usize = 10_000;

/// Trees on bootstrap samples. Each split is the best by Gini impurity among √columns drawn from
/// those that the node's rows have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomForest {
    /// How many trees.
    pub trees: usize,
    /// The seed of the samples and the draws.
    pub seed: u64,
}

impl Default for RandomForest {
    fn default() -> Self {
        Self { trees: 100, seed: 0 }
    }
}

impl Learner for RandomForest {
    fn learn(&self, training: &Training) -> Result<Predictor, Error> {
        check_range("the number of trees", self.trees, 1..=MAX_TREES)?;
        let table = Table::new(training.rows, training.examples)?;
        let texts: Vec<u32> = table.examples.iter().map(|e| training.texts[e.row]).collect();
        let draws = table.seen().count().isqrt();
        let mut random = Rng::with_seed(self.seed);
        let streams: Vec<Rng> = (0..self.trees).map(|_| random.fork()).collect();
        let grow = |random| Grower::new(&table, &texts, draws, random).grow();
        Ok(Predictor::Forest(Forest { trees: streams.into_par_iter().map(grow).collect() }))
    }
}

/// Some examples: how many, and their costs by class.
#[derive(Clone, Copy, Default)]
struct Count {
    examples: isize,
    tally: ClassCosts,
}

/// The state of one tree, and of the node at the end of its current spine.
struct Grower<'a> {
    table: &'a Table<'a>,
    texts: &'a [u32],
    draws: usize,
    random: Rng,
    /// Each example's cost times how often it was drawn.
    weights: Vec<f64>,
    /// Whether each example is in the node.
    inside: Vec<bool>,
    /// The node's examples: all, by class, by column and by text.
    whole: Count,
    by_class: [isize; 2],
    by_column: Vec<Count>,
    by_text: FxHashMap<u32, isize>,
}

impl<'a> Grower<'a> {
    fn new(table: &'a Table, texts: &'a [u32], draws: usize, mut random: Rng) -> Self {
        let mut weights = vec![0.0; texts.len()];
        for _ in texts {
            let drawn = random.usize(..texts.len());
            weights[drawn] += table.examples[drawn].cost;
        }
        Self {
            table,
            texts,
            draws,
            random,
            weights,
            inside: vec![false; texts.len()],
            whole: Count::default(),
            by_class: [0; 2],
            by_column: vec![Count::default(); table.rows.width()],
            by_text: FxHashMap::default(),
        }
    }

    fn grow(mut self) -> Vec<Node> {
        let sample: Vec<usize> = (0..self.texts.len()).filter(|&e| self.weights[e] > 0.0).collect();
        let mut nodes = Vec::new();
        // The "present" sides still to grow, each with the split that leads to it.
        let mut waiting = vec![(None, sample)];
        while let Some((parent, mut examples)) = waiting.pop() {
            if let Some((index, column)) = parent {
                nodes[index] = Node::Split { column, present: nodes.len() as u32 };
            }
            let mut columns = Vec::new();
            for &example in &examples {
                let fresh = |&column: &usize| self.by_column[column].examples == 0;
                columns.extend(self.table.columns(example).filter(fresh));
                self.count(example, 1);
            }
            while let Some((column, leaving)) = self.best_split(&mut columns) {
                leaving.iter().for_each(|&example| self.count(example, -1));
                waiting.push((Some((nodes.len(), column as u32)), leaving));
                nodes.push(Node::Split { column: column as u32, present: 0 });
            }
            let [negative, positive] = self.whole.tally;
            nodes.push(Node::Leaf(((positive - negative) / (positive + negative)) as f32));
            examples.retain(|&example| self.inside[example]);
            examples.into_iter().for_each(|example| self.count(example, -1));
        }
        nodes
    }

    /// Moves an example into the node (`change` is 1) or out of it (−1).
    fn count(&mut self, example: usize, change: isize) {
        let class = usize::from(self.table.examples[example].positive);
        let weight = change as f64 * self.weights[example];
        let update = |count: &mut Count| {
            count.examples += change;
            count.tally[class] += weight;
        };
        update(&mut self.whole);
        self.table.columns(example).for_each(|column| update(&mut self.by_column[column]));
        self.by_class[class] += change;
        self.inside[example] = change > 0;
        let of_text = self.by_text.entry(self.texts[example]).or_default();
        *of_text += change;
        if *of_text == 0 {
            self.by_text.remove(&self.texts[example]);
        }
    }

    /// The column to split on, with the examples that have it. Columns that can split neither this
    /// node nor any further down the spine are removed from `columns`.
    fn best_split(&mut self, columns: &mut Vec<usize>) -> Option<(usize, Vec<usize>)> {
        if self.by_class.contains(&0) {
            return None;
        }
        let (mut best, mut best_purity, mut drawn) = (None, 0.0, 0);
        while drawn < self.draws.min(columns.len()) {
            let pick = self.random.usize(drawn..columns.len());
            columns.swap(drawn, pick);
            let (column, whole) = (columns[drawn], self.whole);
            let with = self.by_column[column];
            let without = [whole.tally[0] - with.tally[0], whole.tally[1] - with.tally[1]];
            let mut usable =
                with.examples.min(whole.examples - with.examples) >= TEXTS_PER_LEAF as isize;
            let purity = purity(with.tally) + purity(without);
            if usable && purity > best_purity {
                let having = self.table.having[column].iter().copied();
                let leaving: Vec<usize> = having.filter(|&example| self.inside[example]).collect();
                usable = self.leaves_enough_texts(&leaving);
                if usable {
                    (best, best_purity) = (Some((column, leaving)), purity);
                }
            }
            if usable {
                drawn += 1;
            } else {
                columns.swap_remove(drawn);
            }
        }
        best
    }

    fn leaves_enough_texts(&self, leaving: &[usize]) -> bool {
        let mut texts: Vec<u32> = leaving.iter().map(|&example| self.texts[example]).collect();
        texts.sort_unstable();
        let runs = || texts.chunk_by(u32::eq);
        let gone = runs().filter(|run| run.len() as isize == self.by_text[&run[0]]).count();
        runs().count().min(self.by_text.len() - gone) >= TEXTS_PER_LEAF
    }
}

/// n (1 − Gini impurity) = (n₋² + n₊²) / n.
fn purity([negative, positive]: ClassCosts) -> f64 {
    (negative * negative + positive * positive) / (negative + positive)
}
