//! A replay as pictures, with no screen or clock.

use std::time::Duration;

use stackwell_engine::{Ending, Event, Verdict, View};
use stackwell_records::{DisplaySettings, Playback, Replay};

use crate::{
    input::bindings::Seat,
    picture::{self, Animation},
    play::pace,
    scene::{Banner, Well},
};

/// Ticks that the longest passing effect lasts. A seek plays this many, so that it shows what play would.
const AFTERGLOW: u32 = 64;

/// A replay at one of its ticks, ready to draw.
pub struct Reel {
    playback: Playback,
    animations: Vec<Animation>,
    /// Ticks for which the effects have run on since the end.
    overrun: u32,
}

impl Reel {
    /// At the start of `replay`, which is played through once to check it.
    pub fn new(replay: Replay) -> Self {
        let animations = vec![Animation::default(); replay.lineup().setups().len()];
        Self { playback: Playback::new(replay), animations, overrun: 0 }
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
        let mut events = [Vec::new(), Vec::new()];
        if !self.playback.step(&mut |player, event| events[player].push(event)) {
            self.overrun = AFTERGLOW.min(self.overrun + 1);
        }
        for ((view, animation), events) in self.playback.games().views().zip(&mut self.animations).zip(events)
        {
            animation.tick(&view, &events);
            listen(&view, &events);
        }
    }

    /// Goes to any tick. Past the end, the last effects play out.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.playback.ticks() + AFTERGLOW);
        let run_up = tick.min(self.playback.ticks()).saturating_sub(AFTERGLOW);
        if !(run_up..=tick).contains(&(self.tick() + self.overrun)) {
            self.playback.seek(run_up);
            self.animations.fill(Animation::default());
            self.overrun = 0;
        }
        for _ in self.tick() + self.overrun..tick {
            self.step(|_, _| {});
        }
    }

    /// Each player's well.
    pub fn wells(&self, display: &DisplaySettings) -> Vec<Well> {
        let well = |(player, view): (usize, View)| {
            let mut well = picture::well(&view, &self.animations[player], display);
            well.title = self.title(player, &view);
            well.field.banner = self.last_word(player, &view).map(|it| Banner { text: it.into(), age: 1.0 });
            well
        };
        self.playback.games().views().enumerate().map(well).collect()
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

    fn last_word(&self, player: usize, view: &View) -> Option<&'static str> {
        Some(match (self.playback.games().verdict(), view.ending()) {
            (None, None) => return None,
            (Some(Verdict::Winner(winner)), _) if winner == player => "Winner!",
            (Some(Verdict::Draw), _) => "Draw",
            (None, Some(Ending::Finished)) => "Finished!",
            (_, Some(Ending::OutOfTime)) => "Time up",
            _ => "Game over",
        })
    }
}
