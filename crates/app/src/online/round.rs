//! The player's part in a room's rounds: the runner that shows each, and its recording.

use stackwell_engine::{PlayerId, Verdict};
use stackwell_net::{News, Room, Round, Stage};
use stackwell_picture::Live;
use stackwell_play::{Keys, Moment, Phase, Runner, Seat, pace::BEAT};
use stackwell_records::Archive;
use stackwell_sound::Effect;

use super::recording::Recording;
use crate::ui::Context;

/// A room, which is inside a runner from the start of its first round.
pub(super) struct Attendance {
    /// `None` only while the room moves from one place to the other.
    place: Option<Place>,
    archive: Archive,
    /// The recording of the round in play.
    recording: Option<Recording>,
    /// Whether the last round's replay was saved.
    pub(super) is_saved: bool,
}

enum Place {
    Lobby(Box<Room>),
    Round(Box<Live<Room>>),
}

impl Attendance {
    pub(super) fn new(room: Room, archive: &Archive) -> Self {
        let place = Some(Place::Lobby(Box::new(room)));
        Self { place, archive: archive.clone(), recording: None, is_saved: false }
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
        if self.room().round().is_none() && matches!(self.place, Some(Place::Round(_))) {
            // The opponent was no longer ready, so the round has been called off.
            self.begin(context);
        }
        if let Some(Place::Round(live)) = &mut self.place {
            run(live, context);
            if let Some((recording, round)) = self.recording.as_mut().zip(live.runner.course.round()) {
                recording.keep(round);
            }
        }
        self.room_mut().flush();
    }

    /// Gives the room's new round a runner.
    fn begin(&mut self, context: &Context) {
        let room = match self.place.take().expect("the room is somewhere") {
            Place::Lobby(room) => *room,
            Place::Round(live) => live.runner.course,
        };
        self.is_saved = false;
        self.recording = room.round().map(|round| Recording::begin(round, &self.archive, context.date()));
        let Some(round) = room.round() else { return self.place = Some(Place::Lobby(Box::new(room))) };
        let (seat, start) = (round.seat(), round.start().clone());
        let keys = |player| Keys::source(Seat::Solo, start.setup(player).rules(), &context.settings);
        let runner = Runner::new(room, |player| seat.filter(|&it| it == player).map(keys));
        let mut live = Live::new(runner, &context.audio.sound);
        // An opponent's moves come late, and would be taken for the player's own.
        live.sounds.only = seat;
        self.place = Some(Place::Round(Box::new(live)));
    }

    fn save(&mut self, context: &mut Context) {
        let Some((recording, round)) = self.recording.take().zip(self.room().round()) else { return };
        let saved = recording.finish(round);
        let saved =
            saved.map_err(|error| format!("The match is not saved yet, and will be tried again: {error}"));
        self.is_saved = context.or_notify(saved);
    }

    pub(super) fn leave(&mut self, context: &mut Context) {
        self.room_mut().leave();
        self.save(context);
    }
}

/// Keeps the runner's phase in step with the round, which the room begins and ends.
fn run(live: &mut Live<Room>, context: &mut Context) {
    let (runner, now) = (&mut live.runner, context.now);
    let Some(round) = runner.course.round() else { return };
    let (seat, home) = (round.seat(), round.seat().unwrap_or(PlayerId::FIRST));
    let songs = stackwell_play::songs(round.view(home).rules());
    match (runner.phase(), round.stage()) {
        (Phase::Paused, Stage::Countdown(left)) => {
            let beats = left.as_nanos().div_ceil(BEAT.as_nanos()).max(1) as u32;
            runner.enter(Phase::Countdown { beats, since: (now + left).saturating_sub(BEAT * beats) }, now);
            context.audio.play(Effect::CountdownTick);
        }
        (Phase::Paused | Phase::Countdown { .. }, Stage::Over(_)) => runner.enter(Phase::Playing, now),
        // A spectator has no countdown.
        (Phase::Paused, _) if runner.course.tick_length().is_some() => {
            runner.go(now);
            context.audio.begin_round(&songs);
        }
        _ => {}
    }
    live.advance(now, &mut |runner, moment| match moment {
        Moment::Go => context.audio.begin_round(&songs),
        Moment::Over => {
            let verdict = runner.course.round().and_then(Round::verdict);
            let is_won = matches!(verdict, Some(Verdict::Winner(it)) if seat.is_none_or(|seat| seat == it));
            context.audio.end_round(is_won);
        }
        _ => {}
    });
}
