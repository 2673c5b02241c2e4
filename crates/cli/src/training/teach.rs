//! `radsift teach`

use std::path::PathBuf;

use anyhow::{Context, Result};
use radsift_model::Condition;
use radsift_model::tutorial::Course;
use radsift_train::Error;

use super::{CorpusArgs, TuningArgs};
use crate::exit::Done;
use crate::input::InputArgs;
use crate::{models, output, terminal};

const EXAMPLES: &str = "\
Examples:
  radsift teach --labelled examples/fictional.jsonl --out learn.course
  radsift teach --condition cardiomegaly --labelled labels.csv --unlabelled archive.csv --out heart.course";

/// Export the models and measurements of the page's Learn view
///
/// The course covers the condition given, or else each bundled one that the reports have labels
/// for. It holds models and counts, and no report. Open it in the Learn view.
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", models::help()), mut_arg("labelled", |labelled| labelled.required(true)))]
pub struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// The course file to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    tuning: TuningArgs,

    /// Words to show beside the figures, such as whose reports they come from
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Done> {
    args.corpus.check_output(&args.out, &args.input)?;
    let conditions = match (&args.corpus.condition, &args.corpus.condition_file) {
        (None, None) => Condition::shipped(),
        _ => vec![args.corpus.condition()?],
    };
    let say = |message: &str| (!args.input.quiet).then(|| terminal::say(message));

    let (mut topics, mut done) = (Vec::new(), Done::Fully);
    for condition in conditions {
        let name = condition.name.clone();
        let (corpus, read) = args.corpus.read(condition, &args.input)?;
        done = done.max(read);
        match radsift_train::tutorial::topic(&corpus, &args.tuning.options(corpus.condition())) {
            Err(Error::NoLabels) => say(&format!("Left out {name}: no report has a label for it.")),
            topic => {
                topics.push(topic.with_context(|| format!("cannot teach {name}"))?);
                say(&format!("Trained and measured the methods for {name}."))
            }
        };
    }
    if topics.is_empty() {
        return Err(Error::NoLabels.into());
    }
    let note = args.note.clone().unwrap_or_default();
    output::write(
        &args.out,
        &Course { note, topics, moons: radsift_train::tutorial::moons()? }.to_bytes(),
    )?;
    say(&format!("Wrote {}. Open it in the page's Learn view.", args.out.display()));
    Ok(done)
}
