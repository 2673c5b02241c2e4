//! `radsift annotate`

mod outline;

use anyhow::Result;
use clap::ValueEnum;
use radsift_formats::Report;
use radsift_text::{
    Annotation, Assertion, Document, Lexicon, OffsetUnit, Offsets, Span, Step, StockText,
};
use serde::Serialize;

use crate::exit::Done;
use crate::json;
use crate::pipeline::{Job, PipelineArgs};

/// Show what the text pipeline sees: sentences, concepts, findings, steps and what it sets aside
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
    /// Each sentence with its concepts; then what was set aside, the findings and the steps
    Text,
    /// Every stage, with spans
    Jsonl,
}

pub fn run(args: Args) -> Result<Done> {
    args.pipeline.run(&Annotate { format: args.format, stock: args.pipeline.input.stock()? })
}

struct Annotate {
    format: Format,
    stock: StockText,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    text: &'a str,
    #[serde(flatten)]
    annotation: Annotation,
    steps: Vec<Step>,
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
        let document = Document::read_without(&self.stock, &report.text, Lexicon::shipped())?
            .with_exam(report.exam.as_deref());
        if let Format::Text = self.format {
            out.extend(outline::of(&report.id, &document).as_bytes());
            return Ok(());
        }
        let offsets = Offsets::new(&report.text, OffsetUnit::CodePoints);
        let judge = |&span| Target {
            span: offsets.from_bytes(span),
            assertions: document.assertions_at(span).iter().collect(),
        };
        let targets = report.targets.iter().map(judge).collect();
        let annotation = document.annotate(&offsets);
        let mut steps = document.steps;
        steps.iter_mut().for_each(|step| step.convert(&offsets));
        json::write_line(
            out,
            &Line { id: &report.id, text: &report.text, annotation, steps, targets },
        )
    }
}
