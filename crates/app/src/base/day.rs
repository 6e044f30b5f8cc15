//! Days of the calendar, which have no time zone.

use std::fmt;
use time::{Date, Month};

const DAY_MILLIS: i64 = 86_400_000;
/// The Julian day number of 1 January 1970.
const EPOCH: i32 = 2_440_588;

/// Days since 1 January 1970. It prints as `2031-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i32);

impl Day {
    /// The day that holds this time, in milliseconds since 1970 by the local clock.
    pub fn containing(local_time: i64) -> Day {
        Day(local_time.div_euclid(DAY_MILLIS) as i32)
    }

    /// Its start, as if the local clock were UTC.
    pub fn start(self) -> i64 {
        i64::from(self.0) * DAY_MILLIS
    }

    /// Only the printed form of a real day is one.
    pub fn parse(text: &str) -> Option<Day> {
        let (year, rest) = text.split_once('-')?;
        let (month, date) = rest.split_once('-')?;
        let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
        let date = Date::from_calendar_date(year.parse::<u16>().ok()?.into(), month, date.parse().ok()?).ok()?;
        Some(Day(date.to_julian_day() - EPOCH)).filter(|day| day.to_string() == text)
    }

    pub fn plus(self, days: i32) -> Day {
        Day(self.0.saturating_add(days))
    }

    /// A clock that is past the year 9999 shows that year's last day.
    fn date(self) -> Date {
        Date::from_julian_day(self.0.saturating_add(EPOCH)).unwrap_or(Date::MAX)
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> i32 {
        self.date().weekday().number_days_from_monday().into()
    }

    pub fn of_month(self) -> i32 {
        self.date().day().into()
    }

    pub fn month_start(self) -> Day {
        self.plus(1 - self.of_month())
    }

    pub fn next_month_start(self) -> Day {
        self.month_start().plus(self.date().month().length(self.date().year()).into())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, date) = self.date().to_calendar_date();
        write!(f, "{year}-{:02}-{date:02}", month as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_print_and_parse_as_the_calendar_has_them() {
        for (number, text, weekday) in [(0, "1970-01-01", 3), (11_016, "2000-02-29", 1), (20_812, "2026-12-25", 4)] {
            assert_eq!((Day(number).to_string().as_str(), Day(number).weekday()), (text, weekday));
        }
        assert_eq!((Day(11_016).month_start(), Day(11_000).next_month_start()), (Day(10_988), Day(11_017)));
        assert!((-400..50_000).map(Day).all(|day| Day::parse(&day.to_string()) == Some(day)));
        assert!(
            ["2100-02-29", "2031-1-31", "2031-13-01", "2031-01-31-", ""].iter().all(|text| Day::parse(text).is_none())
        );
    }
}
