//! Calendar days, and the ways files spell them.

mod written;

use std::fmt;
use std::str::FromStr;

use jiff::{SignedDuration, civil};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use written::{Written, instant, time_of_day};

const EPOCH: civil::Date = civil::date(1970, 1, 1);

/// A day of the Gregorian calendar. It prints and serialises as `2025-03-14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(civil::Date);

impl Date {
    /// The day, if it exists and lies in 1900 to 2199.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let (year, month, day) =
            (year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
        Self::in_range(civil::Date::new(year, month, day).ok()?)
    }

    /// The day that is `days` after 1970-01-01.
    pub fn from_days(days: i32) -> Option<Self> {
        Self::in_range(EPOCH.checked_add(SignedDuration::from_hours(24 * i64::from(days))).ok()?)
    }

    fn in_range(date: civil::Date) -> Option<Self> {
        (1900..2200).contains(&date.year()).then_some(Self(date))
    }

    /// The days since 1970-01-01.
    pub fn days(self) -> i32 {
        (self.0.duration_since(EPOCH).as_hours() / 24) as i32
    }

    /// The year.
    pub fn year(self) -> u32 {
        self.0.year() as u32
    }

    /// The month, from 1.
    pub fn month(self) -> u32 {
        self.0.month() as u32
    }

    /// Such as `2025-03`, for a [`Self::month_number`].
    pub fn month_name(number: u32) -> String {
        format!("{}-{:02}", number / 12, number % 12 + 1)
    }

    /// The months since January of the year 0.
    pub fn month_number(self) -> u32 {
        self.year() * 12 + self.month() - 1
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u32 {
        self.0.day() as u32
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // By hand, so that the wasm does not link jiff's printer.
        write!(out, "{}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Date {
    type Err = &'static str;

    /// Any spelling that names one day.
    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let day = Written::parse(written).ok().flatten().and_then(|day| day.under(None));
        day.ok_or("a date must be like 2025-03-14")
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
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
