//! A player's own handling for a family of games, beside a well to try it in.

use std::time::Duration;

use stackwell_engine::{
    Rules, Setup, Start,
    spec::{Levels, Opening, Stage, StartGarbage},
};
use stackwell_play::{Seat, family};
use stackwell_records::{HandlingSettings, Tenths};
use stackwell_scene::{Element, Heading, Hint, Nav, Row, Scene, Value, Well};

use super::handling_rows::{Delay, Own, SHIFT, WAITS};
use crate::services::Choice;
use crate::ui::{Change, Context, Cursor, Event, Rows, Screen, Transition, Trial, page};

/// The longest value that can be typed, as in `12.5`.
const MOST_TYPED: usize = 4;

/// Opens the handling of `seat`, beside a well to try it in. The error is for the player.
pub(crate) fn open(choice: &Choice, seat: Seat, context: &Context) -> Result<Transition, String> {
    let rules = choice.game.resolve(&choice.for_rules()).map_err(|it| it.to_string())?;
    Ok(open_for(&rules, seat, context))
}

/// The same, for rules that are being played.
pub(crate) fn open_for(rules: &Rules, seat: Seat, context: &Context) -> Transition {
    let rules = endless(rules).unwrap_or_else(|| rules.clone());
    Transition::push(HandlingScreen {
        own: Own::of(&rules),
        trial: Trial::new(&Setup::plain(rules.clone(), 0), seat, context),
        rules,
        seat,
        cursor: Cursor::default(),
        steps_by_tenths: false,
        typed: String::new(),
    })
}

/// `rules` with an empty well, a steady speed and no end.
fn endless(rules: &Rules) -> Option<Rules> {
    let (mut spec, mut stage) = (rules.spec().clone(), Stage::default());
    stage.steady = true;
    stage.forgiving = true;
    spec.progress.stages = vec![stage];
    spec.progress.levels = Levels::Fixed {};
    spec.start = Opening::default();
    spec.garbage.start = StartGarbage::None {};
    Rules::check(spec).ok()
}

struct HandlingScreen {
    rules: Rules,
    own: Own,
    seat: Seat,
    trial: Trial,
    cursor: Cursor,
    /// Whether Left and Right change DAS and ARR by a tenth of a frame.
    steps_by_tenths: bool,
    /// The value that is being typed on the selected row.
    typed: String,
}

enum Id {
    Try,
    Delay(&'static Delay),
    SoftDrop,
    Step,
    Reset,
}

impl HandlingScreen {
    fn family(&self) -> &str {
        family(&self.rules)
    }

    fn kept(&self, context: &Context) -> HandlingSettings {
        context.settings.handling_of(self.family(), self.seat.name())
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let kept = self.kept(context);
        let mut rows = Rows::new();
        rows.heading(format!("Handling in {} games: {}", self.family(), self.seat.label()));
        let help = match self.rules.spec().controls.free_handling {
            true => "Times are in frames (f) and milliseconds. This game lets you set them freely.",
            false => {
                "Times are in frames (f) and milliseconds. With any change, scores are ranked as Modified."
            }
        };
        rows.action(Id::Try, "Try it", help);
        SHIFT.iter().for_each(|delay| rows.add(Id::Delay(delay), self.own.row(delay, kept)));
        rows.add(Id::SoftDrop, self.own.soft_drop_row(kept));
        WAITS.iter().for_each(|delay| rows.add(Id::Delay(delay), self.own.row(delay, kept)));
        let step = Value::Choice(if self.steps_by_tenths { "0.1 frame" } else { "1 frame" }.into());
        let help =
            "How far Left and Right move DAS and ARR. You can also type frames (7.5) or milliseconds (133).";
        rows.add(Id::Step, Row::new("Step", step).help(help));
        let note = if self.trial.setup().is_modified() { "Modified" } else { "" };
        let help = "Go back to the game's own handling.";
        rows.add(Id::Reset, Row::new("Reset", Value::Action(note.into())).help(help));
        rows
    }

    /// Adds a character to the selected value, or begins another where that would be out of range.
    fn type_value(&mut self, letter: char, kept: &mut HandlingSettings, context: &Context) {
        let delay = match self.cursor.menu(self.rows(context)).1 {
            Some(Id::Delay(delay)) => delay,
            Some(Id::SoftDrop) if letter.is_ascii_digit() => return self.type_soft_drop(letter, kept),
            _ => return,
        };
        let letter = if letter == ',' { '.' } else { letter };
        let value = |typed: &str| {
            let decimals = typed.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let time: Tenths = format!("0{typed}").parse().ok()?;
            (typed.len() <= MOST_TYPED && decimals <= 1).then(|| self.own.typed(delay, time))?
        };
        let readings = [format!("{}{letter}", self.typed), letter.into()];
        if let Some((time, typed)) = readings.into_iter().find_map(|typed| Some((value(&typed)?, typed))) {
            self.typed = typed;
            self.own.set(delay, time, kept);
        }
    }

    /// The same for the soft drop, which is a multiple of gravity.
    fn type_soft_drop(&mut self, digit: char, kept: &mut HandlingSettings) {
        if self.typed.len() >= MOST_TYPED {
            self.typed.clear();
        }
        self.typed.push(digit);
        if let Ok(times) = self.typed.parse() {
            self.own.set_soft_drop(times, kept);
        }
    }

    fn event_in_menu(&mut self, event: Event, context: &mut Context) {
        let before = self.kept(context);
        let mut kept = before;
        match event {
            Event::Text(letter) => self.type_value(letter, &mut kept, context),
            _ if event.nav().is_some() || matches!(event, Event::Pick(..)) => self.typed.clear(),
            _ => {}
        }
        match self.cursor.event(event, self.rows(context), context) {
            Some((Id::Reset, Change::Activate)) => kept = HandlingSettings::default(),
            Some((Id::Step, change)) => self.steps_by_tenths = change.switch(self.steps_by_tenths),
            Some((_, Change::Activate)) => self.trial.play(context),
            Some((Id::Delay(delay), change)) => {
                self.own.change(delay, change, self.steps_by_tenths, &mut kept)
            }
            Some((Id::SoftDrop, change)) => self.own.change_soft_drop(change, &mut kept),
            _ => {}
        }
        if kept != before {
            context.settings.set_handling(self.family(), self.seat.name(), kept);
            self.enter(context);
        }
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
        if let Some(Id::Delay(_) | Id::SoftDrop) = selected.filter(|_| !context.devices.on_pad) {
            hints.insert(1, Hint { keys: vec!["0-9".into()], label: "Type".into(), nav: None });
        }
        let (mut buttons, reminder) = (Vec::new(), self.trial.reminder(context));
        if self.trial.has_keys() {
            buttons = reminder.buttons();
            let back = reminder.menu_hint("Stop trying").into_iter();
            hints = back.chain(context.limits()).chain(reminder.hints(&[])).collect();
        }
        let title = if self.trial.has_keys() { "Playing" } else { "Test well" };
        let field = self.trial.well(context).field;
        let well = Well { title: title.into(), field, ..Well::default() };
        // In a terminal, a title would cost the well its full size.
        let heading =
            if context.front_end.is_window { Heading::Title("Handling".into()) } else { Heading::None };
        let body = vec![Element::Menu(menu), Element::Well(well)];
        Scene { heading, body, hints, buttons, ..Scene::default() }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if self.trial.has_keys() {
            self.trial.event(event, context);
        } else if event.nav() == Some(Nav::Back) {
            return context.back();
        } else {
            self.event_in_menu(event, context);
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.trial.live.advance(context.now, &mut |_, _| {});
        Transition::Stay
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        self.trial.live.runner.wake()
    }

    fn is_menu(&self) -> bool {
        !self.trial.has_keys()
    }

    /// Empties the well, and gives it the handling as it now is.
    fn enter(&mut self, context: &mut Context) {
        let (start, seed) = (Start::chosen(&self.rules, None), context.fresh_seed());
        match Setup::new(self.rules.clone(), self.kept(context).into(), seed, start) {
            Ok(setup) => self.trial = Trial::new(&setup, self.seat, context),
            Err(error) => context.notify(error.to_string()),
        }
    }
}
