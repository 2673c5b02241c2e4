//! `radsift annotate`

use anyhow::Result;
use clap::ValueEnum;
use radsift_formats::Report;
use radsift_text::{Annotation, Assertion, Document, Lexicon, OffsetUnit, Offsets, Span};
use serde::Serialize;

use crate::exit::Done;
use crate::json;
use crate::pipeline::{Job, PipelineArgs};
use crate::terminal::safe;

/// Show what the text pipeline sees: sections, sentences, concepts, assertions and facts
///
/// A JSON row may list "targets": [{"start": 16, "end": 22}], counted in code points. Each is
/// judged as negated, uncertain, historical, hypothetical or family, or as none of these.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'Liver: no focal lesion. Possible 8 mm lung nodule.' | radsift annotate
  radsift annotate export.csv --format jsonl")]
pub struct Args {
    /// The form of the results
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    pipeline: PipelineArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Each sentence with its section and concepts
    Text,
    /// Every stage, with spans
    Jsonl,
}

pub fn run(args: Args) -> Result<Done> {
    args.pipeline.run(&Annotate { format: args.format })
}

struct Annotate {
    format: Format,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    text: &'a str,
    #[serde(flatten)]
    annotation: Annotation,
    targets: Vec<Target>,
}

#[derive(Serialize)]
struct Target {
    #[serde(flatten)]
    span: Span,
    assertions: Vec<Assertion>,
}

impl Job for Annotate {
    fn write(&self, out: &mut Vec<u8>, report: &Report) -> Result<()> {
        let document = Document::read(&report.text, Lexicon::shipped())?;
        if let Format::Text = self.format {
            out.extend(outline(report, &document).as_bytes());
            return Ok(());
        }
        let offsets = Offsets::new(&report.text, OffsetUnit::CodePoints);
        let judge = |&span| Target {
            span: offsets.from_bytes(span),
            assertions: document.assertions_at(span).iter().collect(),
        };
        let targets = report.targets.iter().map(judge).collect();
        let annotation = document.annotate(&offsets);
        json::write_line(out, &Line { id: &report.id, text: &report.text, annotation, targets })
    }
}

fn outline(report: &Report, document: &Document) -> String {
    let words = |span: Span| span.of(&report.text).split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines = vec![report.id.clone()];
    for sentence in &document.sentences {
        lines.push(format!("  [{:?}] {}", sentence.section, words(sentence.span)));
        for concept in document.concepts_of(sentence) {
            let mut line = format!("      {} = {}", words(concept.span), concept.concept);
            line.extend(
                concept.assertions.iter().map(|assertion| format!(", {}", assertion.name())),
            );
            line.extend(concept.cues.iter().map(|&cue| format!(" (\"{}\")", words(cue))));
            lines.push(line);
        }
    }
    lines.iter().map(|line| safe(line) + "\n").collect()
}
