//! The log of what people did to the list. It only ever grows.

mod action;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::action::{Action, Change, Reason, Stamp};
pub(crate) use self::action::{EntryName, EntryRef, Field, ReportRef, Subject};
pub(crate) use self::work::Work;

/// A set of actions, in the order of their stamps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Arc<Action>>", into = "Vec<Arc<Action>>")]
pub(crate) struct Log(BTreeMap<Stamp, Arc<Action>>);

impl Log {
    pub fn add(&mut self, action: Arc<Action>) {
        self.0.insert(action.stamp.clone(), action);
    }

    pub fn merge(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    pub fn actions(&self) -> impl ExactSizeIterator<Item = &Arc<Action>> {
        self.0.values()
    }

    /// The actions that `picks` picks, with whatever has taken them back.
    pub fn work(&self, picks: impl Fn(&Action) -> bool) -> Work {
        let is_undo = |action: &Action| matches!(action.change, Change::Undo { .. });
        Work::of(self.actions().filter(|action| picks(action) || is_undo(action)))
    }
}

impl From<Vec<Arc<Action>>> for Log {
    fn from(actions: Vec<Arc<Action>>) -> Self {
        Self(actions.into_iter().map(|action| (action.stamp.clone(), action)).collect())
    }
}

impl From<Log> for Vec<Arc<Action>> {
    fn from(log: Log) -> Self {
        log.0.into_values().collect()
    }
}
