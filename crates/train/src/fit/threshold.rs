//! Where to cut decision values, and how good the cut is.

use radsift_ml::fit::Platt;

use crate::Aim;

/// A screener flags above this probability: a miss costs as much as nineteen false alarms.
const SCREENING_PROBABILITY: f64 = 0.05;
/// Its threshold lies at least this share of the way from the negatives' mean to the positives'.
const LEAST_SHARE: f64 = 0.25;
/// The recall by which a screener's settings are compared.
const SCREENING_RECALL: f64 = 0.95;
/// How much macro-F1 a threshold gives up for each point of recall that it lacks.
const PRICE_OF_RECALL: f64 = 3.0;
/// How much it gives up for each point beyond the aim.
const REWARD_OF_RECALL: f64 = 0.7;
const STEPS: usize = 120;

/// A threshold, and the merit by which settings are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cut {
    pub threshold: f32,
    pub merit: f64,
}

/// The threshold that serves `aim` best.
///
/// With few positives, plain counts would put it against one of them and make most settings tie.
/// So a value v counts as flagged to the degree σ((v − threshold) / h), where h is a share of the
/// gap between the classes' means that shrinks as positives⁻¹ᐟ³. Recall is a costly shortfall and
/// no hard limit: a positive that scores like an empty report must not make every report flag.
pub(crate) fn choose(truth: &[bool], values: &[f32], aim: Aim) -> Cut {
    let class = |positive: bool| {
        let members = truth.iter().zip(values).filter(move |pair| *pair.0 == positive);
        members.map(|pair| f64::from(*pair.1)).filter(|value| value.is_finite())
    };
    let mean = |positive| class(positive).sum::<f64>() / class(positive).count().max(1) as f64;
    let (low, high) = (mean(false), mean(true));
    let gap = (high - low).abs().max(1e-3);
    let positives = truth.iter().filter(|&&truth| truth).count();
    let width = 0.1 * gap / (positives.max(1) as f64).cbrt();

    let at = |threshold: f64| {
        let flagged = |value: f32| (1.0 + ((threshold - f64::from(value)) / width).exp()).recip();
        let merit = merit(truth, values.iter().map(|&value| flagged(value)), aim);
        Cut { threshold: threshold as f32, merit }
    };
    if aim == Aim::Screening {
        // Rules leave few values between the classes, so the best count would jump from end to end.
        let Platt { slope, intercept } = calibrate(truth, values);
        let odds = SCREENING_PROBABILITY / (1.0 - SCREENING_PROBABILITY);
        return at(
            ((odds.ln() - intercept) / slope).clamp(low + LEAST_SHARE * gap, low + gap / 2.0)
        );
    }
    let step = |step: usize| at(low + gap * (1.25 * step as f64 / STEPS as f64 - 0.25));
    (1..=STEPS).map(step).fold(step(0), |best, cut| if cut.merit > best.merit { cut } else { best })
}

/// Platt's scaling of the finite values. A probability never falls as the value rises.
pub(crate) fn calibrate(truth: &[bool], values: &[f32]) -> Platt {
    let judged = truth.iter().zip(values).filter(|pair| pair.1.is_finite());
    let (truth, values): (Vec<bool>, Vec<f64>) =
        judged.map(|(&truth, &value)| (truth, f64::from(value))).unzip();
    let fitted = Platt::fit(&truth, &values);
    Platt { slope: fitted.slope.max(1e-3), ..fitted }
}

/// The merit of a rule, which has no threshold to choose.
pub(crate) fn at_zero(truth: &[bool], values: &[f32], aim: Aim) -> Cut {
    let flagged = values.iter().map(|&value| f64::from(value > 0.0));
    Cut { threshold: 0.0, merit: merit(truth, flagged, aim) }
}

/// Macro-F1 plus the worth of the recall beyond or short of the aim, from each item's degree of being flagged.
fn merit(truth: &[bool], flagged: impl Iterator<Item = f64>, aim: Aim) -> f64 {
    let recall = match aim {
        Aim::MacroF1 => None,
        Aim::Recall(recall) => Some(recall),
        Aim::Screening => Some(SCREENING_RECALL),
    };
    let (mut sizes, mut flags) = ([0.0; 2], [0.0; 2]);
    for (&truth, flagged) in truth.iter().zip(flagged) {
        sizes[usize::from(truth)] += 1.0;
        flags[usize::from(truth)] += flagged;
    }
    let errors = flags[0] + sizes[1] - flags[1];
    let f1 = |right: f64| 2.0 * right / (2.0 * right + errors).max(f64::EPSILON);
    let surplus = recall.map_or(0.0, |recall| flags[1] / sizes[1] - recall);
    let rate = if surplus < 0.0 { PRICE_OF_RECALL } else { REWARD_OF_RECALL };
    (f1(flags[1]) + f1(sizes[0] - flags[0])) / 2.0 + rate * surplus
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(negatives: &[f32], positives: &[f32]) -> (Vec<bool>, Vec<f32>) {
        let negatives = negatives.iter().map(|&value| (false, value));
        negatives.chain(positives.iter().map(|&value| (true, value))).unzip()
    }

    #[test]
    fn separable_classes_are_cut_near_the_middle() {
        let (truth, values) = classes(&[-1.0, -1.1, -0.9, f32::NEG_INFINITY], &[0.9, 1.1, 1.0]);
        let cut = choose(&truth, &values, Aim::MacroF1);
        assert!(cut.threshold.abs() < 0.15 && cut.merit > 0.999, "{cut:?}");
    }

    #[test]
    fn asking_for_recall_accepts_false_alarms() {
        let negatives = [[-1.0; 40].as_slice(), &[-0.3; 6]].concat();
        let positives = [[1.0; 18].as_slice(), &[-0.4; 2]].concat();
        let (truth, values) = classes(&negatives, &positives);
        assert!(choose(&truth, &values, Aim::MacroF1).threshold > -0.3);
        assert!((-1.0..-0.4).contains(&choose(&truth, &values, Aim::Recall(0.95)).threshold));
    }

    #[test]
    fn a_screener_cuts_below_the_middle_and_clear_of_the_negatives() {
        let negatives = [[-1.0; 200].as_slice(), &[-0.9; 100], &[1.0; 8]].concat();
        let positives = [[1.0; 60].as_slice(), &[-0.95; 5]].concat();
        let (truth, values) = classes(&negatives, &positives);
        assert!((-0.8..0.0).contains(&choose(&truth, &values, Aim::Screening).threshold));
    }

    #[test]
    fn a_hopeless_positive_does_not_flag_everything() {
        let (truth, values) = classes(&[-1.0; 50], &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0]);
        assert!(choose(&truth, &values, Aim::Recall(0.95)).threshold > -1.0);
    }
}
