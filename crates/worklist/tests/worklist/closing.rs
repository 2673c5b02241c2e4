//! What a later report does to an entry, by the examples in `closing.tsv`.

use std::collections::BTreeMap;

use radsift_worklist::word;

use crate::*;

#[test]
fn only_what_is_evident_takes_an_entry_off_the_list() {
    let (mut sources, mut wrong) = (BTreeMap::new(), Vec::new());
    let table = include_str!("closing.tsv")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    for line in table {
        let cells: Vec<_> = line.split('\t').map(|cell| cell.replace('¶', "\n")).collect();
        if cells[0].starts_with('@') {
            sources.insert(cells[0][1..].to_owned(), cells);
            continue;
        }
        let source = &sources[&cells[0]];
        let worklist = open(&[
            ("p", "2025-01-06", &source[1], &source[2]),
            ("p", &cells[1], &cells[2], &cells[3]),
        ]);
        let mut own = entries(&worklist, FollowUpFilter::All);
        own.retain(|entry| entry.report.as_deref() == Some("0"));
        own.sort_by_key(|entry| entry.due);
        let state = |entry: &FollowUp| match entry.doubt {
            Some(doubt) => format!("{}:{}", word(entry.status), word(doubt)),
            None => word(entry.status),
        };
        let found = own.iter().map(state).collect::<Vec<_>>().join(" ");
        if found != cells[4] {
            wrong.push(format!("{found} <- {line}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_stranger_closes_nothing_and_no_more_does_a_report_with_no_patient() {
    let text = format!("{NODULE} CT in 3 months is recommended.");
    for [first, second] in [["p", "q"], ["NULL", "NULL"]] {
        let worklist = open(&[
            (first, "2025-01-01", "CT chest", &text),
            (second, "2025-04-01", "CT chest", CLEAR_LUNGS),
        ]);
        assert_eq!(entry(&worklist, "0").status, EntryStatus::Overdue);
    }
}

#[test]
fn a_study_dated_ahead_counts_once_its_day_has_come() {
    let text = format!("{NODULE} CT in 12 months is recommended.");
    let mut worklist = open(&[
        ("p", "2025-01-01", "CT chest", &text),
        ("p", "2025-12-20", "CT chest", CLEAR_LUNGS),
    ]);
    assert_eq!(entry(&worklist, "0").status, EntryStatus::Upcoming);
    worklist.set_today(day("2025-12-20"));
    assert_eq!(entry(&worklist, "0").closed_on, Some(day("2025-12-20")));
}
