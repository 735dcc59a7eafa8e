//! Sound and display settings.

use stackwell_records::{MAX_VOLUME, Settings};

use crate::{
    context::Context,
    page::{Change, Page, Rows},
    scene::{Row, Value},
    screen::{Screen, Transition},
};

pub(crate) fn open() -> impl Screen {
    SettingsPage.screen()
}

struct SettingsPage;

/// A row is named by the way to its setting.
enum Id {
    Volume(fn(&mut Settings) -> &mut u8),
    Switch(fn(&mut Settings) -> &mut bool),
}

impl Page for SettingsPage {
    type Id = Id;

    fn title(&self) -> String {
        "Settings".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let mut settings = context.settings.clone();
        let mut add = |rows: &mut Rows<Id>, label: &str, help: &str, id: Id| {
            let row = match id {
                Id::Volume(at) => Row::number(label, (*at(&mut settings)).into(), 0, MAX_VOLUME.into()),
                Id::Switch(at) => Row::new(label, Value::Switch(*at(&mut settings))),
            };
            rows.add(id, row.help(help));
        };
        let mut rows = Rows::new();
        rows.heading("Sound");
        add(&mut rows, "Music", "How loud the songs are.", Id::Volume(|all| &mut all.sound.music));
        add(&mut rows, "Effects", "How loud moves and clears are.", Id::Volume(|all| &mut all.sound.effects));
        rows.heading("Display");
        if context.windowed {
            let help = "F11 switches this at any time.";
            add(&mut rows, "Full screen", help, Id::Switch(|all| &mut all.display.fullscreen));
            let help = "The well gives under a drop or a big clear. No timing depends on it.";
            add(&mut rows, "Shake", help, Id::Switch(|all| &mut all.display.shake));
        }
        let help = "Locks and clears flash and throw sparks. No timing depends on it.";
        add(&mut rows, "Flashes", help, Id::Switch(|all| &mut all.display.flash));
        let help = "Each block carries its piece's letter, so that colour is not needed.";
        add(&mut rows, "Letters on blocks", help, Id::Switch(|all| &mut all.display.letters));
        let help = "Count 3, 2, 1 before a game and after a pause.";
        add(&mut rows, "Countdown", help, Id::Switch(|all| &mut all.display.countdown));
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match id {
            Id::Volume(at) => {
                let volume = at(&mut context.settings);
                *volume = change.number((*volume).into(), 0, MAX_VOLUME.into()) as u8;
                context.apply_volumes();
            }
            Id::Switch(at) => {
                let on = at(&mut context.settings);
                *on = change.switch(*on);
            }
        }
        Transition::Stay
    }
}
