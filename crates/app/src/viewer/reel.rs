//! A replay as pictures, with no screen or clock.

use std::time::Duration;

use stackwell_engine::{Event, View};
use stackwell_records::{DisplaySettings, Playback, Replay};

use crate::{
    input::bindings::Seat,
    picture::{self, Animation},
    play::pace,
    scene::{Banner, Well},
};

/// Ticks that the longest passing effect lasts. A seek plays this many, so that it shows what play would.
const AFTERGLOW: u32 = 64;
/// Ticks between the copies of the panels' counts that a seek starts from.
const COUNT_EVERY: u32 = 1024;

/// A replay at one of its ticks, ready to draw.
pub struct Reel {
    playback: Playback,
    animations: Vec<Animation>,
    /// The animations at each [`COUNT_EVERY`] ticks, with their counts and no effects.
    counts: Vec<Vec<Animation>>,
    /// Ticks for which the effects have run on since the end.
    overrun: u32,
}

impl Reel {
    /// At the start of `replay`, which is played through once to check it.
    pub fn new(replay: Replay) -> Self {
        let animations = vec![Animation::default(); replay.lineup().setups().len()];
        let mut reel = Self { playback: Playback::new(replay), animations, counts: Vec::new(), overrun: 0 };
        for tick in (0..=reel.playback.ticks()).step_by(COUNT_EVERY as usize) {
            reel.skip_to(tick);
            reel.counts.push(reel.animations.clone());
        }
        reel.jump(0);
        reel
    }

    /// The replay, its length, and whether it still makes the game that was recorded.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// The present tick.
    pub fn tick(&self) -> u32 {
        self.playback.games().tick()
    }

    /// How long after the start `tick` comes.
    pub fn time_of(&self, tick: u32) -> Duration {
        pace::duration(tick.into(), self.playback.replay().lineup().rate())
    }

    /// The last tick that comes by `time`, which may be past the end.
    pub fn tick_at(&self, time: Duration) -> u32 {
        let milliseconds = time.as_millis().min(u32::MAX.into()) as u64;
        (self.playback.replay().lineup().rate().of(milliseconds) / 1000).try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn at_end(&self) -> bool {
        self.tick() == self.playback.ticks()
    }

    /// Whether it has ended and its last effects have died away.
    pub(crate) fn at_rest(&self) -> bool {
        self.overrun == AFTERGLOW
    }

    /// Plays one tick, and gives `listen` each player's view and events. At the end only the effects move.
    pub(crate) fn step(&mut self, mut listen: impl FnMut(&View, &[Event])) {
        self.overrun = AFTERGLOW.min(self.overrun + u32::from(self.at_end()));
        self.advance(|animation, view, events| {
            animation.tick(view, events);
            listen(view, events);
        });
    }

    fn advance(&mut self, mut watch: impl FnMut(&mut Animation, &View, &[Event])) {
        let mut events = [Vec::new(), Vec::new()];
        self.playback.step(&mut |player, event| events[player].push(event));
        let players = self.playback.games().views().zip(&mut self.animations).zip(events);
        players.for_each(|((view, animation), events)| watch(animation, &view, &events));
    }

    fn skip_to(&mut self, tick: u32) {
        (self.tick()..tick).for_each(|_| self.advance(Animation::skip));
    }

    /// Goes to a tick of the replay, with no effects showing.
    fn jump(&mut self, tick: u32) {
        self.playback.seek(tick - tick % COUNT_EVERY);
        self.animations.clone_from(&self.counts[(tick / COUNT_EVERY) as usize]);
        self.overrun = 0;
        self.skip_to(tick);
    }

    /// Goes to any tick. Past the end, the last effects play out.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.playback.ticks() + AFTERGLOW);
        let run_up = tick.min(self.playback.ticks()).saturating_sub(AFTERGLOW);
        if !(run_up..=tick).contains(&(self.tick() + self.overrun)) {
            self.jump(run_up);
        }
        for _ in self.tick() + self.overrun..tick {
            self.step(|_, _| {});
        }
    }

    /// Each player's well.
    pub fn wells(&self, display: &DisplaySettings) -> Vec<Well> {
        let games = self.playback.games();
        // A forfeit ends a match whose games could go on.
        let summary = self.playback.summary();
        let forfeit = summary.forfeit.filter(|_| self.at_end());
        let verdict = if forfeit.is_some() { summary.verdict } else { games.verdict() };
        let well = |(player, view): (usize, View)| {
            let mut well = picture::well(&view, &self.animations[player], display);
            well.title = self.title(player, &view);
            let word = picture::ending::word(verdict, player, view.ending());
            let text = if forfeit == Some(player) { "Forfeit" } else { word }.into();
            well.field.banner = (games.is_over() || forfeit.is_some()).then_some(Banner { text, age: 1.0 });
            well
        };
        games.views().enumerate().map(well).collect()
    }

    fn title(&self, player: usize, view: &View) -> String {
        let replay = self.playback.replay();
        match (replay.about.name(player), self.animations.len()) {
            (name, 1) if name.is_empty() => replay.title(),
            (name, 1) => format!("{name}: {}", replay.title()),
            (name, _) => {
                let name = if name.is_empty() { Seat::VERSUS[player].label() } else { &name };
                stackwell_records::text::printable(&format!("{name}: {}", view.rules().spec().name))
            }
        }
    }
}
