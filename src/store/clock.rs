//! The time. Nothing is ordered or dropped by it, since a clock may jump.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local, NaiveDateTime};

use crate::model::text::count;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// Seconds since 1970, in place of the system's time and zone.
    set_to: Option<Rc<Cell<i64>>>,
}

impl Clock {
    /// A clock in UTC that shows whatever `seconds` holds.
    #[cfg(test)]
    pub fn set_by(seconds: Rc<Cell<i64>>) -> Clock {
        Clock { set_to: Some(seconds) }
    }

    pub fn now(&self) -> SystemTime {
        match &self.set_to {
            Some(seconds) => UNIX_EPOCH + Duration::from_secs(seconds.get().max(0) as u64),
            None => SystemTime::now(),
        }
    }

    pub fn seconds(&self) -> i64 {
        seconds_of(self.now())
    }

    /// A moment as the user's wall clock showed it.
    fn local(&self, seconds: i64) -> NaiveDateTime {
        let moment = DateTime::from_timestamp(seconds, 0).unwrap_or_default();
        if self.set_to.is_some() {
            moment.naive_utc()
        } else {
            moment.with_timezone(&Local).naive_local()
        }
    }

    /// `Today`, `Yesterday` or `2026-03-14`.
    pub fn day(&self, seconds: i64) -> String {
        let day = self.local(seconds).date();
        match (self.local(self.seconds()).date() - day).num_days() {
            0 => "Today".into(),
            1 => "Yesterday".into(),
            _ => day.to_string(),
        }
    }

    pub fn time_of_day(&self, seconds: i64) -> String {
        self.local(seconds).format("%H:%M").to_string()
    }

    pub fn date_and_time(&self, seconds: i64) -> String {
        self.local(seconds).format("%Y-%m-%d %H:%M").to_string()
    }

    /// `just now`, `3 hours ago`.
    pub fn age(&self, seconds: i64) -> String {
        match self.seconds().saturating_sub(seconds) {
            ..60 => "just now".into(),
            age @ 60..7200 => count(age / 60, "minute") + " ago",
            age @ 7200..172_800 => count(age / 3600, "hour") + " ago",
            age => count(age / 86_400, "day") + " ago",
        }
    }
}

pub fn seconds_of(moment: SystemTime) -> i64 {
    moment.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
}
