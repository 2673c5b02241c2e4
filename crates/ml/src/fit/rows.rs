//! The sparse matrix that every learner reads.

use std::hash::{Hash, Hasher};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::fit::dense;

/// The fewest rows that are worth handing to another thread.
const PART: usize = 4096;

/// Sparse rows of features, stored row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    width: usize,
    starts: Vec<usize>,
    columns: Vec<u32>,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    /// Binary rows: every entry of a column has that column's scale.
    PerColumn(Vec<f32>),
    PerEntry(Vec<f32>),
}

impl Rows {
    /// Binary rows, each given as the columns that are present.
    ///
    /// # Panics
    /// If a row's columns are not ascending, distinct and below `width`.
    pub fn binary<R: AsRef<[u32]>>(width: usize, rows: impl IntoIterator<Item = R>) -> Self {
        let mut matrix = Self::empty(width, Values::PerColumn(vec![1.0; width]));
        rows.into_iter().for_each(|row| matrix.push(row.as_ref().iter().map(|&c| (c, 1.0))));
        matrix
    }

    /// Rows of (column, value) pairs. If each column has one value, they are scaled binary rows.
    ///
    /// # Panics
    /// As [`Rows::binary`].
    pub fn real<R>(width: usize, rows: impl IntoIterator<Item = R>) -> Self
    where
        R: IntoIterator<Item = (u32, f32)>,
    {
        let mut matrix = Self::empty(width, Values::PerEntry(Vec::new()));
        rows.into_iter().for_each(|row| matrix.push(row));
        let mut scales = vec![0.0; width];
        let uniform = (0..matrix.len()).flat_map(|row| matrix.entries(row)).all(|(c, value)| {
            [0.0, value].contains(&std::mem::replace(&mut scales[c as usize], value))
        });
        if uniform {
            matrix.values = Values::PerColumn(scales);
        }
        matrix
    }

    fn empty(width: usize, values: Values) -> Self {
        Self { width, starts: vec![0], columns: Vec::new(), values }
    }

    fn push(&mut self, entries: impl IntoIterator<Item = (u32, f32)>) {
        let mut least = 0;
        for (column, value) in entries.into_iter().filter(|&(_, value)| value != 0.0) {
            assert!(least <= column && (column as usize) < self.width, "columns out of order");
            least = column + 1;
            self.columns.push(column);
            if let Values::PerEntry(values) = &mut self.values {
                values.push(value);
            }
        }
        self.starts.push(self.columns.len());
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The columns in which `row` is not zero, ascending.
    #[inline]
    pub fn columns(&self, row: usize) -> &[u32] {
        &self.columns[self.starts[row]..self.starts[row + 1]]
    }

    /// The (column, value) pairs of `row`.
    #[inline]
    pub fn entries(&self, row: usize) -> impl Iterator<Item = (u32, f32)> + Clone {
        let start = self.starts[row];
        self.columns(row).iter().enumerate().map(move |(place, &column)| match &self.values {
            Values::PerColumn(scales) => (column, scales[column as usize]),
            Values::PerEntry(values) => (column, values[start + place]),
        })
    }

    /// These rows with each column multiplied by its scale. A scale of 0 empties the column.
    ///
    /// Binary rows stay binary, and a predictor learnt from them takes the unscaled columns.
    pub fn scaled(&self, scales: &[f32]) -> Self {
        assert_eq!(scales.len(), self.width, "one scale for each column");
        let values = self.scales().map_or(Values::PerEntry(Vec::new()), |old| {
            Values::PerColumn(old.iter().zip(scales).map(|(old, new)| old * new).collect())
        });
        let mut matrix = Self::empty(self.width, values);
        for row in 0..self.len() {
            matrix.push(self.entries(row).map(|(c, value)| (c, value * scales[c as usize])));
        }
        matrix
    }

    /// These rows, each divided by its length, so that a graph on them goes by cosine.
    pub fn unit_length(&self) -> Self {
        let divided = |row| {
            let length = self.squared_length(row).sqrt();
            self.entries(row).map(move |(c, value)| (c, (f64::from(value) / length) as f32))
        };
        Self::real(self.width, (0..self.len()).map(divided))
    }

    /// The given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let scales = self.scales().map(|scales| Values::PerColumn(scales.to_vec()));
        let mut matrix = Self::empty(self.width, scales.unwrap_or(Values::PerEntry(Vec::new())));
        rows.iter().for_each(|&row| matrix.push(self.entries(row)));
        matrix
    }

    /// ‖x_a − x_b‖².
    pub fn squared_distance(&self, a: usize, b: usize) -> f64 {
        let square = |value: f32| f64::from(value).powi(2);
        let mut others = self.entries(b).peekable();
        let mut sum = 0.0;
        for (column, value) in self.entries(a) {
            while let Some((_, other)) = others.next_if(|other| other.0 < column) {
                sum += square(other);
            }
            sum += square(value - others.next_if(|other| other.0 == column).map_or(0.0, |o| o.1));
        }
        sum + others.map(|(_, other)| square(other)).sum::<f64>()
    }

    /// The root of the mean of ‖x − x′‖² over all pairs of distinct rows, or 1 if there are none.
    ///
    /// It is a sound first σ for a Gaussian kernel.
    pub fn spread(&self) -> f64 {
        let mut mean = vec![0.0; self.width];
        let mut square = 0.0;
        let mut distinct = self.originals();
        distinct.sort_unstable();
        distinct.dedup();
        for (column, value) in distinct.iter().flat_map(|&row| self.entries(row)) {
            mean[column as usize] += f64::from(value) / distinct.len() as f64;
            square += f64::from(value).powi(2) / distinct.len() as f64;
        }
        let variance = square - dense::dot(&mean, &mean);
        if variance > 1e-12 * square { (2.0 * variance).sqrt() } else { 1.0 }
    }

    pub(crate) fn squared_length(&self, row: usize) -> f64 {
        self.entries(row).map(|(_, value)| f64::from(value).powi(2)).sum()
    }

    /// Each column's scale, if the rows are binary.
    pub(crate) fn scales(&self) -> Option<&[f32]> {
        match &self.values {
            Values::PerColumn(scales) => Some(scales),
            Values::PerEntry(_) => None,
        }
    }

    /// Whether every entry is 1.
    pub(crate) fn is_unweighted(&self) -> bool {
        self.scales().is_some_and(|scales| scales.iter().all(|scale| [0.0, 1.0].contains(scale)))
    }

    /// X w.
    pub(crate) fn times(&self, weights: &[f64]) -> Vec<f64> {
        let rows = (0..self.len()).into_par_iter().with_min_len(PART);
        let Some(scales) = self.scales() else {
            return rows.map(|row| self.dot(row, weights)).collect();
        };
        let scaled: Vec<f64> = weights.iter().zip(scales).map(|(w, &s)| w * f64::from(s)).collect();
        let sum = |row| {
            // Four sums, so that an addition need not wait for the one before.
            let (quads, rest) = self.columns(row).as_chunks::<4>();
            let mut sums = [0.0; 4];
            for quad in quads {
                (0..4).for_each(|lane| sums[lane] += scaled[quad[lane] as usize]);
            }
            rest.iter().map(|&column| scaled[column as usize]).chain(sums).sum::<f64>()
        };
        rows.map(sum).collect()
    }

    /// x·w for one row x.
    pub(crate) fn dot(&self, row: usize, weights: &[f64]) -> f64 {
        self.entries(row).map(|(column, value)| f64::from(value) * weights[column as usize]).sum()
    }

    /// Xᵀ r.
    pub(crate) fn transposed_times(&self, factors: &[f64]) -> Vec<f64> {
        let part_len = self.len().div_ceil(4).max(PART);
        let part = |(part, factors): (usize, &[f64])| {
            let mut sums = vec![0.0; self.width];
            for (row, &factor) in (part * part_len..).zip(factors).filter(|pair| *pair.1 != 0.0) {
                if self.scales().is_some() {
                    self.columns(row).iter().for_each(|&column| sums[column as usize] += factor);
                } else {
                    self.entries(row).for_each(|(c, x)| sums[c as usize] += factor * f64::from(x));
                }
            }
            sums
        };
        let mut sums = dense::sum(factors.par_chunks(part_len).enumerate().map(part).collect());
        let scales = self.scales().unwrap_or_default();
        sums.iter_mut().zip(scales).for_each(|(sum, &scale)| *sum *= f64::from(scale));
        sums
    }

    /// How many rows have each column.
    pub(crate) fn frequencies(&self) -> Vec<usize> {
        let mut counts = vec![0; self.width];
        self.columns.iter().for_each(|&column| counts[column as usize] += 1);
        counts
    }

    /// For each row, the first row that is identical to it.
    pub(crate) fn originals(&self) -> Vec<usize> {
        let mut firsts = FxHashMap::with_capacity_and_hasher(self.len(), Default::default());
        (0..self.len()).map(|row| *firsts.entry(Content(self, row)).or_insert(row)).collect()
    }
}

/// A row, compared by its entries.
struct Content<'a>(&'a Rows, usize);

impl Hash for Content<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.entries(self.1).for_each(|(column, value)| (column, value.to_bits()).hash(state));
    }
}

impl PartialEq for Content<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.entries(self.1).eq(other.0.entries(other.1))
    }
}

impl Eq for Content<'_> {}
