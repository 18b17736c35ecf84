//! Dates as people, online forms and spreadsheets write them.

use chrono::{Days, NaiveDate, NaiveTime};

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

/// The number of the month that a word in lower case names, in full or by three letters or more.
pub(super) fn month_named(word: &str) -> Option<usize> {
    if word.len() < 3 {
        return None;
    }
    MONTHS
        .iter()
        .position(|month| month.starts_with(word))
        .map(|index| index + 1)
}

/// How to read `3/4/2026`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What a text means under each order. For most texts, both are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenDate {
    day_first: Option<NaiveDate>,
    month_first: Option<NaiveDate>,
    pub time: Option<NaiveTime>,
}

/// The text before its time of day, and that time. A time zone is dropped: the date is the one on the players' wall.
fn split_time(text: &str) -> (&str, Option<NaiveTime>) {
    let Some(colon) = text.find(':') else {
        return (text, None);
    };
    let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let rest = &text[colon + 1..];
    let after = rest.trim_start_matches(|c: char| !c.is_alphabetic());
    let (hour, minute) = (
        text[date.len()..colon].parse::<u32>().ok(),
        rest.get(..2).and_then(|digits| digits.parse().ok()),
    );
    let hour = hour.map(|hour| match after.replace('.', "").get(..2) {
        Some("pm") => hour % 12 + 12,
        Some("am") => hour % 12,
        _ => hour,
    });
    (
        date,
        hour.zip(minute)
            .and_then(|(hour, minute)| NaiveTime::from_hms_opt(hour, minute, 0)),
    )
}

fn date_of(year: &str, month: &str, day: &str) -> Option<NaiveDate> {
    let year = match year.len() {
        2 => 2000 + year.parse::<i32>().ok()?,
        4 => year.parse().ok()?,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)
}

/// A spreadsheet's count of days, which shows where a cell has lost its format. Only the years 2009 to 2063 are taken.
fn serial_date(text: &str) -> Option<NaiveDate> {
    let days: u64 = text.split(['.', ',']).next()?.parse().ok()?;
    if !(40_000..60_000).contains(&days) {
        return None;
    }
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(days))
}

impl WrittenDate {
    pub fn read(text: &str) -> Option<WrittenDate> {
        let text = text.trim().to_lowercase();
        let (date, time) = split_time(&text);
        let numbers: Vec<&str> = date
            .split(|c: char| !c.is_ascii_digit())
            .filter(|number| !number.is_empty())
            .collect();
        let mut words = date.split(|c: char| !c.is_alphabetic());
        let month = words.find_map(month_named).map(|number| number.to_string());
        let [day_first, month_first] = match (month, &numbers[..]) {
            (Some(month), [year, day]) if year.len() == 4 => [date_of(year, &month, day); 2],
            (Some(month), [day, year]) => [date_of(year, &month, day); 2],
            (None, [year, month, day]) if year.len() == 4 => [date_of(year, month, day); 2],
            // Nobody who puts the month first writes a date with dots.
            (None, [day, month, year]) if date.contains('.') => [date_of(year, month, day); 2],
            (None, [first, second, year]) => [date_of(year, second, first), date_of(year, first, second)],
            _ => [serial_date(date); 2],
        };
        day_first.or(month_first)?;
        Some(WrittenDate {
            day_first,
            month_first,
            time,
        })
    }

    /// The order that this date proves, as `25/3/2026` does.
    pub fn order(self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    /// `None` where it depends on an order that is not known.
    pub fn date(self, order: Option<DateOrder>) -> Option<NaiveDate> {
        match self.order().or(order) {
            Some(DateOrder::DayFirst) => self.day_first,
            Some(DateOrder::MonthFirst) => self.month_first,
            None => self.day_first.filter(|date| Some(*date) == self.month_first),
        }
    }
}

/// `2026-03-14`, for a date that is typed on its own.
pub fn typed(text: &str) -> Result<String, String> {
    let shown = crate::model::text::quote(text);
    match WrittenDate::read(text).map(|written| written.date(None)) {
        Some(Some(date)) => Ok(date.to_string()),
        Some(None) => Err(format!(
            "{shown} can be read in two ways. Write it with the year first, as in 2026-03-14."
        )),
        None => Err(format!("{shown} is no date. Write one as in 2026-03-14.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_as_forms_and_spreadsheets_write_them() {
        for (text, time) in [
            ("2026-03-14", None),
            ("2026-03-14T14:05:09Z", Some("14:05:00")),
            ("2026/03/14 2:05:09 PM GMT+1", Some("14:05:00")),
            ("2026/03/14 12:05:09\u{202f}a.m. EST", Some("00:05:00")),
            ("3/14/2026 14:05:09", Some("14:05:00")),
            ("3/14/26 9:05", Some("09:05:00")),
            ("14/03/2026", None),
            ("14.3.26", None),
            ("14-Mar-26", None),
            ("Saturday, March 14th, 2026", None),
            ("2026年3月14日", None),
            ("46095.58", None),
        ] {
            let written = WrittenDate::read(text).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(written.date(None).unwrap().to_string(), "2026-03-14", "{text}");
            assert_eq!(written.time.map(|time| time.to_string()).as_deref(), time, "{text}");
        }
    }

    #[test]
    fn a_date_that_can_be_read_in_two_ways_or_none_is_not_guessed() {
        assert!(typed("3/4/2026").unwrap_err().contains("two ways"));
        assert_eq!(typed("4/4/2026").unwrap(), "2026-04-04");
        for text in [
            "",
            "last week",
            "31/02/2026",
            "14 March",
            "12",
            "14:05",
            "99999999999999999999/1/1",
        ] {
            assert!(typed(text).unwrap_err().contains("no date"), "{text}");
        }
    }
}
