//! Dates as people and programs write them.

use super::{Date, DateOrder};
use crate::{DateQuestion, Fault};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A spreadsheet's serial number for 1970-01-01.
const SERIAL_OF_1970: i32 = 25_569;

/// And for 1904-01-01.
const SERIAL_OF_1904: i32 = 1462;

/// What a date's own spelling says, before the rest of its file is known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Written {
    /// It has one meaning in either order.
    Plain(Date),
    /// It is possible in only one order, and so shows the file's.
    Shows(DateOrder, Date),
    /// It has two meanings.
    Ambiguous(Box<DateQuestion>),
}

impl Written {
    /// Reads a date, ignoring any time of day after it. Blank is `None`.
    pub fn parse(text: &str) -> Result<Option<Self>, Fault> {
        let text = text.trim();
        if ["", "-", "null", "none", "na", "n/a", "nan", "nat", "unknown"]
            .iter()
            .any(|no| text.eq_ignore_ascii_case(no))
        {
            return Ok(None);
        }
        // Letters are masked because a shifted row may have anything in its date cell.
        let masked =
            || text.chars().take(24).map(|c| if c.is_alphabetic() { '*' } else { c }).collect();
        read(text).map(Some).ok_or_else(|| Fault::Date(masked()))
    }

    /// The day of a bare serial number in a workbook that counts from 1904.
    pub fn serial_from_1904(text: &str) -> Option<Self> {
        let serial = text.parse::<f64>().ok().filter(|serial| (1e4..1e5).contains(serial))?;
        Date::from_days(serial as i32 + SERIAL_OF_1904 - SERIAL_OF_1970).map(Self::Plain)
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Plain(_))
    }

    /// One of its meanings.
    pub fn either(&self) -> Date {
        match self {
            Self::Plain(date) | Self::Shows(_, date) => *date,
            Self::Ambiguous(question) => question.day_first,
        }
    }

    /// The day meant in a file of this order, or `None` if it is impossible there or depends on an
    /// unknown order.
    pub fn under(&self, order: Option<DateOrder>) -> Option<Date> {
        match self {
            Self::Plain(date) => Some(*date),
            Self::Shows(own, date) => order.is_none_or(|order| order == *own).then_some(*date),
            Self::Ambiguous(question) => order.map(|order| match order {
                DateOrder::DayFirst => question.day_first,
                DateOrder::MonthFirst => question.month_first,
            }),
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

fn read(text: &str) -> Option<Written> {
    let mut runs = numbers(text);
    let first = runs.next()?;
    let value = |digits: &str| digits.parse::<u32>().ok();
    if first.len() > 4 {
        return text.starts_with(first).then(|| compact(first)).flatten().map(Written::Plain);
    }
    let second = runs.next()?;
    if let Some(month) = named_month(text) {
        // `Fri Mar 14 09:30:00 2025` has its year last.
        let four_digits = numbers(text).find(|digits| digits.len() == 4);
        let has_time_next =
            text.split_once(':').is_some_and(|(before, _)| numbers(before).count() == 2);
        let (year, day) = match first.len() {
            4 => (first, second),
            _ if has_time_next => (four_digits?, first),
            _ => (second, first),
        };
        return Date::new(full_year(year)?, month, value(day)?).map(Written::Plain);
    }
    let third = runs.next()?;
    if first.len() == 4 {
        return Date::new(value(first)?, value(second)?, value(third)?).map(Written::Plain);
    }
    let (a, b, year) = (value(first)?, value(second)?, full_year(third)?);
    match (Date::new(year, b, a), Date::new(year, a, b)) {
        (Some(date), Some(_)) if a == b => Some(Written::Plain(date)),
        (Some(day_first), Some(month_first)) => {
            let written = format!("{first}/{second}/{third}");
            Some(Written::Ambiguous(Box::new(DateQuestion { written, day_first, month_first })))
        }
        (Some(date), None) => Some(Written::Shows(DateOrder::DayFirst, date)),
        (None, Some(date)) => Some(Written::Shows(DateOrder::MonthFirst, date)),
        (None, None) => None,
    }
}

/// A date in one run of digits.
fn compact(digits: &str) -> Option<Date> {
    let part = |from: usize, to: usize| digits[from..to].parse().ok();
    match digits.len() {
        5 => Date::from_days(digits.parse::<i32>().ok()? - SERIAL_OF_1970),
        8 | 10 | 12 | 14 => Date::new(part(0, 4)?, part(4, 6)?, part(6, 8)?),
        // Milliseconds since 1970, as data frames write dates to JSON.
        13 => Date::from_days((digits.parse::<i64>().ok()? / 86_400_000) as i32),
        _ => None,
    }
}

fn named_month(text: &str) -> Option<u32> {
    let begins = |month: &str, word: &str| {
        month.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() >= 3);
    words
        .find_map(|word| MONTHS.iter().position(|month| begins(month, word)))
        .map(|index| index as u32 + 1)
}

/// Two-digit years run from 1970 to 2069.
fn full_year(digits: &str) -> Option<u32> {
    let year: u32 = digits.parse().ok()?;
    match digits.len() {
        2 => Some(year + if year < 70 { 2000 } else { 1900 }),
        4 => Some(year),
        _ => None,
    }
}

/// The seconds of a time such as "2:05 PM" that follows a date; 0 if there is none.
pub(crate) fn time_of_day(text: &str) -> i64 {
    let Some((before, after)) = text.split_once(':') else {
        return instant(text).map_or(0, |moment| moment.rem_euclid(86_400));
    };
    let value = |digits: Option<&str>| {
        digits.and_then(|digits| digits.parse::<u8>().ok()).map_or(0, i64::from)
    };
    let (hours, mut rest) = (value(numbers(before).last()), after.split(':'));
    let [minutes, seconds] = [(); 2].map(|()| value(rest.next().and_then(|part| part.get(..2))));
    let half = after.to_ascii_lowercase();
    let hours = match (half.contains("am"), half.contains("pm")) {
        (true, _) => hours % 12,
        (_, true) => hours % 12 + 12,
        _ => hours,
    };
    3600 * hours + 60 * minutes + seconds
}

/// Seconds since 1970 of an HL7 or FHIR timestamp, which orders the versions of a report.
pub(crate) fn instant(text: &str) -> Option<i64> {
    let zone_start = text.rfind(['+', '-']).filter(|&at| at > 10).unwrap_or(text.len());
    let (local, zone) = text.split_at(zone_start);
    let digits: String = numbers(local.split('.').next()?).collect();
    let seconds = |digits: &str| -> i64 {
        let pair = |at: usize| {
            digits.get(at..at + 2).and_then(|pair| pair.parse::<i64>().ok()).unwrap_or(0)
        };
        3600 * pair(0) + 60 * pair(2) + pair(4)
    };
    let offset =
        seconds(&numbers(zone).collect::<String>()) * if zone.starts_with('-') { -1 } else { 1 };
    Some(86_400 * i64::from(compact(digits.get(..8)?)?.days()) + seconds(&digits[8..]) - offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_mean_the_same_day() {
        let spellings = "2025-03-14|2025/3/14|2025-03-14T23:30:00-10:00|2025-03-14 00:00:00.000|20250314|202503140930+1000|\
            14/03/2025|3/14/2025 9:30 AM|14.03.25|14-Mar-25|14MAR2025:09:30:00|March 14th, 2025|Friday, 14 March 2025 09:30|\
            Fri Mar 14 09:30:00 2025|2025-Mar-14|45730|45730.396|1741910400000";
        for spelling in spellings.split('|') {
            assert_eq!(
                Written::parse(spelling).unwrap().unwrap().under(None),
                Date::new(2025, 3, 14),
                "{spelling}"
            );
        }
    }

    #[test]
    fn what_is_not_a_day_is_refused_without_its_words() {
        for spelling in [
            "31/02/2025",
            "2025-13-01",
            "March 2025",
            "2025",
            "A45730",
            "14/03/202",
            "Mar 14 09:30",
        ] {
            assert!(Written::parse(spelling).is_err(), "{spelling}");
        }
        assert_eq!(Written::parse("Mr Roe, 2 cm"), Err(Fault::Date("** ***, 2 **".into())));
    }

    #[test]
    fn instants_allow_for_zones() {
        assert_eq!(instant("1970-01-02T10:00:01.5+10:00"), Some(86_401));
        assert_eq!(instant("197001011900-0500"), Some(86_400));
        assert_eq!(instant("1970-01-02"), Some(86_400));
        assert_eq!(instant(""), None);
        let times = ["3/14/25 2:05 PM", "2025-03-14T14:05:00Z", "202503141405", "14/03/2025"];
        assert_eq!(times.map(time_of_day), [50_700, 50_700, 50_700, 0]);
    }
}
