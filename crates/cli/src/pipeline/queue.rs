//! Hands reports to threads in batches, and writes their results in order.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::Result;
use radsift_formats::Report;
use rayon::Scope;

use super::Job;

/// A batch ends at this many reports or bytes of text: a few milliseconds of work.
const BATCH_REPORTS: usize = 256;
const BATCH_BYTES: usize = 128 << 10;

/// Batches on their way through the threads, oldest first.
pub struct Queue<'a, 'scope> {
    pub job: &'scope dyn Job,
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
    pub fn new(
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

    pub fn push(&mut self, report: Report) -> Result<()> {
        self.batch_bytes += report.text.len();
        self.batch.push(report);
        if self.batch.len() >= BATCH_REPORTS || self.batch_bytes >= BATCH_BYTES {
            self.start_batch();
            self.write_down_to(self.depth)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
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
