//! The settings: sound, display, accessibility, controls and handling.

mod access;
pub(crate) mod controls;
pub(crate) mod handling;
mod handling_rows;
pub(crate) mod panels;
mod theme;

use stackwell_engine::Rules;
use stackwell_play::{Seat, family};
use stackwell_records::{MAX_VOLUME, PanelSettings, Settings};
use stackwell_scene::{Row, Value};

use crate::ui::{Change, Context, Page, Route, Rows, Transition, rows};

/// `game` is the one whose pieces show what the settings do. If it is paused under them, `playing` is its player's seat.
pub(crate) fn open(game: Rules, playing: Option<Seat>) -> Transition {
    SettingsPage { game, playing }.open("Settings")
}

struct SettingsPage {
    game: Rules,
    playing: Option<Seat>,
}

/// A row of the settings, as the accessor of the setting that it changes.
enum Id {
    Volume(fn(&mut Settings) -> &mut u8),
    Switch(fn(&mut Settings) -> &mut bool),
    Panel(fn(&mut PanelSettings) -> &mut bool),
    /// A row that opens another page.
    Page(Transition),
}

impl Id {
    fn add(self, rows: &mut Rows<Self>, label: &str, help: &str, settings: &mut Settings) {
        let row = match &self {
            Self::Volume(at) => Row::number(label, (*at(settings)).into(), 0, MAX_VOLUME.into()),
            Self::Switch(at) => Row::new(label, Value::Switch(*at(settings))),
            Self::Panel(at) => Row::new(label, Value::Switch(*at(&mut settings.display.panels))),
            Self::Page(_) => Row::action(label),
        };
        rows.add(self, row.help(help));
    }
}

fn apply(id: Id, change: Change, context: &mut Context) -> Transition {
    let switch = |on: &mut bool| *on = change.switch(*on);
    match id {
        Id::Volume(at) => {
            let volume = at(&mut context.settings);
            *volume = change.number((*volume).into(), 0, MAX_VOLUME.into()) as u8;
            context.audio.set_volumes(&context.settings.sound);
        }
        Id::Switch(at) => switch(at(&mut context.settings)),
        Id::Panel(at) => switch(at(&mut context.settings.display.panels)),
        Id::Page(page) if change == Change::Activate => return page,
        Id::Page(_) => {}
    }
    Transition::Stay
}

impl Page for SettingsPage {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        // The rows read through the accessors that they write through, so they need a copy.
        let settings = &mut context.settings.clone();
        let mut add =
            |rows: &mut Rows<Id>, label: &str, help: &str, id: Id| id.add(rows, label, help, settings);
        let help = "Colour-blind palette, patterns, flashes and motion, interface size.";
        add(rows, "Accessibility", help, Id::Page(access::open(self.game.clone())));
        let family = family(&self.game);
        let controls =
            self.playing.map_or(Route::Controls, |seat| Route::ControlsInPlay(family.into(), seat));
        add(rows, "Controls", "Keys and gamepad buttons.", Id::Page(controls.into()));
        // A pause has its own row for this, after which the game takes up the change.
        if self.playing.is_none() {
            let help = format!(
                "DAS, ARR, SDF and ARE in {family} games. For other games, choose one of them first."
            );
            add(
                rows,
                "Handling",
                &help,
                Id::Page(Route::HandlingOfRules(self.game.clone(), Seat::Solo).into()),
            );
        }
        rows.heading("Sound");
        add(rows, "Music", "How loud the songs are.", Id::Volume(|all| &mut all.sound.music));
        add(rows, "Effects", "How loud moves and clears are.", Id::Volume(|all| &mut all.sound.effects));
        let help = "The title and its menus have a song. Games keep theirs either way.";
        add(rows, "Menu music", help, Id::Switch(|all| &mut all.sound.menu_music));
        rows.heading("Display");
        let help = "How the game looks: colours, blocks, scenery and songs. Or bring your own picture.";
        add(rows, "Theme", help, Id::Page(theme::open(self.game.clone())));
        if context.front_end.is_window {
            let help = "F11 switches this at any time.";
            add(rows, "Full screen", help, Id::Switch(|all| &mut all.display.fullscreen));
        }
        let help = "Count 3, 2, 1 before a game and after a pause.";
        add(rows, "Countdown", help, Id::Switch(|all| &mut all.display.countdown));
        let help = "Clears, spins, combos and levels are named beside the well.";
        add(rows, "Callouts", help, Id::Switch(|all| &mut all.display.callouts));
        let help = "The bot plays beside the title menu, and rests after half a minute.";
        add(rows, "Title demo", help, Id::Switch(|all| &mut all.display.demo));
        rows.add(Id::Page(panels::open()), rows::panels(context));
        rows.heading("Your files");
        let help = "Rename, save or delete the games that you have invented or opened.";
        add(rows, "Rule files", help, Id::Page(Route::RuleFiles.into()));
        let help = "One file with your scores, replays, positions, rule files and settings.";
        add(rows, "Back up everything", help, Id::Page(Route::Backup.into()));
        let help = "Adds what a backup has and is missing here. Nothing is replaced.";
        add(rows, "Restore a backup", help, Id::Page(Route::ChooseFiles.into()));
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        Ok(apply(id, change, context))
    }
}
