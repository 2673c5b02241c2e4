//! When a step falls due, and how early or late a study may be.

use radsift_formats::Date;
use radsift_text::{Month, Step};

/// A study may miss its time by a quarter of the interval, and at most by this many days.
const MOST_LEEWAY: i32 = 60;
const DAYS_IN_MONTH: f32 = 365.25 / 12.0;

/// The time in which a step is to be done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub opens: Date,
    pub due: Date,
}

impl Window {
    /// The time that a step names, if it does, in a report of the day `from`.
    pub fn of(step: &Step, from: Option<Date>) -> Option<Self> {
        if let Some(end) = step.days.or(step.from_days) {
            let (from, start) = (from?, step.from_days.unwrap_or(end));
            return Some(Self { opens: after(from, start)?, due: after(from, end)? });
        }
        let Month { year, month } = step.month?;
        let (year, month) = (u32::from(year), u32::from(month));
        Some(Self { opens: Date::new(year, month, 1)?, due: day_or_last(year, month, 31)? })
    }

    /// This window, or none, with the due date that a coordinator chose. A deadline stays one, and a
    /// time to wait moves with it.
    pub fn moved(window: Option<Self>, from: Option<Date>, due: Date) -> Self {
        let waits = window.filter(|window| Some(window.opens) > from);
        let opens = match waits {
            Some(old) => Date::from_days(old.opens.days() + due.days() - old.due.days()),
            None => from,
        };
        Self { opens: opens.unwrap_or(due), due }
    }

    /// The first day, counted from 1970, on which a study is not too early.
    pub fn earliest(self, from: Date) -> i32 {
        self.opens.days() - leeway(from, self.opens)
    }

    /// The first day on which a study is near enough to be worth a look: half way there.
    pub fn halfway(self, from: Date) -> i32 {
        from.days().midpoint(self.opens.days())
    }

    /// The last day on which a study is in time.
    pub fn latest(self, from: Date) -> i32 {
        self.due.days() + leeway(from, self.due)
    }
}

fn leeway(from: Date, to: Date) -> i32 {
    ((to.days() - from.days()) / 4).clamp(0, MOST_LEEWAY)
}

/// An interval that was stated in months counts those of the calendar.
fn after(date: Date, days: u32) -> Option<Date> {
    let months = (days as f32 / DAYS_IN_MONTH).round();
    if (months * DAYS_IN_MONTH).round() as u32 != days {
        return Date::from_days(date.days().saturating_add_unsigned(days));
    }
    let month = date.month_number().saturating_add(months as u32);
    day_or_last(month / 12, month % 12 + 1, date.day())
}

pub(super) fn day_or_last(year: u32, month: u32, day: u32) -> Option<Date> {
    (day.min(28)..=day).rev().find_map(|day| Date::new(year, month, day))
}
