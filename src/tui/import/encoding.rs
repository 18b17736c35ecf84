//! Showing the encoding of a text sheet, and choosing another.

use std::path::Path;

use ratatui::text::{Line, Span};

use super::ImportScreen;
use crate::notation::sheet::encoding::{COMMON, CodePage, first_words};
use crate::roster::sheet::Asking;
use crate::store::incoming::{IncomingFile, SheetOptions};
use crate::store::{Error, Store};
use crate::tui::dialog::{self, reply};
use crate::tui::keys::Action;
use crate::tui::screen::Nav;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{cut, fit, wrap};

pub(super) const ABOUT: &str =
    "This file does not say how its letters are stored. If they look wrong, choose another encoding.";

impl ImportScreen {
    pub(super) fn code_page(&self) -> Option<&CodePage> {
        self.incoming.tables()?.code_page.as_ref()
    }

    pub(super) fn encoding_warning(&self, width: u16) -> Vec<Line<'static>> {
        let Some(page) = self.code_page().filter(|page| page.is_guess) else {
            return Vec::new();
        };
        let text = format!(
            "! Guessed {}, which Columns can change: {}.",
            page.encoding.name(),
            page.words
        );
        wrap(&text, width, theme::DOUBT)
    }

    pub(super) fn encoding_line(&self, [first, second, third]: [usize; 3]) -> Vec<Span<'static>> {
        let Some(page) = self.code_page() else {
            return Vec::new();
        };
        vec![
            Span::raw(format!("  {}  ", fit("Encoding", first))),
            Span::styled(fit(page.encoding.name(), second), theme::STRONG),
            Span::styled(cut(&page.words, third), theme::FAINT),
        ]
    }

    pub(super) fn ask_encoding(&self) -> Nav<Session> {
        let Some(page) = self.code_page() else { return Nav::Stay };
        let mut items = Vec::new();
        for (index, (encoding, purpose)) in COMMON.into_iter().enumerate() {
            let label = format!(
                "{purpose} ({}): {}",
                encoding.name(),
                first_words(&page.bytes, encoding)
            );
            items.push(reply(label, Action::ReadAs(index)));
        }
        dialog::search("Read this file as", "Search".into(), items)
    }

    pub(super) fn decode_again(&mut self, choice: usize, store: &Store) -> Result<(), Error> {
        if let (Some(page), Some((encoding, _))) = (self.code_page(), COMMON.get(choice)) {
            let options = SheetOptions {
                encoding: Some(encoding),
                asking: Asking::NameColumn,
            };
            self.incoming = IncomingFile::parse_with(store, Path::new(&self.source), &page.bytes, options)?;
        }
        self.examine_again(store)
    }
}
