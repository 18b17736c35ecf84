//! Seeded random events, which arrive in bursts with no frame between them.

mod every_screen;
mod wizard;

use crossterm::event::{Event, MouseEventKind};
use fastrand::Rng;

use super::{click_at, key_events, mouse_event};
use crate::testing::random::one;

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
            3..6 => events.push(mouse_event(
                *one(random, &[MouseEventKind::ScrollUp, MouseEventKind::ScrollDown]),
                0,
                0,
            )),
            6..18 => events.push(click_at(random.u16(..60), random.u16(..12))),
            18..20 => events.push(click_at(random.u16(..80), 23)),
            _ => events.extend(key_events(random.choice(keys).unwrap())),
        }
    }
    events
}
