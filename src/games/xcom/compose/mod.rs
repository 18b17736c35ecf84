//! Writing the Ability Editor's entries: an entry as a tree, the questions that change it, and the file that holds it.

pub mod edit_flow;
pub mod editor;
pub mod key_choices;
mod offers;
pub mod page;
pub mod read_back;
pub mod tree;
mod writing;

#[cfg(test)]
mod tests;
