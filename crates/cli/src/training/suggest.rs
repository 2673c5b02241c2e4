//! `radsift suggest`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use radsift_formats::{Report, export};

use super::CorpusArgs;
use crate::exit::Done;
use crate::input::InputArgs;
use crate::{output, terminal};

/// Pick the unlabelled reports that are most worth labelling next
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  radsift suggest --condition effusion --unlabelled archive.csv --out round1.csv
  radsift suggest --condition effusion --labelled round1.csv --unlabelled archive.csv --out round2.csv")]
pub struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// How many reports to pick
    #[arg(long, short = 'n', default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,

    /// The form of the list [default: by the extension of --out, or else table]
    #[arg(long, short)]
    format: Option<Format>,

    /// Write to this new file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The seed of every random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Ids and scores
    Table,
    /// The reports, with an empty column to fill with yes or no
    Csv,
    /// The reports, to which labels can be added
    Jsonl,
}

pub fn run(args: Args) -> Result<Done> {
    if let Some(out) = &args.out {
        args.corpus.check_output(out, &args.input)?;
        anyhow::ensure!(
            !out.is_file(),
            "{} exists, and may hold labels; choose another name",
            out.display()
        );
    }
    let condition = args.corpus.condition()?;
    let name = condition.name.clone();
    let (reports, done) = args.input.load(&args.corpus.labelled, std::slice::from_ref(&name))?;
    let (labelled, mut pool): (Vec<_>, Vec<_>) =
        reports.into_iter().partition(|report| report.labels.contains_key(&name));
    let (unlabelled, pool_done) = args.input.load(&args.corpus.unlabelled, &[])?;
    pool.extend(unlabelled);
    let mut builder = args.corpus.start(condition, labelled, &args.input)?;
    builder.add_unlabelled(&pool)?;
    let picks = radsift_train::suggest(&builder.finish(), args.count.into(), args.seed)?;

    let by_extension = |out: &PathBuf| {
        let is_json = out.extension().is_some_and(|end| {
            end.eq_ignore_ascii_case("jsonl") || end.eq_ignore_ascii_case("json")
        });
        if is_json { Format::Jsonl } else { Format::Csv }
    };
    let format = args.format.or(args.out.as_ref().map(by_extension)).unwrap_or(Format::Table);
    let mut out = Vec::new();
    match format {
        Format::Table => writeln!(out, "score  id")?,
        Format::Csv => {
            out.extend(args.out.iter().flat_map(|_| export::BYTE_ORDER_MARK.bytes()));
            export::write_row(&mut out, ["id", "patient", "date", "text", &name]);
        }
        Format::Jsonl => {}
    }
    for pick in picks {
        let report = &pool[pick.report];
        match format {
            Format::Table => {
                let score = pick.score.map_or("-".to_owned(), |score| format!("{score:.2}"));
                writeln!(out, "{score:5}  {}", terminal::safe(&report.id))?;
            }
            Format::Csv => write_row(&mut out, report),
            Format::Jsonl => export::write_labels(&mut out, report),
        }
    }
    match &args.out {
        Some(path) => output::write(path, &out)?,
        None => io::stdout().write_all(&out)?,
    }
    Ok(done.max(pool_done))
}

fn write_row(out: &mut Vec<u8>, report: &Report) {
    let date = report.date.map(|date| date.to_string()).unwrap_or_default();
    export::write_row(
        out,
        [&report.id, report.patient.as_deref().unwrap_or_default(), &date, &report.text, ""],
    );
}
