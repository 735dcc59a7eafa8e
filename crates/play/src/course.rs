//! What a runner steps: a match that is recorded, played back or played online, or one that is only tried.

use std::time::Duration;

use stackwell_engine::{Buttons, Event, Match, PlayerId, Setup, Tick, View};
use stackwell_net::{Room, Round};
use stackwell_records::{Playback, Recorder};

/// A match, and where its ticks go or come from. A player with no [`Source`](crate::Source) gets buttons from
/// the course itself: a replay's, or a peer's.
pub trait Course {
    /// The match as far as it is certain.
    fn game(&self) -> &Match;

    /// Plays one tick with the buttons of those players who have a source.
    fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event));

    /// The game to show, which online is ahead of what is certain.
    fn view(&self, player: PlayerId) -> View<'_> {
        self.game().view(player)
    }

    /// Whether the next tick reads this player's buttons. A slower game skips ticks.
    fn reads(&self, player: PlayerId) -> bool {
        self.game().will_step(player)
    }

    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    /// The time to the next tick, if the course keeps pace with other machines and not by its frame rate.
    fn tick_length(&self) -> Option<Duration> {
        None
    }

    /// Takes the buttons that are held as a countdown ends.
    fn begin(&mut self, _held: &[Buttons]) {}

    /// Takes a player out of the match.
    fn forfeit(&mut self, _player: PlayerId) {}
}

impl Course for Match {
    fn game(&self) -> &Match {
        self
    }

    fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        self.step(held, listen);
    }
}

impl Course for Recorder {
    fn game(&self) -> &Match {
        self.game()
    }

    fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        self.step(held, listen);
    }

    /// Before the first tick, what is held goes into the setup, so that it is no press and a direction is
    /// already charged.
    fn begin(&mut self, held: &[Buttons]) {
        let charged = |(setup, &held): (&Setup, &Buttons)| {
            let mut start = setup.start().clone();
            start.held = held;
            Setup::new(setup.rules().clone(), *setup.handling(), setup.seed(), start).unwrap_or(setup.clone())
        };
        let game = self.game();
        if game.tick() == Tick::START {
            let start = game.with_setups(game.setups().iter().zip(held).map(charged).collect());
            *self = Self::new(start, self.about().clone());
        }
    }

    fn forfeit(&mut self, player: PlayerId) {
        self.forfeit(player);
    }
}

impl Course for Playback {
    fn game(&self) -> &Match {
        self.game()
    }

    fn step(&mut self, _: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        self.step(listen);
    }

    fn is_over(&self) -> bool {
        self.game().tick() == self.end()
    }
}

/// A room while it has a round. Its lobby reaches it through the runner.
impl Course for Room {
    fn game(&self) -> &Match {
        round(self).confirmed()
    }

    fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        self.step(held, listen);
    }

    fn view(&self, player: PlayerId) -> View<'_> {
        round(self).view(player)
    }

    fn reads(&self, player: PlayerId) -> bool {
        self.reads(player)
    }

    fn is_over(&self) -> bool {
        round(self).conclusion().is_some()
    }

    fn tick_length(&self) -> Option<Duration> {
        self.tick_length()
    }
}

fn round(room: &Room) -> &Round {
    room.round().expect("a runner has a room only while the room has a round")
}
