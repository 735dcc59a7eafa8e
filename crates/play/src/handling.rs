//! A change of handling while a plan is being played.

use stackwell_engine::{Handling, PlayerId};
use stackwell_records::{Recorder, Settings, with_handling};

use crate::{Controller, Plan, Seat, family};

impl Plan {
    /// Each player who is a person here, with their seat.
    pub fn seats(&self) -> impl Iterator<Item = (PlayerId, Seat)> {
        self.start.players().filter_map(|player| match self.controllers[player] {
            Controller::Person(seat) => Some((player, seat)),
            Controller::Bot { .. } => None,
        })
    }

    /// Gives a person the handling that their seat keeps, in every round to come.
    pub fn adopt_handling(&mut self, player: PlayerId, settings: &Settings) {
        let Controller::Person(seat) = self.controllers[player] else { return };
        let kept = settings.handling_of(family(self.start.setup(player).rules()), seat.name());
        self.set_handling(player, kept.into());
    }

    /// Gives a player this handling in every round to come, if the plan has that player.
    pub fn set_handling(&mut self, player: PlayerId, handling: Handling) {
        let mut setups = self.start.setups().to_vec();
        if let Some(Ok(setup)) = setups.get(player.index()).map(|setup| with_handling(setup, handling)) {
            setups[player] = setup;
            self.start = self.start.with_setups(setups);
        }
    }

    /// Takes up handling that has been changed since `recorder` was saved, and returns what to tell the player.
    /// A game that the change would mark as modified is finished as it began.
    pub fn renew_handling(&mut self, recorder: &mut Recorder, settings: &Settings) -> Option<String> {
        // A daily game is the same for all, but for handling that its rules leave free.
        if self.about.marks.daily && !self.start.setup(PlayerId::FIRST).rules().spec().controls.free_handling
        {
            return None;
        }
        let people: Vec<_> = self.seats().map(|(player, _)| player).collect();
        people.iter().for_each(|&player| self.adopt_handling(player, settings));
        if people.iter().all(|&player| *self.start.setup(player).handling() == recorder.handling(player)) {
            return None;
        }
        let would_mark = |&player: &PlayerId| {
            self.start.setup(player).is_modified() && !recorder.game().view(player).is_modified()
        };
        Some(match people.iter().any(would_mark) {
            true => "This game keeps the handling that it began with, so that it is not marked as modified. Your new handling begins with the next.".into(),
            false => self.hand_over(recorder).err().unwrap_or("Your new handling is used from here on.".into()),
        })
    }

    /// Gives each person in `recorder` the plan's handling, from its next tick on. The error is for the player.
    pub fn hand_over(&self, recorder: &mut Recorder) -> Result<(), String> {
        self.seats()
            .try_for_each(|(player, _)| recorder.set_handling(player, *self.start.setup(player).handling()))
            .map_err(|why| format!("The new handling waits for the next game: {why}."))
    }
}
