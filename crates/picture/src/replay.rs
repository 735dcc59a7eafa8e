//! A replay as pictures, at any of its ticks.

use std::time::Duration;

use stackwell_engine::{PlayerId, Tick};
use stackwell_play::{Runner, pace};
use stackwell_records::{DisplaySettings, Playback, Replay, Tradition, text};
use stackwell_scene::{Element, Well};
use stackwell_sound::Sound;

use crate::{Arena, Codes, Live, arena, meters};

/// How long the longest passing effect lasts. A seek plays this much, so that it shows what play would.
const LONGEST_EFFECT: Duration = Duration::from_millis(2100);
/// The least ticks that are shown after the end.
const LAST_LOOK: u32 = 64;

impl Live<Playback> {
    /// Paused at the start of `replay`, which is played through once to check it.
    pub fn of_replay(replay: Replay, sound: &Sound) -> Self {
        let codes = Codes::recorded(&replay.about);
        let mut runner = Runner::new(Playback::new(replay), |_| None);
        runner.last_look = pace::duration(LAST_LOOK.into(), runner.game().rate());
        let mut live = Self::new(runner, sound);
        live.codes = codes;
        live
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
        let run_up = tick.min(end).back(self.tick_at(LONGEST_EFFECT).0);
        if !(run_up..=tick).contains(&(self.tick() + self.runner.overrun())) {
            self.runner.seek(run_up);
            self.forget_effects();
        }
        let sounds = std::mem::take(&mut self.sounds);
        (0..tick.min(end).since(self.tick())).for_each(|_| self.step());
        let tick = tick.min(end + self.tick_at(self.ending_length()).0.max(LAST_LOOK));
        (0..tick.since(self.tick() + self.runner.overrun())).for_each(|_| self.step());
        self.sounds = sounds;
    }

    /// The wells, with the figures of the players' tradition even if their rules do not ask for them. In a match
    /// of three or more, that of the `watched` player is large. `decorate` is as for [`Live::arena`].
    pub fn body(
        &self,
        display: &DisplaySettings,
        watched: Option<PlayerId>,
        mut decorate: impl FnMut(PlayerId, &mut Well),
    ) -> Vec<Element> {
        let (replay, game) = (self.playback().replay(), self.runner.game());
        let mut display = display.clone();
        let panels: Vec<_> =
            game.views().flat_map(|view| Tradition::of(view.rules()).panels()).copied().collect();
        display.panels = meters::with(display.panels, &panels);
        let games: Vec<_> = match (game.setups(), replay.about.name(PlayerId::FIRST)) {
            ([_], name) if name.is_empty() => vec![replay.title()],
            ([_], name) => vec![format!("{name}: {}", replay.title())],
            (setups, _) => setups.iter().map(|setup| text::printable(&setup.rules().spec().name)).collect(),
        };
        let names = replay.about.shown_names(games.len());
        let watched = Some(self.watched(watched));
        let arena = Arena { names: &names, games: &games, series: &replay.about.series, own: &[], watched };
        self.arena(&arena, &display, Duration::ZERO, |player, well| {
            if game.is_solo() {
                *well =
                    Well { title: games[0].clone(), ..self.well_of(&game.view(player), player, &display) };
                well.field.banner = self.end_banner(player);
            } else if !game.is_over() && game.is_playing(player) {
                well.field.banner = None;
            }
            decorate(player, well);
        })
    }

    /// Whose well is large: the one that is `wanted` or else the first person's, for as long as they play.
    pub fn watched(&self, wanted: Option<PlayerId>) -> PlayerId {
        let (about, game) = (&self.playback().replay().about, self.runner.game());
        let person = game.players().find(|player| about.cpus.get(player.index()).is_none_or(Option::is_none));
        arena::follow(game, wanted.or(person).unwrap_or(PlayerId::FIRST))
    }
}
