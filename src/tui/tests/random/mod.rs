//! Seeded random events, which arrive in bursts with no frame between them.

mod every_screen;
mod wizard;

use fastrand::Rng;

use super::key_events;
use crate::testing::random::one;
use crate::tui::event::Event;

/// Up to six of the keys, with clicks, the wheel and changes of size among them.
pub fn burst(random: &mut Rng, keys: &[&str]) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..random.usize(1..=6) {
        match random.u8(..100) {
            0 => {
                events.push(Event::Resize(random.u16(..50), random.u16(..14)));
                events.extend(key_events("<ret>"));
                events.push(Event::Resize(80, 24));
            }
            1..3 => events.push(Event::Resize(random.u16(40..150), random.u16(12..45))),
            3..6 => events.push(one(random, &[Event::WheelUp, Event::WheelDown]).clone()),
            6..18 => events.push(Event::Click(random.u16(..60), random.u16(..12))),
            18..20 => events.push(Event::Click(random.u16(..80), 23)),
            _ => events.extend(key_events(random.choice(keys).unwrap())),
        }
    }
    events
}
