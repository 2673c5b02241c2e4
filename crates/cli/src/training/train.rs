//! `radsift train`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use radsift_model::{FILE_LIMIT, Model, bundled};
use radsift_train::{Adaptation, Corpus, Method, Options, evaluate};

use super::{CorpusArgs, LeftOutArgs, METHODS, TuningArgs};
use crate::exit::Done;
use crate::input::InputArgs;
use crate::{models, output, terminal};

/// The most reports that a message names.
const IDS_SHOWN: usize = 20;

const EXAMPLES: &str = "\
Examples:
  radsift train --from liver --labelled reviews.jsonl --out our-liver.radsift
  radsift train --condition cardiomegaly --labelled labels.csv --unlabelled archive.csv --out heart.radsift
  radsift train --condition fungal --labelled labels.csv --method forest+words+hybrid --out forest.radsift";

/// Learn a condition from labelled reports, or adapt a model to them
#[derive(clap::Args)]
#[command(
    after_help = format!("{METHODS}\n\n{EXAMPLES}"),
    mut_arg("labelled", |labelled| labelled.required(true))
)]
pub struct Args {
    /// Start from this model file or bundled model: follow the labels that correct it, and keep the rest
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["condition", "condition_file", "method", "recall"])]
    from: Option<PathBuf>,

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

    #[command(flatten)]
    left_out: LeftOutArgs,

    /// Words for the model's card, such as whose reports it learnt from
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Done> {
    args.corpus.check_output(&args.out, &args.input)?;
    output::check_not_input(&args.out, args.from.iter().filter(|path| path.is_file()))?;
    args.left_out.check(&args.corpus, &args.out, &args.input)?;
    let note = args.note.as_deref().unwrap_or_default();
    match args.from.as_deref().map(models::open).transpose()? {
        Some(base) => adapt(&args, base, note),
        None => train(&args, note),
    }
}

fn train(args: &Args, note: &str) -> Result<Done> {
    let (reports, done) = args.corpus.read(args.corpus.condition()?, &args.input)?;
    let left_out = reports.left_out();
    let corpus = reports.finish();
    let options = Options { method: args.method, ..args.tuning.options(corpus.condition()) };
    let model = with_spinner(args, || radsift_train::train(&corpus, &options, note))?;
    let caution = against_bundled(&corpus, &model)?;
    write(args, &model, caution, &left_out)?;
    Ok(done)
}

fn adapt(args: &Args, base: Model, note: &str) -> Result<Done> {
    let (reports, done) = args.corpus.read(base.condition().clone(), &args.input)?;
    let left_out = reports.left_out();
    let adaptation = Adaptation::new(base, reports)?;
    let (model, wrong) = with_spinner(args, || adaptation.train(args.tuning.seed, note))?;
    let caution = (!wrong.is_empty()).then(|| {
        format!(
            "It goes against {} of your labels: {}{}. Such a report may say what one with the other label says, rest on a word that no model may hold, or have no sentence that `radsift annotate` shows as a finding in the condition's organs.",
            wrong.len(),
            terminal::safe(&wrong[..wrong.len().min(IDS_SHOWN)].join(", ")),
            if wrong.len() > IDS_SHOWN { " and more" } else { "" }
        )
    });
    write(args, &model, caution, &left_out)?;
    Ok(done)
}

fn with_spinner<T>(args: &Args, work: impl FnOnce() -> T) -> T {
    let spinner = (!args.input.quiet).then(|| terminal::progress("Training", 0));
    spinner
        .iter()
        .for_each(|spinner| spinner.enable_steady_tick(std::time::Duration::from_millis(120)));
    work()
}

/// A caution if the model would replace a bundled one that does better on the same reports.
fn against_bundled(corpus: &Corpus, model: &Model) -> Result<Option<String>> {
    let name = models::name(model);
    let replaced = bundled().into_iter().find(|bundled| models::name(bundled) == name);
    // Scores that rest on presumed labels cannot be compared.
    let Some(replaced) = replaced.filter(|_| model.card().data.presumed_negative == 0) else {
        return Ok(None);
    };
    let counts = evaluate::agreement(corpus, replaced)?;
    let caution = model.card().worse_than("the bundled model that it would replace", counts);
    Ok(caution.map(|caution| format!("{caution} To build on that one, use --from {name}.")))
}

/// Writes the model, and says what it is. Cautions are given even under `--quiet`.
fn write(args: &Args, model: &Model, caution: Option<String>, left_out: &[String]) -> Result<()> {
    let bytes = model.to_bytes();
    ensure!(
        bytes.len() <= FILE_LIMIT,
        "the model has {} bytes, and the limit is {FILE_LIMIT}; use a linear method or +cfs",
        bytes.len()
    );
    output::write(&args.out, &bytes)?;
    let mut cautions = Vec::from_iter(caution);
    if args.input.quiet {
        cautions.extend(model.card().cautions());
    } else {
        terminal::say(format_args!(
            "Wrote {} for {}.\n{}",
            args.out.display(),
            models::name(model),
            model.card()
        ));
    }
    cautions.iter().for_each(|caution| terminal::say(format_args!("Caution:     {caution}")));
    args.left_out.report(left_out, args.input.quiet)
}
