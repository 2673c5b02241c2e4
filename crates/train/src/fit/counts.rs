//! How often each feature occurs in each class, and the weights that follow from it.

use radsift_ml::fit::Rows;

/// A feature that speaks against the condition matters less: most sentences are negative without it.
const AGAINST: f64 = 0.3;

/// For each column, the number of negative and of positive items that have it.
pub(crate) struct Counts {
    pub with: Vec<[u32; 2]>,
    totals: [u32; 2],
    /// The last item in which each column was counted.
    seen: Vec<u32>,
}

impl Counts {
    pub fn new(width: usize) -> Self {
        Self { with: vec![[0; 2]; width], totals: [0; 2], seen: vec![0; width] }
    }

    /// Counts one item: the union of some rows.
    pub fn add(&mut self, rows: &Rows, members: impl IntoIterator<Item = usize>, positive: bool) {
        self.totals[usize::from(positive)] += 1;
        let item = self.totals[0] + self.totals[1];
        for &column in members.into_iter().flat_map(|row| rows.columns(row)) {
            if std::mem::replace(&mut self.seen[column as usize], item) != item {
                self.with[column as usize][usize::from(positive)] += 1;
            }
        }
    }

    /// Each column's correlation with the class, φ = (a N − b P) / √(P N (a + b + ½) (P + N − a − b + ½)),
    /// where a of the P positive and b of the N negative items have it.
    pub fn correlations(&self) -> Vec<f64> {
        let [negatives, positives] = self.totals.map(f64::from);
        let phi = |with: &[u32; 2]| {
            let [b, a] = with.map(f64::from);
            let spread =
                positives * negatives * (a + b + 0.5) * (positives + negatives - a - b + 0.5);
            (a * negatives - b * positives) / spread.sqrt().max(1.0)
        };
        self.with.iter().map(phi).collect()
    }

    /// For each column, the share of the positive items that have it less that of the negative ones.
    pub fn contrasts(&self) -> Vec<f64> {
        let share = |with: &[u32; 2], class: usize| {
            f64::from(with[class]) / f64::from(self.totals[class].max(1))
        };
        self.with.iter().map(|with| share(with, 1) - share(with, 0)).collect()
    }

    /// Each column's scale, |φ|^`sharpness`, less where φ is negative, with the largest at 1.
    pub fn scales(&self, sharpness: f64) -> Vec<f32> {
        let scale = |phi: f64| phi.abs().powf(sharpness) * if phi > 0.0 { 1.0 } else { AGAINST };
        let scales: Vec<f64> = self.correlations().into_iter().map(scale).collect();
        let largest = scales.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        scales.iter().map(|scale| (scale / largest) as f32).collect()
    }

    /// log₂((P(positive | feature) + 0.1) / (P(negative | feature) + 0.1)) for each column,
    /// or 0 for one that fewer than `floor` items have, since a feature seen once would score highest.
    pub fn log_likelihoods(&self, floor: u32) -> Vec<f32> {
        let ratio = |&[negative, positive]: &[u32; 2]| {
            let share = positive as f32 / (negative + positive) as f32;
            if negative + positive < floor { 0.0 } else { ((share + 0.1) / (1.1 - share)).log2() }
        };
        self.with.iter().map(ratio).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Column 0 marks the positives, column 1 the negatives, column 2 is everywhere, column 3 is rare.
    fn counts() -> Counts {
        let rows = Rows::binary(4, [vec![0, 2], vec![1, 2], vec![0, 3]]);
        let mut counts = Counts::new(4);
        counts.add(&rows, [0, 2], true);
        (0..4).for_each(|_| counts.add(&rows, [0, 0], true));
        (0..5).for_each(|_| counts.add(&rows, [1], false));
        counts
    }

    #[test]
    fn scales_follow_the_correlation() {
        let scales = counts().scales(1.0);
        assert_eq!(scales[..3], [1.0, AGAINST as f32, 0.0]);
        assert!(0.0 < scales[3] && scales[3] < 0.5);
    }

    #[test]
    fn the_log_likelihood_ratio_is_in_base_two_above_a_floor() {
        let expected = [11f32.log2(), -(11f32.log2()), 0.0, 0.0];
        for (found, expected) in counts().log_likelihoods(5).iter().zip(expected) {
            assert!((found - expected).abs() < 1e-5, "{found} {expected}");
        }
    }
}
