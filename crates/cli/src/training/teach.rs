//! `radsift teach`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use radsift_model::Condition;
use radsift_model::tutorial::Course;
use rustc_hash::FxHashSet;

use super::{CorpusArgs, LeftOutArgs, TuningArgs};
use crate::exit::Done;
use crate::input::InputArgs;
use crate::{models, output, terminal};

const EXAMPLES: &str = "\
Examples:
  radsift teach --labelled examples/fictional.jsonl --out learn.course
  radsift teach --condition cardiomegaly --labelled labels.csv --unlabelled archive.csv --out heart.course";

/// Export the models and measurements of the page's Learn view
///
/// The course covers the condition given, or else each bundled one that the reports have enough labels
/// for, under its name. It holds models and counts, and no report. Open it in the Learn view.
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

    #[command(flatten)]
    left_out: LeftOutArgs,

    /// Words to show beside the figures, such as whose reports they come from
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Done> {
    args.corpus.check_output(&args.out, &args.input)?;
    args.left_out.check(&args.corpus, &args.out, &args.input)?;
    let conditions = match (&args.corpus.condition, &args.corpus.condition_file) {
        (None, None) => Condition::shipped(),
        _ => vec![args.corpus.condition()?],
    };
    let say = |message: &str| (!args.input.quiet).then(|| terminal::say(message));
    // Read for all conditions at once, a column such as "Label" is for none of them.
    let names: Vec<String> = conditions.iter().map(|condition| condition.name.clone()).collect();
    let (reports, mut done) = args.input.load(&args.corpus.labelled, &names)?;

    let (mut topics, mut left_out) = (Vec::new(), Vec::new());
    for (condition, name) in conditions.into_iter().zip(&names) {
        if names.len() > 1 && reports.iter().all(|report| !report.labels.contains_key(name)) {
            say(&format!("Left out {name}: no report has a label for it."));
            continue;
        }
        let mut corpus = args.corpus.start(condition, reports.clone(), &args.input)?;
        done = done.max(args.corpus.add_unlabelled(&mut corpus, &args.input)?);
        left_out.extend(corpus.left_out());
        let corpus = corpus.finish();
        match radsift_train::tutorial::topic(&corpus, &args.tuning.options(corpus.condition())) {
            Err(error) if names.len() > 1 && error.wants_labels() => {
                terminal::say(format_args!("Left out {name}: {error}."))
            }
            topic => {
                topics.push(topic.with_context(|| format!("cannot teach {name}"))?);
                say(&format!("Trained and measured the methods for {name}."));
            }
        }
    }
    ensure!(
        !topics.is_empty(),
        "no bundled condition has enough labels under its name ({}); say which condition the labels are for with --condition",
        models::bundled_names()
    );
    // The Learn view shows the note beside every figure.
    let mut note = args.note.clone().unwrap_or_default();
    for model in topics.iter().map(|topic| &topic.models[0]) {
        for caution in model.card().cautions() {
            let caution = format!("{}: {caution}", model.condition().title);
            terminal::say(format_args!("Caution:     {caution}"));
            note = format!("{note} {caution}").trim_start().to_owned();
        }
    }
    output::write(
        &args.out,
        &Course { note, topics, moons: radsift_train::tutorial::moons()? }.to_bytes(),
    )?;
    say(&format!("Wrote {}. Open it in the page's Learn view.", args.out.display()));
    let mut seen = FxHashSet::default();
    left_out.retain(|word| seen.insert(word.clone()));
    args.left_out.report(&left_out, args.input.quiet)?;
    Ok(done)
}
