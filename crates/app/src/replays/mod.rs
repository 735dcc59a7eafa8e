//! The saved replays: their list, newest first, and the viewer.

mod blunders;
mod command;
pub(crate) mod details;
mod review;
pub(crate) mod viewer;

use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, text};
use stackwell_scene::{Card, Element, Item, Row, Scene, Tone, Value};

use self::details::{details, result};
use crate::ui::{Change, Context, Page, Route, Rows, Transition, page};

/// Only one page's files are read, so that the list opens as quickly with 50,000 as with 50.
const PAGE: usize = 12;

pub(crate) fn open(archive: &Archive, context: &mut Context) -> Transition {
    let mut list =
        List { archive: archive.clone(), names: Vec::new(), page: 0, entries: Vec::new(), stale: false };
    list.read(context);
    list.open_on("Replays", |id| matches!(id, Id::Replay(_)), context)
}

struct List {
    archive: Archive,
    names: Vec<String>,
    page: usize,
    entries: Vec<Entry>,
    /// A replay has been opened, and may have been renamed, deleted or taken over.
    stale: bool,
}

struct Entry {
    name: String,
    row: Row,
    card: Card,
    /// Whether the replay's file is still being fetched.
    is_waiting: bool,
}

enum Id {
    Page,
    Replay(usize),
    Back,
}

impl List {
    fn pages(&self) -> usize {
        self.names.len().div_ceil(PAGE)
    }

    fn read(&mut self, context: &mut Context) {
        self.names = context.or_notify(self.archive.replays());
        self.turn_to(self.page, context);
    }

    fn turn_to(&mut self, page: usize, context: &Context) {
        self.page = page.min(self.pages().saturating_sub(1));
        let names = self.names.iter().skip(self.page * PAGE).take(PAGE);
        self.entries = names.map(|name| Entry::read(name, &self.archive, context)).collect();
    }
}

impl Entry {
    fn read(name: &str, archive: &Archive, context: &Context) -> Self {
        let is_waiting = archive.is_fetching_replay(name);
        let (title, note, items) = match archive.replay(name) {
            Err(_) if is_waiting => ("...".into(), String::new(), Vec::new()),
            Ok((replay, damage)) => {
                let mut items = details(&replay);
                items.extend(damage.map(|it| Item::Text(format!("Note: {it}."), Tone::Warning)));
                (replay.label(), result(&replay), items)
            }
            Err(error) => (
                text::printable(name),
                "Unreadable".into(),
                vec![Item::Text(error.to_string(), Tone::Warning)],
            ),
        };
        let file = context.front_end.page.is_none().then(|| format!("Saved as {name}"));
        let row = Row::new(&title, Value::Action(note)).help(file.unwrap_or_default());
        Self { name: name.into(), row, card: Card::new(title, items), is_waiting }
    }
}

impl Page for List {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        if self.pages() > 1 {
            let fraction = self.page as f32 / (self.pages() - 1) as f32;
            let text = format!("{}/{}", self.page + 1, self.pages());
            let help = format!("{} games, the newest first.", grouped(self.names.len() as u64));
            rows.add(Id::Page, Row::new("Page", Value::Number { text, fraction }).help(help));
        }
        for (index, entry) in self.entries.iter().enumerate() {
            rows.add(Id::Replay(index), entry.row.clone());
        }
        if self.entries.is_empty() {
            rows.action(Id::Back, "Back", "No replays yet. Every game that you play is kept here.");
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id, change) {
            (Id::Page, Change::Slide(_)) => {
                self.turn_to(change.number(0, 0, self.pages() as i64 - 1) as usize, context);
            }
            (Id::Page, _) => self.turn_to(change.cycle(self.page, self.pages()), context),
            (Id::Replay(index), Change::Activate | Change::More | Change::Erase) => {
                self.stale = true;
                let name = self.entries[index].name.clone();
                let watches = change == Change::Activate;
                return Ok(
                    if watches { Route::WatchSaved(name) } else { Route::SavedGame(name, None) }.into()
                );
            }
            (Id::Back, Change::Activate) => return Ok(Transition::Pop),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        if let Some(Id::Replay(_)) = selected {
            scene.hints.insert(2, page::more_hint(context));
        }
        let index = if let Some(Id::Replay(index)) = selected { index } else { 0 };
        scene.body.extend(self.entries.get(index).map(|entry| Element::Card(entry.card.clone())));
    }

    fn store_changed(&mut self, context: &mut Context) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_waiting) {
            *entry = Entry::read(&entry.name, &self.archive, context);
        }
    }

    fn enter(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.stale) {
            self.read(context);
        }
    }
}
