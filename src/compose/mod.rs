//! The wizards as state machines. A `Draft` is the whole state: the app shows its `Question`,
//! hands back an `Answer`, and keeps the draft on disk. No rule lives here; the judge is asked.

mod answer;
mod ask;
mod ask_grant;
mod commit;
mod draft;
mod moves;
pub mod option_pages;
pub mod question;
mod review;
mod steps;

pub use answer::Answer;
pub use draft::{Draft, FORMAT};
pub use question::{Ask, Choice, Choices, Question, Status};
pub use steps::{Step, Topic};

#[cfg(test)]
pub mod tests;
