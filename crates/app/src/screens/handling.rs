//! A player's own handling for a family of games, beside a well to try it in.

use std::time::Duration;

use stackwell_engine::{Handling, Rules, Setup, Start};
use stackwell_records::HandlingSettings;
use stackwell_sound::Effect;

use super::{
    handling_rows::{Delay, Own, SHIFT, WAITS},
    reminder::Reminder,
};
use crate::{
    Key, Nav, catalog,
    choice::Choice,
    context::Context,
    input::{
        Control,
        bindings::{Action, Bindings, Seat},
    },
    page::{self, Change, Cursor, Rows},
    picture,
    play::{Source, trial::Trial},
    scene::{Element, Heading, Hint, Item, Row, Scene, Value, Well},
    screen::{Event, Screen, Transition},
};

/// The mode that never ends.
const TRIAL_MODE: &str = "zen";

/// The row that leads here.
pub(super) fn row(choice: &Choice) -> Row {
    let note = match (choice.handling == Handling::default(), choice.spec().controls.free_handling) {
        (true, _) => "The game's own",
        (false, true) => "Your own",
        (false, false) => "Modified",
    };
    Row::new("Handling", Value::Action(note.into()))
        .help("Auto-shift, soft drop and delays, with a well to try them in.")
}

pub(super) fn open(choice: &Choice, seat: Seat, context: &mut Context) -> Transition {
    match choice.game.resolve(&choice.for_rules().with_mode(TRIAL_MODE)) {
        Ok(rules) => {
            let trial = Trial::new(Setup::plain(rules.clone(), 0));
            Transition::push(HandlingScreen {
                own: Own::of(&rules),
                rules,
                seat,
                trial,
                cursor: Cursor::default(),
            })
        }
        Err(error) => {
            context.notify(error.to_string());
            Transition::Stay
        }
    }
}

struct HandlingScreen {
    rules: Rules,
    own: Own,
    seat: Seat,
    trial: Trial,
    cursor: Cursor,
}

enum Id {
    Try,
    Delay(&'static Delay),
    SoftDrop,
    Reset,
}

impl HandlingScreen {
    fn family(&self) -> &str {
        catalog::family(&self.rules)
    }

    fn kept(&self, context: &Context) -> HandlingSettings {
        context.settings.handling_of(self.family(), self.seat.name())
    }

    fn bindings(&self, context: &Context) -> Bindings {
        Bindings::load(&context.settings, self.family(), self.seat)
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let kept = self.kept(context);
        let mut rows = Rows::new();
        rows.heading(format!("Handling in {} games: {}", self.family(), self.seat.label()));
        let help = match self.rules.spec().controls.free_handling {
            true => "Times are in frames (f) and milliseconds. These rules leave them to you.",
            false => "Times are in frames (f) and milliseconds. Any change marks this game as modified.",
        };
        rows.add(Id::Try, Row::action("Try it").help(help));
        SHIFT.iter().for_each(|delay| rows.add(Id::Delay(delay), self.own.row(delay, kept)));
        rows.add(Id::SoftDrop, self.own.soft_drop_row(kept));
        WAITS.iter().for_each(|delay| rows.add(Id::Delay(delay), self.own.row(delay, kept)));
        let note = if self.trial.view().is_modified() { "Modified" } else { "" };
        rows.add(
            Id::Reset,
            Row::new("Reset", Value::Action(note.into())).help("Go back to the game's own handling."),
        );
        rows
    }

    fn event_in_menu(&mut self, event: Event, context: &mut Context) {
        let before = self.kept(context);
        let mut kept = before;
        match self.cursor.event(event, self.rows(context), context) {
            Some((Id::Reset, Change::Activate)) => kept = HandlingSettings::default(),
            Some((_, Change::Activate)) => self.trial.play(self.seat, context),
            Some((Id::Delay(delay), change)) => self.own.change(delay, change, &mut kept),
            Some((Id::SoftDrop, change)) => self.own.change_soft_drop(change, &mut kept),
            _ => {}
        }
        if kept != before {
            context.settings.set_handling(self.family(), self.seat.name(), kept);
            self.enter(context);
        }
    }

    fn event_in_well(&mut self, event: Event, context: &mut Context) {
        let pauses =
            |control| self.bindings(context).action(control, &context.settings) == Some(Action::Pause);
        let edge = match event {
            Event::Press(control) if control != Control::Key(Key::ESCAPE) && !pauses(control) => {
                (control, true)
            }
            Event::Release(control) => (control, false),
            Event::Press(_) | Event::Nav(Nav::Back) | Event::Interrupted(_) => {
                return self.trial.player = None;
            }
            _ => return,
        };
        if let Some((human, _)) = &mut self.trial.player {
            human.edge(edge, context);
        }
    }

    fn hints_in_well(&self, context: &Context) -> Vec<Hint> {
        let reminder = Reminder { seat: self.seat, bindings: &self.bindings(context), context };
        let back = match context.devices.on_pad {
            true => reminder.hint(&[Action::Pause], "Back to the figures"),
            false => Some(context.hint(Nav::Back, "Back to the figures")),
        };
        let keys = reminder.items(&self.rules, &[]).into_iter().filter_map(|item| match item {
            Item::Keys(hint) => Some(hint),
            _ => None,
        });
        back.into_iter().chain(context.limits()).chain(keys).collect()
    }
}

impl Screen for HandlingScreen {
    fn scene(&self, context: &Context) -> Scene {
        let (menu, selected) = self.cursor.menu(self.rows(context));
        let mut hints = page::hints(&menu, context);
        if let Some(Id::Delay(_) | Id::SoftDrop) = selected {
            hints
                .splice(1..1, [context.hint(Nav::Confirm, "Try it"), context.hint(Nav::Erase, "Game's own")]);
        }
        let mut field =
            picture::well(&self.trial.view(), &self.trial.animation, &context.settings.display).field;
        let mut buttons = Vec::new();
        let title = if self.trial.player.is_some() {
            buttons =
                Reminder { seat: self.seat, bindings: &self.bindings(context), context }.buttons(&self.rules);
            hints = self.hints_in_well(context);
            "Playing"
        } else {
            (field.sparks, field.callouts) = Default::default();
            "Waiting for you"
        };
        let well = Well { title: title.into(), field, ..Well::default() };
        // In a terminal, a title would cost the well its full size.
        let heading = if context.windowed { Heading::Title("Handling".into()) } else { Heading::None };
        Scene {
            heading,
            body: vec![Element::Menu(menu), Element::Well(well)],
            hints,
            buttons,
            ..Scene::default()
        }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if self.trial.player.is_some() {
            self.event_in_well(event, context);
        } else if event.nav() == Some(Nav::Back) {
            context.play(Effect::MenuBack);
            return Transition::Pop;
        } else {
            self.event_in_menu(event, context);
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.trial.advance(context);
        Transition::Stay
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        self.trial.player.as_ref().map(|(_, pace)| pace.next())
    }

    fn repeats_keys(&self) -> bool {
        self.trial.player.is_none()
    }

    /// Empties the well, and gives it the handling as it now is.
    fn enter(&mut self, context: &mut Context) {
        let (start, seed) = (Start::chosen(&self.rules, None), context.fresh_seed());
        match Setup::new(self.rules.clone(), self.kept(context).into(), seed, start) {
            Ok(setup) => self.trial = Trial::new(setup),
            Err(error) => context.notify(error.to_string()),
        }
    }
}
