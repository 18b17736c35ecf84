//! What is particular to games other than Clash-IT.

pub mod xcom;
