//! Calendar days, and the ways files spell them.

mod written;

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

pub(crate) use written::{Written, instant};

/// A day of the Gregorian calendar. It prints and serialises as `2025-03-14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

impl Date {
    /// The day, if it exists and lies in 1900 to 2199.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let exists = (1900..2200).contains(&year) && (1..=12).contains(&month);
        (exists && (1..=month_length(year, month)).contains(&day)).then_some(Self {
            year: year as u16,
            month: month as u8,
            day: day as u8,
        })
    }

    /// The day that is `days` after 1970-01-01.
    pub fn from_days(days: i32) -> Option<Self> {
        let start = |year, month| Self::new(year, month, 1).filter(|first| first.days() <= days);
        let latest_year = u32::try_from(1971 + days.div_euclid(365)).ok()?.min(2199);
        let year = (1900..=latest_year).rev().find(|&year| start(year, 1).is_some())?;
        let first = (1..=12).rev().find_map(|month| start(year, month))?;
        Self::new(year, first.month(), (days - first.days()) as u32 + 1)
    }

    /// The days since 1970-01-01.
    pub fn days(self) -> i32 {
        let days_before =
            |year: u32| (365 * year + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400) as i32;
        let in_year: u32 = (1..self.month()).map(|month| month_length(self.year(), month)).sum();
        days_before(self.year()) - days_before(1970) + (in_year + self.day() - 1) as i32
    }

    /// The year.
    pub fn year(self) -> u32 {
        self.year.into()
    }

    /// The month, from 1.
    pub fn month(self) -> u32 {
        self.month.into()
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u32 {
        self.day.into()
    }
}

fn month_length(year: u32, month: u32) -> u32 {
    match month {
        2 if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) => {
            29
        }
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Which comes first in a date such as 03/04/2025.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    /// 3 April.
    DayFirst,
    /// March 4.
    MonthFirst,
}

impl fmt::Display for DateOrder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::DayFirst => "day-first",
            Self::MonthFirst => "month-first",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_day_counts_one_more_than_the_last() {
        let all = (1900..2200).flat_map(|y| {
            (1..=12).flat_map(move |m| (1..=31).filter_map(move |d| Date::new(y, m, d)))
        });
        for (date, days) in all.zip(-25_567..) {
            assert_eq!((date.days(), Date::from_days(days)), (days, Some(date)));
        }
        assert_eq!(Date::new(1970, 1, 1).unwrap().days(), 0);
        assert_eq!([i32::MIN, -25_568, 84_006, i32::MAX].map(Date::from_days), [None; 4]);
    }
}
