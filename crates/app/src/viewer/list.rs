//! The list of saved replays, newest first.

use stackwell_engine::Verdict;
use stackwell_records::{Figures, Replay, text};

use crate::{
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    picture::panels::grouped,
    scene::{Card, Element, Item, Row, Scene, Tone, Value},
    screen::{Screen, Transition},
};

/// Only one page's files are read, so that the list opens as quickly with 50,000 as with 50.
const PAGE: usize = 12;

pub(crate) fn open(context: &mut Context) -> impl Screen + use<> {
    let mut list = List { names: Vec::new(), page: 0, entries: Vec::new(), stale: false };
    list.read(context);
    list.screen_on(|id| matches!(id, Id::Replay(_)), context)
}

struct List {
    names: Vec<String>,
    page: usize,
    entries: Vec<Entry>,
    /// A replay has been opened, and taking it over may have added another.
    stale: bool,
}

struct Entry {
    name: String,
    row: Row,
    card: Card,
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
        let names = context.archive.replays();
        self.names = names.map_err(|error| context.notify(error.to_string())).unwrap_or_default();
        self.turn_to(self.page, context);
    }

    fn turn_to(&mut self, page: usize, context: &Context) {
        self.page = page.min(self.pages().saturating_sub(1));
        let names = self.names.iter().skip(self.page * PAGE).take(PAGE);
        self.entries = names.map(|name| Entry::read(name, context)).collect();
    }
}

impl Entry {
    fn read(name: &str, context: &Context) -> Self {
        let (title, note, items) = match context.archive.replay(name) {
            Ok((replay, damage)) => {
                let mut items = details(&replay);
                items.extend(damage.map(|it| Item::Text(format!("Note: {it}."), Tone::Warning)));
                (replay.title(), result(&replay), items)
            }
            Err(error) => (
                text::printable(name),
                "Unreadable".into(),
                vec![Item::Text(error.to_string(), Tone::Warning)],
            ),
        };
        let command = context.page.is_none().then(|| format!("From a shell: stackwell replay {name}"));
        let row = Row::new(&title, Value::Action(note)).help(command.unwrap_or_default());
        Self { name: name.into(), row, card: Card::new(title, items) }
    }
}

/// How it went, in a few words.
fn result(replay: &Replay) -> String {
    let Some(summary) = replay.summary() else { return "Damaged".into() };
    match (&summary.players[..], summary.verdict) {
        ([only], _) => format!("{} in {}", grouped(only.score), text::time(only.milliseconds)),
        (_, Some(Verdict::Winner(winner))) => format!("{} won", Seat::VERSUS[winner.min(1)].label()),
        (_, Some(Verdict::Draw)) => "Draw".into(),
        (_, None) => "No winner".into(),
    }
}

fn details(replay: &Replay) -> Vec<Item> {
    let (about, players) = (&replay.about, replay.summary().map_or(&[][..], |it| &it.players));
    let date = text::date(about.date);
    let each = |figure: fn(&Figures) -> String| players.iter().map(figure).collect::<Vec<_>>().join(" – ");
    let names: Vec<_> = (0..2).map(|player| about.name(player)).filter(|name| !name.is_empty()).collect();
    let marks = [
        (about.marks.bot, "bot"),
        (about.marks.rewound, "rewound"),
        (about.marks.assisted, "practice"),
        (about.marks.set_seed, "set seed"),
        (about.marks.imported, "imported"),
    ];
    let marks: Vec<_> = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
    let pairs = [
        ("Played", format!("{} {} UTC", &date[..10], &date[11..16])),
        ("By", names.join(" – ")),
        ("Score", each(|it| grouped(it.score))),
        ("Lines", each(|it| it.lines.to_string())),
        ("Level", each(|it| it.level.to_string())),
        ("Time", players.first().map_or(String::new(), |it| text::time(it.milliseconds))),
        ("Marked", marks.join(", ")),
    ];
    pairs
        .into_iter()
        .filter(|pair| !pair.1.is_empty())
        .map(|(label, value)| Item::pair(label, value))
        .collect()
}

impl Page for List {
    type Id = Id;

    fn title(&self) -> String {
        "Replays".into()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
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
            rows.add(
                Id::Back,
                Row::action("Back").help("No replays yet. Every game that you play is kept here."),
            );
        }
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match (id, change) {
            (Id::Page, Change::Slide(_)) => {
                self.turn_to(change.number(0, 0, self.pages() as i64 - 1) as usize, context);
            }
            (Id::Page, _) => self.turn_to(change.cycle(self.page, self.pages()), context),
            (Id::Replay(index), Change::Activate) => {
                self.stale = true;
                return super::open(&self.entries[index].name, context);
            }
            (Id::Back, Change::Activate) => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, _: &Context) {
        let index = if let Some(Id::Replay(index)) = selected { index } else { 0 };
        scene.body.extend(self.entries.get(index).map(|entry| Element::Card(entry.card.clone())));
    }

    fn enter(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.stale) {
            self.read(context);
        }
    }
}
