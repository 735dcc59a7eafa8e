//! Positions in and out as fumen strings and links.

use std::cell::OnceCell;

use stackwell_records::{fumen, text};

use super::{
    drill::{Drill, Then},
    preview::beside_menu,
};
use crate::{
    Nav,
    context::Context,
    page::{Change, Page, Rows},
    scene::{Card, Dialog, Element, Hint, Item, Row, Scene, Tone, Value},
    screen::{Screen, Transition},
};

/// The site that shows a fumen to someone who has no program for them.
const LINK: &str = "https://fumen.zui.jp/?";
/// The characters at the end of a fumen that its row shows.
const SHOWN: usize = 24;

/// There is at least one. The error is for the player.
pub(super) fn pages(text: &str) -> Result<Vec<fumen::Page>, String> {
    fumen::decode(text).map_err(|error| error.to_string())
}

pub(super) fn paste_row() -> Row {
    Row::action("Paste a fumen").help("Start from a board that someone has shared as a fumen string or link.")
}

pub(super) fn paste(drill: Drill, then: Then) -> impl Screen {
    Paste { drill, then, text: String::new(), pages: OnceCell::new(), page: 0 }.screen()
}

struct Paste {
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
        (self.pages, self.page) = (OnceCell::new(), 0);
    }
}

impl Page for Paste {
    type Id = Id;

    fn title(&self) -> String {
        "Paste a fumen".into()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        let from = self.text.char_indices().nth_back(SHOWN).map_or(0, |(at, _)| at);
        rows.add(Id::Text, Row::new("Fumen", Value::Text(self.text[from..].into())));
        let last = self.pages.get().and_then(|pages| pages.as_ref().ok()).map_or(1, Vec::len);
        rows.add(Id::Page, Row::number("Page", self.page as i64 + 1, 1, last as i64));
        rows.add(Id::Clear, Row::action("Clear"));
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match (id, change) {
            (Id::Text, Change::Type(character)) => self.retype(|text| text.push(character)),
            (Id::Text, Change::Erase) => self.retype(|text| _ = text.pop()),
            (Id::Clear, Change::Activate) => self.retype(String::clear),
            (Id::Text, Change::Activate) if self.text.is_empty() => {
                context.clipboard = Some(crate::Clipboard::Paste)
            }
            (Id::Text | Id::Page, Change::Activate) => match self.chosen() {
                Ok((drill, _)) => return self.then.take(drill, context),
                Err(error) => context.notify(error),
            },
            (Id::Page, _) => {
                let last = self.pages().map_or(0, |pages| pages.len() - 1);
                self.page = change.number(self.page as i64, 0, last as i64) as usize;
            }
            _ => {}
        }
        Transition::Stay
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
        } else if context.windowed && self.text.is_empty() {
            let keys = vec![if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }.into(), "V".into()];
            scene.hints[0] = Hint { keys, label: "Paste".into(), nav: Some(Nav::Confirm) };
        }
        beside_menu(scene, shown.as_ref().unwrap_or(&self.drill).picture(context), context);
    }
}

/// Shows a position's fumen, to be copied, or tells the player why it has none.
pub(super) fn copy(drill: &Drill, context: &mut Context) -> Transition {
    match fumen::encode(drill.rules(), drill.start()) {
        Ok(text) => Transition::push(Share(text).screen()),
        Err(error) => {
            context.notify(format!("This position has no fumen: {error}."));
            Transition::Stay
        }
    }
}

struct Share(String);

impl Page for Share {
    /// What goes before the string.
    type Id = &'static str;

    fn title(&self) -> String {
        "Fumen".into()
    }

    fn rows(&self, _: &Context) -> Rows<Self::Id> {
        let mut rows = Rows::new();
        rows.add(LINK, Row::action("Copy the link"));
        rows.add("", Row::action("Copy the string"));
        rows
    }

    fn change(&mut self, prefix: Self::Id, change: Change, context: &mut Context) -> Transition {
        if change != Change::Activate {
            return Transition::Stay;
        }
        context.clipboard = Some(crate::Clipboard::Copy(format!("{prefix}{}", self.0)));
        context.notify(if context.windowed { "Copied." } else { "Sent to the terminal's clipboard." });
        Transition::Pop
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Self::Id>, context: &Context) {
        let mut items = vec![Item::text(&self.0)];
        let by_hand = "If this terminal will not copy it, hold Shift and select it.";
        items.extend((!context.windowed).then(|| Item::Text(by_hand.into(), Tone::Quiet)));
        let menu = scene.menu().cloned().unwrap_or_default();
        let dialog = Some(Dialog { card: Card::new(self.title(), items), menu });
        *scene = Scene { dialog, hints: std::mem::take(&mut scene.hints), ..Scene::default() };
    }
}
