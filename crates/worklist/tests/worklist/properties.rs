use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use radsift_model::{Label, Verdict};
use radsift_worklist::screen_ahead;

use crate::*;

const ADVISED: &str = "Findings: A suspicious 9 mm lung nodule. CT in 3 months is recommended.";

fn lines() -> impl Strategy<Value = Vec<Line<'static>>> {
    let line = (
        select(&["", "a", "b", "c"][..]),
        select(&["", "2025-01-01", "2025-01-02", "2025-04-10", "2025-11-30"][..]),
        select(&["", "CT chest", "XR chest", "MRI liver"][..]),
        select(&[NODULE, CLEAR_LUNGS, MASS, CLEAR_LIVER, ADVISED, "Knee effusion."][..]),
    );
    prop::collection::vec(line, 1..12)
}

fn actions() -> impl Strategy<Value = Vec<(usize, usize, ReviewAction)>> {
    let marks = [None, Some(Label::Positive), Some(Label::Negative)]
        .map(|label| ReviewAction::Mark { sentence: 0, label });
    let action = select(
        [[ReviewAction::Confirm, ReviewAction::Reject, ReviewAction::Clear], marks].concat(),
    );
    prop::collection::vec(
        (0..12_usize, 0..SCREENER.with(|screener| screener.models().len()), action),
        0..12,
    )
}

fn act(worklist: &mut Worklist, actions: &[(usize, usize, ReviewAction)]) -> Vec<Revision> {
    let count = worklist.overview().counts.reports;
    actions
        .iter()
        .map(|&(id, condition, action)| decide(worklist, id % count, condition, action))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_report_or_flagged_patient_is_lost(lines in lines(), actions in actions()) {
        let mut worklist = open(&lines);
        act(&mut worklist, &actions);
        let kinds = [VerdictFilter::Flagged, VerdictFilter::NotFlagged, VerdictFilter::NotAssessed];
        let mut listed = kinds.map(|filter| ids(&reports(&worklist, filter))).concat();
        listed.sort_unstable();
        prop_assert_eq!(listed, (0..lines.len()).collect::<Vec<_>>());

        let patients = |filter| find(&worklist, List::Patients(filter), None, "");
        let all = patients(VerdictFilter::All);
        prop_assert_eq!(kinds.map(|filter| patients(filter).len()).iter().sum::<usize>(), all.len());
        prop_assert_eq!(all.iter().flat_map(|row| &row.counts).map(|counts| counts.reports).sum::<usize>(), lines.len());
        for (condition, series) in worklist.surveillance().series.iter().enumerate() {
            let flagged = all.iter().filter(|row| row.statuses[condition].verdict == Verdict::Flagged).count();
            prop_assert_eq!(series.flagged.iter().sum::<usize>() + series.undated + series.outside, flagged);
            prop_assert_eq!(find(&worklist, List::Patients(VerdictFilter::NewAlerts), Some(condition), "").len(), flagged);
        }
    }

    #[test]
    fn screening_ahead_changes_nothing_wherever_the_start_ends(lines in lines(), ids in prop::collection::vec(select(&["A", "B", "C", "D"][..]), 12), end: prop::sample::Index) {
        // A later row with the same id may correct one in the start.
        let file = export_of(&ids.into_iter().zip(lines).collect::<Vec<_>>());
        let [mut alone, mut helped] = [0, end.index(file.len())].map(|end| {
            let (mut intake, screener) = (Intake::default(), SCREENER.with(Rc::clone));
            read_into(&mut intake, &[("export.csv", file.as_bytes())]);
            let ahead = screen_ahead(Input::new("export.csv", &file.as_bytes()[..end]), &screener, "salt");
            let mut loading = Loading::new(intake, screener, "salt".to_owned(), None);
            loading.take_ahead(&ahead);
            loading.finish(None, &[], today()).0
        });
        prop_assert_eq!(reports(&helped, VerdictFilter::All), reports(&alone, VerdictFilter::All));
        prop_assert_eq!(entries(&helped, FollowUpFilter::All), entries(&alone, FollowUpFilter::All));
        prop_assert_eq!(helped.decide(0, LUNG, ReviewAction::Confirm), alone.decide(0, LUNG, ReviewAction::Confirm));
    }

    #[test]
    fn each_step_is_listed_once_whatever_the_review(lines in lines(), actions in actions()) {
        let mut worklist = open(&lines);
        act(&mut worklist, &actions);
        let steps = entries(&worklist, FollowUpFilter::All).into_iter().filter(|entry| !entry.actions.is_empty());
        let mut listed: Vec<usize> = steps.map(|entry| entry.report.unwrap().parse().unwrap()).collect();
        listed.sort_unstable();
        prop_assert_eq!(listed, (0..lines.len()).filter(|&id| lines[id].3 == ADVISED).collect::<Vec<_>>());
    }

    #[test]
    fn stored_decisions_restore_the_same_worklist_and_undo_returns_to_the_first(lines in lines(), actions in actions()) {
        let (mut worklist, mut reloaded) = (open(&lines), open(&lines));
        let untouched = reports(&worklist, VerdictFilter::All);
        let (before, after): (Vec<_>, Vec<_>) = act(&mut worklist, &actions).into_iter().map(|done| (done.before, done.after)).unzip();
        reloaded.apply(&after);
        prop_assert_eq!(reports(&reloaded, VerdictFilter::All), reports(&worklist, VerdictFilter::All));
        prop_assert_eq!(reloaded.labels_jsonl(), worklist.labels_jsonl());

        worklist.apply(&before.into_iter().rev().collect::<Vec<_>>());
        prop_assert_eq!(reports(&worklist, VerdictFilter::All), untouched);
    }
}
