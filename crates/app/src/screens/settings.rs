//! Sound and display settings.

use stackwell_records::{MAX_VOLUME, PanelSettings, Settings};

use super::{access, panels};
use crate::{
    context::Context,
    library::{self, backup, rules},
    page::{Change, Page, Rows},
    scene::{Row, Value},
    screen::{Screen, Transition},
};

pub(crate) fn open() -> impl Screen {
    SettingsPage.screen()
}

struct SettingsPage;

/// A row is named by the way to its setting.
pub(super) enum Id {
    Volume(fn(&mut Settings) -> &mut u8),
    Switch(fn(&mut Settings) -> &mut bool),
    Panel(fn(&mut PanelSettings) -> &mut bool),
    /// A row that opens another page.
    Page(fn(&mut Context) -> Transition),
}

impl Id {
    pub(super) fn add(self, rows: &mut Rows<Self>, label: &str, help: &str, context: &Context) {
        let settings = &mut context.settings.clone();
        let row = match self {
            Self::Volume(at) => Row::number(label, (*at(settings)).into(), 0, MAX_VOLUME.into()),
            Self::Switch(at) => Row::new(label, Value::Switch(*at(settings))),
            Self::Panel(at) => Row::new(label, Value::Switch(*at(&mut settings.display.panels))),
            Self::Page(_) => Row::action(label),
        };
        rows.add(self, row.help(help));
    }
}

pub(super) fn apply(id: Id, change: Change, context: &mut Context) -> Transition {
    let switch = |on: &mut bool| *on = change.switch(*on);
    match id {
        Id::Volume(at) => {
            let volume = at(&mut context.settings);
            *volume = change.number((*volume).into(), 0, MAX_VOLUME.into()) as u8;
            context.apply_volumes();
        }
        Id::Switch(at) => switch(at(&mut context.settings)),
        Id::Panel(at) => switch(at(&mut context.settings.display.panels)),
        Id::Page(open) if change == Change::Activate => return open(context),
        Id::Page(_) => {}
    }
    Transition::Stay
}

impl Page for SettingsPage {
    type Id = Id;

    fn title(&self) -> String {
        "Settings".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let add = |rows: &mut Rows<Id>, label, help, id: Id| id.add(rows, label, help, context);
        let mut rows = Rows::new();
        rows.add(Id::Page(|_| Transition::push(access::open())), access::row());
        rows.heading("Sound");
        add(&mut rows, "Music", "How loud the songs are.", Id::Volume(|all| &mut all.sound.music));
        add(&mut rows, "Effects", "How loud moves and clears are.", Id::Volume(|all| &mut all.sound.effects));
        rows.heading("Display");
        if context.windowed {
            let help = "F11 switches this at any time.";
            add(&mut rows, "Full screen", help, Id::Switch(|all| &mut all.display.fullscreen));
        }
        let help = "Count 3, 2, 1 before a game and after a pause.";
        add(&mut rows, "Countdown", help, Id::Switch(|all| &mut all.display.countdown));
        let help = "Clears, spins and combos are named over the well, in the games that do that.";
        add(&mut rows, "Callouts", help, Id::Switch(|all| &mut all.display.callouts));
        let help = "The bot plays beside the title menu, and rests after half a minute.";
        add(&mut rows, "Title demo", help, Id::Switch(|all| &mut all.display.demo));
        rows.add(Id::Page(|_| Transition::push(panels::open())), panels::row(context));
        rows.heading("Your files");
        let help = "Rename, save or delete the games that you have invented or opened.";
        add(&mut rows, "Rule files", help, Id::Page(|_| Transition::push(rules::list())));
        let help = "One file with your scores, replays, positions, rule files and settings.";
        add(&mut rows, "Back up everything", help, Id::Page(backup::make));
        let help = "Adds what a backup has and is missing here. Nothing is replaced.";
        add(&mut rows, "Restore a backup", help, Id::Page(library::open::choose));
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        apply(id, change, context)
    }
}
