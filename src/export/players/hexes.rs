//! A small picture of the hexes that an ability reaches.

use super::html::text;
use crate::roster::view::card::Reach;
use crate::rules::Judge;

/// A longer radius fills the picture, and the ability's line has the true one.
const RINGS: i64 = 2;
/// Round a hex whose neighbours are 20 units away, with a point at the top.
const OUTLINE: &str = "l9 5v11l-9 5l-9-5v-11z";

/// Hexes go by axial coordinates, with the unit at 0, 0.
fn path(is_drawn: impl Fn(i64) -> bool) -> String {
    let mut path = String::new();
    for r in -RINGS..=RINGS {
        for q in -RINGS..=RINGS {
            let distance = q.abs().max(r.abs()).max((q + r).abs());
            if distance <= RINGS && is_drawn(distance) {
                path += &format!("M{} {}{OUTLINE}", 20 * q + 10 * r, 18 * r - 10);
            }
        }
    }
    path
}

pub fn figure(judge: Judge, reach: &Reach) -> String {
    let colour = judge
        .rules
        .targets
        .iter()
        .position(|target| target.label() == reach.target)
        .unwrap_or(0)
        % 3;
    let is_reached = |distance| {
        if reach.radius <= 0 {
            distance == 0
        } else {
            (1..=reach.radius).contains(&distance)
        }
    };
    format!(
        "<figure class=\"target{colour}\"><svg viewBox=\"-51 -48 102 97\"><path class=\"ground\" d=\"{}\"/>\
         <path class=\"reached\" d=\"{}\"/><circle r=\"5\"/></svg><figcaption>{}</figcaption></figure>",
        path(|distance| !is_reached(distance)),
        path(is_reached),
        text(&reach.target)
    )
}
