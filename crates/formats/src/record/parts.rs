//! The observations of an HL7 result, which a later message can correct or delete one at a time.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Body;
use crate::{ColumnRole, Unread};

/// One observation or note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// What a later message knows it by: its code and its sub-id.
    pub name: (String, String),
    /// Its place among the message's observations, as the sender numbered it.
    pub number: u32,
    pub kind: Kind,
    pub role: ColumnRole,
    pub text: String,
    pub unread: Vec<Unread>,
    pub change: Option<Change>,
}

/// How a part joins the text, in the order in which the kinds do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Line,
    Document,
    /// The words of a code.
    Coded,
    /// A comment, which has the name of the observation that it follows.
    Note,
}

/// What a part does to an earlier one of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    Corrects,
    Deletes,
    /// It deletes it as another patient's.
    Disowns,
}

impl Part {
    fn stands(&self) -> bool {
        matches!(self.change, None | Some(Change::Corrects))
    }
}

/// The text of the parts that stand.
pub(crate) fn compose(parts: &[Part]) -> Body {
    let mut standing: Vec<&Part> = parts.iter().filter(|part| part.stands()).collect();
    standing.sort_by_key(|part| part.kind);
    let mut body = Body::default();
    for run in standing.chunk_by(|a, b| (a.kind, a.role) == (b.kind, b.role)) {
        let (role, texts) = (run[0].role, run.iter().map(|part| &*part.text));
        match run[0].kind {
            Kind::Line => texts.for_each(|line| body.line(role, line)),
            Kind::Document => texts.for_each(|text| body.part(role, text)),
            Kind::Coded | Kind::Note => body.part(role, &texts.collect::<Vec<_>>().join("\n")),
        }
        run.iter().flat_map(|part| &part.unread).for_each(|part| body.note(part.clone()));
    }
    body.text = body.text.trim().to_owned();
    body
}

/// `old` with the changes in `new`, or `None` if `new` is the whole report anew: it changes none of
/// `old`, or also repeats what it leaves as it was.
pub(crate) fn patched(old: &[Part], new: &[Part]) -> Option<Vec<Part>> {
    let mut places: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, part) in old.iter().enumerate().filter(|(_, part)| part.stands()) {
        places.entry(&part.name).or_default().push(at);
    }
    let observations = || new.iter().filter(|part| part.kind != Kind::Note);
    let known = || observations().filter(|part| places.contains_key(&part.name));
    if known().next().is_none() || known().any(|part| part.change.is_none()) {
        return None;
    }
    // Many senders give every line one name. A single line is then known by its words, or by its
    // number where the message does not count from 1.
    let is_numbered = observations().next().is_some_and(|first| first.number > 1);
    let by_words: BTreeMap<_, _> =
        old.iter().zip(0..).map(|(part, at)| ((&part.name, &part.text), at)).collect();
    let by_number: BTreeMap<_, _> =
        old.iter().enumerate().rev().map(|(at, part)| ((&part.name, part.number), at)).collect();
    let mut slots: Vec<Vec<&Part>> =
        old.iter().map(|part| vec![part]).chain([Vec::new()]).collect();
    let (mut emptied, mut emptied_names) = (BTreeSet::new(), BTreeSet::new());
    for part in new {
        let all = places.get(&part.name).filter(|_| part.kind != Kind::Note);
        let own = (by_words.get(&(&part.name, &part.text)).filter(|_| !part.stands()))
            .or(by_number.get(&(&part.name, part.number)).filter(|_| is_numbered));
        let targets = match (all, own) {
            (None, _) => &[][..],
            (_, Some(own)) => std::slice::from_ref(own),
            (Some(all), None) if emptied_names.insert(&part.name) => all,
            (Some(all), None) => &all[..1],
        };
        targets.iter().filter(|&&at| emptied.insert(at)).for_each(|&at| slots[at].clear());
        slots[*targets.first().unwrap_or(&old.len())].push(part);
    }
    // Deleted parts stay, so that a message that comes twice deletes nothing more.
    Some(slots.into_iter().flatten().cloned().collect())
}

/// Whether these are corrections to observations other than the first, with none of the rest.
pub(crate) fn lack_their_start(parts: &[Part]) -> bool {
    let mut observations = parts.iter().filter(|part| part.kind != Kind::Note).peekable();
    observations
        .peek()
        .is_some_and(|first| first.name.1.parse::<u32>().is_ok_and(|sub_id| sub_id > 1))
        && observations.all(|part| part.change.is_some())
}
