//! A set of reports that grows file by file.

mod held;
mod settle;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use self::held::Held;
use self::settle::Group;
pub use self::settle::{Settlement, Standing};
use super::{Outlet, Survey, deliver_input, lines};
use crate::identity::Patients;
use crate::readers::Halt;
use crate::record::{Record, key};
use crate::{Import, Input, PatientId, Report, Source};

/// Tells a file from others by its name and by what was read from it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct FileMark(u64);

/// Every version of every report that has been added, and what the files said of their patients.
///
/// It keeps versions rather than their outcome, so [`Self::settle`] gives the same reports in
/// whatever order files were added and registers merged: those of [`crate::read`] on all the files.
/// Only the order of day and month, and FHIR's references, need their files to be added together.
///
/// A clone shares the text. It can be stored through serde, and holds report text and identifiers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Register {
    files: BTreeMap<FileMark, File>,
    /// As of the last settling.
    #[serde(skip)]
    patients: Patients,
    /// The outcome of the last settling, by a hash of all that each group's depends on.
    #[serde(skip)]
    groups: FxHashMap<u64, Arc<Group>>,
}

/// What is kept of one file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct File {
    /// By their place among those that it gave.
    records: BTreeMap<u32, Arc<Held>>,
    /// Each id that it retires, with the one that takes its place.
    merges: BTreeSet<(PatientId, PatientId)>,
    /// The ids of records that were not kept, where a kept patient has the same number.
    namesakes: BTreeSet<PatientId>,
    /// Whether it has all its records.
    #[serde(skip)]
    is_whole: bool,
}

/// What became of one input of [`Register::add`].
#[derive(Debug)]
pub struct Added {
    /// What the register knows it by.
    pub mark: FileMark,
    /// Whether it holds FHIR resources, which may refer to those of other files.
    pub is_fhir: bool,
    /// Its tables, any failure, and what was not kept, such as a bad row or an admission message.
    pub rest: Import,
}

impl Register {
    /// Reads files into it. `admit` sees each record's report so far, and if it breaks nothing is added.
    pub fn add<S: Source, Refusal>(
        &mut self,
        inputs: &[Input<S>],
        admit: &mut dyn FnMut(&Report) -> ControlFlow<Refusal>,
    ) -> Result<Vec<Added>, Refusal> {
        let Survey { mut files, merges, .. } = Survey::for_holding(inputs);
        let (mut added, mut new) = (Vec::new(), Self::default());
        for (index, input) in inputs.iter().enumerate() {
            let (mut records, mut refusal) = (Vec::new(), None);
            let mut keep = |record: Record, _: &mut Outlet| {
                refusal = admit(&record.report).break_value();
                records.push(record);
                if refusal.is_some() { Err(Halt::Stopped) } else { Ok(()) }
            };
            let mut rest = Import::of(|on_event| {
                let mut out = Outlet::new(on_event, 0);
                // Only a refusal stops it.
                let _ = deliver_input(input, index, 0, &mut files, &mut keep, &mut out);
                out.tally
            });
            refusal.map_or(Ok(()), Err)?;
            let records = lines::join(records, &mut rest.tally);
            let own = merges.iter().filter(|merge| merge.0 == index).map(|merge| merge.1.clone());
            let (mark, file) = File::of(&input.name, records, own.collect());
            added.push(Added {
                mark,
                is_fhir: files.context.fhir_inputs.contains(&*input.name),
                rest,
            });
            new.files.insert(mark, file);
        }
        self.merge(new);
        Ok(added)
    }

    /// Takes a file out again.
    pub fn remove(&mut self, mark: FileMark) {
        self.files.remove(&mark);
    }

    /// Takes in another register. What both have of one file is kept once.
    pub fn merge(&mut self, other: Self) {
        for (mark, mut file) in other.files {
            let own = self.files.entry(mark).or_default();
            // Those that are here already may share their text with a report.
            file.records.append(&mut own.records);
            own.records = file.records;
            own.merges.append(&mut file.merges);
            own.namesakes.append(&mut file.namesakes);
            own.is_whole |= file.is_whole;
        }
    }

    /// A register of the settled reports that are `needed`, with all their versions. It also keeps
    /// the word that a report was withdrawn, so that an old export cannot bring that report back.
    pub fn only(&self, needed: impl Fn(&Arc<Report>) -> bool) -> Self {
        let is_kept =
            |group: &&Arc<Group>| group.tally.withdrawn > 0 || group.reports.iter().any(&needed);
        let kept: FxHashSet<_> =
            self.groups.values().filter(is_kept).flat_map(|group| &group.members).collect();
        let id = |place: &&(FileMark, u32)| self.files[&place.0].records[&place.1].patient_id();
        let numbers: FxHashSet<_> = kept.iter().filter_map(id).map(PatientId::stem).collect();
        let part = |(&mark, file): (&FileMark, &File)| {
            let (records, left): (BTreeMap<_, _>, BTreeMap<_, _>) = (file.records.iter())
                .map(|(&at, held)| (at, held.clone()))
                .partition(|(at, _)| kept.contains(&(mark, *at)));
            let ids = left.values().filter_map(|held| held.patient_id()).chain(&file.namesakes);
            let namesakes = ids.filter(|id| numbers.contains(id.stem())).cloned().collect();
            (mark, File { records, namesakes, merges: file.merges.clone(), is_whole: false })
        };
        Self { files: self.files.iter().map(part).collect(), ..Self::default() }
    }

    /// The [`Report::patient`] that this id stood for at the last settling. A later file can change
    /// it, by a merge or by using the same number for someone else, so store the id and not this.
    pub fn patient(&self, id: &PatientId) -> String {
        self.patients.label(&self.patients.resolve(id))
    }
}

impl File {
    fn of(
        name: &str,
        records: Vec<Record>,
        merges: BTreeSet<(PatientId, PatientId)>,
    ) -> (FileMark, Self) {
        let mut records: Vec<_> = records.into_iter().map(Held::new).collect();
        let contents: Vec<_> = records.iter().map(Held::fingerprint).collect();
        let mark = FileMark(key((name, contents, &merges)));
        records.iter_mut().for_each(|held| held.place_in(mark));
        let records = (0..).zip(records.into_iter().map(Arc::new)).collect();
        (mark, Self { records, merges, namesakes: BTreeSet::new(), is_whole: true })
    }
}
