//! Every cue in the shipped vocabulary against its own examples.

use radsift_text::{Document, Lexicon, Span, Vocabulary};

#[test]
fn every_cue_holds_on_its_examples() {
    let lexicon = Lexicon::shipped();
    let mut wrong = Vec::new();
    for (name, cue) in Vocabulary::shipped().concept {
        let Some(assertion) = cue.forward.or(cue.backward) else { continue };
        assert!(
            !cue.matches.is_empty() && !cue.spares.is_empty(),
            "{name} needs examples of both kinds"
        );
        for (examples, wanted) in [(&cue.matches, true), (&cue.spares, false)] {
            for example in examples {
                let target = Span {
                    start: example.find('[').unwrap() as u32,
                    end: example.find(']').unwrap() as u32 - 1,
                };
                let text = example.replace(['[', ']'], "");
                if Document::read(&text, lexicon).unwrap().assertions_at(target).contains(assertion)
                    != wanted
                {
                    wrong.push(format!("{name}: {example}"));
                }
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}
