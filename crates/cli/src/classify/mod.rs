//! `radsift classify`

mod line;
mod pasts;
mod table;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use radsift_formats::{Report, Screened, export};
use radsift_model::{Screener, Verdict};

use self::pasts::Pasts;
use self::table::Table;
use crate::exit::Done;
use crate::models::{self, ModelArgs};
use crate::pipeline::{Format, Job, PipelineArgs};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  radsift classify export.xlsx
  radsift classify inbox/ --flagged --out flagged.csv
  radsift classify feed.hl7 --model our-liver.radsift --stock our-footers.txt --format jsonl
  echo 'New 14 mm spiculated lung nodule.' | radsift classify";

/// Screen reports: one result for each, in input order
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", models::help()))]
pub struct Args {
    #[command(flatten)]
    models: ModelArgs,

    /// Screen only for these conditions
    #[arg(long = "condition", short, value_name = "NAME", value_delimiter = ',')]
    conditions: Vec<String>,

    /// The form of the results [default: by the extension of --out, or else table]
    #[arg(long, short)]
    format: Option<Format>,

    /// Leave out the reports that no condition flags
    #[arg(long)]
    flagged: bool,

    /// Add the report's text, and the concepts, rules and terms behind each piece of evidence
    /// (jsonl only)
    #[arg(long)]
    why: bool,

    #[command(flatten)]
    pipeline: PipelineArgs,
}

impl Args {
    fn format(&self) -> Result<Format> {
        let usual = if self.why { Format::Jsonl } else { Format::Table };
        let format = self.pipeline.format(self.format, usual)?;
        ensure!(!self.why || format == Format::Jsonl, "--why needs --format jsonl");
        Ok(format)
    }
}

pub fn run(args: Args) -> Result<Done> {
    let format = args.format()?;
    let mut models = args.models.with_bundled(args.pipeline.out.as_deref())?;
    let known: Vec<_> = models.iter().map(|model| models::name(model).to_owned()).collect();
    if let Some(unknown) = args.conditions.iter().find(|name| !known.contains(name)) {
        bail!(
            "there is no model for {unknown}, only for {}; add one with --model",
            known.join(", ")
        );
    }
    let is_wanted = |name: &str| {
        args.conditions.is_empty() || args.conditions.iter().any(|wanted| wanted == name)
    };
    models.retain(|model| is_wanted(models::name(model)));
    let names: Vec<_> = known.into_iter().filter(|name| is_wanted(name)).collect();

    let job = Classify {
        screener: Screener::new(models)?.without(args.pipeline.input.stock()?),
        pasts: OnceLock::new(),
        table: Table::default(),
        screened: AtomicU64::new(0),
        flagged: names.iter().map(|_| AtomicU64::new(0)).collect(),
        names,
        format,
        args: &args,
    };
    let done = args.pipeline.run(&job)?;
    if !args.pipeline.input.quiet && (format == Format::Table || args.pipeline.out.is_some()) {
        let counts = job
            .names
            .iter()
            .zip(&job.flagged)
            .map(|(name, count)| format!("{name} {}", count.load(Relaxed)));
        terminal::say(format_args!(
            "Flagged, of {}: {}",
            job.screened.load(Relaxed),
            counts.collect::<Vec<_>>().join(", ")
        ));
    }
    Ok(done)
}

struct Classify<'a> {
    args: &'a Args,
    format: Format,
    screener: Screener,
    /// The conditions, in the screener's order.
    names: Vec<String>,
    pasts: OnceLock<Pasts>,
    table: Table,
    screened: AtomicU64,
    flagged: Vec<AtomicU64>,
}

impl Job for Classify<'_> {
    fn needs_survey(&self) -> bool {
        self.screener.uses_history()
    }

    fn survey(&self, reports: &[Report]) {
        self.pasts.get_or_init(|| Pasts::new(&self.screener, reports));
    }

    fn begin(&self, out: &mut Vec<u8>, first: &[Report]) {
        match self.format {
            Format::Table => self.table.write_header(out, &self.names, first),
            Format::Jsonl => {}
            Format::Csv => {
                // A file goes to a spreadsheet, which needs the mark; a pipe goes to a program,
                // which trips on it.
                if self.args.pipeline.out.is_some() {
                    out.extend(export::BYTE_ORDER_MARK.as_bytes());
                }
                export::write_header(out, self.names.iter().map(String::as_str), &[]);
            }
        }
    }

    fn write(&self, out: &mut Vec<u8>, report: &Report) -> Result<()> {
        let past = self.pasts.get().and_then(|pasts| pasts.before(report)).unwrap_or_default();
        let screened = report.screen(&self.screener, &past, self.args.why)?;
        let Screened { screening, flags_removed } = &screened;
        self.screened.fetch_add(1, Relaxed);
        let mut any_flag = false;
        for (assessment, count) in screening.assessments.iter().zip(&self.flagged) {
            if assessment.verdict == Verdict::Flagged {
                count.fetch_add(1, Relaxed);
                any_flag = true;
            }
        }
        match self.format {
            _ if self.args.flagged && !any_flag => {}
            Format::Table => self.table.write(out, report, &screened),
            Format::Jsonl => line::write(out, report, screened, self.args.why)?,
            Format::Csv => export::write_result(
                out,
                report,
                &screening.assessments,
                &screening.steps,
                flags_removed,
                &[],
            ),
        }
        Ok(())
    }
}
