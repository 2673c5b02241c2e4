//! Saving a list, opening it again, and merging two colleagues' copies.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use radsift_worklist::EntryStatus::*;
use radsift_worklist::{Review, SavedListError};
use serde_json::Value;

use crate::actions::{ADVISED, FIRST};
use crate::*;

/// Two colleagues' copies of a list with one entry.
fn copies() -> [Worklist; 2] {
    let saved = save(&mut open_export(&[FIRST]));
    [merge(None, &saved), merge(None, &saved)]
}

#[test]
fn a_list_keeps_only_the_reports_that_it_needs_and_counts_the_rest_once() {
    let rows = [
        ("Z", ("7", "2024-01-06", "CT chest", "Findings: Clear before.")),
        FIRST,
        ("B", ("7", "2025-01-08", "XR hand", "Findings: No fracture since.")),
        ("C", ("stranger", "2025-01-08", "CT chest", CLEAR_LUNGS)),
    ];
    let saved = save(&mut open_export(&rows));
    let json = String::from_utf8_lossy(&saved);
    assert!(json.contains("since") && !json.contains("before") && !json.contains("stranger"));

    let screened = |worklist: &Worklist| worklist.monthly(day("2025-01-01")).figures[0].value;
    let reopened = merge(None, &saved);
    assert_eq!((screened(&reopened), reopened.estimate_misses(LUNG).unflagged), (Some(3.0), 0));
    assert!(!reopened.surveillance().whole[0]);
    let again = add(merge(Some(reopened), &saved), &export_of(&rows[2..]));
    assert_eq!((screened(&again), again.overview().counts.reports), (Some(3.0), 3));
}

#[test]
fn changes_that_disagree_are_shown_and_close_nothing_until_someone_chooses() {
    let [mut ours, mut theirs] = copies();
    change(&mut ours, "Al", "A", Change::Book { on: day("2025-12-10") });
    change(&mut theirs, "Bo", "A", close(Reason::Declined));
    change(&mut theirs, "Bo", "A", Change::Note { text: "Phoned.".into() });
    let theirs = save(&mut theirs);
    let mut both = merge(Some(ours), &theirs);
    let merged = entry(&both, "A");
    assert_eq!(
        (merged.conflict, merged.to_do, merged.status, merged.notes.len()),
        (true, true, Booked, 1)
    );
    let history = both.entry(&merged.entry).unwrap().history;
    assert_eq!(Vec::from_iter(history.iter().map(|own| own.in_conflict)), [true, true, false]);

    change(&mut both, "Al", "A", close(Reason::Declined));
    let settled = entry(&merge(Some(both), &theirs), "A");
    assert_eq!((settled.conflict, settled.status), (false, Closed));
}

#[test]
fn a_change_made_after_seeing_a_colleagues_is_no_conflict_nor_is_the_same_change() {
    let [mut ours, mut theirs] = copies();
    change(&mut ours, "Al", "A", Change::Assign { owner: "Al".into() });
    change(&mut theirs, "Bo", "A", Change::Assign { owner: "Al".into() });
    let mut theirs = merge(Some(theirs), &save(&mut ours));
    assert!(!entry(&theirs, "A").conflict);
    change(&mut theirs, "Bo", "A", Change::Assign { owner: "Bo".into() });
    let merged = entry(&merge(Some(ours), &save(&mut theirs)), "A");
    assert_eq!((merged.conflict, merged.owner.as_deref()), (false, Some("Bo")));
}

#[test]
fn reviews_travel_with_the_list_and_a_disputed_flag_stands() {
    let saved = save(&mut open(&[("p", "2025-01-01", "CT chest", NODULE)]));
    let [mut ours, mut theirs] = [merge(None, &saved), merge(None, &saved)];
    decide(&mut ours, 0, LUNG, ReviewAction::Confirm);
    decide(&mut theirs, 0, LUNG, ReviewAction::Reject);
    let theirs = save(&mut theirs);
    let elsewhere = changed(None, "another", |intake| {
        intake.open(SavedList::from_json(&theirs).unwrap(), BUILD)
    });
    assert_eq!(entry(&elsewhere, "0").status, Rejected);

    let state = |worklist: &Worklist| {
        let status = &row(worklist, 0).statuses[LUNG];
        (status.review, status.awaits_review)
    };
    let mut both = merge(None, &save(&mut merge(Some(ours), &theirs)));
    assert_eq!(state(&both), (Some(Review::Confirmed), true));
    decide(&mut both, 0, LUNG, ReviewAction::Confirm);
    assert_eq!(state(&merge(Some(both), &theirs)), (Some(Review::Confirmed), false));
}

#[test]
fn only_the_same_build_models_and_stock_text_take_their_verdicts_from_the_list() {
    let rows = [FIRST, ("B", ("8", "2025-01-08", "MRI liver", MASS))];
    let saved = save(&mut open_export(&rows));
    let reopen = |build: &str, screener: Screener| {
        let mut intake = Intake::default();
        intake.open(SavedList::from_json(&saved).unwrap(), build);
        let loading = Loading::new(intake, Rc::new(screener), "salt".to_owned(), None);
        let screened = loading.left();
        let worklist = loading.finish(None, &[], today()).0;
        (screened, reports(&worklist, VerdictFilter::All), entries(&worklist, FollowUpFilter::All))
    };
    let screener = || Screener::new(bundled()).unwrap();
    let (recalled, afresh) = (reopen(BUILD, screener()), reopen("another", screener()));
    assert_eq!((recalled.0, afresh.0), (0, 2));
    assert_eq!((recalled.1, recalled.2), (afresh.1, afresh.2));
    let stock =
        radsift_text::StockText::new("Thank you for referring this patient to our department.");
    assert_eq!(reopen(BUILD, screener().without(stock.unwrap())).0, 2);
    assert_eq!(reopen(BUILD, Screener::new(bundled()[..2].to_vec()).unwrap()).0, 2);
}

#[test]
fn a_reopened_list_stores_its_reviews_under_the_salt_of_its_own_browser() {
    let lines = [("p", "2025-01-01", "CT chest", NODULE)];
    let saved = save(&mut open(&lines));
    for salt in ["salt", "another"] {
        let reopened =
            changed(None, salt, |intake| intake.open(SavedList::from_json(&saved).unwrap(), BUILD));
        let [listed, direct] = [reopened, open_salted(&lines, salt)]
            .map(|mut worklist| decide(&mut worklist, 0, LUNG, ReviewAction::Confirm));
        assert_eq!(listed, direct);
    }
}

#[test]
fn a_report_that_is_corrected_beside_a_list_is_screened_again() {
    let saved = save(&mut open_export(&[("A", ("7", "2025-01-06", "CT chest", NODULE))]));
    let text = format!("{NODULE}\nADDENDUM: {MASS}");
    let export = export_of(&[("A", ("7", "2025-01-06", "CT chest", &text))]);
    let worklist = changed(None, "salt", |intake| {
        intake.open(SavedList::from_json(&saved).unwrap(), BUILD);
        read_into(intake, &[("export.csv", export.as_bytes())]);
    });
    let all = reports(&worklist, VerdictFilter::All);
    assert_eq!((all.len(), all[0].statuses[LIVER].verdict), (1, radsift_model::Verdict::Flagged));
}

#[test]
fn a_file_that_is_no_whole_list_is_refused_with_the_cause() {
    let saved = String::from_utf8(save(&mut open_export(&[FIRST]))).unwrap();
    for (json, error) in [
        ("Dear colleague".to_owned(), SavedListError::Foreign),
        (saved.replace("radsift-list", "other"), SavedListError::Foreign),
        (saved.replacen("\"version\":1", "\"version\":2", 1), SavedListError::Newer),
        (saved.replace("\"actions\":[]", "\"actions\":3"), SavedListError::Damaged),
    ] {
        assert_eq!(SavedList::from_json(json.as_bytes()).unwrap_err(), error);
    }
}

/// Exports that overlap, and that correct and add to each other's reports.
fn exports() -> impl Strategy<Value = Vec<String>> {
    const ADDENDED: &str = "Findings: A 9 mm nodule in the right upper lobe. CT in 6 months is recommended.\n\
        ADDENDUM: CT is recommended in 3 months rather than 6.";
    let places = [
        ("A", "7", "2025-01-06"),
        ("B", "7", "2025-04-10"),
        ("C", "007", "2025-07-08"),
        ("D", "8", "2025-01-06"),
        ("E", "8", "2025-07-08"),
        ("F", "", "2025-01-06"),
    ];
    let texts = [ADVISED, ADDENDED, NODULE, CLEAR_LUNGS, MASS];
    let row = (select(places.to_vec()), select(texts.to_vec()))
        .prop_map(|((id, patient, date), text)| (id, (patient, date, "CT chest", text)));
    vec(vec(row, 1..4).prop_map(|rows| export_of(&rows)), 1..5)
}

/// Each a change to the entry at some place in the list, or with none an undoing of an earlier one.
fn changes() -> impl Strategy<Value = Vec<(usize, Option<Change>)>> {
    let all = vec![
        Change::Book { on: day("2025-12-10") },
        close(Reason::Declined),
        close(Reason::DoneElsewhere),
        Change::Reschedule { due: day("2026-01-05") },
        Change::Assign { owner: "Al".into() },
        Change::Assign { owner: "Bo".into() },
        Change::Note { text: "Phoned.".into() },
    ];
    vec((0..8_usize, proptest::option::weighted(0.8, select(all))), 0..6)
}

/// Makes the changes, and returns the ids of the actions.
fn work(worklist: &mut Worklist, changes: Vec<(usize, Option<Change>)>) -> Vec<String> {
    let mut done: Vec<String> = Vec::new();
    for (at, change) in changes {
        let all = entries(worklist, FollowUpFilter::All);
        let request = match change {
            Some(change) => all
                .get(at % all.len().max(1))
                .map(|own| Request::Change { entry: own.entry.clone(), change }),
            None => done.get(at).map(|action| Request::Undo { action: action.clone() }),
        };
        done.extend(
            request.map(|request| worklist.act(request, stamp("Al")).unwrap().stamp.id.clone()),
        );
    }
    done
}

fn logged(worklist: &Worklist) -> Vec<String> {
    let saved: Value = serde_json::from_slice(&json_of(worklist)).unwrap();
    let id = |action: &Value| action["stamp"]["id"].as_str().unwrap().to_owned();
    saved["actions"].as_array().unwrap().iter().map(id).collect()
}

fn all(worklist: &Worklist) -> Vec<FollowUp> {
    entries(worklist, FollowUpFilter::All)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_order_of_files_changes_nothing(files in exports(), turn in 0..4_usize) {
        let named: Vec<File> = files.iter().map(|file| ("export.csv", file.as_bytes())).collect();
        let together = open_files(&named, "salt");
        let mut files = files.clone();
        files.reverse();
        let turn = turn % files.len();
        files.rotate_left(turn);
        let singly = files.iter().fold(open(&[]), |open, file| add(open, file));
        prop_assert_eq!(all(&singly), all(&together));
        prop_assert_eq!(singly.results_csv(None), together.results_csv(None));
    }

    #[test]
    fn a_reopened_list_is_the_list_that_was_saved(files in exports(), changes in changes()) {
        let mut worklist = files.iter().fold(open(&[]), |open, file| add(open, file));
        work(&mut worklist, changes);
        prop_assert_eq!(all(&merge(None, &save(&mut worklist))), all(&worklist));
    }

    #[test]
    fn merging_loses_no_action_in_either_order(files in exports(), ours in changes(), theirs in changes()) {
        let start = save(&mut add(open(&[]), &files[0]));
        let mut done = Vec::new();
        let [ours, theirs] = [(0, ours), (1, theirs)].map(|(turn, changes)| {
            let own = files.iter().skip(1 + turn).step_by(2);
            let mut worklist = own.fold(merge(None, &start), |open, file| add(open, file));
            done.extend(work(&mut worklist, changes));
            save(&mut worklist)
        });
        let [forward, backward] = [[&ours, &theirs], [&theirs, &ours]].map(|[a, b]| merge(Some(merge(None, a)), b));
        prop_assert_eq!(&logged(&forward), &done);
        prop_assert_eq!(all(&forward), all(&backward));

        // Each action that stands can be seen on some entry.
        let histories = all(&forward).into_iter().flat_map(|own| forward.entry(&own.entry).unwrap().history);
        let shown: Vec<_> = histories.map(|recorded| recorded.stamp.id).collect();
        let saved: Value = serde_json::from_slice(&json_of(&forward)).unwrap();
        let actions = saved["actions"].as_array().unwrap();
        for (action, id) in actions.iter().zip(&done) {
            let is_undone = actions.iter().any(|other| other["change"]["of"] == **id);
            prop_assert!(shown.contains(id) || is_undone || action["change"]["kind"] == "undo");
        }
        let expected = all(&forward);
        prop_assert_eq!(all(&merge(Some(forward), &ours)), expected);
    }
}
