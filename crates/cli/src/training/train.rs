//! `radsift train`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use radsift_model::FILE_LIMIT;
use radsift_train::{Method, Options};

use super::{CorpusArgs, METHODS, TuningArgs};
use crate::exit::Done;
use crate::input::InputArgs;
use crate::{output, terminal};

const EXAMPLES: &str = "\
Examples:
  radsift train --condition liver --labelled examples/fictional.jsonl --out liver.radsift
  radsift train --condition cardiomegaly --labelled labels.csv --unlabelled archive.csv --out heart.radsift
  radsift train --condition fungal --labelled labels.csv --method forest+words+hybrid --out forest.radsift";

/// Learn a condition from labelled reports, and write a model
#[derive(clap::Args)]
#[command(
    after_help = format!("{METHODS}\n\n{EXAMPLES}"),
    mut_arg("labelled", |labelled| labelled.required(true))
)]
pub struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// The model file to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,

    /// How to learn; see below
    #[arg(long, default_value_t)]
    method: Method,

    #[command(flatten)]
    tuning: TuningArgs,

    /// Words for the model's card, such as whose reports it learnt from
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Done> {
    args.corpus.check_output(&args.out, &args.input)?;
    let (corpus, done) = args.corpus.read(args.corpus.condition()?, &args.input)?;
    let options = Options { method: args.method, ..args.tuning.options(corpus.condition()) };

    let spinner = (!args.input.quiet).then(|| terminal::progress("Training", 0));
    spinner
        .iter()
        .for_each(|spinner| spinner.enable_steady_tick(std::time::Duration::from_millis(120)));
    let model = radsift_train::train(&corpus, &options, args.note.as_deref().unwrap_or_default())?;
    drop(spinner);

    let bytes = model.to_bytes();
    ensure!(
        bytes.len() <= FILE_LIMIT,
        "the model has {} bytes, and the limit is {FILE_LIMIT}; use a linear method or +cfs",
        bytes.len()
    );
    output::write(&args.out, &bytes)?;
    if !args.input.quiet {
        terminal::say(format_args!(
            "Wrote {} for {}.\n{}",
            args.out.display(),
            model.condition().name,
            model.card()
        ));
    }
    Ok(done)
}
