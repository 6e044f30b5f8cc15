//! Days of the calendar, which have no time zone.

use std::fmt;

const DAY_MILLIS: i64 = 86_400_000;

/// Days since 1 January 1970. It prints as `2031-01-31`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
        let mut parts = text.split('-').map(|part| part.parse::<u16>().ok().map(i32::from));
        let (year, month, date) = (parts.next()??, parts.next()??, parts.next()??);
        Some(Day::first_of(year, month).plus(date - 1)).filter(|day| day.to_string() == text)
    }

    pub fn plus(self, days: i32) -> Day {
        Day(self.0 + days)
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> i32 {
        (self.0 + 3).rem_euclid(7)
    }

    /// The first day of the month that is this many months after this day's.
    pub fn month_start(self, months_later: i32) -> Day {
        let (year, month, _) = self.date();
        Day::first_of(year, month + months_later)
    }

    /// The year, the month from 1 and the day of the month.
    pub fn date(self) -> (i32, i32, i32) {
        // No month is longer than 31 days, so this starts at or before the right one.
        let mut month = 1 + self.0.div_euclid(if self.0 < 0 { 28 } else { 31 });
        while Day::first_of(1970, month + 1) <= self {
            month += 1;
        }
        (1970 + (month - 1).div_euclid(12), 1 + (month - 1).rem_euclid(12), 1 + self.0 - Day::first_of(1970, month).0)
    }

    /// The month may run over into other years. Counting from March puts the leap day last.
    fn first_of(year: i32, month: i32) -> Day {
        const MARCH_OF_YEAR_ZERO: i32 = -719_468;
        let (year, month) = (year + (month - 3).div_euclid(12), (month - 3).rem_euclid(12));
        let leap_days = year / 4 - year / 100 + year / 400;
        Day(MARCH_OF_YEAR_ZERO + 365 * year + leap_days + (153 * month + 2) / 5)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, date) = self.date();
        write!(f, "{year}-{month:02}-{date:02}")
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
        assert!((-400..50_000).map(Day).all(|day| Day::parse(&day.to_string()) == Some(day)));
        assert!(
            ["2100-02-29", "2031-1-31", "2031-13-01", "2031-01-31-", ""].iter().all(|text| Day::parse(text).is_none())
        );
    }
}
