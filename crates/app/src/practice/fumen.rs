//! Positions in and out as fumen strings and links.

use std::cell::OnceCell;

use stackwell_records::{Archive, fumen, text};
use stackwell_scene::{Element, Hint, Nav, Row, Scene, Value};

use super::drill::{Drill, Then};
use crate::ui::{Change, Clipboard, Context, Page, Question, Rows, Transition, page::beside_menu};

/// The site that shows a fumen to someone who has no program for them.
const LINK: &str = "https://fumen.zui.jp/?";

/// More than a fumen may have, so that one a little too long gets the reader's own error.
const MOST_PASTED: usize = 2 << 20;

/// The pages of a fumen, of which there is at least one. The error is for the player.
pub(super) fn pages(text: &str) -> Result<Vec<fumen::Page>, String> {
    fumen::decode(text).map_err(|error| error.to_string())
}

pub(super) fn paste_row() -> Row {
    Row::action("Paste a fumen").help("Start from a shared board diagram: a fumen string (v115@...) or link.")
}

/// The error says why the game can take no fumen.
pub(super) fn paste(drill: Drill, then: Then, archive: &Archive) -> Result<Transition, String> {
    fumen::check_rules(drill.rules()).map_err(|why| format!("No fumen can be pasted: {why}."))?;
    let (archive, pages) = (archive.clone(), OnceCell::new());
    Ok(Paste { archive, drill, then, text: String::new(), pages, page: 0 }.open("Paste a fumen"))
}

struct Paste {
    archive: Archive,
    drill: Drill,
    then: Then,
    text: String,
    /// Read when first wanted, and not for each character of a paste.
    pages: OnceCell<Result<Vec<fumen::Page>, String>>,
    page: usize,
}

enum Id {
    Text,
    Page,
    Clear,
}

impl Paste {
    fn pages(&self) -> Result<&[fumen::Page], &String> {
        self.pages.get_or_init(|| pages(&self.text)).as_deref()
    }

    fn chosen(&self) -> Result<(Drill, &fumen::Page), String> {
        let page = &self.pages()?[self.page];
        Ok((self.drill.with_page(page)?, page))
    }

    fn retype(&mut self, change: impl FnOnce(&mut String)) {
        change(&mut self.text);
        self.pages = OnceCell::new();
        self.page = 0;
    }
}

impl Page for Paste {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        rows.add(Id::Text, Row::new("Fumen", Value::Text(self.text.clone())));
        let last = self.pages.get().and_then(|pages| pages.as_ref().ok()).map_or(1, Vec::len);
        rows.add(Id::Page, Row::number("Page", self.page as i64 + 1, 1, last as i64));
        rows.add(Id::Clear, Row::action("Clear"));
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id, change) {
            (Id::Text, Change::Type { .. } | Change::Cut { .. }) => {
                self.retype(|text| change.edit(text, usize::MAX))
            }
            (Id::Clear, Change::Activate) => self.retype(String::clear),
            (Id::Text, Change::Activate) if self.text.is_empty() => {
                context.front_end.clipboard = Some(Clipboard::Paste)
            }
            (Id::Text | Id::Page, Change::Activate) => {
                return Ok(self.then.take(self.chosen()?.0, &self.archive, context));
            }
            (Id::Page, _) => {
                let last = self.pages().map_or(0, |pages| pages.len() - 1);
                self.page = change.number(self.page as i64, 0, last as i64) as usize;
            }
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn long_text(&mut self, id: Id) -> Option<(&mut String, usize)> {
        matches!(id, Id::Text).then(|| {
            self.retype(|_| {});
            (&mut self.text, MOST_PASTED)
        })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        let (shown, help) = match self.chosen() {
            _ if self.text.is_empty() => {
                (None, "Paste or type a string that begins with v115@, or a link.".into())
            }
            Ok((drill, page)) => {
                let count = self.pages().map_or(0, <[_]>::len);
                (
                    Some(drill),
                    format!("Page {} of {count}. {}", self.page + 1, text::printable(&page.comment)),
                )
            }
            Err(error) => (None, format!("Not usable: {error}")),
        };
        if let Some(Element::Menu(menu)) = scene.body.first_mut() {
            menu.rows.iter_mut().for_each(|row| row.help.clone_from(&help));
        }
        if shown.is_some() && !matches!(selected, Some(Id::Clear)) {
            // Left and Right turn the page, and keep their hint.
            let replaced = usize::from(matches!(selected, Some(Id::Text)));
            scene.hints.splice(..replaced, [context.hint(Nav::Confirm, "Use this page")]);
        } else if context.front_end.is_window && self.text.is_empty() {
            let keys = vec![if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }.into(), "V".into()];
            scene.hints[0] = Hint { keys, label: "Paste".into(), nav: Some(Nav::Confirm) };
        }
        beside_menu(scene, shown.as_ref().unwrap_or(&self.drill).picture(context), context);
    }
}

/// Shows a position's fumen, to be copied. The error says why it has none.
pub(super) fn copy(drill: &Drill, context: &Context) -> Result<Transition, String> {
    let text = fumen::encode(drill.rules(), drill.start())
        .map_err(|it| format!("This position has no fumen: {it}."))?;
    let by_hand = if context.front_end.is_window {
        ""
    } else {
        "If this terminal will not copy it, hold Shift and select it."
    };
    let copy = |text: String| {
        move |context: &mut Context| {
            context.front_end.clipboard = Some(Clipboard::Copy(text.clone()));
            context.notify(if context.front_end.is_window {
                "Copied."
            } else {
                "Sent to the terminal's clipboard."
            });
            Ok(Transition::Stay)
        }
    };
    let question =
        Question::new("Fumen", &[&text, by_hand]).answer("Copy the link", copy(format!("{LINK}{text}")));
    Ok(question.answer("Copy the string", copy(text)).open())
}
