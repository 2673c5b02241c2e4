//! Which of two versions is the later.

use super::Version;
use super::wording::{says_it_mends, split_addenda};
use crate::prose::Unwrapped;
use crate::record::{Record, Status};

/// Puts versions in order: by their times, by their places in one feed, and then by what they are.
pub(super) fn sort(versions: &mut Vec<Version>) {
    if versions.len() == 1 {
        return;
    }
    let is_timed = versions.iter().all(|version| version.record.issued.is_some());
    let feed = versions[0].record.feed;
    let is_fed = feed.is_some() && versions.iter().all(|version| version.record.feed == feed);
    let stage = |version: &Version| {
        let Record { issued, location, report, .. } = &version.record;
        // A row with no text that only calls an order off, above the result, is from before it.
        let is_above = |other: &Version| {
            let place = &other.record.location;
            other.record.is_blank() || place.shares_file(location) && place.number > location.number
        };
        let is_early = version.record.status == Status::Withdrawn
            && !is_timed
            && !is_fed
            && version.record.is_blank()
            && versions.iter().take(64).all(is_above);
        let rank = if is_early { Status::Superseded } else { version.rank() };
        let is_mending = rank != Status::Withdrawn && says_it_mends(&report.text);
        (issued.filter(|_| is_timed), is_fed.then_some(location.number), rank, is_mending, *issued)
    };
    let stages: Vec<_> = versions.iter().map(stage).collect();
    let mut staged: Vec<_> = stages.into_iter().zip(versions.drain(..)).collect();
    staged.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.tie_break().cmp(&b.1.tie_break())));
    versions.extend(staged.into_iter().map(|(_, version)| version));
}

/// Whether anything tells that `next`, which sorts after `known`, is the later of the two.
pub(super) fn follows(next: &Version, known: &Version) -> bool {
    let (new, old) = (&next.record, &known.record);
    let body = || Unwrapped::new(&split_addenda(&old.report.text).0);
    old.status == Status::Withdrawn
        || old.is_blank()
        || new.issued.zip(old.issued).is_some_and(|(new, old)| new > old)
        || new.feed.is_some() && new.feed == old.feed && new.location.number > old.location.number
        || new.status > old.status
        || !known.text.is_empty() && next.text.includes(&body())
}
