//! Scores models, or runs the experiment that the flags describe.

use anyhow::{Result, bail, ensure};
use radsift_model::{Model, bundled};
use radsift_train::evaluate::{self, Evaluation, Paper, Protocol};
use radsift_train::{Corpus, CorpusBuilder, Options};

use super::Args;
use super::results::write;
use crate::exit::Done;
use crate::{models, terminal};

pub fn score_models(args: &Args) -> Result<Done> {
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

pub fn experiment<'a>(args: &Args, corpus: &'a Corpus) -> Result<Evaluation<'a>> {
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
