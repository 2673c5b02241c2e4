//! The neighbour graph and its Laplacian.

mod approximate;
mod exact;

use rayon::prelude::*;

use crate::fit::error::{check_range, check_size};
use crate::fit::{Error, Rows};
use exact::Near;

/// Up to this many nodes the neighbours are exact. The search for them takes quadratic time.
const EXACT_NODES: usize = 100_000;
const MAX_NEIGHBOURS: usize = 1000;
const MAX_DEGREE: usize = 16;
const MAX_EDGES: usize = 50_000_000;

/// Which Laplacian to form from the weights W and their row sums D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Laplacian {
    /// L = I − D^−½ W D^−½.
    Normalised,
    /// L = D − W.
    Plain,
}

/// How to build a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphSettings {
    /// k: how many nearest rows each row is joined to.
    pub neighbours: usize,
    /// p: the power of the Laplacian.
    pub degree: usize,
    /// The kind of Laplacian.
    pub laplacian: Laplacian,
}

impl Default for GraphSettings {
    fn default() -> Self {
        Self { neighbours: 6, degree: 1, laplacian: Laplacian::Normalised }
    }
}

/// Each row joined to its k nearest others with weight exp(−d²/2t²), where t is the mean non-zero
/// neighbour distance, and then W ← max(W, Wᵀ).
///
/// More than k identical rows would be one another's only neighbours, and would crowd out those of
/// the rows around them. Such a *crowd* is one node, whose value is the mean over its rows; each of
/// its rows is tied to that mean as it would be in a clique.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The node of each row.
    nodes: Vec<u32>,
    /// The first row of each node, and 1 / the number of its rows.
    members: Vec<(usize, f64)>,
    /// Where each node's edges start.
    starts: Vec<usize>,
    /// The other node, and minus the Laplacian's entry.
    edges: Vec<(u32, f64)>,
    diagonal: Vec<f64>,
    degree: usize,
    /// The weight of the tie between a crowd's row and its mean.
    tie: f64,
    width: f64,
    recall: Option<f64>,
}

impl Graph {
    /// Builds the graph of `rows`.
    pub fn new(rows: &Rows, settings: GraphSettings) -> Result<Self, Error> {
        let GraphSettings { neighbours, degree, laplacian } = settings;
        check_range("the number of neighbours", neighbours, 1..=MAX_NEIGHBOURS)?;
        check_range("the degree", degree, 1..=MAX_DEGREE)?;
        let size = (rows.len() * neighbours, MAX_EDGES, "edges");
        check_size("a graph", size, "use fewer neighbours")?;

        let (nodes, members) = merge_crowds(rows, neighbours);
        let points = rows.select(&members.iter().map(|member| member.0).collect::<Vec<_>>());
        let k = neighbours.min(points.len().saturating_sub(1));
        let (nearest, recall) = match points.len() {
            0 | 1 => (Vec::new(), None),
            2..=EXACT_NODES => (exact::search(&points, &Vec::from_iter(0..points.len()), k), None),
            _ => {
                let nearest = approximate::search(&points, k);
                let recall = approximate::recall(&points, &nearest, k);
                (nearest, Some(recall))
            }
        };
        let (width, links) = weigh(&points, &nearest, k);

        let starts = (0..=points.len()).map(|n| links.partition_point(|l| (l.0 as usize) < n));
        let mut sums = vec![0.0; points.len()];
        links.iter().for_each(|&(from, _, weight)| sums[from as usize] += weight);
        let entry = |&(from, to, weight): &(u32, u32, f64)| match laplacian {
            Laplacian::Normalised => {
                (to, weight / (sums[from as usize] * sums[to as usize]).sqrt())
            }
            Laplacian::Plain => (to, weight),
        };
        let edges = links.iter().map(entry).collect();
        let (diagonal, tie) = match laplacian {
            Laplacian::Normalised => (sums.iter().map(|&sum| f64::from(sum > 0.0)).collect(), 1.0),
            Laplacian::Plain => (sums, (neighbours as f64).powi(degree as i32)),
        };
        Ok(Self {
            nodes,
            members,
            starts: starts.collect(),
            edges,
            diagonal,
            degree,
            tie,
            width,
            recall,
        })
    }

    /// The number of rows that the graph covers.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether it covers no rows.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// t, the mean non-zero neighbour distance.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// `None` if the neighbours are exact, as they are up to 100,000 nodes. Past that, the share of
    /// them that are as near as the true k-th neighbour, measured on 1,000 rows.
    pub fn recall(&self) -> Option<f64> {
        self.recall
    }

    /// The first row of the crowd that `row` is in, or else `row` itself.
    pub fn representative(&self, row: usize) -> usize {
        self.members[self.nodes[row] as usize].0
    }

    /// The rows joined to `row`, in either direction. A crowd appears as its first row.
    pub fn neighbours(&self, row: usize) -> impl Iterator<Item = usize> {
        self.edges_of(self.nodes[row] as usize).iter().map(|edge| self.members[edge.0 as usize].0)
    }

    fn edges_of(&self, node: usize) -> &[(u32, f64)] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    /// Lᵖ F, for N functions at once. Rows past those that the graph covers give 0.
    pub(crate) fn apply<const N: usize>(&self, values: &[[f64; N]]) -> Vec<[f64; N]> {
        if self.members.len() == values.len() {
            return self.power(values);
        }
        let mut means = vec![[0.0; N]; self.members.len()];
        for (&node, value) in self.nodes.iter().zip(values) {
            let (mean, share) = (&mut means[node as usize], self.members[node as usize].1);
            (0..N).for_each(|lane| mean[lane] += share * value[lane]);
        }
        let product = self.power(&means);
        let spread = |(row, value): (usize, &[f64; N])| {
            let Some(node) = self.nodes.get(row).map(|&node| node as usize) else {
                return [0.0; N];
            };
            let (product, mean, share) = (&product[node], &means[node], self.members[node].1);
            std::array::from_fn(|i| share * product[i] + self.tie * (value[i] - mean[i]))
        };
        values.iter().enumerate().map(spread).collect()
    }

    fn power<const N: usize>(&self, values: &[[f64; N]]) -> Vec<[f64; N]> {
        let multiply = |values: &[[f64; N]]| -> Vec<[f64; N]> {
            let row = |node: usize| {
                let mut sum = values[node].map(|value| self.diagonal[node] * value);
                for &(other, weight) in self.edges_of(node) {
                    let other = &values[other as usize];
                    (0..N).for_each(|lane| sum[lane] -= weight * other[lane]);
                }
                sum
            };
            (0..values.len()).into_par_iter().with_min_len(16_384 / N).map(row).collect()
        };
        (1..self.degree).fold(multiply(values), |product, _| multiply(&product))
    }
}

/// The node of each row; and each node's first row, with 1 / the number of its rows.
fn merge_crowds(rows: &Rows, neighbours: usize) -> (Vec<u32>, Vec<(usize, f64)>) {
    let originals = rows.originals();
    let mut copies = vec![0; rows.len()];
    originals.iter().for_each(|&original| copies[original] += 1);
    let (mut nodes, mut members) = (Vec::with_capacity(rows.len()), Vec::new());
    for (row, &original) in originals.iter().enumerate() {
        let crowded = copies[original] > neighbours;
        if crowded && original < row {
            nodes.push(nodes[original]);
        } else {
            nodes.push(members.len() as u32);
            members.push((row, if crowded { 1.0 / copies[row] as f64 } else { 1.0 }));
        }
    }
    (nodes, members)
}

/// t, and the sorted (from, to, weight) entries of the symmetric W.
fn weigh(points: &Rows, nearest: &[Near], k: usize) -> (f64, Vec<(u32, u32, f64)>) {
    let measure =
        |(index, near): (usize, &Near)| points.squared_distance(index / k, near.row as usize);
    let squares: Vec<f64> = nearest.par_iter().enumerate().map(measure).collect();
    let apart = squares.iter().filter(|&&square| square > 0.0).count();
    let total: f64 = squares.iter().map(|square| square.sqrt()).sum();
    let width = if apart == 0 { 1.0 } else { total / apart as f64 };
    let mut links = Vec::with_capacity(2 * nearest.len());
    for (index, (&Near { row: to, .. }, square)) in nearest.iter().zip(squares).enumerate() {
        // The floor keeps the product of two far outliers' degrees from underflowing.
        let weight = (-square / (2.0 * width * width)).exp().max(1e-100);
        links.extend([((index / k) as u32, to, weight), (to, (index / k) as u32, weight)]);
    }
    links.par_sort_unstable_by_key(|&(from, to, _)| (from, to));
    links.dedup_by_key(|&mut (from, to, _)| (from, to));
    (width, links)
}
