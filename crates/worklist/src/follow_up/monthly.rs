//! A month of the follow-up programme in figures.

use std::ops::RangeInclusive;

use radsift_formats::Date;
use radsift_formats::export::{BYTE_ORDER_MARK, write_row};
use radsift_text::Region;
use serde::Serialize;

use super::schedule::day_or_last;
use super::{Entry, EntryStatus};
use crate::case::Case;
use crate::log::Reason;
use crate::{Provenance, Worklist};

/// The most days overdue in each band but the last.
const AGES: [i32; 3] = [30, 90, 180];
/// The size from which the guidelines ask for a nodule to be followed.
const NODULE_MM: f32 = 6.0;

const REASONS: [(Reason, &str); 5] = [
    (Reason::Done, "Done, by a coordinator's word"),
    (Reason::DoneElsewhere, "Done elsewhere"),
    (Reason::Declined, "Declined"),
    (Reason::NotNeeded, "Not needed"),
    (Reason::Died, "Died"),
];

/// A month in figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MonthlyReport {
    /// Such as `2025-03`.
    pub month: String,
    /// Its last day, or today if that comes first.
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub until: Date,
    /// The figures, section by section.
    pub figures: Vec<MonthlyFigure>,
    /// What screened the reports.
    pub provenance: Provenance,
}

/// One figure of a [`MonthlyReport`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MonthlyFigure {
    /// The heading that it stands under.
    pub section: &'static str,
    /// What is counted.
    pub measure: String,
    /// None where there is nothing to measure.
    pub value: Option<f64>,
    /// For a share, the whole of which `value` is a part.
    pub of: Option<usize>,
}

fn count(section: &'static str, measure: impl Into<String>, value: usize) -> MonthlyFigure {
    MonthlyFigure { section, measure: measure.into(), value: Some(value as f64), of: None }
}

fn share(section: &'static str, measure: &str, all: impl Iterator<Item = bool>) -> MonthlyFigure {
    let all: Vec<bool> = all.collect();
    MonthlyFigure {
        of: Some(all.len()),
        ..count(section, measure, all.iter().filter(|&&is| is).count())
    }
}

impl Worklist {
    /// The report on the month in which `day` lies.
    pub fn monthly(&self, day: Date) -> MonthlyReport {
        let last = day_or_last(day.year(), day.month(), 31).unwrap_or(day);
        let (month, until) = (day.month_number(), last.min(self.today));
        let is_in = |date: Option<Date>| date.is_some_and(|date| date.month_number() == month);
        let cases: Vec<_> = self.cases.iter().filter(|case| is_in(case.report.date)).collect();
        let entries = self.entries().map(|(_, entry)| entry);
        let entries: Vec<_> =
            entries.filter(|entry| entry.status != EntryStatus::Rejected).collect();
        let closed: Vec<_> =
            entries.iter().copied().filter(|entry| is_in(entry.closed_on)).collect();
        let figures = [
            self.screening(&cases, month),
            self.timeliness(entries.iter().copied().filter(|entry| is_in(entry.due())), &closed),
            overdue(&entries, until),
            closures(&closed),
            self.advice(&cases),
        ];
        let month = Date::month_name(month);
        MonthlyReport { month, until, figures: figures.concat(), provenance: self.provenance() }
    }

    fn screening(&self, cases: &[&Case], month: u32) -> Vec<MonthlyFigure> {
        const SECTION: &str = "Reports";
        let screened = cases.len() + self.holdings.receipts.absent(month, cases.iter().copied());
        let any = cases.iter().filter(|case| case.answers.iter().any(|answer| answer.flagged()));
        let of_condition = self.conditions().enumerate().map(|(at, condition)| {
            let flagged = cases.iter().filter(|case| case.answers[at].flagged()).count();
            count(SECTION, format!("Flagged: {}", condition.title), flagged)
        });
        let totals =
            [count(SECTION, "Screened", screened), count(SECTION, "With any flag", any.count())];
        totals.into_iter().chain(of_condition).collect()
    }

    /// A step that was withdrawn or not needed, or whose patient died, was not due after all.
    fn timeliness<'a>(
        &self,
        due: impl Iterator<Item = &'a Entry>,
        closed: &[&Entry],
    ) -> Vec<MonthlyFigure> {
        const SECTION: &str = "Steps";
        let due: Vec<_> = due
            .filter(|entry| entry.status != EntryStatus::Withdrawn)
            .filter(|entry| !matches!(entry.reason, Some(Reason::NotNeeded | Reason::Died)))
            .collect();
        // `None` while there is still time.
        let was_in_time = |entry: &&Entry| {
            let window = entry.need.window?;
            let latest = window.latest(entry.need.from.unwrap_or(window.due));
            match entry.closed_on {
                Some(day) => Some(entry.status == EntryStatus::Done && day.days() <= latest),
                None => (latest < self.today.days()).then_some(false),
            }
        };
        let done = closed.iter().filter(|entry| entry.status == EntryStatus::Done);
        let mut waits: Vec<i32> = done
            .filter_map(|entry| Some(entry.closed_on?.days() - entry.need.from?.days()))
            .collect();
        waits.sort_unstable();
        let middle = |at: usize| waits.get(at).map(|&days| f64::from(days));
        let median = middle(waits.len() / 2).zip(middle(waits.len().saturating_sub(1) / 2));
        vec![
            count(SECTION, "Due in the month", due.len()),
            share(SECTION, "Done in time", due.iter().filter_map(was_in_time)),
            count(
                SECTION,
                "Still in time",
                due.iter().filter(|own| was_in_time(own).is_none()).count(),
            ),
            MonthlyFigure {
                value: median.map(|(high, low)| high.midpoint(low)),
                ..count(SECTION, "Median days from report to done", 0)
            },
        ]
    }

    fn advice(&self, cases: &[&Case]) -> Vec<MonthlyFigure> {
        let lung = self.conditions().position(|condition| condition.name == "lung");
        let is_advised = |case: &&Case| {
            let answer = case.answers.get(lung?).filter(|answer| answer.flagged())?;
            answer.assessment.size_mm.filter(|&mm| mm >= NODULE_MM)?;
            Some(case.steps.iter().any(|step| {
                let is_for_it = step.finding.is_none() && step.regions.contains(&Region::Chest)
                    || Some(case.owner_of(step)) == lung;
                is_for_it
                    && step.modalities().next().is_some()
                    && (step.days.is_some() || step.month.is_some())
            }))
        };
        let measure = "Reports of a lung nodule of 6 mm or more that name a study and an interval";
        vec![share("Advice", measure, cases.iter().filter_map(is_advised))]
    }
}

/// The entries that were open at the end of the day `until`.
fn overdue(entries: &[&Entry], until: Date) -> Vec<MonthlyFigure> {
    const SECTION: &str = "Open at the month's end";
    let was_open = |entry: &&&Entry| {
        entry.need.from <= Some(until)
            && entry.closed_on.map_or(entry.status.is_open(), |day| day > until)
    };
    let open = || entries.iter().filter(was_open);
    let late = |days: RangeInclusive<i32>| {
        open()
            .filter_map(|entry| entry.due())
            .filter(|due| days.contains(&(until.days() - due.days())))
            .count()
    };
    let (mut figures, mut least) = (Vec::new(), 1);
    for most in AGES {
        figures.push(count(
            SECTION,
            format!("Overdue by {least} to {most} days"),
            late(least..=most),
        ));
        least = most + 1;
    }
    let undated = |is_plan: bool| {
        open()
            .filter(|entry| entry.due().is_none() && entry.need.actions.is_empty() == is_plan)
            .count()
    };
    figures.extend([
        count(SECTION, format!("Overdue by over {} days", least - 1), late(least..=i32::MAX)),
        count(SECTION, "Not yet due", late(i32::MIN..=0)),
        count(SECTION, "With no due date", undated(false)),
        count(SECTION, "In need of a plan", undated(true)),
    ]);
    figures
}

fn closures(closed: &[&Entry]) -> Vec<MonthlyFigure> {
    const SECTION: &str = "Closed in the month";
    let by_report =
        |status| closed.iter().filter(|own| own.reason.is_none() && own.status == status).count();
    let by_hand = REASONS.map(|(reason, words)| {
        count(SECTION, words, closed.iter().filter(|entry| entry.reason == Some(reason)).count())
    });
    let reports = [
        count(SECTION, "Done, by a later report", by_report(EntryStatus::Done)),
        count(SECTION, "Replaced by a later report", by_report(EntryStatus::Withdrawn)),
    ];
    reports.into_iter().chain(by_hand).collect()
}

impl MonthlyReport {
    /// As CSV, with a row for each figure.
    pub fn csv(&self) -> Vec<u8> {
        let mut out = BYTE_ORDER_MARK.as_bytes().to_vec();
        let names = ["month", "until", "section", "measure", "value", "of"];
        write_row(&mut out, names.into_iter().chain(Provenance::COLUMNS));
        let (until, provenance) = (self.until.to_string(), self.provenance.cells());
        for MonthlyFigure { section, measure, value, of } in &self.figures {
            let value = value.map(|value| value.to_string()).unwrap_or_default();
            let of = of.map(|whole| whole.to_string()).unwrap_or_default();
            let cells = [&*self.month, &until, section, measure, &value, &of];
            write_row(&mut out, cells.into_iter().chain(provenance.iter().map(String::as_str)));
        }
        out
    }
}
