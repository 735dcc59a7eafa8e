//! A replay as pictures, at any of its ticks.

use std::time::Duration;

use stackwell_engine::{PlayerId, Tick};
use stackwell_play::{Runner, Seat, pace};
use stackwell_records::{DisplaySettings, Playback, Replay, Tradition, text};
use stackwell_scene::{Banner, Well};
use stackwell_sound::Sound;

use crate::{Live, meters};

/// Ticks that the longest passing effect lasts. A seek plays this many, so that it shows what play would.
const LONGEST_EFFECT: u32 = 64;

impl Live<Playback> {
    /// Paused at the start of `replay`, which is played through once to check it.
    pub fn of_replay(replay: Replay, sound: &Sound) -> Self {
        let mut runner = Runner::new(Playback::new(replay), |_| None);
        runner.last_look = pace::duration(LONGEST_EFFECT.into(), runner.game().rate());
        Self::new(runner, sound)
    }

    /// The replay, its length, and whether it still makes the game that was recorded.
    pub fn playback(&self) -> &Playback {
        &self.runner.course
    }

    pub fn tick(&self) -> Tick {
        self.runner.game().tick()
    }

    /// How long after the start `tick` comes.
    pub fn time_of(&self, tick: Tick) -> Duration {
        pace::duration(tick.0.into(), self.runner.game().rate())
    }

    /// The last tick that comes by `time`, which may be past the end.
    pub fn tick_at(&self, time: Duration) -> Tick {
        let milliseconds = time.as_millis().min(u32::MAX.into()) as u64;
        Tick((self.runner.game().rate().of(milliseconds) / 1000).try_into().unwrap_or(u32::MAX))
    }

    /// Goes to any tick, without a sound. Past the end, the last effects play out.
    pub fn seek(&mut self, tick: Tick) {
        let end = self.playback().end();
        let (tick, run_up) = (tick.min(end + LONGEST_EFFECT), tick.min(end).back(LONGEST_EFFECT));
        if !(run_up..=tick).contains(&(self.tick() + self.runner.overrun())) {
            self.runner.seek(run_up);
            self.forget_effects();
        }
        let sounds = std::mem::take(&mut self.sounds);
        (0..tick.since(self.tick() + self.runner.overrun())).for_each(|_| self.step());
        self.sounds = sounds;
    }

    /// Each player's well, with the figures of its tradition even if its rules do not ask for them.
    pub fn wells(&self, display: &DisplaySettings) -> Vec<Well> {
        let forfeits = self.playback().replay().forfeits();
        let well = |player| {
            let (view, mut display) = (self.runner.view(player), display.clone());
            display.panels = meters::with(display.panels, Tradition::of(view.rules()).panels());
            let mut well = self.well_of(&view, player, &display);
            well.title = self.title(player);
            well.field.banner = match forfeits.iter().any(|it| it.player == player && it.tick <= self.tick())
            {
                true => Some(Banner { text: "Forfeit".into(), age: 1.0 }),
                false => self.end_banner(player),
            };
            well
        };
        self.runner.game().players().map(well).collect()
    }

    fn title(&self, player: PlayerId) -> String {
        let replay = self.playback().replay();
        match (replay.about.name(player), replay.start().is_solo()) {
            (name, true) if name.is_empty() => replay.title(),
            (name, true) => format!("{name}: {}", replay.title()),
            (name, false) => {
                let name = if name.is_empty() { Seat::player_name(player) } else { name };
                text::printable(&format!("{name}: {}", replay.start().setup(player).rules().spec().name))
            }
        }
    }
}
