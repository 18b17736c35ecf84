//! The time, which a host provides. It is only ever shown: nothing is ordered or dropped by it, since a clock may jump.

use chrono::{DateTime, NaiveDateTime};

/// Times are in seconds since 1970.
pub trait Clock {
    fn now(&self) -> i64;

    /// How many seconds the user's wall clock was ahead of UTC at that time.
    fn utc_offset(&self, time: i64) -> i64;
}

impl dyn Clock + '_ {
    fn local(&self, time: i64) -> NaiveDateTime {
        let shifted = time.saturating_add(self.utc_offset(time));
        DateTime::from_timestamp(shifted, 0).unwrap_or_default().naive_utc()
    }

    /// `Today`, `Yesterday` or `2026-03-14`.
    pub fn day(&self, time: i64) -> String {
        let day = self.local(time).date();
        match (self.local(self.now()).date() - day).num_days() {
            0 => "Today".into(),
            1 => "Yesterday".into(),
            _ => day.to_string(),
        }
    }

    /// `2026-03-14`.
    pub fn today(&self) -> String {
        self.local(self.now()).date().to_string()
    }

    pub fn time_of_day(&self, time: i64) -> String {
        self.local(time).format("%H:%M").to_string()
    }

    pub fn date_and_time(&self, time: i64) -> String {
        self.local(time).format("%Y-%m-%d %H:%M").to_string()
    }
}
