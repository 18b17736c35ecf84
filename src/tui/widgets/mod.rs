//! Parts that screens are made of. None knows about a library on disk.

pub mod canvas;
pub mod card;
pub mod cursor;
pub mod findings;
pub mod form;
pub mod gauge;
pub mod heading;
pub mod hex_map;
pub mod picker;
pub mod text_field;
mod text_layout;
