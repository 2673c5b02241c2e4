//! The bundled models on whole reports.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use radsift_model::{
    Assessment, Condition, Coverage, Featuriser, Label, Model, Screener, Verdict, bundled,
};
use radsift_text::{Document, FactKind, Lexicon, OffsetUnit, Offsets, REPORT_LIMIT, Span};

static SCREENER: LazyLock<Screener> = LazyLock::new(|| Screener::new(bundled()).unwrap());

fn assess(text: &str, condition: &str) -> Assessment {
    SCREENER
        .explain(text)
        .unwrap()
        .assessments
        .into_iter()
        .find(|assessment| &*assessment.condition == condition)
        .unwrap()
}

fn flags(text: &str) -> String {
    let assessments = SCREENER.screen(text).unwrap().assessments;
    let flagged = assessments.iter().filter(|assessment| assessment.verdict == Verdict::Flagged);
    flagged.map(|assessment| &*assessment.condition).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_condition_gets_its_cases_right() {
    let mut wrong = Vec::new();
    for model in SCREENER.models() {
        let name = &model.condition().name;
        let path = format!("{}/conditions/{name}/cases.tsv", env!("CARGO_MANIFEST_DIR"));
        for case in radsift_model::Case::read_all(&std::fs::read_to_string(path).unwrap()) {
            if (assess(&case.text, name).verdict == Verdict::Flagged) != case.flags {
                wrong.push(format!("{name}, flags {}: {:?}", case.flags, case.text));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_haloed_nodule_put_down_to_fungus_is_no_lung_nodule() {
    let text = "Findings: A 12 mm lingular nodule with a halo.\nImpression: Findings suggest aspergillosis.";
    assert_eq!(flags(text), "fungal");
}

#[test]
fn silence_is_no_all_clear() {
    for (text, condition, verdict, coverage) in [
        ("", "liver", Verdict::NotAssessed, Coverage::Absent),
        ("Ocular melanoma. The liver is normal.", "fungal", Verdict::NotAssessed, Coverage::Absent),
        ("MRI knee. The medial meniscus is torn.", "liver", Verdict::NotAssessed, Coverage::Absent),
        ("Exam: CT abdomen\nHistory: Liver pain.", "liver", Verdict::NotAssessed, Coverage::Absent),
        (
            "Die Leber ist normal groß, ohne fokale Läsion.",
            "liver",
            Verdict::NotAssessed,
            Coverage::NotEnglish,
        ),
        ("CT abdomen.\nThe lung bases are clear.", "lung", Verdict::NotFlagged, Coverage::Partial),
        ("CT chest.\nThe lungs are clear.", "lung", Verdict::NotFlagged, Coverage::Full),
    ] {
        let assessment = assess(text, condition);
        assert_eq!((assessment.verdict, assessment.coverage), (verdict, coverage), "{text}");
    }
}

#[test]
fn facts_and_working_belong_to_the_flagged_lesion() {
    let text = "There is a 9 mm cyst in segment 2. A 24 mm mass in segment 7 may be HCC.";
    let assessment = assess(text, "liver");
    let sizes: Vec<_> = assessment.facts.iter().map(|fact| &fact.kind).collect();
    assert_eq!(sizes, [&FactKind::Size { mm: 24.0, from_mm: None }]);

    let first = &assessment.evidence[0];
    assert_eq!(
        (first.label, first.span.of(text)),
        (Label::Positive, "A 24 mm mass in segment 7 may be HCC.")
    );
    let why = first.why.as_ref().unwrap();
    let cancer = why.concepts.iter().find(|concept| concept.concept == "liver_cancer").unwrap();
    assert_eq!(cancer.cues[0].of(text), "may be");
    assert_eq!(why.rules[0].name, "malignant");
    assert!(why.terms[0].weight > 0.0);
}

/// Breaks each line at spaces, so that none is longer than `width`.
fn wrap(text: &str, width: usize) -> String {
    let wrap_line = |line: &str| {
        let mut lines = vec![String::new()];
        for word in line.split_whitespace() {
            match lines.last_mut() {
                Some(last) if last.is_empty() => last.push_str(word),
                Some(last) if last.len() + 1 + word.len() <= width => *last += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        lines.join("\n")
    };
    text.lines().map(wrap_line).collect::<Vec<_>>().join("\n")
}

#[test]
fn wrapping_case_and_line_ends_change_no_verdict_in_the_example_corpus() {
    let verdicts = |text: &str| {
        Vec::from_iter(
            SCREENER.screen(text).unwrap().assessments.iter().map(|assessment| assessment.verdict),
        )
    };
    let corpus = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/fictional.jsonl"
    ))
    .unwrap();
    let mut changed = Vec::new();
    for line in corpus.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = row["text"].as_str().unwrap();
        let expected = verdicts(text);
        let wrapped =
            [40, 50, 60, 72, 80, 100].map(|width| (format!("{width} columns"), wrap(text, width)));
        let retyped = [
            ("capitals", text.to_uppercase()),
            ("lower case", text.to_lowercase()),
            ("CRLF", text.replace('\n', "\r\n")),
            ("CR", text.replace('\n', "\r")),
            ("no-break spaces", text.replace(' ', "\u{a0}")),
        ];
        for (name, variant) in
            wrapped.into_iter().chain(retyped.map(|(name, text)| (name.to_owned(), text)))
        {
            if verdicts(&variant) != expected {
                changed.push(format!("{} in {name}", row["id"]));
            }
        }
    }
    assert_eq!(changed, [""; 0]);
}

#[test]
fn huge_and_endless_texts_are_screened_and_longer_ones_refused() {
    for filler in [
        "[102 117 123] ",
        "no mass in the liver and ",
        "liver, ",
        "the nodule is ",
        "? ",
        "History: ",
        "CT advised ",
        "or MRI, if so, ",
        "Prior  Size (mm)\n",
        "Page 1\nliver mass\n",
        "patients usually\n",
    ] {
        let text =
            format!("{}.\n\nImpression: Liver metastases.", filler.repeat(200_000 / filler.len()));
        assert_eq!(assess(&text, "liver").verdict, Verdict::Flagged, "{filler}");
    }
    let error = SCREENER.screen(&" ".repeat(REPORT_LIMIT + 1)).unwrap_err();
    assert!(error.to_string().contains(&REPORT_LIMIT.to_string()));
}

/// Text in which every stage finds something to do, and so something to get wrong.
fn report_like() -> impl Strategy<Value = String> {
    const WORDS: &str = "no|not|without|the|a|it|is|was|of|in|with|and|or|but|which|liver|lung|\
        left lobe|segment 7|chest|mass|nodule|area|cyst|metastases|fungal|halo|likely|resolved|\
        cannot be excluded|not seen|history of|abutting|CT|advised|suggest|in 3 months|2|4.5|x|cm|\
        Findings|Impression|History|Addendum|The|,|.|:|;|?|-|(|)|1.|µ|😀|İ";
    let word = prop::sample::select(Vec::from_iter(WORDS.split('|')));
    let gap = prop::sample::select(&[" ", " ", " ", " ", "", "\n", "\n\n", "\r\n"][..]);
    prop::collection::vec((word, gap), 0..40)
        .prop_map(|pieces| pieces.into_iter().flat_map(<[_; 2]>::from).collect())
}

proptest! {
    #![proptest_config(Config {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_text_panics_and_every_span_lies_on_characters(
        text in prop_oneof![8 => report_like(), 1 => any::<String>()]
    ) {
        let document = Document::read(&text, Lexicon::shipped()).unwrap();
        let mut spans: Vec<Span> = document.tokens.iter().map(|token| token.span).collect();
        spans.extend(document.sentences.iter().map(|sentence| sentence.span));
        for assessment in SCREENER.explain(&text).unwrap().assessments {
            let has_positive = assessment.evidence.iter().any(|e| e.label == Label::Positive);
            prop_assert_eq!(has_positive, assessment.verdict == Verdict::Flagged);
            prop_assert!((0.0..=1.0).contains(&assessment.score));
            spans.extend(assessment.evidence.iter().map(|evidence| evidence.span));
            spans.extend(assessment.facts.iter().map(|fact| fact.span));
        }
        let points = Offsets::new(&text, OffsetUnit::CodePoints);
        let units = Offsets::new(&text, OffsetUnit::Utf16);
        prop_assert_eq!(document.annotate(&points).sentences.len(), document.sentences.len());
        for span in spans {
            prop_assert!(!span.of(&text).is_empty());
            let before = text[..span.start as usize].encode_utf16().count();
            prop_assert_eq!(units.from_bytes(span).start as usize, before);
            prop_assert_eq!(points.to_bytes(points.from_bytes(span)), Some(span));
        }
    }
}

#[test]
fn a_condition_may_have_hundreds_of_traits_and_changes_no_other_verdict() {
    let traits: Vec<String> = (0..250).map(|number| format!("own_{number}")).collect();
    let source = format!(
        "name = 'odd'\n[vocabulary.concept.odd]\nterms = ['liver mass']\ntraits = {traits:?}\n\
         [[rule]]\nuse = 'resolved'\n\
         [[rule]]\nname = 'odd'\ndescription = ''\neffect = 'flag'\nwhen = ['own_249']\nmatches = ['Liver mass.']"
    );
    let condition = Condition::from_toml(&source).unwrap();
    assert_eq!(condition.rule[0].name, "resolved");
    let liver = &SCREENER.models()[0];
    let (card, terms, scorer) =
        (liver.card().clone(), liver.terms().into(), liver.scorer().clone());
    Featuriser::new(&condition).unwrap();
    let odd = Model::new(card, condition, terms, scorer, liver.calibration());
    let both = Screener::new(vec![odd, liver.clone()]).unwrap();
    let text = "A 3 cm liver mass.";
    assert_eq!(both.explain(text).unwrap().assessments[1], assess(text, "liver"));

    let unknown = Condition::from_toml(&source.replace("'resolved'", "'solved'")).unwrap_err();
    assert!(unknown.to_string().contains("line 6: there is no shared rule"), "{unknown}");
}
