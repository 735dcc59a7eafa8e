//! The player's part in a room's matches: buttons in, and effects, sounds and a replay out.

use std::time::Duration;

use stackwell_engine::{Buttons, Event, Match, Verdict, View};
use stackwell_net::{Conclusion, Fault, Listener, Round, Stage};
use stackwell_sound::{Cue, Effect};

use super::recording::Recording;
use crate::{
    catalog,
    context::Context,
    input::bindings::{Bindings, Seat},
    picture::Animation,
    play::{
        Source,
        audio::{self, Alarm},
        human::Human,
        pace::{BEAT, Pace},
    },
};

pub(super) struct Bout {
    /// None for a spectator.
    pub(super) human: Option<Human>,
    pub(super) bindings: Bindings,
    pub(super) animations: [Animation; 2],
    /// When it ended, and the pace of the animations since.
    pub(super) end: Option<(Duration, Pace)>,
    pub(super) is_saved: bool,
    /// Until the match has ended.
    recording: Option<Recording>,
    /// The count that was last sounded, which is 0 once play has begun.
    beat: Option<u32>,
    alarm: Alarm,
}

/// The seat whose well is on the left, and is the one that is heard.
pub(super) fn home_seat(round: &Round) -> usize {
    round.seat().unwrap_or(0)
}

/// The number that a countdown shows.
pub(super) fn beats(left: Duration) -> u32 {
    left.as_nanos().div_ceil(BEAT.as_nanos()).max(1) as u32
}

impl Bout {
    fn new(round: &Round, context: &Context) -> Self {
        let family = catalog::family(round.setups()[home_seat(round)].rules());
        Self {
            human: round.seat().map(|_| Human::new(Seat::Solo, family, context)),
            bindings: Bindings::load(&context.settings, family, Seat::Solo),
            animations: Default::default(),
            end: None,
            is_saved: false,
            recording: Some(Recording::begin(round, context)),
            beat: None,
            alarm: Alarm::default(),
        }
    }

    /// Sounds the countdown, and keeps the effects moving after the end.
    pub(super) fn advance(&mut self, round: &Round, context: &mut Context) {
        if let Stage::Countdown(left) = round.stage() {
            if self.beat.replace(beats(left)) != Some(beats(left)) {
                context.play(Effect::CountdownTick);
            }
            // Taps during the countdown are no moves.
            self.human.as_mut().map(Human::settle);
        }
        while self.end.as_mut().is_some_and(|(_, pace)| pace.take(context.now)) {
            (0..2).for_each(|seat| self.animations[seat].tick(&round.view(seat), &[]));
        }
    }

    fn tick(&mut self, round: &Round, events: &[Vec<Event>; 2], context: &mut Context) {
        if let Some(recording) = &mut self.recording {
            recording.keep(round);
        }
        let view = round.view(home_seat(round));
        if self.beat.replace(0) != Some(0) {
            context.play(Effect::CountdownGo);
            audio::begin_round(&audio::songs(view.rules()), context);
        }
        for (seat, events) in events.iter().enumerate() {
            self.animations[seat].tick(&round.view(seat), events);
            // The opponent's moves come late, and would be taken for the player's own.
            if round.seat() != Some(1 - seat) {
                audio::play(&context.sound, &round.view(seat), events);
            }
        }
        self.alarm.follow(&context.sound, [view]);
    }

    fn finish(&mut self, round: &Round, context: &mut Context) {
        self.end = Some((context.now, Pace::new(Match::tick_rate(round.setups()), context.now)));
        let won = matches!(round.conclusion().and_then(Conclusion::verdict),
            Some(Verdict::Winner(winner)) if round.seat() != Some(1 - winner));
        context.sound.send(Cue::Stop);
        context.play(if won { Effect::Victory } else { Effect::GameOver });
        match self.recording.take().map_or(Ok(false), |recording| recording.finish(round)) {
            Ok(is_saved) => self.is_saved = is_saved,
            Err(error) => {
                context.notify(format!("The match is not saved yet, and will be tried again: {error}"))
            }
        }
    }
}

/// What a room tells while it is advanced.
pub(super) struct Ears<'a> {
    pub(super) bout: &'a mut Option<Bout>,
    pub(super) context: &'a mut Context,
}

impl Listener for Ears<'_> {
    fn buttons(&mut self, view: &View) -> Buttons {
        self.bout.as_mut().and_then(|bout| bout.human.as_mut()).map_or(Buttons::NONE, |it| it.buttons(view))
    }

    fn began(&mut self, round: &Round) {
        *self.bout = Some(Bout::new(round, self.context));
    }

    fn ticked(&mut self, round: &Round, events: &[Vec<Event>; 2]) {
        if let Some(bout) = self.bout {
            bout.tick(round, events, self.context);
        }
    }

    fn ended(&mut self, round: &Round) {
        if let Some(bout) = self.bout {
            bout.finish(round, self.context);
        }
    }

    fn warned(&mut self, fault: &Fault) {
        self.context.notify(fault.to_string());
    }
}
