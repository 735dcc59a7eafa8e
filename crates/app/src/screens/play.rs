//! The game itself: its countdown, its frames and its end.

mod picture;
pub(crate) mod reload;
mod splits;

use std::time::Duration;

use stackwell_engine::{Ending, Verdict};
use stackwell_records::{Journal, Recorder};
use stackwell_sound::{Cue, Effect};

use self::splits::Splits;
use super::{pause, reminder::Reminder, results::Results};
pub(crate) use crate::play::plan::Plan;
use crate::{
    Key, Nav, PadButton,
    context::Context,
    input::{
        Control,
        bindings::{Action, Bindings, Seat},
    },
    page::Cursor,
    picture::ending,
    play::{
        audio,
        pace::{BEAT, LAST_LOOK, Pace},
        session::Session,
    },
    scene::Scene,
    screen::{Event, Interruption, Screen, Transition},
};

/// Goes on with a game that was left unfinished.
pub(crate) fn resume(recorder: Recorder, journal: Journal, context: &mut Context) -> Transition {
    let plan = Plan::like(&recorder);
    let session = plan.session_from(recorder, context).kept_in(journal);
    Transition::push(Play::with(plan, session, context))
}

/// A game that goes on from where `recorder` is, as does each restart.
pub(crate) fn take_over(recorder: Recorder, context: &mut Context) -> Play {
    let plan = Plan::like(&recorder);
    Play::new(Plan { opening: Some(Box::new(recorder)), ..plan }, context)
}

#[derive(Clone, Copy)]
enum State {
    /// This many beats are left, and the current one began at `since`.
    Countdown {
        beats: u32,
        since: Duration,
    },
    Running,
    Paused(Cursor),
    Ended {
        at: Duration,
    },
    Results,
}

pub(crate) struct Play {
    plan: Plan,
    session: Session,
    state: State,
    pace: Pace,
    /// Each player's controls, for Pause and Restart and the reminder. A bot has the solo player's.
    bindings: Vec<Bindings>,
    /// Whether this round's song has begun.
    begun: bool,
    /// Each player's wins, in versus.
    wins: [u32; 2],
    splits: Option<Splits>,
    /// From the end of a round until the next begins.
    results: Option<Results>,
}

impl Play {
    pub(crate) fn new(plan: Plan, context: &mut Context) -> Self {
        let session = plan.session(context);
        Self::with(plan, session, context)
    }

    fn with(plan: Plan, session: Session, context: &mut Context) -> Self {
        let pace = Pace::new(plan.lineup.rate(), context.now);
        let splits = Splits::of(&session, context);
        let mut play = Self {
            plan,
            session,
            state: State::Running,
            pace,
            bindings: Vec::new(),
            begun: false,
            wins: [0; 2],
            splits,
            results: None,
        };
        play.count_down(3, context);
        play
    }

    fn restart(&mut self, beats: u32, context: &mut Context) {
        context.sound.send(Cue::Stop);
        self.session.save(context);
        self.results.take().iter_mut().for_each(|results| results.save_name(context));
        context.hurry_notices();
        let (old, next) = (self.session.view(0), self.plan.session(context));
        let has_same_best =
            old.ending() != Some(Ending::Finished) && old.rules().digest() == next.view(0).rules().digest();
        (self.session, self.begun) = (next, false);
        match &mut self.splits {
            Some(splits) if has_same_best => splits.follow(&self.session),
            _ => self.splits = Splits::of(&self.session, context),
        }
        self.count_down(beats, context);
    }

    fn count_down(&mut self, beats: u32, context: &mut Context) {
        self.session.players.iter_mut().for_each(|player| player.source.reset(context));
        self.state = State::Countdown { beats, since: context.now };
        if context.settings.display.countdown {
            context.play(Effect::CountdownTick);
        } else {
            self.go(context.now, context);
        }
    }

    fn go(&mut self, at: Duration, context: &mut Context) {
        self.session.go();
        (self.state, self.pace) = (State::Running, Pace::new(self.plan.lineup.rate(), at));
        if std::mem::replace(&mut self.begun, true) {
            return context.sound.send(Cue::Resume);
        }
        audio::begin_round(&self.plan.songs, context);
    }

    fn pause(&mut self, context: &mut Context) {
        self.state = State::Paused(Cursor::default());
        if self.session.ticks() > 0 {
            self.session.flush(context);
        }
        context.sound.send(Cue::Pause);
        context.play(Effect::Pause);
    }

    fn end(&mut self, context: &mut Context) {
        self.state = State::Ended { at: context.now };
        let verdict = self.session.verdict();
        if let Some(Verdict::Winner(winner)) = verdict {
            self.wins[winner] += 1;
        }
        let won = matches!(verdict, Some(Verdict::Winner(_)))
            || self.session.view(0).ending() == Some(Ending::Finished);
        context.sound.send(Cue::Stop);
        context.play(if won { Effect::Victory } else { Effect::GameOver });
        let saved = self.session.save(context);
        self.results = Some(Results::new(&self.session, saved, self.wins, context));
    }

    /// What `event` is bound to, if it is a press.
    fn action(&self, event: Event, context: &Context) -> Option<Action> {
        let Event::Press(control) = event else { return None };
        self.controls().find_map(|(_, bindings)| bindings.action(control, &context.settings))
    }

    /// The seats and controls of the people who play, or else of the one who watches.
    fn controls(&self) -> impl Iterator<Item = (Seat, &Bindings)> {
        let seats = || (0..self.bindings.len()).map(|player| self.plan.seat(player));
        let watcher = seats().all(|seat| seat.is_none()).then_some(Seat::Solo);
        seats().zip(&self.bindings).filter_map(move |(seat, bindings)| Some((seat.or(watcher)?, bindings)))
    }

    fn event_in_play(&mut self, event: Event, context: &mut Context) {
        let edge = match (event, self.action(event, context)) {
            // A window's first picture can be slow, and nothing has been played yet.
            (Event::Interrupted(Interruption::Stalled), _) if !self.begun || self.session.ticks() == 0 => {
                return self.count_down(3, context);
            }
            (Event::Interrupted(why), _) => {
                if why == Interruption::Stalled {
                    context.notify("Paused, because the computer stalled.");
                }
                return self.pause(context);
            }
            (Event::Press(Control::Key(Key::ESCAPE)) | Event::Nav(Nav::Back), _)
            | (_, Some(Action::Pause)) => {
                return self.pause(context);
            }
            (_, Some(Action::Restart)) => return self.restart(1, context),
            (_, Some(Action::HideNext)) => return context.settings.display.next ^= true,
            (Event::Press(control), _) => (control, true),
            (Event::Release(control), _) => (control, false),
            _ => return,
        };
        for (index, player) in self.session.players.iter_mut().enumerate() {
            player.source.edge(edge, context);
            if let (Some(seat), (control, true)) = (self.plan.seat(index), edge)
                && let Some(action) = self.bindings[index].action(control, &context.settings)
            {
                Reminder::learn(
                    seat,
                    action,
                    self.plan.lineup.setups()[index].rules(),
                    &mut context.settings,
                );
            }
        }
    }
}

impl Screen for Play {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        // In a menu, a menu key is only that, whatever else it is bound to.
        let action = self.action(event, context).filter(|_| event.nav().is_none());
        let reply = match &mut self.state {
            State::Countdown { .. } | State::Running => {
                self.event_in_play(event, context);
                None
            }
            State::Results => {
                let restarts = action == Some(Action::Restart);
                self.results.as_mut().and_then(|results| results.event(event, restarts, context))
            }
            _ if action == Some(Action::Restart) => Some(Reply::Restart),
            State::Paused(_) if action == Some(Action::Pause) => Some(Reply::Resume),
            State::Paused(cursor) => pause::event(cursor, event, context),
            State::Ended { .. } => {
                if matches!(
                    event,
                    Event::Press(Control::Key(Key::ENTER | Key::ESCAPE))
                        | Event::Nav(Nav::Back | Nav::Confirm)
                ) || matches!(event, Event::Press(Control::Pad(_, PadButton::Start)))
                {
                    self.state = State::Results;
                }
                None
            }
        };
        match reply {
            Some(Reply::Resume) => self.count_down(3, context),
            Some(Reply::Restart) => self.restart(1, context),
            Some(Reply::Again) => self.restart(3, context),
            Some(Reply::Leave) => {
                self.session.save(context);
                return Transition::Pop;
            }
            Some(Reply::Go(transition)) => return transition,
            None => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.results.as_ref().and_then(Results::restart_due).is_some_and(|due| due <= context.now) {
            self.restart(1, context);
        }
        while let State::Countdown { beats, since } = self.state
            && since + BEAT <= context.now
        {
            self.state = State::Countdown { beats: beats - 1, since: since + BEAT };
            context.play(if beats > 1 { Effect::CountdownTick } else { Effect::CountdownGo });
            if beats == 1 {
                self.go(since + BEAT, context);
            }
        }
        if matches!(self.state, State::Ended { at } if at + LAST_LOOK.max(ending::length(&self.session.view(0))) <= context.now)
        {
            self.state = State::Results;
            context.save_settings();
        }
        while matches!(self.state, State::Running | State::Ended { .. }) && self.pace.take(context.now) {
            self.session.tick(&context.sound);
            if matches!(self.state, State::Running) {
                self.session.keep(context);
                self.splits.iter_mut().for_each(|splits| splits.follow(&self.session));
                if self.session.is_over() {
                    self.end(context);
                }
            }
        }
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        match self.state {
            State::Countdown { since, .. } => Some((context.now + BEAT / 30).min(since + BEAT)),
            State::Running | State::Ended { .. } => Some(self.pace.next()),
            State::Paused(_) => None,
            State::Results => self.results.as_ref()?.restart_due(),
        }
    }

    fn repeats_keys(&self) -> bool {
        matches!(self.state, State::Paused(_) | State::Results)
    }

    fn enter(&mut self, context: &mut Context) {
        let load = |player| {
            let seat = self.plan.seat(player).unwrap_or(Seat::Solo);
            Bindings::load(&context.settings, self.plan.family(player), seat)
        };
        self.bindings = (0..self.plan.drivers.len()).map(load).collect();
    }

    fn store_changed(&mut self, context: &mut Context) {
        if self.splits.as_ref().is_some_and(Splits::is_waiting) {
            self.splits = Splits::of(&self.session, context);
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.session.suspend(context);
        self.results.iter_mut().for_each(|results| results.save_name(context));
        context.sound.send(Cue::Stop);
    }
}

/// What the pause or the results ask of the game.
pub(super) enum Reply {
    Resume,
    /// A new round, at once.
    Restart,
    /// A new round, after a full countdown.
    Again,
    /// Ends the game where it stands. [`Transition::Pop`] would leave it to be resumed.
    Leave,
    Go(Transition),
}
