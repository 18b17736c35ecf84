//! The wizard as a state machine. A `Draft` is the whole state: the app shows its page, hands back an `Answer`
//! for one row, and keeps the draft on disk. No rule lives here; the judge is asked.

mod answer;
mod ask;
mod ask_grant;
mod ask_pick;
mod borrowed;
mod commit;
mod draft;
mod hints;
mod idea;
mod moves;
pub mod option_pages;
mod page;
pub mod question;
mod review;
mod seed;
mod steps;
mod words;

pub use answer::Answer;
pub use borrowed::Shared;
pub use draft::{Draft, FORMAT};
pub use hints::Rival;
pub use hints::field_hint;
pub use page::{Manner, PageRow, Progress};
pub use question::{Ask, Choice, Choices, Question, Status};
pub use steps::{Stage, Step, Topic};

#[cfg(test)]
pub mod tests;
