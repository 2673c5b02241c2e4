//! A coordinator's work on an entry.

use radsift_text::{Region, StepAction};
use radsift_worklist::EntryStatus::*;
use radsift_worklist::Refusal;

use crate::*;

pub const ADVISED: &str =
    "Findings: A 9 mm nodule in the right upper lobe. CT in 6 months is recommended.";
pub const FIRST: (&str, Line) = ("A", ("7", "2025-01-06", "CT chest", ADVISED));

fn undo(worklist: &mut Worklist, action: String) {
    worklist.act(Request::Undo { action }, stamp("Bo")).unwrap();
}

fn plan(due: Option<&str>) -> Change {
    let (from, text) = (day("2025-06-01"), "Asked for by the clinic".to_owned());
    Change::Plan {
        action: StepAction::Ct,
        region: Some(Region::Chest),
        due: due.map(day),
        from,
        text,
    }
}

fn scan(id: &'static str, date: &'static str) -> String {
    export_of(&[(id, ("7", date, "CT chest", CLEAR_LUNGS))])
}

#[test]
fn each_change_shows_says_who_and_can_be_undone() {
    let cases = [
        (Change::Book { on: day("2025-12-10") }, Booked),
        (Change::Book { on: day("2025-11-10") }, NoReport),
        (close(Reason::DoneElsewhere), Done),
        (close(Reason::Declined), Closed),
        (close(Reason::NotNeeded), Closed),
        (Change::Reschedule { due: day("2026-03-01") }, Upcoming),
        (Change::Assign { owner: "Bo".into() }, Overdue),
        (Change::Note { text: "Left a message.".into() }, Overdue),
    ];
    for (made, status) in cases {
        let mut worklist = open_export(&[FIRST]);
        let before = entry(&worklist, "A");
        let action = change(&mut worklist, "Al", "A", made.clone());
        let after = entry(&worklist, "A");
        assert!(after != before && after.status == status, "{made:?}");
        assert!(worklist.labels_jsonl().is_empty(), "closing is no review");

        undo(&mut worklist, action);
        assert_eq!(entry(&worklist, "A"), before);
        let [recorded] = &worklist.entry(&before.entry).unwrap().history[..] else { panic!() };
        assert_eq!((&*recorded.stamp.by, &*recorded.undone.as_ref().unwrap().by), ("Al", "Bo"));
    }
}

#[test]
fn a_study_does_a_booked_entry_and_is_judged_by_the_new_due_date() {
    let mut worklist = open_export(&[FIRST]);
    change(&mut worklist, "Al", "A", Change::Book { on: day("2025-07-07") });
    let mut worklist = add(worklist, &scan("B", "2025-07-07"));
    assert_eq!(entry(&worklist, "A").status, Done);
    change(&mut worklist, "Al", "A", Change::Reschedule { due: day("2025-12-06") });
    assert_eq!(entry(&worklist, "A").status, PossiblyDone);
}

#[test]
fn one_request_settles_a_near_match_either_way() {
    for (done, expected) in [(true, (Done, Some(day("2025-05-01")))), (false, (Overdue, None))] {
        let mut worklist = add(open_export(&[FIRST]), &scan("B", "2025-05-01"));
        let id = entry(&worklist, "A").entry;
        assert_eq!(worklist.entry(&id).unwrap().later.unwrap().heading.id, "B");
        worklist.act(Request::Settle { entry: id, done }, stamp("Al")).unwrap();
        let settled = entry(&worklist, "A");
        assert_eq!((settled.status, settled.closed_on), expected);
        assert_eq!(entry(&add(worklist, &scan("C", "2025-08-01")), "A").status, Done);
    }
}

#[test]
fn a_death_closes_all_the_patients_entries_but_none_from_after_it() {
    let mut worklist = open_export(&[
        FIRST,
        ("B", ("7", "2025-02-01", "CT abdomen", MASS)),
        ("C", ("8", "2025-02-01", "CT abdomen", MASS)),
        ("D", ("7", "2025-11-25", "US renal", RENAL_MASS)),
    ]);
    change(&mut worklist, "Al", "A", close(Reason::Died));
    assert_eq!(
        ["A", "B", "C", "D"].map(|id| entry(&worklist, id).status),
        [Closed, Closed, NeedsPlan, NeedsPlan]
    );
}

#[test]
fn a_plan_makes_a_step_that_a_later_study_does() {
    let mut worklist = open_export(&[("A", ("7", "2025-01-06", "CT chest", NODULE))]);
    change(&mut worklist, "Al", "A", plan(Some("2025-09-01")));
    let planned = entry(&worklist, "A");
    assert_eq!((planned.status, &*planned.step), (Overdue, "CT (chest)"));
    assert_eq!(entry(&add(worklist, &scan("B", "2025-09-02")), "A").status, Done);
}

#[test]
fn an_entry_added_by_hand_waits_for_its_patients_first_report() {
    let mut worklist = open(&[]);
    let request = |patient: &str| Request::Add { patient: patient.to_owned(), change: plan(None) };
    assert_eq!(worklist.act(request("N/A"), stamp("Al")), Err(Refusal::Patient));
    let action = worklist.act(request("7"), stamp("Al")).unwrap().stamp.id.clone();
    assert_eq!(entries(&worklist, FollowUpFilter::Today)[0].status, NoInterval);

    let mut worklist = add(worklist, &scan("B", "2025-07-01").replace(",7,", ",007,"));
    let [done] = &entries(&worklist, FollowUpFilter::All)[..] else { panic!() };
    assert_eq!((done.status, done.patient.as_deref()), (Done, Some("007")));
    undo(&mut worklist, action);
    assert_eq!(entries(&worklist, FollowUpFilter::All), []);
}

#[test]
fn an_outside_report_does_one_entry_and_gives_another_until_it_is_taken_back() {
    let mut worklist = open_export(&[FIRST]);
    let text = format!("{CLEAR_LUNGS} There is a 2 cm thyroid nodule. Ultrasound is advised.");
    let change = Change::Report { date: day("2025-07-01"), exam: "CT chest".into(), text };
    let action = worklist.act(Request::Add { patient: "7".into(), change }, stamp("Al")).unwrap();
    let statuses = |worklist: &Worklist| {
        Vec::from_iter(entries(worklist, FollowUpFilter::All).iter().map(|own| own.status))
    };
    assert_eq!(statuses(&worklist), [NoInterval, Done]);
    let mut worklist = merge(None, &save(&mut worklist));
    assert_eq!(statuses(&worklist), [NoInterval, Done]);
    undo(&mut worklist, action.stamp.id.clone());
    assert_eq!((statuses(&worklist), worklist.overview().counts.reports), (vec![Overdue], 1));
}

#[test]
fn an_addendum_takes_over_the_owner_and_the_notes_but_not_a_closure() {
    let mut worklist = open_export(&[FIRST]);
    change(&mut worklist, "Al", "A", Change::Assign { owner: "Bo".into() });
    change(&mut worklist, "Al", "A", close(Reason::Declined));
    let addended = |addendum: &str| {
        let text = format!("{ADVISED}\nADDENDUM: {addendum}");
        let worklist = merge(None, &json_of(&worklist));
        add(worklist, &export_of(&[("A", ("7", "2025-01-06", "CT chest", &text))]))
    };
    let all = entries(&addended("Discussed with the ward."), FollowUpFilter::All);
    assert_eq!((all.len(), all[0].status), (1, Closed));
    let open =
        entries(&addended("CT is recommended in 12 months rather than 6."), FollowUpFilter::Open);
    assert_eq!(
        (open.len(), open[0].due, open[0].owner.as_deref()),
        (1, Some(day("2026-01-06")), Some("Bo"))
    );
}

#[test]
fn withdrawn_advice_stays_on_todays_list_while_it_has_an_appointment() {
    let mut worklist = open_export(&[FIRST]);
    change(&mut worklist, "Al", "A", Change::Book { on: day("2025-12-10") });
    let text =
        format!("{ADVISED}\nADDENDUM: The nodule is calcified and benign. No follow-up is needed.");
    let worklist = add(worklist, &export_of(&[("A", ("7", "2025-01-06", "CT chest", &text))]));
    let entry = entry(&worklist, "A");
    assert_eq!((entry.status, entry.to_do), (Withdrawn, true));
}

#[test]
fn work_follows_a_patient_who_is_merged_and_outlasts_its_report() {
    let mut worklist = open_export(&[FIRST]);
    change(&mut worklist, "Al", "A", Change::Assign { owner: "Bo".into() });
    let worklist = add(worklist, "MSH|^~\\&|||||||ADT^A40\rPID|1||99\rMRG|7\r");
    let merged = entry(&worklist, "A");
    assert_eq!((merged.patient.as_deref(), merged.owner.as_deref()), (Some("99"), Some("Bo")));

    let worklist = add(
        worklist,
        "Accession,MRN,Exam date,Status,Report\nA,7,2025-01-06,Entered in error,Wrong patient.\n",
    );
    let kept = entry(&worklist, "A");
    assert_eq!((worklist.overview().counts.reports, kept.status), (0, Overdue));
    assert!(kept.quote.contains("CT in 6 months"));
}

#[test]
fn work_on_a_report_with_no_patient_stays_off_another_files_row() {
    let file = |size: u32| format!("id,text\n1,Findings: A spiculated {size} mm lung nodule.\n");
    let mut worklist = add(open(&[]), &file(12));
    change(&mut worklist, "Al", "1", close(Reason::NotNeeded));
    let all = entries(&add(worklist, &file(15)), FollowUpFilter::All);
    let states: Vec<_> = all.iter().map(|entry| (entry.status, &*entry.finding)).collect();
    assert_eq!(states, [(NeedsPlan, "lung, 15 mm"), (Closed, "lung, 12 mm")]);
}

#[test]
fn a_closure_cannot_be_dated_ahead() {
    let mut worklist = open_export(&[FIRST]);
    let change = Change::Close { reason: Reason::DoneElsewhere, on: day("2025-12-02") };
    let request = Request::Change { entry: entry(&worklist, "A").entry, change };
    assert_eq!(worklist.act(request, stamp("Al")), Err(Refusal::Future));
}
