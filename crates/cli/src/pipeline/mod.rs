//! Reads reports, works on them on every core, and writes the results in order and in bounded
//! memory.

mod queue;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, bail};
use radsift_formats::Report;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::queue::Queue;
use crate::exit::Done;
use crate::input::InputArgs;
use crate::output;

/// The batches that may wait for each thread.
const BATCHES_PER_THREAD: usize = 4;

/// One thread reads and writes, and it cannot keep more than this many busy.
const MOST_THREADS: usize = 64;

/// The files to read, and where the results go.
#[derive(clap::Args)]
pub struct PipelineArgs {
    /// Files or folders of reports: text, PDF, Word, RTF, HTML, CDA, CSV, TSV, XLSX, JSON Lines,
    /// HL7 v2 or FHIR; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    pub input: InputArgs,
}

/// The form of a command's results.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For reading
    Table,
    /// For programs
    Jsonl,
    /// For spreadsheets
    Csv,
}

/// What a command writes for the reports.
pub trait Job: Sync {
    /// Whether it must see every report, through [`Job::survey`], before it writes any result.
    fn needs_survey(&self) -> bool {
        false
    }

    /// Looks over every report.
    fn survey(&self, _reports: &[Report]) {}

    /// Appends what comes before the results, knowing the first few reports.
    fn begin(&self, _out: &mut Vec<u8>, _first: &[Report]) {}

    /// Appends one report's result.
    fn write(&self, out: &mut Vec<u8>, report: &Report) -> Result<()>;
}

impl PipelineArgs {
    /// The format that was `asked` for, or else that of `--out`'s extension, or else the `usual` one.
    pub fn format(&self, asked: Option<Format>, usual: Format) -> Result<Format> {
        let extension = self.out.as_ref().and_then(|out| out.extension()).unwrap_or_default();
        Ok(match (asked, extension.to_ascii_lowercase().to_str()) {
            (Some(format), _) => format,
            (_, Some("csv")) => Format::Csv,
            (_, Some("jsonl" | "ndjson" | "json")) => Format::Jsonl,
            (_, Some("xlsx" | "xls")) => {
                bail!("radsift writes no workbooks; Excel opens --out NAME.csv")
            }
            _ => usual,
        })
    }

    /// Runs the job over every report.
    pub fn run(&self, job: &dyn Job) -> Result<Done> {
        self.write_with(|out| self.run_into(job, out))
    }

    /// Lets `fill` write the results where they are to go.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<Done>) -> Result<Done> {
        match &self.out {
            Some(path) => {
                output::check_not_input(path, &self.files)?;
                self.input.check_output(path)?;
                output::write_with(path, fill)
            }
            None => fill(&mut io::stdout().lock()),
        }
    }

    /// Reads every report into memory.
    pub fn load(&self) -> Result<(Vec<Report>, Done)> {
        self.input.load(&self.files, &[])
    }

    fn threads(&self) -> usize {
        self.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        Ok(ThreadPoolBuilder::new().num_threads(self.threads().min(MOST_THREADS)).build()?)
    }

    fn run_into(&self, job: &dyn Job, out: &mut dyn Write) -> Result<Done> {
        if self.threads() == 1 {
            return self.feed(Queue::new(job, out, None, 0));
        }
        let pool = self.pool()?;
        let depth = BATCHES_PER_THREAD * pool.current_num_threads();
        pool.in_place_scope(|scope| self.feed(Queue::new(job, out, Some(scope), depth)))
    }

    fn feed(&self, mut queue: Queue) -> Result<Done> {
        if queue.job.needs_survey() {
            let (reports, done) = self.load()?;
            queue.job.survey(&reports);
            reports.into_iter().try_for_each(|report| queue.push(report))?;
            return queue.finish().map(|()| done);
        }
        let own_terminal = self.out.is_some() || !io::stdout().is_terminal();
        let mut written = Ok(());
        let done = self.input.stream(&self.files, &[], own_terminal, &mut |report| {
            written = queue.push(report);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written?;
        queue.finish()?;
        Ok(done)
    }
}
