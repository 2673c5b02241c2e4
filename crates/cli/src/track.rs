//! `radsift track`

use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use radsift_formats::Date;
use radsift_formats::export::BYTE_ORDER_MARK;
use radsift_model::Screener;
use radsift_worklist::{FollowUp, FollowUpFilter, List, Loading, Query, word};

use crate::exit::Done;
use crate::pipeline::{Format, PipelineArgs};
use crate::{json, models, output, terminal};

const EXAMPLES: &str = "\
Examples:
  radsift track exports/ --open
  radsift track week-*.csv --today 2025-03-14 --out follow-up.csv";

/// A longer value pushes its own row out of line, not every row.
const MOST_WIDTH: usize = 40;

/// List the follow-up: each step that a report asks for, and whether a later study has done it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The day against which steps fall due, such as 2025-03-14 [default: today]
    #[arg(long, value_name = "DATE")]
    today: Option<Date>,

    /// Leave out what is done or withdrawn
    #[arg(long)]
    open: bool,

    /// Use this model too; it replaces a bundled model for the same condition
    #[arg(long = "model", short, value_name = "MODEL")]
    models: Vec<PathBuf>,

    /// The form of the results [default: by the extension of --out, or else table]
    #[arg(long, short)]
    format: Option<Format>,

    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub fn run(mut args: Args) -> Result<Done> {
    let format = args.pipeline.format(args.format, Format::Table)?;
    if let Some(out) = &args.pipeline.out {
        output::check_not_input(out, &args.models)?;
    }
    let today = args.today.or_else(local_day).context("the clock is wrong; give --today")?;
    let models = radsift_model::bundled_with(models::open_all(&args.models)?);
    let screener = Rc::new(Screener::new(models)?.without(args.pipeline.input.stock()?));
    args.pipeline.input.keeps_details = true;
    args.pipeline.write_with(|out| {
        let (reports, done) = args.pipeline.load()?;
        let mut loading = Loading::of_reports(reports, screener);
        loading.screen_all(&args.pipeline.pool()?);
        let (worklist, _) = loading.finish(None, &[], today);
        let list =
            List::FollowUps(if args.open { FollowUpFilter::Open } else { FollowUpFilter::All });
        let listing = worklist.list(&Query::of(list));
        let entries = || worklist.follow_ups(&listing, 0..listing.count()).into_iter().flatten();
        let mut bytes = Vec::new();
        match format {
            Format::Table => write_table(&mut bytes, entries())?,
            Format::Jsonl => {
                entries().try_for_each(|entry| json::write_line(&mut bytes, &entry))?
            }
            Format::Csv => {
                // As for `classify`, the mark is for a spreadsheet and not for a pipe.
                bytes.extend(args.pipeline.out.iter().flat_map(|_| BYTE_ORDER_MARK.bytes()));
                bytes.extend(worklist.follow_up_csv(&listing));
            }
        }
        out.write_all(&bytes).and_then(|()| out.flush())?;
        Ok(done)
    })
}

fn local_day() -> Option<Date> {
    let now = jiff::ZonedDateTime::now();
    Date::new(now.year().try_into().ok()?, now.month().try_into().ok()?, now.day().try_into().ok()?)
}

fn write_table(out: &mut Vec<u8>, entries: impl Iterator<Item = FollowUp>) -> Result<()> {
    let cells = |entry: FollowUp| {
        let status = word(entry.status).replace('_', " ");
        let later = entry.later_report.map(|id| match entry.doubt {
            Some(doubt) => format!("{id} (doubt: {})", word(doubt)),
            None => id,
        });
        [
            word(entry.patient),
            word(entry.report),
            status,
            word(entry.due),
            entry.finding,
            entry.step,
            word(later),
        ]
    };
    let names = ["PATIENT", "REPORT", "STATUS", "DUE", "FINDING", "STEP", "LATER REPORT"];
    let rows: Vec<_> = [names.map(str::to_owned)].into_iter().chain(entries.map(cells)).collect();
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..names.len()).map(|at| width(at).min(MOST_WIDTH)).collect();
    for row in &rows {
        let cell = |(cell, width): (&String, &usize)| {
            format!("{:width$}  ", if cell.is_empty() { "-" } else { cell })
        };
        writeln!(
            out,
            "{}",
            terminal::safe(row.iter().zip(&widths).map(cell).collect::<String>().trim_end())
        )?;
    }
    Ok(())
}
