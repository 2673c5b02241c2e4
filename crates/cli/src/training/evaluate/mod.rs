//! `radsift evaluate`

mod measure;
mod results;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ValueEnum, value_parser};
use radsift_train::Method;
use radsift_train::evaluate::{CurveKind, Paper};

use self::measure::{experiment, score_models};
use super::{CorpusArgs, METHODS, TuningArgs};
use crate::exit::{Done, misuse};
use crate::input::{InputArgs, choice};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  radsift evaluate --labelled audit.csv --model our-liver.radsift
  radsift evaluate --condition liver --labelled labels.csv --method lapsvm svm rules --html report.html
  radsift evaluate --condition liver --labelled labels.csv --unlabelled archive.csv --study garla
  radsift evaluate --condition effusion --labelled labels.csv --curve suggestions --samples 5";

/// Score models on labelled reports, or compare methods by cross-validation
///
/// With --method, --study or --curve it trains and cross-validates. Otherwise it scores the models
/// given with --model, or else the bundled ones.
#[derive(clap::Args)]
#[command(after_help = format!("{METHODS}\n\n{EXAMPLES}"), group = clap::ArgGroup::new("experiment").multiple(true))]
pub struct Args {
    /// The same as --labelled
    #[arg(value_name = "FILE", required_unless_present_any = ["labelled", "method_words", "curve_words"])]
    files: Vec<PathBuf>,

    #[command(flatten)]
    corpus: CorpusArgs,

    /// Score this model file, or this bundled model
    #[arg(long = "model", short, value_name = "MODEL", conflicts_with_all = ["experiment", "condition_file", "unlabelled", "recall"])]
    models: Vec<PathBuf>,

    /// Compare these methods; see below
    #[arg(long = "method", value_name = "METHOD", num_args = 1.., group = "experiment")]
    method_words: Vec<PathBuf>,

    #[arg(skip)]
    methods: Vec<Method>,

    /// Compare a paper's methods, with its cross-validation; garla includes its two curves
    #[arg(long, group = "experiment", value_parser = choice(&[("garla", Paper::Garla), ("martinez", Paper::Martinez)]))]
    study: Option<Paper>,

    /// The number of folds [default: the study's, or else 5]
    #[arg(long, requires = "experiment", value_parser = value_parser!(u16).range(2..))]
    folds: Option<u16>,

    /// How often to repeat the cross-validation [default: the study's, or else 1]
    #[arg(long, requires = "experiment", value_parser = value_parser!(u16).range(1..))]
    repeats: Option<u16>,

    /// Draw learning curves, for the first --method or else the default: labels, unlabelled or suggestions
    #[arg(long = "curve", value_name = "KIND", num_args = 1.., group = "experiment")]
    curve_words: Vec<PathBuf>,

    #[arg(skip)]
    curves: Vec<CurveKind>,

    /// The numbers of reports along a curve
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "curve_words")]
    sizes: Vec<usize>,

    /// Random samples for each point of a curve, or 0 for no curves [default: labels 100,
    /// unlabelled 15, suggestions 10]
    #[arg(long, value_name = "N", requires = "experiment")]
    samples: Option<u16>,

    #[command(flatten)]
    tuning: TuningArgs,

    /// What to print
    #[arg(long, short, default_value = "table")]
    format: Format,

    /// Also write the figures as JSON, one line for each condition
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Also write a self-contained report with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Quote the misjudged reports in the HTML report
    #[arg(long, requires = "html")]
    quote: bool,

    /// Also write each report's label, verdict, score and evidence as JSON Lines
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For reading
    Table,
    /// One line for each condition
    #[value(alias = "jsonl")]
    Json,
}

pub fn run(mut args: Args) -> Result<Done> {
    args.methods = choices(&args.method_words, &mut args.files, |name| Ok(name.parse()?))?;
    args.curves = choices(&args.curve_words, &mut args.files, curve_kind)?;
    args.corpus.labelled.append(&mut args.files);
    if args.corpus.labelled.is_empty() {
        return Err(misuse("give the labelled reports: --labelled FILE"));
    }
    for path in [&args.json, &args.html, &args.predictions].into_iter().flatten() {
        args.corpus.check_output(path, &args.input)?;
        output::check_not_input(path, &args.models)?;
    }
    if args.methods.is_empty() && args.study.is_none() && args.curves.is_empty() {
        return score_models(&args);
    }
    let (corpus, done) = args.corpus.read(args.corpus.condition()?, &args.input)?;
    results::write(&args, &[experiment(&args, &corpus.finish())?])?;
    Ok(done)
}

/// The choices after a flag that takes several, with spaces or commas between them. The files that
/// follow them go to `files`.
fn choices<T>(
    words: &[PathBuf],
    files: &mut Vec<PathBuf>,
    parse: fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let mut choices = Vec::new();
    for word in words {
        match word.to_string_lossy().split(',').map(parse).collect::<Result<Vec<T>>>() {
            Ok(parsed) => choices.extend(parsed),
            Err(error) if choices.is_empty() => return Err(misuse(error)),
            Err(_) if word.exists() || word == Path::new("-") => files.push(word.clone()),
            Err(error) => {
                return Err(misuse(format!("{error}; nor is there a file {}", word.display())));
            }
        }
    }
    Ok(choices)
}

fn curve_kind(name: &str) -> Result<CurveKind> {
    Ok(match name {
        "labels" => CurveKind::Labels,
        "unlabelled" => CurveKind::Unlabelled,
        "suggestions" => CurveKind::Suggestions,
        _ => bail!("`{name}` is not a curve; use labels, unlabelled or suggestions"),
    })
}
