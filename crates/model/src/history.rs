//! The structural features of Martinez et al.: counts over a report and the patient's earlier ones.

use radsift_text::Region;

use crate::Label;

const REGIONS: usize = Region::Skeleton as usize + 1;
/// A count becomes one binary column for each of these that it reaches.
const STEPS: [u32; 5] = [1, 2, 3, 5, 10];
const COUNTS: usize = 5;
const FLAGS: usize = REGIONS + 5;

/// The width of a structural row.
pub const STRUCTURAL_COLUMNS: usize = COUNTS * STEPS.len() + FLAGS;

/// One report, reduced to what the structural features need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    sites: [bool; REGIONS],
    pub(crate) positive: u32,
    pub(crate) negative: u32,
    /// The label of the last sentence that has one.
    last: Option<Label>,
}

/// A patient's earlier reports. The default is a patient with none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    scans: [u32; REGIONS],
    positive: u32,
    negative: u32,
    last: Option<Label>,
}

impl Tally {
    pub(crate) fn new(regions: &[Region], labels: impl Iterator<Item = Option<Label>>) -> Self {
        let mut tally = Self::default();
        regions.iter().for_each(|&region| tally.sites[region as usize] = true);
        for label in labels.flatten() {
            tally.positive += u32::from(label == Label::Positive);
            tally.negative += u32::from(label == Label::Negative);
            tally.last = Some(label);
        }
        tally
    }
}

impl History {
    /// The history before each of one patient's reports, which may come in any order.
    ///
    /// Only an earlier date makes an earlier report: one with no date neither has a history nor joins one.
    pub fn before_each<D: Ord>(reports: &[(Option<D>, Tally)]) -> Vec<Self> {
        let mut order: Vec<usize> =
            (0..reports.len()).filter(|&at| reports[at].0.is_some()).collect();
        order.sort_by_key(|&at| &reports[at].0);
        let (mut histories, mut history) = (vec![Self::default(); reports.len()], Self::default());
        for day in order.chunk_by(|&a, &b| reports[a].0 == reports[b].0) {
            day.iter().for_each(|&at| histories[at] = history);
            history.add_day(day.iter().map(|&at| &reports[at].1));
        }
        histories
    }

    /// Of one day's last sentences a positive one counts, so that their order does not matter.
    fn add_day<'a>(&mut self, tallies: impl Iterator<Item = &'a Tally>) {
        let mut last = None;
        for tally in tallies {
            self.scans
                .iter_mut()
                .zip(tally.sites)
                .for_each(|(scans, site)| *scans += u32::from(site));
            self.positive += tally.positive;
            self.negative += tally.negative;
            if last != Some(Label::Positive) {
                last = tally.last.or(last);
            }
        }
        self.last = last.or(self.last);
    }

    /// The structural row of the report that follows this history.
    pub fn row(&self, now: &Tally) -> Vec<u32> {
        let same_site =
            self.scans.iter().zip(now.sites).filter(|site| site.1).map(|site| *site.0).max();
        let counts: [u32; COUNTS] =
            [now.positive, now.negative, self.positive, self.negative, same_site.unwrap_or(0)];
        let steps = counts.into_iter().flat_map(|count| STEPS.map(|step| count >= step));
        let lasts = [now.last, self.last]
            .map(|last| [Label::Positive, Label::Negative].map(|is| last == Some(is)));
        let flags =
            now.sites.into_iter().chain(lasts.concat()).chain([now.positive > now.negative]);
        (0..).zip(steps.chain(flags)).filter(|column| column.1).map(|column| column.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(labels: &[Label]) -> Tally {
        Tally::new(&[Region::Chest], labels.iter().copied().map(Some))
    }

    #[test]
    fn only_earlier_days_count() {
        let positive = tally(&[Label::Positive]);
        let reports = [Some(9), Some(2), None, Some(2), Some(5)].map(|date| (date, positive));
        let counts: Vec<u32> = History::before_each(&reports).iter().map(|h| h.positive).collect();
        assert_eq!(counts, [3, 0, 0, 0, 2]);
    }

    #[test]
    fn the_last_column_is_the_last_that_a_model_has() {
        let row = History::default().row(&tally(&[Label::Positive]));
        assert_eq!(row.last(), Some(&(STRUCTURAL_COLUMNS as u32 - 1)));
    }
}
