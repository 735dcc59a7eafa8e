//! The one frame loop.

use std::time::Duration;

use stackwell_engine::{Buttons, Event, Match, PlayerId, Tick, View};
use stackwell_records::{
    Forfeit, HandlingChange, Playback, Recorder, Settings, Statistics, StatisticsSnapshot,
};
use stackwell_scene::{Control, Touch};

use crate::pace::{self, BEAT, Pace};
use crate::{Action, Bindings, Course, Devices, Edge, Source, Speed};

/// How long the end of a game is left to sink in. It also outlasts the player's last presses.
const LAST_LOOK: Duration = Duration::from_millis(1600);
/// Lost time beyond this is not made up online, as the player could not react to it. It covers the gaps
/// between a hidden window's advances, or that window would fall behind the others and forfeit.
const CATCH_UP: Duration = Duration::from_millis(400);
/// Ticks between snapshots of the statistics, and so the most that going back has to play again.
const SNAPSHOT_EVERY: u32 = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Nothing moves: before the start, behind a menu, or until the player's next move.
    Paused,
    /// This many beats are left, and the present one began at `since`.
    Countdown {
        beats: u32,
        since: Duration,
    },
    Playing,
    /// Each tick's time takes the match back, which is for the observer to do.
    Rewinding,
    /// The match has ended, and its last effects are playing out.
    Over,
    /// Those have too.
    Done,
}

/// What an observer is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// A beat of the countdown, after its first.
    Beat,
    /// The countdown has ended.
    Go,
    /// A tick has been played, or after the end its time has passed. [`Runner::events`] has what happened.
    Tick,
    /// A tick's time has passed in [`Phase::Rewinding`].
    Rewind,
    /// The match has just ended.
    Over,
    /// Its last effects have played out.
    Done,
}

/// Hears each moment as it happens, and may change the runner's course or phase.
pub type Observer<'a, C> = &'a mut dyn FnMut(&mut Runner<C>, Moment);

/// What the runner keeps for one player.
struct Entrant {
    source: Option<Box<dyn Source>>,
    statistics: Statistics,
    /// What the last tick did to this player's game.
    events: Vec<Event>,
}

/// A match, a source of buttons for each player here, the pace and the phase.
pub struct Runner<C> {
    pub course: C,
    /// How long [`Phase::Over`] lasts.
    pub last_look: Duration,
    players: Vec<Entrant>,
    /// Each player's statistics at every [`SNAPSHOT_EVERY`] ticks that have been reached.
    snapshots: Vec<Vec<StatisticsSnapshot>>,
    phase: Phase,
    pace: Pace,
    speed: Speed,
    /// Ticks since the end, once the match has ended or been stopped.
    overrun: Option<u32>,
}

impl<C: Course> Runner<C> {
    /// Paused at the start of `course`. `source` is asked for each player's.
    pub fn new(course: C, mut source: impl FnMut(PlayerId) -> Option<Box<dyn Source>>) -> Self {
        let game = course.game();
        let player = |player| Entrant {
            source: source(player),
            statistics: Statistics::new(game.setup(player)),
            events: Vec::new(),
        };
        let players: Vec<_> = game.players().map(player).collect();
        Self {
            snapshots: vec![players.iter().map(|player| player.statistics.snapshot()).collect()],
            pace: Pace::new(game.rate(), Duration::ZERO),
            course,
            last_look: LAST_LOOK,
            players,
            phase: Phase::Paused,
            speed: Speed::FULL,
            overrun: None,
        }
    }

    pub fn game(&self) -> &Match {
        self.course.game()
    }

    pub fn view(&self, player: PlayerId) -> View<'_> {
        self.course.view(player)
    }

    pub fn events(&self, player: PlayerId) -> &[Event] {
        &self.players[player].events
    }

    pub fn statistics(&self, player: PlayerId) -> &Statistics {
        &self.players[player].statistics
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Ticks since the match ended.
    pub fn overrun(&self) -> u32 {
        self.overrun.unwrap_or(0)
    }

    /// How long ago the match ended.
    pub fn since_end(&self) -> Duration {
        pace::duration(self.overrun().into(), self.game().rate())
    }

    pub fn is_over(&self) -> bool {
        self.overrun.is_some() || self.course.is_over()
    }

    /// The controls of this player, if they are a person here.
    pub fn bindings(&self, player: PlayerId) -> Option<&Bindings> {
        self.players[player].source.as_ref()?.bindings()
    }

    /// Each person here, with their controls.
    pub fn people(&self) -> impl Iterator<Item = (PlayerId, &Bindings)> {
        self.game().players().filter_map(|player| Some((player, self.bindings(player)?)))
    }

    /// What `control` does for any of them.
    pub fn action(&self, control: Control) -> Option<Action> {
        self.people().find_map(|(_, bindings)| bindings.action(control))
    }

    /// Why a source has given up the match, if one has.
    pub fn forfeit(&self) -> Option<(PlayerId, String)> {
        self.game()
            .players()
            .find_map(|player| Some((player, self.players[player].source.as_ref()?.forfeit()?)))
    }

    /// Gives a player's game to another source.
    pub fn seat(&mut self, player: PlayerId, source: Box<dyn Source>) {
        self.players[player].source = Some(source);
    }

    /// Takes over the statistics of a runner that has played the ticks which this one's course skipped.
    pub fn take_statistics(&mut self, other: Runner<impl Course>) {
        self.players.iter_mut().zip(other.players).for_each(|(own, other)| own.statistics = other.statistics);
    }

    pub fn edge(&mut self, edge: Edge, devices: &Devices) {
        self.sources().for_each(|source| source.edge(edge, devices));
    }

    /// The player whose well takes the pointer: the first person here who has a cursor.
    pub fn pointed(&self) -> Option<PlayerId> {
        let has_cursor = |&player: &PlayerId| self.game().setup(player).rules().has_cursor();
        self.people().map(|(player, _)| player).find(has_cursor).filter(|_| !self.is_over())
    }

    /// As [`Source::point`], for that player.
    pub fn point(&mut self, cell: (u8, u8), touch: Touch) {
        if let Some(player) = self.pointed()
            && let Some(source) = &mut self.players[player].source
        {
            source.point(cell, touch, &self.course.view(player));
        }
    }

    /// As [`Source::reset`].
    pub fn reset_sources(&mut self, devices: &Devices, settings: &Settings) {
        self.sources().for_each(|source| source.reset(devices, settings));
    }

    /// Goes into a phase at `now`. A countdown's first beat is for the caller to sound.
    pub fn enter(&mut self, phase: Phase, now: Duration) {
        let speed = if phase == Phase::Playing { self.speed } else { Speed::FULL };
        self.pace = Pace::new(speed.of(self.game().rate()), now);
        self.phase = phase;
    }

    pub fn pause(&mut self) {
        self.phase = Phase::Paused;
    }

    pub fn set_speed(&mut self, speed: Speed, now: Duration) {
        self.speed = speed;
        self.enter(self.phase, now);
    }

    /// Ends a countdown, or skips it, and plays.
    pub fn go(&mut self, now: Duration) {
        let settle = |player: &mut Entrant| player.source.as_mut().map_or(Buttons::NONE, |it| it.settle());
        let held: Vec<_> = self.players.iter_mut().map(settle).collect();
        self.course.begin(&held);
        self.enter(Phase::Playing, now);
    }

    /// Ends the match where it stands, though its games could go on.
    pub fn stop(&mut self) {
        self.overrun.get_or_insert(0);
    }

    /// When [`Runner::advance`] next has something to do.
    pub fn wake(&self) -> Option<Duration> {
        match self.phase {
            Phase::Countdown { since, .. } => Some(since + BEAT),
            Phase::Playing | Phase::Rewinding | Phase::Over => Some(self.pace.next()),
            Phase::Paused | Phase::Done => None,
        }
    }

    /// Runs every beat and tick that is due by `now`.
    pub fn advance(&mut self, now: Duration, observe: Observer<C>) {
        if self.course.tick_length().is_some() {
            self.pace.skip_to(now.saturating_sub(CATCH_UP));
        }
        loop {
            if self.phase == Phase::Playing && self.is_over() {
                self.phase = Phase::Over;
                observe(self, Moment::Over);
            } else if self.phase == Phase::Over && self.since_end() >= self.last_look {
                self.phase = Phase::Done;
                observe(self, Moment::Done);
            }
            let Some(due) = self.wake().filter(|&due| due <= now) else { return };
            match self.phase {
                Phase::Countdown { beats: ..=1, .. } => {
                    self.go(due);
                    observe(self, Moment::Go);
                }
                Phase::Countdown { beats, .. } => {
                    self.phase = Phase::Countdown { beats: beats - 1, since: due };
                    observe(self, Moment::Beat);
                }
                phase => {
                    self.pace.take(self.course.tick_length());
                    if phase == Phase::Rewinding { observe(self, Moment::Rewind) } else { self.step(observe) }
                }
            }
        }
    }

    /// Plays one tick now, whatever the phase. Once the match is over, only its time passes.
    pub fn step(&mut self, observe: Observer<C>) {
        if self.is_over() {
            self.players.iter_mut().for_each(|player| player.events.clear());
            self.overrun = Some(self.overrun() + 1);
        } else {
            let course = &self.course;
            // A tap must not be used up on a tick that its game skips.
            let buttons = |(player, id): (&mut Entrant, PlayerId)| match &mut player.source {
                Some(source) if course.reads(id) => source.buttons(&course.view(id)),
                _ => Buttons::NONE,
            };
            let held: Vec<_> = self.players.iter_mut().zip(course.game().players()).map(buttons).collect();
            self.play(&held);
            self.forfeit().into_iter().for_each(|(player, _)| self.course.forfeit(player));
        }
        observe(self, Moment::Tick);
    }

    /// Plays one tick with these buttons, and tells no observer.
    pub fn play(&mut self, held: &[Buttons]) {
        let players = &mut self.players;
        players.iter_mut().for_each(|player| player.events.clear());
        self.course.step(held, &mut |player, event| players[player].events.push(event));
        for (player, id) in players.iter_mut().zip(self.course.game().players()) {
            player.statistics.observe(&self.course.view(id), &player.events);
        }
        if self.game().tick() == Tick(self.snapshots.len() as u32 * SNAPSHOT_EVERY) {
            self.snapshots.push(self.players.iter().map(|player| player.statistics.snapshot()).collect());
        }
    }

    fn sources(&mut self) -> impl Iterator<Item = &mut Box<dyn Source>> {
        self.players.iter_mut().filter_map(|player| player.source.as_mut())
    }

    /// Puts the statistics back to the latest snapshot that is not after `tick`, and returns its tick.
    fn restore(&mut self, tick: Tick) -> Tick {
        let index = ((tick.0 / SNAPSHOT_EVERY) as usize).min(self.snapshots.len() - 1);
        let players = self.players.iter_mut().zip(&self.snapshots[index]);
        players.for_each(|(player, snapshot)| player.statistics.restore(snapshot));
        self.overrun = None;
        Tick(index as u32 * SNAPSHOT_EVERY)
    }
}

impl Runner<Recorder> {
    /// Paused where `recorder` stands, with the statistics of its game so far.
    pub fn resume(recorder: &Recorder, source: impl FnMut(PlayerId) -> Option<Box<dyn Source>>) -> Self {
        let start = recorder.game().with_setups(recorder.game().setups().to_vec());
        let mut runner = Self::new(Recorder::new(start, recorder.about().clone()), source);
        let ticks = (0..recorder.game().tick().0).map_while(|tick| recorder.held(Tick(tick)));
        runner.play_again(ticks, recorder.handling_changes(), recorder.forfeits());
        runner
    }

    /// Goes back to an earlier tick, which marks the game as rewound.
    pub fn rewind(&mut self, tick: Tick) {
        if tick >= self.game().tick() || self.course.held(tick).is_none() {
            return;
        }
        let from = self.restore(tick);
        self.snapshots.truncate((from.0 / SNAPSHOT_EVERY) as usize + 1);
        let ticks = (from.0..tick.0).filter_map(|tick| self.course.held(Tick(tick)));
        let again: Vec<_> = ticks.map(<[_]>::to_vec).collect();
        let mut changes = self.course.handling_changes().to_vec();
        changes.retain(|change| (from..tick).contains(&change.tick));
        let forfeits = self.course.forfeits().to_vec();
        self.course.rewind(from);
        self.play_again(again.iter().map(Vec::as_slice), &changes, &forfeits);
    }

    /// Plays recorded ticks, and makes each of `changes` and `forfeits` as its moment comes.
    fn play_again<'a>(
        &mut self,
        mut ticks: impl Iterator<Item = &'a [Buttons]>,
        changes: &[HandlingChange],
        forfeits: &[Forfeit],
    ) {
        let mut changes = changes.iter().peekable();
        loop {
            while let Some(change) = changes.next_if(|change| change.tick <= self.game().tick()) {
                // It was accepted when it was first made.
                let _ = self.course.set_handling(change.player, change.handling);
            }
            let now = self.game().tick();
            forfeits.iter().filter(|it| it.tick == now).for_each(|it| self.course.forfeit(it.player));
            let Some(held) = ticks.next() else { return };
            self.play(held);
        }
    }
}

impl Runner<Playback> {
    /// Goes to any tick of the replay, and tells no observer.
    pub fn seek(&mut self, tick: Tick) {
        let from = self.restore(tick);
        self.course.seek(from);
        (from.0..tick.min(self.course.end()).0).for_each(|_| self.play(&[]));
        self.phase = match self.phase {
            Phase::Over => Phase::Playing,
            Phase::Done => Phase::Paused,
            phase => phase,
        };
    }
}
