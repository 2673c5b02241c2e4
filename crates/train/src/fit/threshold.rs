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
/// So many widths from a threshold, a value is all on its side.
const REACH: f64 = 16.0;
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
    let classes = by_class(truth, values);
    let [low, high] = classes.each_ref().map(|class| {
        let finite = &class[class.partition_point(|value| !value.is_finite())..];
        finite.iter().sum::<f64>() / finite.len().max(1) as f64
    });
    let gap = (high - low).abs().max(1e-3);
    let width = 0.1 * gap / (classes[1].len().max(1) as f64).cbrt();

    let at = |threshold: f64| {
        let flagged = |class: &[f64]| {
            let [start, end] = [-REACH, REACH]
                .map(|reach| class.partition_point(|&value| value < threshold + reach * width));
            let degree = |value: &f64| (1.0 + ((threshold - value) / width).exp()).recip();
            class[start..end].iter().map(degree).sum::<f64>() + (class.len() - end) as f64
        };
        Cut { threshold: threshold as f32, merit: merit(&classes, flagged, aim) }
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

/// The values of the negative and of the positive items, ascending.
fn by_class(truth: &[bool], values: &[f32]) -> [Vec<f64>; 2] {
    let mut classes = [Vec::new(), Vec::new()];
    truth
        .iter()
        .zip(values)
        .for_each(|(&truth, &value)| classes[usize::from(truth)].push(value.into()));
    classes.iter_mut().for_each(|class| class.sort_unstable_by(f64::total_cmp));
    classes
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
    let flagged = |class: &[f64]| class.iter().filter(|&&value| value > 0.0).count() as f64;
    Cut { threshold: 0.0, merit: merit(&by_class(truth, values), flagged, aim) }
}

/// Macro-F1 plus the worth of the recall beyond or short of the aim, from how much of each class is `flagged`.
fn merit(classes: &[Vec<f64>; 2], flagged: impl Fn(&[f64]) -> f64, aim: Aim) -> f64 {
    let recall = match aim {
        Aim::MacroF1 => None,
        Aim::Recall(recall) => Some(recall),
        Aim::Screening => Some(SCREENING_RECALL),
    };
    let sizes = classes.each_ref().map(|class| class.len() as f64);
    let flags = classes.each_ref().map(|class| flagged(class));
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
