//! Reads reports, works on them on every core, and writes the results in order and in bounded
//! memory.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use anyhow::{Result, bail};
use radsift_formats::Report;
use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use crate::exit::Done;
use crate::input::InputArgs;
use crate::output;

/// A batch ends at this many reports or bytes of text: a few milliseconds of work.
const BATCH_REPORTS: usize = 256;
const BATCH_BYTES: usize = 128 << 10;

/// The batches that may wait for each thread.
const BATCHES_PER_THREAD: usize = 4;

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

/// One thread reads and writes, and it cannot keep more than this many busy.
const MOST_THREADS: usize = 64;

/// Batches on their way through the threads, oldest first.
struct Queue<'a, 'scope> {
    job: &'scope dyn Job,
    out: &'a mut dyn Write,
    /// Without it, the calling thread does the work.
    scope: Option<&'a Scope<'scope>>,
    depth: usize,
    running: VecDeque<Receiver<Result<Vec<u8>>>>,
    batch: Vec<Report>,
    batch_bytes: usize,
    begun: bool,
}

impl<'a, 'scope> Queue<'a, 'scope> {
    fn new(
        job: &'scope dyn Job,
        out: &'a mut dyn Write,
        scope: Option<&'a Scope<'scope>>,
        depth: usize,
    ) -> Self {
        Self {
            job,
            out,
            scope,
            depth,
            running: VecDeque::new(),
            batch: Vec::new(),
            batch_bytes: 0,
            begun: false,
        }
    }

    fn push(&mut self, report: Report) -> Result<()> {
        self.batch_bytes += report.text.len();
        self.batch.push(report);
        if self.batch.len() >= BATCH_REPORTS || self.batch_bytes >= BATCH_BYTES {
            self.start_batch();
            self.write_down_to(self.depth)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.start_batch();
        self.write_down_to(0)?;
        Ok(self.out.flush()?)
    }

    fn start_batch(&mut self) {
        let (job, batch) = (self.job, std::mem::take(&mut self.batch));
        let mut bytes = Vec::with_capacity(std::mem::take(&mut self.batch_bytes));
        if !std::mem::replace(&mut self.begun, true) {
            job.begin(&mut bytes, &batch);
        }
        let (sender, receiver) = sync_channel(1);
        self.running.push_back(receiver);
        let work = move || {
            let written = batch.iter().try_for_each(|report| job.write(&mut bytes, report));
            // No one is listening once the output has closed.
            let _ = sender.send(written.map(|()| bytes));
        };
        match self.scope {
            Some(scope) => scope.spawn(|_| work()),
            None => work(),
        }
    }

    fn write_down_to(&mut self, depth: usize) -> Result<()> {
        let due = self.running.len().saturating_sub(depth);
        self.running.drain(..due).try_for_each(|oldest| Ok(self.out.write_all(&oldest.recv()??)?))
    }
}
