//! Squared distances from one row to every row of a set.
//!
//! In text a few columns are very frequent. Those are stored densely and added with vector
//! instructions; the many rare ones are stored as lists of the rows that have them.

use std::ops::{Add, Mul};

use multiversion::multiversion;

use crate::fit::Rows;

/// Rows whose distances are summed together, so that the sums stay in the nearest cache.
pub(crate) const TILE: usize = 4096;

/// Sums that are kept in registers while the frequent columns are added.
const STRIP: usize = 64;

/// The type in which distances are summed: the narrower, the more fit in a vector register.
pub(crate) trait Lane:
    Copy + Default + PartialOrd + Add<Output = Self> + Mul<Output = Self> + Into<f64> + Send + Sync
{
    fn from_f64(value: f64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            fn from_f64(value: f64) -> Self {
                value as $lane
            }
        }
    )*};
}
lanes!(i16, f32, f64);

/// A set of rows y, arranged to give ‖y‖² − 2 x·y = ‖x − y‖² − ‖x‖² quickly for any x.
pub(crate) struct Distances<T> {
    /// For each column, its place among the frequent ones.
    places: Vec<Option<u32>>,
    tiles: Vec<Tile<T>>,
}

struct Tile<T> {
    len: usize,
    /// ‖y‖², padded to whole strips.
    norms: Vec<T>,
    /// The frequent columns, one after another, each as long as `norms`.
    frequent: Vec<T>,
    /// Where each column's list starts in `rare`.
    starts: Vec<u32>,
    rare: Vec<(u16, T)>,
}

/// The entries of −2x, split as the set's columns are.
pub(crate) struct Query<T> {
    frequent: Vec<(usize, T)>,
    rare: Vec<(usize, T)>,
}

impl<T: Lane> Distances<T> {
    pub(crate) fn new(rows: &Rows) -> Self {
        // A list entry costs about as much as two vector additions of 32 bytes.
        let least = rows.len() * size_of::<T>() / 64;
        let mut count = 0;
        let place = |frequency| {
            (frequency > least).then(|| {
                count += 1;
                count - 1
            })
        };
        let places: Vec<_> = rows.frequencies().into_iter().map(place).collect();
        let tile = |start| Tile::new(rows, start, &places, count as usize);
        let tiles = (0..rows.len()).step_by(TILE).map(tile).collect();
        Self { places, tiles }
    }

    pub(crate) fn query(&self, rows: &Rows, row: usize) -> Query<T> {
        let room = || Vec::with_capacity(rows.columns(row).len());
        let mut query = Query { frequent: room(), rare: room() };
        for (column, value) in rows.entries(row) {
            let factor = T::from_f64(-2.0 * f64::from(value));
            match self.places[column as usize] {
                Some(place) => query.frequent.push((place as usize, factor)),
                None => query.rare.push((column as usize, factor)),
            }
        }
        query
    }

    /// ‖y‖² − 2 x·y for the rows y of one tile. `sums` has room for them, padded to whole strips.
    pub(crate) fn tile<'a>(&self, query: &Query<T>, tile: usize, sums: &'a mut [T]) -> &'a [T] {
        sum_tile(&self.tiles[tile], query, sums);
        &sums[..self.tiles[tile].len]
    }

    /// ‖x − y‖² from the given row x of `rows` to the set's first `count` rows.
    pub(crate) fn first(&self, count: usize, rows: &Rows, row: usize) -> Vec<T> {
        let (query, norm) = (self.query(rows, row), T::from_f64(rows.squared_length(row)));
        let mut distances = vec![T::default(); count.next_multiple_of(STRIP)];
        for (tile, sums) in self.tiles.iter().zip(distances.chunks_mut(TILE)) {
            sum_tile(tile, &query, sums);
        }
        distances.truncate(count);
        distances.iter_mut().for_each(|sum| *sum = *sum + norm);
        distances
    }
}

impl<T: Lane> Tile<T> {
    fn new(rows: &Rows, start: usize, places: &[Option<u32>], frequent_count: usize) -> Self {
        let len = TILE.min(rows.len() - start);
        // An odd number of strips: columns a power of two apart would evict each other from the cache.
        let padded = (len.div_ceil(STRIP) | 1) * STRIP;
        let mut norms = vec![T::default(); padded];
        let mut frequent = vec![T::default(); padded * frequent_count];
        let mut rare = Vec::new();
        for offset in 0..len {
            norms[offset] = T::from_f64(rows.squared_length(start + offset));
            for (column, value) in rows.entries(start + offset) {
                let value = T::from_f64(value.into());
                match places[column as usize] {
                    Some(place) => frequent[place as usize * padded + offset] = value,
                    None => rare.push((column, offset as u16, value)),
                }
            }
        }
        rare.sort_unstable_by_key(|&(column, offset, _)| (column, offset));
        let mut starts = vec![0; places.len() + 1];
        rare.iter().for_each(|&(column, ..)| starts[column as usize + 1] += 1);
        (1..starts.len()).for_each(|column| starts[column] += starts[column - 1]);
        let rare = rare.into_iter().map(|(_, offset, value)| (offset, value)).collect();
        Self { len, norms, frequent, starts, rare }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn sum_tile<T: Lane>(tile: &Tile<T>, query: &Query<T>, sums: &mut [T]) {
    let (norms, frequent) =
        (tile.norms.as_chunks::<STRIP>().0, tile.frequent.as_chunks::<STRIP>().0);
    for (strip, (sums, norm)) in sums.as_chunks_mut().0.iter_mut().zip(norms).enumerate() {
        let mut sum = *norm;
        for &(place, factor) in &query.frequent {
            let values = &frequent[place * norms.len() + strip];
            for lane in 0..STRIP {
                sum[lane] = sum[lane] + factor * values[lane];
            }
        }
        *sums = sum;
    }
    for &(column, factor) in &query.rare {
        let list = tile.starts[column] as usize..tile.starts[column + 1] as usize;
        for &(offset, value) in &tile.rare[list] {
            let Some(sum) = sums.get_mut(usize::from(offset)) else { break };
            *sum = *sum + factor * value;
        }
    }
}
