//! A runner with the observers that every shown match has: its effects and its sound.

use std::time::Duration;

use stackwell_engine::{Contest, Event, Game, Match, PlayerId, Tick, View};
use stackwell_play::{
    Course, Moment, Observer, Phase, Runner, SoundEffects, Speed,
    pace::{self, BEAT},
};
use stackwell_records::{DisplaySettings, Recorder};
use stackwell_scene::{Banner, Field, Well, motion::Honour};
use stackwell_sound::{Effect, Sound};

use crate::{Animation, Codes, Tiles, ending, field};

/// Where ticks are further apart than this, effects are drawn between them too.
const SMOOTH: Duration = Duration::from_millis(25);
/// The least time that an attack is seen to fly for, even if the rules have it arrive at once.
const SHORTEST_FLIGHT: Duration = Duration::from_millis(330);

/// A match as it is seen and heard.
pub struct Live<C> {
    pub runner: Runner<C>,
    pub sounds: SoundEffects,
    /// Each player's passing effects.
    animations: Vec<Animation>,
    /// The codes that the first player's rules were made with.
    pub codes: Option<Codes>,
    /// Whom each player aimed at before the last tick. An attack moves the aim on.
    aims: Vec<Vec<PlayerId>>,
    /// For each player, whether the game began at 20G.
    began_at_20g: Vec<bool>,
    pub(crate) honoured: Option<(PlayerId, Honour)>,
}

/// How long a tick is on the display.
fn tick_length(runner: &Runner<impl Course>) -> Duration {
    let speed = if runner.phase() == Phase::Playing { runner.speed() } else { Speed::FULL };
    pace::duration(1, speed.of(runner.game().rate()))
}

/// How long an attack is seen to fly for, in a match that has attacks.
fn flight(game: &Match) -> Option<Duration> {
    let Some(Contest::Garbage { travel }) = game.contest() else { return None };
    Some(pace::duration(travel.into(), game.rate()).max(SHORTEST_FLIGHT))
}

impl<C: Course> Live<C> {
    pub fn new(runner: Runner<C>, sound: &Sound) -> Self {
        let animations = runner.game().players().map(|_| Animation::default()).collect();
        let game = runner.game();
        Self {
            sounds: SoundEffects::new(sound),
            animations,
            codes: None,
            aims: game.players().map(|player| game.targets(player).collect()).collect(),
            began_at_20g: game.setups().iter().map(|it| field::is_20g(&Game::new(it).view(it))).collect(),
            honoured: None,
            runner,
        }
    }

    /// As [`Runner::advance`], with the effects and the sound observing before `observe` does.
    pub fn advance(&mut self, now: Duration, observe: Observer<C>) {
        let before = self.runner.since_end();
        self.run(|runner, all| runner.advance(now, all), observe);
        self.sound_fanfare(before);
        if let (Phase::Playing | Phase::Over, Some(next)) = (self.runner.phase(), self.runner.wake()) {
            let lead = tick_length(&self.runner).saturating_sub(next.saturating_sub(now));
            self.animations.iter_mut().for_each(|animation| animation.set_lead(lead));
        }
    }

    /// As [`Runner::step`].
    pub fn step(&mut self) {
        self.run(Runner::step, &mut |_, _| {});
    }

    fn run(&mut self, run: impl FnOnce(&mut Runner<C>, Observer<C>), observe: Observer<C>) {
        let Self { runner, sounds, animations, aims, .. } = self;
        run(runner, &mut |runner, moment| {
            sounds.observe(runner, moment);
            for (animation, player) in animations.iter_mut().zip(runner.game().players()) {
                let (view, events) = (runner.view(player), runner.events(player));
                match moment {
                    Moment::Tick => animation.tick_for(tick_length(runner), &view, events),
                    Moment::Rewind => *animation = Animation::default(),
                    _ => continue,
                }
                if ending::ignites(&view, animation) {
                    sounds.play(Effect::Rocket);
                }
                let Some(flight) = flight(runner.game()).filter(|_| moment == Moment::Tick) else { continue };
                for event in events {
                    if let &Event::Attacked { rows: rows @ 1.., .. } = event {
                        aims[player].iter().for_each(|&to| animation.shoot(&view, to, rows, flight));
                    }
                }
                aims[player].clear();
                aims[player].extend(runner.game().targets(player).filter(|&target| target != player));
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
        let is_jerky = tick_length(&self.runner) > SMOOTH && self.animations.iter().any(Animation::is_busy);
        self.runner.wake().map(|wake| if counts || is_jerky { wake.min(now + BEAT / 30) } else { wake })
    }

    /// A player's well, with no banner. Where nothing moves it has no passing effects.
    pub fn well(&self, player: PlayerId, display: &DisplaySettings) -> Well {
        let mut well = self.well_of(&self.runner.view(player), player, display);
        self.still(&mut well);
        well
    }

    /// As [`Live::well`], with no panels.
    pub(crate) fn bare_well(&self, player: PlayerId, display: &DisplaySettings) -> Well {
        let view = self.runner.view(player);
        let tiles = Tiles::new(view.rules(), view.level(), display);
        let mut well =
            Well { field: field::field(&view, &tiles, &self.animations[player], display), ..Well::default() };
        well.field.is_built_for_20g |= self.began_at_20g[player];
        self.still(&mut well);
        well
    }

    /// Takes the passing effects out of `well`, if nothing moves.
    pub fn still(&self, well: &mut Well) {
        if matches!(self.runner.phase(), Phase::Paused | Phase::Countdown { .. } | Phase::Done) {
            well.field = Field {
                bursts: Vec::new(),
                clearing: 0,
                shots: Vec::new(),
                callouts: Vec::new(),
                herald: None,
                ceremony: None,
                message: None,
                shake: [0.0; 2],
                ..std::mem::take(&mut well.field)
            };
        }
    }

    /// The well that `view` sees, with this player's statistics and effects.
    pub fn well_of(&self, view: &View, player: PlayerId, display: &DisplaySettings) -> Well {
        let mut well = crate::well(view, self.runner.statistics(player), &self.animations[player], display);
        well.field.takes_pointer = self.runner.pointed() == Some(player);
        well.field.is_built_for_20g |= self.began_at_20g[player];
        self.add_ceremony(&mut well.field, player, self.animations[player].lead());
        let spec = |player| self.runner.game().setup(player).rules().spec();
        let is_coded = |_: &&Codes| player == PlayerId::FIRST || spec(player) == spec(PlayerId::FIRST);
        self.codes.iter().filter(is_coded).for_each(|codes| codes.show(&mut well));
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
