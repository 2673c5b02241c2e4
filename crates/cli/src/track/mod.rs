//! `radsift track`

mod table;

use std::rc::Rc;

use anyhow::{Context, Result};
use radsift_formats::Date;
use radsift_formats::export::BYTE_ORDER_MARK;
use radsift_model::Screener;
use radsift_worklist::{FollowUpFilter, List, Loading, Query};

use crate::exit::Done;
use crate::json;
use crate::models::ModelArgs;
use crate::pipeline::{Format, PipelineArgs};

const EXAMPLES: &str = "\
Examples:
  radsift track exports/ --open
  radsift track week-*.csv --today 2025-03-14 --out follow-up.csv";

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

    #[command(flatten)]
    models: ModelArgs,

    /// The form of the results [default: by the extension of --out, or else table]
    #[arg(long, short)]
    format: Option<Format>,

    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub fn run(mut args: Args) -> Result<Done> {
    let format = args.pipeline.format(args.format, Format::Table)?;
    let today = args.today.or_else(local_day).context("the clock is wrong; give --today")?;
    let models = args.models.with_bundled(args.pipeline.out.as_deref())?;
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
        let entries = || worklist.follow_ups(&listing, 0..listing.count()).flatten();
        let mut bytes = Vec::new();
        match format {
            Format::Table => table::write(&mut bytes, entries()),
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
