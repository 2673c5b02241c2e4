//! `radsift evaluate`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use radsift_model::{Model, Verdict, bundled};
use radsift_text::{OffsetUnit, Offsets, Span};
use radsift_train::evaluate::{self, CurveKind, Evaluation, Paper, Protocol};
use radsift_train::{Corpus, CorpusBuilder, Method, Options, render};
use serde::Serialize;

use super::{CorpusArgs, METHODS, TuningArgs};
use crate::exit::{Done, misuse};
use crate::input::{InputArgs, choice};
use crate::{json, models, output, terminal};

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

#[derive(Serialize)]
struct PredictionLine<'a> {
    id: &'a str,
    condition: &'a str,
    method: &'a str,
    repeat: usize,
    label: bool,
    verdict: Verdict,
    score: f32,
    evidence: Vec<Span>,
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
    write(&args, &[experiment(&args, &corpus.finish())?])?;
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

fn score_models(args: &Args) -> Result<Done> {
    ensure!(
        args.corpus.condition_file.is_none()
            && args.corpus.unlabelled.is_empty()
            && args.tuning.recall.is_none(),
        "say what to cross-validate, such as --method lapsvm"
    );
    let mut models =
        if args.models.is_empty() { bundled() } else { models::open_all(&args.models)? };
    if let Some(name) = &args.corpus.condition {
        models.retain(|model| models::name(model).eq_ignore_ascii_case(name));
        ensure!(
            !models.is_empty(),
            "there is no model for {name}; give one with --model, or cross-validate with --method lapsvm"
        );
    }
    let names: Vec<String> = models.iter().map(|model| models::name(model).to_owned()).collect();
    let stock = args.input.stock()?;
    let (reports, done) = args.input.load(&args.corpus.labelled, &names)?;
    let labelled = |model: &Model| {
        reports
            .iter()
            .filter(|report| report.labels.contains_key(models::name(model)))
            .cloned()
            .collect::<Vec<_>>()
    };
    let mut scored = Vec::new();
    for model in models {
        match labelled(&model) {
            none if none.is_empty() && args.models.is_empty() => {}
            reports => {
                let condition = model.condition().clone();
                scored.push((
                    CorpusBuilder::without(stock.clone(), condition, reports)?.finish(),
                    model,
                ));
            }
        }
    }
    if scored.is_empty() {
        bail!("no report has a label for {}", names.join(" or "));
    }
    let evaluations = scored
        .iter()
        .map(|(corpus, model)| evaluate::score(corpus, model.clone(), args.tuning.seed));
    write(args, &evaluations.collect::<Result<Vec<_>, _>>()?)?;
    Ok(done)
}

fn experiment<'a>(args: &Args, corpus: &'a Corpus) -> Result<Evaluation<'a>> {
    let mut options = args.tuning.options(corpus.condition());
    if args.study.is_some() && args.tuning.recall.is_none() {
        // The papers tuned for F1.
        options.aim = radsift_train::Aim::MacroF1;
    }
    let bar = if args.input.quiet {
        indicatif::ProgressBar::hidden()
    } else {
        terminal::progress("Evaluating", 1)
    };
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    };
    let mut methods = args.study.map(|study| study.methods(corpus.condition())).unwrap_or_default();
    methods.extend(&args.methods);
    let usual = args.study.map_or(Protocol { folds: 5, repeats: 1 }, Paper::protocol);
    let protocol = Protocol {
        folds: args.folds.map_or(usual.folds, usize::from),
        repeats: args.repeats.map_or(usual.repeats, usize::from),
    };

    // The curves come first, since a wrong size is found before any work.
    let mut wanted = args.study.map(|study| study.curves(corpus)).unwrap_or_default();
    if !args.curves.is_empty() {
        options.method = args.methods.first().copied().unwrap_or_default();
        wanted = args.curves.iter().map(|&kind| (kind, options.method)).collect();
    }
    let mut curves = Vec::new();
    for (kind, method) in wanted.into_iter().filter(|_| args.samples != Some(0)) {
        let (options, samples) = (Options { method, ..options }, args.samples.map(usize::from));
        curves.push(evaluate::curve(corpus, &options, kind, &args.sizes, samples, &progress)?);
        bar.reset();
    }
    let compared = if methods.is_empty() {
        Evaluation::new(corpus, options.seed)
    } else {
        evaluate::compare(corpus, &methods, &options, protocol, &progress)?
    };
    Ok(Evaluation { curves, ..compared })
}

fn write(args: &Args, evaluations: &[Evaluation]) -> Result<()> {
    let mut lines = Vec::new();
    evaluations.iter().try_for_each(|evaluation| json::write_line(&mut lines, evaluation))?;
    if let Some(path) = &args.json {
        output::write(path, &lines)?;
    }
    if let Some(path) = &args.html {
        output::write(path, render::html(evaluations, args.quote).as_bytes())?;
    }
    if let Some(path) = &args.predictions {
        output::write(path, &predictions(evaluations)?)?;
    }
    let mut out = io::stdout().lock();
    match args.format {
        Format::Json => out.write_all(&lines)?,
        Format::Table => {
            let text = evaluations.iter().map(render::text).collect::<Vec<_>>().join("\n");
            text.lines().try_for_each(|line| writeln!(out, "{}", terminal::safe(line)))?;
        }
    }
    Ok(())
}

fn predictions(evaluations: &[Evaluation]) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    for Evaluation { condition, systems, .. } in evaluations {
        for (system, answer) in systems
            .iter()
            .flat_map(|system| system.predictions.iter().map(move |answer| (system, answer)))
        {
            let offsets = Offsets::new(&answer.report.text, OffsetUnit::CodePoints);
            let line = PredictionLine {
                id: &answer.report.id,
                condition,
                method: &system.name,
                repeat: answer.repeat,
                label: answer.label,
                verdict: answer.verdict,
                score: answer.score,
                evidence: answer.evidence.iter().map(|&span| offsets.from_bytes(span)).collect(),
            };
            json::write_line(&mut out, &line)?;
        }
    }
    Ok(out)
}
