//! The game beside the form. It runs only while it has the keys.

use std::{rc::Rc, time::Duration};

use stackwell_engine::Setup;
use stackwell_records::GameSettings;
use stackwell_rules::RuleFile;
use stackwell_sound::{Cue, Song};

use crate::{
    catalog,
    choice::Choice,
    context::Context,
    input::bindings::{Action, Bindings, Seat},
    picture,
    play::{Source, trial},
    scene::{Banner, Hint, Item, Well},
    screen::Event,
    screens::reminder::Reminder,
};

/// How long the picture goes on moving after the end.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub(super) struct Trial {
    setup: Setup,
    round: trial::Trial,
    bindings: Bindings,
    /// When the round was last seen to be going on.
    alive: Duration,
}

impl Trial {
    pub(super) fn new(file: &Rc<RuleFile>, context: &Context) -> Option<Self> {
        let setup =
            Choice::new(Rc::clone(file), GameSettings::default(), Seat::Solo, context).setup().ok()?;
        let bindings = Bindings::load(&context.settings, catalog::family(setup.rules()), Seat::Solo);
        Some(Self { round: trial::Trial::new(setup.clone()), setup, bindings, alive: context.now })
    }

    fn deal_again(&mut self, context: &mut Context) {
        self.round = trial::Trial::new(self.setup.with_seed(context.fresh_seed()));
    }

    /// It has been given the keys.
    pub(super) fn resume(&mut self, context: &mut Context) {
        if self.round.view().ending().is_some() {
            self.deal_again(context);
        }
        self.round.play(Seat::Solo, context);
        self.alive = context.now;
        let song = self.setup.rules().spec().look.songs.iter().find_map(|id| Song::named(id));
        context.sound.send(song.map_or(Cue::Stop, Cue::Play));
    }

    /// Returns whether it keeps the keys.
    pub(super) fn event(&mut self, event: Event, context: &mut Context) -> bool {
        let (Event::Press(control) | Event::Release(control)) = event else { return true };
        let pressed = event == Event::Press(control);
        match (self.bindings.action(control, &context.settings), &mut self.round.player) {
            (Some(Action::Pause), _) if pressed => return false,
            (Some(Action::Restart), _) if pressed => {
                self.deal_again(context);
                self.resume(context);
            }
            (_, Some((human, _))) => human.edge((control, pressed), context),
            _ => {}
        }
        true
    }

    pub(super) fn advance(&mut self, context: &Context) {
        self.round.advance(context);
        if self.round.view().ending().is_none() {
            self.alive = context.now;
        } else if context.now > self.alive + LAST_LOOK && self.round.player.take().is_some() {
            context.sound.send(Cue::Stop);
        }
    }

    pub(super) fn wake(&self) -> Option<Duration> {
        self.round.player.as_ref().map(|(_, pace)| pace.next())
    }

    pub(super) fn well(&self, context: &Context) -> Well {
        let view = self.round.view();
        let mut well = picture::well(&view, &self.round.animation, &context.settings.display);
        let text = |ending| picture::ending::word(None, 0, Some(ending)).into();
        well.field.banner = view.ending().map(|ending| Banner { text: text(ending), age: 1.0 });
        well
    }

    pub(super) fn buttons(&self, context: &Context) -> Vec<crate::scene::Button> {
        Reminder { seat: Seat::Solo, bindings: &self.bindings, context }.buttons(self.setup.rules())
    }

    /// The controls that do something in these rules.
    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let reminder = Reminder { seat: Seat::Solo, bindings: &self.bindings, context };
        let keys = reminder.items(self.setup.rules(), &[]).into_iter().filter_map(|item| match item {
            Item::Keys(hint) => Some(hint),
            _ => None,
        });
        keys.chain(reminder.hint(&[Action::Restart], "Restart")).collect()
    }
}
