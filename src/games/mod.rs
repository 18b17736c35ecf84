//! Tools for other games' own files. Each game's particulars stay in its folder.

pub mod lod;
pub mod unciv;
pub mod xcom;
