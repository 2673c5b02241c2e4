//! Says why a sentence counts for or against a flag, in terms of the findings in it.

use radsift_text::{Document, Span};

use crate::{Effect, Featuriser, Ground, Label, Reading, Reason};

/// The most mentions of a finding that are searched for the one which an explanation withdrew.
const MENTIONS_SEARCHED: usize = 32;

/// The reasons that agree with the sentence's `label`. Where no rule does, its wording is the reason.
pub(crate) fn reasons(
    featuriser: &Featuriser,
    document: &Document,
    reading: &Reading,
    sentence: usize,
    label: Label,
) -> Vec<Reason> {
    let reason = |at: usize| {
        let (stance, finding) = (reading.stances[at], document.mentions[at].finding);
        let (rule, effect) = stance.rule?;
        let (ground, other) = match (label, effect) {
            (Label::Positive, Effect::Flag) if stance.flags() => (Ground::Stated, None),
            (Label::Positive, Effect::Open) if stance.flags() => (Ground::Unexplained, None),
            (Label::Negative, Effect::Clear | Effect::Against | Effect::Absent) => {
                match withdrawn_by(document, reading, at) {
                    Some(earlier) => (Ground::Explained, Some(words(document, earlier))),
                    None if finding.is_some() && effect != Effect::Absent => {
                        (Ground::Harmless, None)
                    }
                    None => (Ground::Denied, None),
                }
            }
            _ => return None,
        };
        let description = Some(featuriser.rules[rule].rule.description.clone());
        Some(Reason { span: words(document, at), ground, finding, description, other })
    };
    let mut reasons: Vec<Reason> = document.mentions_in(sentence).filter_map(reason).collect();
    if reasons.is_empty() {
        let mut judged = reading.judged(document, sentence);
        let explanation = judged.clone().find_map(|at| reading.stances[at].overruled_by);
        reasons.push(Reason {
            span: document.sentences[sentence].span,
            ground: Ground::Wording,
            finding: judged.find_map(|at| document.mentions[at].finding),
            description: None,
            other: explanation.filter(|_| label == Label::Positive).map(|at| words(document, at)),
        });
    }
    reasons
}

/// Whether the sentence marks a result as critical, urgent or unexpected.
pub(crate) fn is_critical(document: &Document, sentence: usize) -> bool {
    let mut mentions = document.mentions[document.mentions_in(sentence)].iter();
    let critical = document.lexicon.trait_index("critical");
    critical.is_ok_and(|critical| mentions.any(|mention| mention.traits.has(critical)))
}

/// The first mention whose reason to flag the mention `by` takes away.
fn withdrawn_by(document: &Document, reading: &Reading, by: usize) -> Option<usize> {
    let mentions = &document.findings[document.mentions[by].finding?].mentions;
    let mut searched = mentions.iter().copied().take(MENTIONS_SEARCHED);
    searched.find(|&at| at != by && reading.stances[at].overruled_by == Some(by))
}

/// The words of a mention's statement.
fn words(document: &Document, mention: usize) -> Span {
    document.span_of(&document.statement_of(mention).units)
}

#[cfg(test)]
mod tests {
    use crate::{Explanation, Ground, Screener, bundled};

    /// The explanation of a condition's strongest sentence.
    fn strongest(condition: &str, text: &str) -> Explanation {
        let screening = Screener::new(bundled()).unwrap().explain(text).unwrap();
        let assessment = screening.assessments.iter().find(|one| &*one.condition == condition);
        *assessment.unwrap().evidence[0].why.clone().unwrap()
    }

    #[test]
    fn each_ground_comes_with_the_words_that_decided() {
        for (findings, ground, words) in [
            ("There is a liver metastasis.", Ground::Stated, "metastasis"),
            ("There is a 25 mm liver mass.", Ground::Unexplained, "25 mm liver mass"),
            ("There is a simple liver cyst.", Ground::Harmless, "cyst"),
            ("No focal liver lesion.", Ground::Denied, "No focal"),
        ] {
            let text = format!("CT abdomen\nFindings: {findings}");
            let reason = &strongest("liver", &text).reasons[0];
            assert_eq!(reason.ground, ground, "{findings}");
            assert!(reason.span.of(&text).contains(words), "{findings}");
        }
    }

    #[test]
    fn an_explanation_names_the_finding_that_it_withdraws() {
        let text = "CT abdomen\nFindings: There is a 25 mm liver lesion.\n\
            Impression: The liver lesion is a haemangioma.";
        let reason = &strongest("liver", text).reasons[0];
        let other = reason.other.unwrap();
        assert_eq!(reason.ground, Ground::Explained);
        assert!(other.of(text).contains("25 mm"));
    }

    #[test]
    fn a_critical_result_is_told_from_other_advice() {
        let aneurysm = "CT abdomen\nImpression: A 7 cm aortic aneurysm.";
        assert!(strongest("advice", &format!("{aneurysm} CRITICAL RESULT: rupture.")).critical);
        assert!(!strongest("advice", &format!("{aneurysm} Referral is advised.")).critical);
    }
}
