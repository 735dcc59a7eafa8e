//! The game itself: its countdown, its frames and its end.

mod picture;
pub(crate) mod reload;
mod splits;

use std::time::Duration;

use stackwell_engine::{Ending, Verdict};
use stackwell_records::{Recorder, Unfinished};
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

/// Opens a game, or tells the player why there is none.
pub(crate) fn start(plan: Result<Plan, String>, context: &mut Context) -> Transition {
    match plan {
        Ok(plan) => Transition::push(Play::new(plan, context)),
        Err(error) => {
            context.notify(error);
            Transition::Stay
        }
    }
}

/// Opens a game that was left unfinished, or tells the player why not.
pub(crate) fn resume(game: &Unfinished, context: &mut Context) -> Transition {
    match context.archive.resume(game) {
        Ok((recorder, journal)) => {
            let plan = Plan::like(&recorder);
            let session = plan.session_from(recorder, context).kept_in(journal);
            Transition::push(Play::with(plan, session, context))
        }
        Err(error) => start(Err(error.to_string()), context),
    }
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
        let may_be_best = self.session.view(0).ending() == Some(Ending::Finished);
        (self.session, self.begun) = (self.plan.session(context), false);
        match &mut self.splits {
            Some(splits) if !may_be_best => splits.follow(&self.session),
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
        let typed = self.results.as_ref().is_some_and(|results| results.types(event));
        let action = self.action(event, context).filter(|_| event.nav().is_none() && !typed);
        let reply = match &mut self.state {
            State::Countdown { .. } | State::Running => {
                self.event_in_play(event, context);
                None
            }
            _ if action == Some(Action::Restart) => Some(Reply::Restart),
            State::Paused(_) if action == Some(Action::Pause) => Some(Reply::Resume),
            State::Paused(cursor) => pause::event(cursor, event, context),
            State::Results => self.results.as_mut().and_then(|results| results.event(event, context)),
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
            State::Paused(_) | State::Results => None,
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
