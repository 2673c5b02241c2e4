//! Whether two records are of one report.

use super::Version;
use crate::prose;
use crate::record::{Linking, Record, Status};

/// How surely two records are of one report. The greater is the surer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    /// Whether one text has all of the other.
    pub is_copy: bool,
    study: Study,
    same_day: bool,
}

/// What says that they are of one study.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Study {
    /// Nothing, but an addendum belongs somewhere.
    Accession,
    Code,
    Reworded,
    Description,
    Document,
}

/// Two records, and what several of the tests ask of them.
struct Pair<'a> {
    a: &'a Version,
    b: &'a Version,
    /// Whether they share a name, and if so whether it is one document's.
    name: Option<bool>,
    is_copy: bool,
    same_text: bool,
    same_day: bool,
    days_agree: bool,
    /// Whether either says that it follows another version, or that another will follow.
    is_staged: bool,
}

pub(super) fn fit(a: &Version, b: &Version) -> Option<Fit> {
    let (first, second) = (&a.record, &b.record);
    let shared = first.names.iter().flat_map(|own| {
        let same = second.names.iter().filter(|other| other.id == own.id);
        same.map(|other| own.is_unique && other.is_unique)
    });
    let days = first.report.date.zip(second.report.date);
    let pair = Pair {
        a,
        b,
        name: shared.max(),
        is_copy: a.includes(b) || b.includes(a),
        same_text: a.text == b.text && !a.text.is_empty(),
        same_day: days.is_some_and(|(a, b)| a == b),
        days_agree: days.is_none_or(|(a, b)| a == b),
        is_staged: a.rank() != Status::Final || b.rank() != Status::Final,
    };
    let study = pair.is_one_patient().then(|| pair.study())??;
    Some(Fit { is_copy: pair.is_copy, study, same_day: pair.same_day })
}

impl Pair<'_> {
    fn records(&self) -> [&Record; 2] {
        [&self.a.record, &self.b.record]
    }

    fn is_one_patient(&self) -> bool {
        let [a, b] = self.records();
        if let (Some(first), Some(second)) = (&self.a.patient, &self.b.patient) {
            // The same report, as two systems send it.
            let is_resent = self.name.is_some() && self.same_text && self.same_day;
            return first == second || is_resent && first.stem() == second.stem();
        }
        // With no patient to go by, an id may be a row number, which means nothing in another file.
        let is_sent = self.name == Some(true) || a.feed.is_some() && b.feed.is_some();
        let is_vouched =
            is_sent || self.is_staged && (self.same_day || a.location.shares_file(&b.location));
        self.name.is_some()
            && a.authority.as_ref().zip(b.authority.as_ref()).is_none_or(|(a, b)| a == b)
            && (is_vouched || self.is_copy && self.days_agree)
    }

    fn study(&self) -> Option<Study> {
        let [a, b] = self.records();
        let revises = self.a.revises() || self.b.revises();
        let is_document = |record: &Record| record.names.iter().any(|name| name.is_unique);
        match self.name {
            Some(true) => Some(Study::Document),
            // Two documents under one accession are two reports, unless one adds to the other.
            Some(false) if is_document(a) && is_document(b) && !self.is_copy => {
                self.b.record.is_addendum().then_some(Study::Accession)
            }
            Some(false) => {
                // Two exports may date one report differently. Within one, that is another study.
                let is_redated =
                    self.is_copy && (!self.same_text || !a.location.shares_file(&b.location));
                let same_code =
                    revises && a.code.is_some() && a.code == b.code && !self.are_apart();
                // An order that was called off says nothing of a study on another day.
                let is_called_off =
                    a.feed.is_none() && [a, b].iter().any(|own| own.status == Status::Withdrawn);
                let study = self.described().or(self.is_copy.then_some(Study::Reworded));
                (study.or(same_code.then_some(Study::Code)))
                    .filter(|_| self.days_agree || self.is_staged && !is_called_off || is_redated)
                    .or(b.is_addendum().then_some(Study::Accession))
            }
            None if a.names.is_empty() || b.names.is_empty() => {
                self.described().filter(|_| self.same_day && (self.is_copy || self.is_staged))
            }
            None => {
                let is_other_form = (a.linking == Linking::Copy) != (b.linking == Linking::Copy);
                (is_other_form && self.is_copy && self.same_day).then_some(Study::Reworded)
            }
        }
    }

    /// Whether their descriptions name different parts of the body, as they may under a general code.
    fn are_apart(&self) -> bool {
        let [a, b] = self
            .records()
            .map(|record| prose::study(record.report.exam.as_deref().unwrap_or_default()).regions);
        !a.is_empty() && !b.is_empty() && !a.iter().any(|region| b.contains(region))
    }

    /// By their descriptions of the study. Two final reports of like studies in one file are two.
    fn described(&self) -> Option<Study> {
        let [Some(a), Some(b)] = self.records().map(|record| record.report.exam.as_deref()) else {
            return Some(Study::Description);
        };
        if a.eq_ignore_ascii_case(b) {
            return Some(Study::Description);
        }
        // Between two exports with no times, to join them only shows both.
        let is_untold = |record: &Record| record.issued.is_none() && record.feed.is_none();
        let [first, second] = self.records();
        let is_exported_again =
            !first.location.shares_file(&second.location) && is_untold(first) && is_untold(second);
        ((self.is_staged || self.is_copy || is_exported_again) && is_reworded(a, b))
            .then_some(Study::Reworded)
    }
}

/// Whether two descriptions can be of one study, as "CT chest" and "CT thorax with contrast" can.
pub(super) fn is_reworded(a: &str, b: &str) -> bool {
    fn within<T: PartialEq>(some: &[T], all: &[T]) -> bool {
        !some.is_empty() && some.iter().all(|one| all.contains(one))
    }
    let words = |exam: &str| -> Vec<String> {
        let words = exam.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.take(32).map(str::to_lowercase).collect()
    };
    let (first, second) = (words(a), words(b));
    if within(&first, &second) || within(&second, &first) {
        return true;
    }
    let (a, b) = (prose::study(a), prose::study(b));
    let same_organs = a.organs.is_empty() || b.organs.is_empty() || a.organs.any(b.organs);
    // One region holds all the limbs.
    let is_limb = a.regions.contains(&radsift_text::Region::Skeleton);
    a.modality == b.modality
        && a.regions == b.regions
        && !a.regions.is_empty()
        && same_organs
        && !is_limb
}
