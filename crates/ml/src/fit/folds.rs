//! Cross-validation folds that keep groups whole and classes balanced.

use rustc_hash::FxHashMap;

/// Groups items that share any key, such as a patient or a text, also through other items.
///
/// Each of `keys` holds one value for each item. An item's group is named by its first item.
pub fn link(keys: &[&[u32]]) -> Vec<u32> {
    fn root(parents: &mut [u32], mut item: u32) -> u32 {
        while parents[item as usize] != item {
            parents[item as usize] = parents[parents[item as usize] as usize];
            item = parents[item as usize];
        }
        item
    }
    let items = 0..keys.first().map_or(0, |key| key.len() as u32);
    let mut parents: Vec<u32> = items.clone().collect();
    for key in keys {
        let mut firsts = FxHashMap::default();
        for (item, value) in items.clone().zip(*key) {
            let first = *firsts.entry(value).or_insert(item);
            let (a, b) = (root(&mut parents, first), root(&mut parents, item));
            parents[a.max(b) as usize] = a.min(b);
        }
    }
    items.map(|item| root(&mut parents, item)).collect()
}

/// The fold, below `folds`, of each item. A group's items share a fold.
///
/// Groups go, largest first and otherwise in an order set by `seed`, to the fold that most lacks
/// their classes. Groups with a positive go first, so every fold has one if there are enough.
///
/// # Panics
/// If `folds` is 0, or `labels` and `groups` differ in length.
pub fn stratified(labels: &[bool], groups: &[u32], folds: usize, seed: u64) -> Vec<usize> {
    assert!(folds > 0 && labels.len() == groups.len());
    let mut tallies = std::collections::BTreeMap::<u32, [usize; 2]>::new();
    for (&label, &group) in labels.iter().zip(groups) {
        tallies.entry(group).or_default()[usize::from(label)] += 1;
    }
    let mut order: Vec<_> = tallies.into_iter().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut order);
    order.sort_by_key(|&(_, [negative, positive])| std::cmp::Reverse((positive, negative)));

    let mut filled = vec![[0, 0]; folds];
    let mut places = FxHashMap::default();
    for (group, tally) in order {
        let class = usize::from(tally[1] > 0);
        let emptiest =
            (0..folds).min_by_key(|&fold| (filled[fold][class], filled[fold][1 - class]));
        let fold = emptiest.unwrap_or(0);
        filled[fold] = [filled[fold][0] + tally[0], filled[fold][1] + tally[1]];
        places.insert(group, fold);
    }
    groups.iter().map(|group| places[group]).collect()
}
