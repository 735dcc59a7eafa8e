//! The player's part in a room's rounds: the runner that shows each, and its recording.

use stackwell_engine::{PlayerId, Side, Tick};
use stackwell_net::{News, Profile, Room, Round, Settings, Stage};
use stackwell_picture::Live;
use stackwell_play::{Keys, Moment, Phase, Runner, Seat, pace::BEAT};
use stackwell_records::{Archive, Recorder};
use stackwell_sound::Effect;

use super::recording::{CutShort, Recording};
use super::seats::cpu_of;
use crate::ui::Context;

/// A room, which is inside a runner from the start of its first round.
pub(super) struct Attendance {
    /// `None` only while the room moves from one place to the other.
    place: Option<Place>,
    archive: Archive,
    /// The recording of the round in play.
    recording: Option<Recording>,
    /// What the last round was begun on.
    pub(super) agreed: Option<Agreement>,
    /// After a reload, until the first round is saved.
    cut_short: Option<CutShort>,
    /// Whether the last round's replay was saved.
    pub(super) is_saved: bool,
}

/// The lobby at one moment.
pub(super) struct Agreement {
    pub(super) settings: Settings,
    pub(super) players: Vec<(Profile, Side)>,
}

enum Place {
    Lobby(Box<Room>),
    Round(Box<Live<Room>>),
}

impl Attendance {
    /// `is_back` says that the player was in this room before a reload.
    pub(super) fn new(room: Room, is_back: bool, archive: &Archive) -> Self {
        let cut_short = is_back.then(|| CutShort::find(archive)).flatten();
        let place = Some(Place::Lobby(Box::new(room)));
        Self { place, archive: archive.clone(), recording: None, agreed: None, cut_short, is_saved: false }
    }

    pub(super) fn room(&self) -> &Room {
        match self.place.as_ref().expect("the room is somewhere") {
            Place::Lobby(room) => room,
            Place::Round(live) => &live.runner.course,
        }
    }

    pub(super) fn room_mut(&mut self) -> &mut Room {
        match self.place.as_mut().expect("the room is somewhere") {
            Place::Lobby(room) => room,
            Place::Round(live) => &mut live.runner.course,
        }
    }

    /// The round in play, or the last one.
    pub(super) fn live(&self) -> Option<(&Live<Room>, &Round)> {
        let Some(Place::Round(live)) = &self.place else { return None };
        Some((live, live.runner.course.round()?))
    }

    /// Whether the player is in a round, and has been neither knocked out nor placed.
    pub(super) fn is_playing(&self) -> bool {
        let round = self.room().round().filter(|round| round.conclusion().is_none());
        round.is_some_and(|round| round.seat().is_some_and(|seat| round.confirmed().is_playing(seat)))
    }

    pub(super) fn runner_mut(&mut self) -> Option<&mut Runner<Room>> {
        if let Some(Place::Round(live)) = &mut self.place { Some(&mut live.runner) } else { None }
    }

    /// Reads the room's news, runs every tick that is due, and sends what there is to send.
    pub(super) fn advance(&mut self, context: &mut Context) {
        for news in self.room_mut().poll(context.now) {
            match news {
                News::Began => self.begin(context),
                News::Ended => self.save(context),
                News::Warned(fault) => context.notify(fault.to_string()),
            }
        }
        if let Some(Place::Round(live)) = &mut self.place {
            if let Some((recording, round)) = self.recording.as_mut().zip(live.runner.course.round()) {
                recording.keep(round);
            }
            run(live, self.recording.as_ref().map(|recording| &recording.recorder), context);
        }
        self.room_mut().flush();
    }

    /// Gives the room's new round a runner.
    fn begin(&mut self, context: &mut Context) {
        context.hurry_notices();
        let room = match self.place.take().expect("the room is somewhere") {
            Place::Lobby(room) => *room,
            Place::Round(live) => live.runner.course,
        };
        self.is_saved = false;
        let players = room.players().map(|(_, seated)| (seated.profile.clone(), seated.side)).collect();
        self.agreed = Some(Agreement { settings: room.settings().clone(), players });
        self.recording = room.round().map(|round| Recording::begin(round, &self.archive, context.date()));
        let Some(round) = room.round() else { return self.place = Some(Place::Lobby(Box::new(room))) };
        let (seat, start) = (round.seat(), round.start());
        let source = |player| match round.cpu(player) {
            _ if !round.is_ours(player) => None,
            Some(skill) => Some(cpu_of(skill).source(start, player)),
            None => Some(Keys::source(Seat::Solo, start.setup(player).rules(), &context.settings)),
        };
        let mut sources: Vec<_> = round.players().map(source).collect();
        let runner = Runner::new(room, |player| sources[player].take());
        let mut live = Live::new(runner, &context.audio.sound);
        // An opponent's moves come late, and would be taken for the player's own. A crowd's would be a din.
        live.sounds.only = seat.or((sources.len() > 2).then_some(PlayerId::FIRST));
        self.place = Some(Place::Round(Box::new(live)));
    }

    fn save(&mut self, context: &mut Context) {
        let Some((recording, round)) = self.recording.take().zip(self.room().round()) else { return };
        let saved = recording.finish(round);
        let saved =
            saved.map_err(|error| format!("The match is not saved yet, and will be tried again: {error}"));
        let saved = context.or_notify(saved);
        self.is_saved = saved.is_some();
        if let Some((part, whole)) = self.cut_short.take().zip(saved) {
            part.supersede(&whole, &self.archive);
        }
    }

    pub(super) fn leave(&mut self, context: &mut Context) {
        if context.front_end.is_unloading {
            // No match may begin for a player whose tab may be closing for good.
            self.room_mut().set_ready(false);
            self.room_mut().suspend();
        } else {
            self.room_mut().leave();
        }
        self.save(context);
    }
}

/// Keeps the runner's phase in step with the round, which the room begins and ends. `so_far` is its recording.
fn run(live: &mut Live<Room>, so_far: Option<&Recorder>, context: &mut Context) {
    let (runner, now) = (&mut live.runner, context.now);
    let Some(round) = runner.course.round() else { return };
    let (seat, home) = (round.seat(), round.seat().unwrap_or(PlayerId::FIRST));
    match (runner.phase(), round.stage()) {
        (Phase::Paused, Stage::Countdown(left)) => {
            let beats = left.as_nanos().div_ceil(BEAT.as_nanos()).max(1) as u32;
            runner.enter(Phase::Countdown { beats, since: (now + left).saturating_sub(BEAT * beats) }, now);
            context.audio.play(Effect::CountdownTick);
        }
        (Phase::Paused | Phase::Countdown { .. }, Stage::Over(_)) => runner.enter(Phase::Playing, now),
        // One who comes late has no countdown, and was told nothing of the ticks so far.
        (Phase::Paused, _) if runner.course.tick_length().is_some() => {
            if let Some(recorder) = so_far.filter(|it| it.game().tick() > Tick::START) {
                runner.take_statistics(Runner::resume(recorder, |_| None));
            }
            runner.go(now);
            context.begin_song(None, &runner.view(home));
        }
        _ => {}
    }
    live.advance(now, &mut |runner, moment| match moment {
        Moment::Go => context.begin_song(None, &runner.view(home)),
        Moment::Tick => context.audio.follow_level(&runner.view(home)),
        Moment::Over => {
            let verdict = runner.course.round().and_then(Round::verdict);
            let is_won =
                verdict.is_some() && runner.game().winners().any(|it| seat.is_none_or(|seat| seat == it));
            context.audio.end_round(is_won);
        }
        _ => {}
    });
}
