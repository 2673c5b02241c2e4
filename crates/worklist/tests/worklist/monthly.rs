use radsift_worklist::MonthlyReport;

use crate::actions::ADVISED;
use crate::*;

fn figure(report: &MonthlyReport, start: &str) -> (Option<f64>, Option<usize>) {
    let found = report.figures.iter().find(|figure| figure.measure.starts_with(start)).unwrap();
    (found.value, found.of)
}

#[test]
fn a_month_counts_what_fell_due_and_what_was_open_at_its_end() {
    let first = |id, patient| (id, (patient, "2025-01-06", "CT chest", ADVISED));
    let mut worklist = open_export(&[
        first("A", "1"),
        ("A2", ("1", "2025-07-05", "CT chest", CLEAR_LUNGS)),
        first("B", "2"),
        ("B2", ("2", "2025-07-25", "CT chest", CLEAR_LUNGS)),
        first("C", "3"),
        ("C2", ("3", "2025-10-01", "CT chest", CLEAR_LUNGS)),
        first("D", "4"),
        first("E", "5"),
        ("F", ("6", "2025-01-20", "CT chest", NODULE)),
        ("G", ("7", "2025-01-20", "CT chest", CLEAR_LUNGS)),
    ]);
    change(
        &mut worklist,
        "Al",
        "E",
        Change::Close { reason: Reason::NotNeeded, on: day("2025-07-10") },
    );
    let [january, july, november] =
        ["2025-01-15", "2025-07-15", "2025-11-15"].map(|within| worklist.monthly(day(within)));
    for (report, measure, value, of) in [
        (&january, "Screened", 7.0, None),
        (&january, "Flagged: Lung", 6.0, None),
        (&january, "Reports of a lung nodule", 5.0, Some(6)),
        (&january, "Not yet due", 5.0, None),
        (&july, "Due in the month", 4.0, None),
        (&july, "Done in time", 2.0, Some(4)),
        (&july, "Median", 190.0, None),
        (&july, "Overdue by 1 to 30", 2.0, None),
        (&july, "In need of a plan", 1.0, None),
        (&july, "Done, by a later report", 2.0, None),
        (&july, "Not needed", 1.0, None),
        (&november, "Overdue by 91 to 180", 1.0, None),
    ] {
        assert_eq!(figure(report, measure), (Some(value), of), "{} {measure}", report.month);
    }
    assert_eq!(figure(&november, "Median").0, None);
    let csv = String::from_utf8(july.csv()).unwrap();
    assert!(
        csv.contains("2025-07,2025-07-31,Steps,Done in time,2,4,") && csv.contains(",liver:"),
        "{csv}"
    );
    assert_eq!(merge(None, &save(&mut worklist)).monthly(day("2025-01-15")), january);
}
