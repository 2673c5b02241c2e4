//! Reads the user's files and saved lists beside those that are open.

use std::ops::ControlFlow;
use std::sync::Arc;

use radsift_formats::{FileError, Input, Register, Report, Source, Standing};

use super::{Cache, FileNote, Holdings, IntakeSummary};
use crate::log::{Action, Log};
use crate::{SavedList, StoredDecision, Worklist};

/// The most reports in one worklist.
const REPORT_LIMIT: usize = 500_000;
/// The most rows and messages that are read at once. An export may have one for each line of a report.
const RECORD_LIMIT: usize = 2_000_000;
/// The most report text in one worklist, in bytes.
const TEXT_LIMIT: usize = 512 << 20;

/// The files hold more than a worklist can.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TooMuch {
    #[error("they hold over {REPORT_LIMIT} reports, which is the limit; open fewer at once")]
    Reports,
    #[error("they hold over {RECORD_LIMIT} records, which is the limit; open fewer at once")]
    Records,
    #[error("they hold over {} MB of text, which is the limit; open fewer at once", TEXT_LIMIT >> 20)]
    Text,
}

/// What a worklist is to hold next. The open one stays as it is until [`crate::Loading::finish`].
#[derive(Debug, Default)]
pub struct Intake {
    pub(super) holdings: Holdings,
    /// The actions that are to be added.
    pub(super) log: Log,
    /// What the saved lists knew of their reports.
    pub(super) caches: Vec<Cache>,
    /// The reports of the holdings, once they have been settled.
    pub(super) settled: Option<Vec<Standing>>,
}

impl Intake {
    /// Starts from all that a worklist holds.
    pub fn beside(open: &Worklist) -> Self {
        Self { holdings: open.holdings.clone(), ..Self::default() }
    }

    /// Reads files, each under a number of the caller's. One that has an open file's number takes its
    /// place, unless it can no longer be opened.
    ///
    /// A table is read as the last with the same columns was, in this list or by the browser's `stored`
    /// records. Returns the records to add to those.
    pub fn read<S: Source>(
        &mut self,
        ids: &[u32],
        inputs: &mut [Input<S>],
        salt: &str,
        stored: &[StoredDecision],
    ) -> Result<Vec<StoredDecision>, TooMuch> {
        inputs.iter_mut().for_each(|input| input.options.details = true);
        let (register, notes) = loop {
            let (register, notes) = Self::read_apart(ids, inputs)?;
            let choices = &self.holdings.choices;
            let recall = |(note, input): (_, &mut Input<S>)| {
                choices.recall(note, &mut input.options, salt, stored)
            };
            if notes.iter().zip(&mut *inputs).map(recall).filter(|&differs| differs).count() == 0 {
                break (register, notes);
            }
        };
        let mut records = Vec::new();
        for (note, input) in notes.into_iter().zip(inputs) {
            records.extend(self.holdings.choices.remember(&note, &input.options, salt));
            match self.holdings.files.iter_mut().find(|open| open.id == note.id) {
                Some(open) if matches!(note.error, Some(FileError::Io(_))) => {
                    open.problem = note.problem
                }
                _ => {
                    self.remove(note.id);
                    self.holdings.files.push(note);
                }
            }
        }
        self.holdings.register.merge(register);
        Ok(records)
    }

    fn read_apart<S: Source>(
        ids: &[u32],
        inputs: &[Input<S>],
    ) -> Result<(Register, Vec<FileNote>), TooMuch> {
        let (mut register, mut records, mut text) = (Register::default(), 0, 0);
        let added = register.add(inputs, &mut |report| {
            (records, text) = (records + 1, text + bytes(report));
            match () {
                _ if records > RECORD_LIMIT => ControlFlow::Break(TooMuch::Records),
                _ if text > TEXT_LIMIT => ControlFlow::Break(TooMuch::Text),
                _ => ControlFlow::Continue(()),
            }
        })?;
        let notes = ids.iter().zip(inputs).zip(added);
        Ok((
            register,
            notes.map(|((&id, input), added)| FileNote::new(id, &input.name, added)).collect(),
        ))
    }

    /// Leaves out the file with this number.
    pub fn remove(&mut self, id: u32) {
        let Holdings { register, files, .. } = &mut self.holdings;
        let gone: Vec<_> = files.extract_if(.., |file| file.id == id).collect();
        for file in gone.iter().filter(|gone| files.iter().all(|other| other.mark != gone.mark)) {
            register.remove(file.mark);
        }
    }

    /// Takes in all of a saved list. `build` is as for [`Worklist::save`].
    pub fn open(&mut self, list: SavedList, build: &str) {
        self.caches.extend(list.cache.filter(|cache| cache.build == build));
        self.holdings.register.merge(list.files);
        self.holdings.choices.merge(list.columns);
        self.holdings.receipts.merge(list.screened);
        self.log.merge(list.actions);
    }

    /// Takes in actions that were done before.
    pub fn redo(&mut self, actions: Vec<Arc<Action>>) {
        self.log.merge(actions.into());
    }

    /// What has become of each file and record. Ask it last.
    pub fn summary(&mut self) -> Result<IntakeSummary, TooMuch> {
        let settlement = self.holdings.register.settle();
        if settlement.reports.len() > REPORT_LIMIT {
            return Err(TooMuch::Reports);
        } else if settlement.reports.iter().map(|own| bytes(&own.report)).sum::<usize>()
            > TEXT_LIMIT
        {
            return Err(TooMuch::Text);
        }
        let summary = IntakeSummary::new(&self.holdings.files, &settlement);
        self.settled = Some(settlement.reports);
        Ok(summary)
    }
}

fn bytes(report: &Report) -> usize {
    let others = report.earlier.iter().chain(report.aliases.iter().map(|alias| &alias.text));
    report.text.len() + others.map(String::len).sum::<usize>()
}
