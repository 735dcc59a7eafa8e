//! A runner with the observers that every shown match has: its effects and its sound.

use std::time::Duration;

use stackwell_engine::{PlayerId, Tick, View};
use stackwell_play::{Course, Moment, Observer, Phase, Runner, SoundEffects, pace::BEAT};
use stackwell_records::{DisplaySettings, Recorder};
use stackwell_scene::{Banner, Well};
use stackwell_sound::{Effect, Sound};

use crate::{Animation, ending};

/// A match as it is seen and heard.
pub struct Live<C> {
    pub runner: Runner<C>,
    pub sounds: SoundEffects,
    /// Each player's passing effects.
    animations: Vec<Animation>,
}

impl<C: Course> Live<C> {
    pub fn new(runner: Runner<C>, sound: &Sound) -> Self {
        let animations = runner.game().players().map(|_| Animation::default()).collect();
        Self { runner, sounds: SoundEffects::new(sound), animations }
    }

    /// As [`Runner::advance`], with the effects and the sound observing before `observe` does.
    pub fn advance(&mut self, now: Duration, observe: Observer<C>) {
        self.run(|runner, all| runner.advance(now, all), observe);
    }

    /// As [`Runner::step`].
    pub fn step(&mut self) {
        self.run(Runner::step, &mut |_, _| {});
    }

    fn run(&mut self, run: impl FnOnce(&mut Runner<C>, Observer<C>), observe: Observer<C>) {
        let Self { runner, sounds, animations } = self;
        run(runner, &mut |runner, moment| {
            sounds.observe(runner, moment);
            for (animation, player) in animations.iter_mut().zip(runner.game().players()) {
                match moment {
                    Moment::Tick => animation.tick(&runner.view(player), runner.events(player)),
                    Moment::Rewind => *animation = Animation::default(),
                    _ => continue,
                }
                if ending::ignites(&runner.view(player), animation) {
                    sounds.play(Effect::Rocket);
                }
            }
            observe(runner, moment);
        });
    }

    /// Drops the effects under way, since the match has jumped to another tick.
    pub fn forget_effects(&mut self) {
        self.animations.fill(Animation::default());
    }

    /// When the picture next changes. A countdown's number shrinks between its beats.
    pub fn wake(&self, now: Duration) -> Option<Duration> {
        let counts = matches!(self.runner.phase(), Phase::Countdown { .. });
        self.runner.wake().map(|wake| if counts { wake.min(now + BEAT / 30) } else { wake })
    }

    /// A player's well, with no banner. Where nothing moves it has no passing effects.
    pub fn well(&self, player: PlayerId, display: &DisplaySettings) -> Well {
        let mut well = self.well_of(&self.runner.view(player), player, display);
        self.still(&mut well);
        well
    }

    /// Takes the passing effects out of `well`, if nothing moves.
    pub fn still(&self, well: &mut Well) {
        if matches!(self.runner.phase(), Phase::Paused | Phase::Done) {
            well.field.sparks.clear();
            well.field.callouts.clear();
            well.field.message = None;
        }
    }

    /// The well that `view` sees, with this player's statistics and effects.
    pub fn well_of(&self, view: &View, player: PlayerId, display: &DisplaySettings) -> Well {
        let mut well = crate::well(view, self.runner.statistics(player), &self.animations[player], display);
        well.field.takes_pointer = self.runner.pointed() == Some(player);
        well
    }

    /// The countdown's number, or `last_word` while the match's last effects play out.
    pub fn banner(&self, player: PlayerId, last_word: &str, now: Duration) -> Option<Banner> {
        match self.runner.phase() {
            Phase::Countdown { beats, since } => {
                Some(Banner::shown_for(&beats.to_string(), now.saturating_sub(since)))
            }
            Phase::Over if !self.shows_rocket(player) => {
                Some(Banner::shown_for(last_word, self.runner.since_end()))
            }
            _ => None,
        }
    }

    pub(crate) fn shows_rocket(&self, player: PlayerId) -> bool {
        ending::shows_rocket(&self.runner.view(player), &self.animations[player])
    }

    /// What the end of the match is called for this player.
    pub fn last_word(&self, player: PlayerId) -> &'static str {
        ending::word(self.runner.game().verdict(), player, &self.runner.view(player))
    }

    /// A banner that stays once the match is over.
    pub fn end_banner(&self, player: PlayerId) -> Option<Banner> {
        self.runner.game().is_over().then(|| Banner { text: self.last_word(player).into(), age: 1.0 })
    }
}

impl Live<Recorder> {
    /// As [`Runner::rewind`].
    pub fn rewind(&mut self, tick: Tick) {
        self.runner.rewind(tick);
        self.forget_effects();
    }
}
