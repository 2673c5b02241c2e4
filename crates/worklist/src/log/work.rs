//! What a set of actions on one thing comes to.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Action, Change, Field};

/// The actions on one thing, oldest first, each with the one that took it back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work(pub Vec<(Arc<Action>, Option<Arc<Action>>)>);

impl Work {
    pub fn of<'a>(actions: impl IntoIterator<Item = &'a Arc<Action>>) -> Self {
        let (mut done, mut undoings) = (Vec::new(), FxHashMap::default());
        for action in actions {
            match &action.change {
                Change::Undo { of } => _ = undoings.entry(&**of).or_insert(action),
                _ => done.push(action),
            }
        }
        done.sort_by_key(|action| &action.stamp);
        let undoing = |action: &Action| undoings.get(&*action.stamp.id).map(|&undo| undo.clone());
        Self(done.into_iter().map(|action| (action.clone(), undoing(action))).collect())
    }

    /// Those that were not taken back.
    pub fn live(&self) -> impl Iterator<Item = &Arc<Action>> {
        self.0.iter().filter(|(_, undoing)| undoing.is_none()).map(|(action, _)| action)
    }

    /// The live actions on a field that no other has replaced: one, unless colleagues worked apart.
    pub fn standing(&self, field: Field) -> Vec<&Arc<Action>> {
        let own = || self.live().filter(|action| action.change.field() == Some(field));
        let replaced: FxHashSet<_> = own().flat_map(|action| &action.replaces).collect();
        own().filter(|action| !replaced.contains(&action.stamp.id)).collect()
    }

    /// The latest change to a field.
    pub fn latest(&self, field: Field) -> Option<&Change> {
        self.standing(field).pop().map(|action| &action.change)
    }

    /// The standing actions on a field, if they disagree.
    pub fn conflict(&self, field: Field) -> Vec<&Arc<Action>> {
        let standing = self.standing(field);
        let agree = standing.windows(2).all(|pair| pair[0].change.agrees_with(&pair[1].change));
        if agree { Vec::new() } else { standing }
    }

    /// What a new change replaces: every action on its field, so that to undo one revives no conflict.
    pub fn replaced_by(&self, change: &Change) -> Vec<String> {
        let is_same_field = |action: &&Arc<Action>| {
            change.field().is_some() && action.change.field() == change.field()
        };
        let all = self.0.iter().map(|(action, _)| action);
        all.filter(is_same_field).map(|action| action.stamp.id.clone()).collect()
    }
}
