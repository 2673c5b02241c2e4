//! What someone must know before relying on a model, in plain sentences.

use radsift_ml::Confusion;
use radsift_text::READING;

use crate::Card;

/// With fewer positive or fewer negative reports, a share's interval is over 20 points wide.
const ENOUGH_LABELS: u32 = 30;
/// A smaller fall in macro-F1 is not worth a caution.
const LEAST_FALL: f64 = 0.01;

impl Card {
    /// The cautions that follow from the card alone, gravest first.
    pub fn cautions(&self) -> Vec<String> {
        let worse = self.adapted.and_then(|adapted| {
            self.worse_than(
                "the model that it was adapted from",
                self.data.counts(&adapted.earlier),
            )
        });
        let (positive, negative) = (self.data.positive, self.data.negative());
        let few = (positive.min(negative) < ENOUGH_LABELS).then(|| {
            format!(
                "Too few labels for its figures to mean much: {positive} positive and {negative} negative. The true figures may be far from these. To measure them, label at least {ENOUGH_LABELS} of each, picked at random."
            )
        });
        let presumed = self.data.presumed_negative;
        let presumed = (presumed > 0).then(|| {
            format!("Its figures presume {presumed} unlabelled reports negative, and so overstate.")
        });
        let stale = (self.reading != READING).then(|| {
            "It was trained under another release's reading of reports, so its figures may not hold. Score it again.".to_owned()
        });
        let unlisted = self.approved_words.is_none().then(|| {
            "It was trained before words had to be on a list, and may hold names. Check it with `radsift inspect --words` before you share it.".to_owned()
        });
        [worse, few, presumed, stale, unlisted].into_iter().flatten().collect()
    }

    /// A caution if it misses more than `other`, which has `counts` on the same reports, or is worse overall.
    pub fn worse_than(&self, other: &str, counts: Confusion) -> Option<String> {
        let own = self.held_out();
        let is_worse = own.false_negatives > counts.false_negatives
            || own.false_positives > counts.false_positives
                && own.macro_f1() < counts.macro_f1() - LEAST_FALL;
        is_worse.then(|| {
            format!(
                "It does worse than {other}. On held-out reports its misses are {} against {}, and its false alarms {} against {}.",
                own.false_negatives, counts.false_negatives, own.false_positives, counts.false_positives
            )
        })
    }
}
