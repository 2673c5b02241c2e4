//! A share and its interval, for the trainer and the page alike.

use serde::Serialize;

/// A 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// A figure and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Its interval.
    #[serde(flatten)]
    pub interval: Interval,
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Proportion {
    /// The numerator.
    pub hits: usize,
    /// The denominator.
    pub total: usize,
}

impl Proportion {
    /// hits / total, or 0 if there is nothing to count.
    pub fn value(self) -> f64 {
        self.hits as f64 / self.total.max(1) as f64
    }

    /// The share with its interval; `None` if there is nothing to count.
    pub fn estimate(self) -> Option<Estimate> {
        (self.total > 0).then(|| Estimate { value: self.value(), interval: self.interval() })
    }

    /// Wilson's 95% interval: (h + z²/2 ± z √(h (1 − p) + z²/4)) / (n + z²).
    pub fn interval(self) -> Interval {
        const Z: f64 = 1.959_963_984_540_054;
        let (hits, total) = (self.hits as f64, self.total as f64);
        let reach = Z * (hits * (1.0 - self.value()) + Z * Z / 4.0).sqrt();
        let end = |reach: f64| ((hits + Z * Z / 2.0 + reach) / (total + Z * Z)).clamp(0.0, 1.0);
        Interval { low: end(-reach), high: end(reach) }
    }
}
