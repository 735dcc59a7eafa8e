//! The game itself: its countdown, its frames and its end.

use std::time::Duration;

use stackwell_engine::{Ending, Verdict};
use stackwell_sound::{Cue, Effect, Song};

use super::{pause, reminder::Reminder, results};
use crate::{
    Key, Nav, catalog,
    context::Context,
    input::{
        Control,
        bindings::{Action, Bindings, Seat},
    },
    page::{self, Cursor},
    picture,
    play::{
        human::Human,
        pace::Pace,
        session::{Lineup, Session},
    },
    scene::{Banner, Element, Hint, Scene, Well},
    screen::{Event, Interruption, Screen, Transition},
};

/// One count of the countdown.
const BEAT: Duration = Duration::from_millis(500);
/// How long the end of a game is left to sink in. It also outlasts the player's last presses.
const LAST_LOOK: Duration = Duration::from_millis(1600);

/// What to play, as often as the player likes.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) lineup: Lineup,
    /// For each game, the name under its well.
    pub(crate) titles: Vec<String>,
    /// The seed of every round. Without one, each has its own.
    pub(crate) seed: Option<u32>,
    /// The rounds take these in turn.
    pub(crate) songs: Vec<Song>,
}

impl Plan {
    fn seats(&self) -> &'static [Seat] {
        if self.titles.len() == 1 { &[Seat::Solo] } else { &Seat::VERSUS }
    }

    fn family(&self, player: usize) -> &str {
        catalog::family(self.lineup.setups()[player].rules())
    }

    fn session(&self, context: &mut Context) -> Session {
        let seed = self.seed.unwrap_or_else(|| context.fresh_seed());
        let mut lineup = self.lineup.clone();
        lineup.setups_mut().iter_mut().for_each(|setup| *setup = setup.with_seed(seed));
        Session::new(lineup, |player| {
            Box::new(Human::new(self.seats()[player], self.family(player), context))
        })
    }
}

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
    Results(Cursor),
}

pub(crate) struct Play {
    plan: Plan,
    session: Session,
    state: State,
    pace: Pace,
    /// Each player's controls, for Pause and Restart and the reminder.
    bindings: Vec<Bindings>,
    /// Each player's wins, in versus.
    wins: [u32; 2],
}

impl Play {
    pub(crate) fn new(plan: Plan, context: &mut Context) -> Self {
        let (session, pace) = (plan.session(context), Pace::new(plan.lineup.rate(), context.now));
        let mut play =
            Self { plan, session, state: State::Running, pace, bindings: Vec::new(), wins: [0; 2] };
        play.count_down(3, context);
        play
    }

    fn restart(&mut self, beats: u32, context: &mut Context) {
        context.sound.send(Cue::Stop);
        self.session = self.plan.session(context);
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
        if self.session.view(0).frame() > 0 {
            return context.sound.send(Cue::Resume);
        }
        let song = self.plan.songs.get(context.rounds % self.plan.songs.len().max(1));
        context.rounds += 1;
        context.sound.send(song.map_or(Cue::Stop, |&song| Cue::Play(song)));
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
    }

    /// What `event` is bound to, if it is a press.
    fn action(&self, event: Event, context: &Context) -> Option<Action> {
        let Event::Press(control) = event else { return None };
        self.bindings.iter().find_map(|bindings| bindings.action(control, &context.settings))
    }

    fn event_in_play(&mut self, event: Event, context: &mut Context) {
        let edge = match (event, self.action(event, context)) {
            // A window's first picture can be slow, and nothing has been played yet.
            (Event::Interrupted(Interruption::Stalled), _) if self.session.view(0).frame() == 0 => {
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
            (Event::Press(control), _) => (control, true),
            (Event::Release(control), _) => (control, false),
            _ => return,
        };
        for (index, player) in self.session.players.iter_mut().enumerate() {
            player.source.edge(edge, context);
            if let (Some(action), true) = (self.bindings[index].action(edge.0, &context.settings), edge.1) {
                Reminder::learn(self.plan.seats()[index], action, &mut context.settings);
            }
        }
    }

    fn banner(&self, player: usize, now: Duration) -> Option<Banner> {
        let (text, since) = match self.state {
            State::Countdown { beats, since } => (beats.to_string(), since),
            State::Ended { at } => (results::banner(&self.session, player).into(), at),
            _ => return None,
        };
        Some(Banner { text, age: (now.saturating_sub(since).div_duration_f32(BEAT) * 2.0).min(1.0) })
    }

    fn well(&self, player: usize, context: &Context) -> Well {
        let view = self.session.view(player);
        let mut well =
            picture::well(&view, &self.session.players[player].animation, &context.settings.display);
        well.title.clone_from(&self.plan.titles[player]);
        well.field.banner = self.banner(player, context.now);
        let reminder =
            Reminder { seat: self.plan.seats()[player], bindings: &self.bindings[player], context };
        well.right.extend(reminder.card(view.rules()));
        if let State::Paused(_) = self.state {
            // A pause is no time to think in.
            well.field.blocks.clear();
        }
        if let State::Paused(_) | State::Results(_) = self.state {
            well.field.sparks.clear();
            well.field.callouts.clear();
        }
        well
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let reminder = Reminder { seat: self.plan.seats()[0], bindings: &self.bindings[0], context };
        let pause = match context.devices.on_pad {
            true => {
                reminder.hint(&[Action::Pause], "Pause").map(|hint| Hint { nav: Some(Nav::Back), ..hint })
            }
            false => Some(context.hint(Nav::Back, "Pause")),
        };
        pause
            .into_iter()
            .chain(reminder.hint(&[Action::Restart], "Restart"))
            .chain(context.limits())
            .collect()
    }
}

impl Screen for Play {
    fn scene(&self, context: &Context) -> Scene {
        let body =
            (0..self.session.players.len()).map(|player| Element::Well(self.well(player, context))).collect();
        let dialog = match self.state {
            State::Paused(cursor) => Some(pause::dialog(cursor)),
            State::Results(cursor) => Some(results::dialog(&self.session, self.wins, cursor)),
            _ => None,
        };
        let hints = dialog.as_ref().map_or_else(|| self.hints(context), |it| page::hints(&it.menu, context));
        Scene { body, dialog, hints, ..Scene::default() }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        // In a menu, a menu key is only that, whatever else it is bound to.
        let action = self.action(event, context).filter(|_| event.nav().is_none());
        let reply = match &mut self.state {
            State::Countdown { .. } | State::Running => {
                self.event_in_play(event, context);
                None
            }
            _ if action == Some(Action::Restart) => Some(Reply::Restart),
            State::Paused(_) if action == Some(Action::Pause) => Some(Reply::Resume),
            State::Paused(cursor) => pause::event(cursor, event, context),
            State::Results(cursor) => results::event(cursor, event, context),
            State::Ended { .. } => {
                if matches!(
                    event,
                    Event::Press(Control::Key(Key::ENTER | Key::ESCAPE)) | Event::Nav(Nav::Back)
                ) {
                    self.state = State::Results(Cursor::default());
                }
                None
            }
        };
        match reply {
            Some(Reply::Resume) => self.count_down(3, context),
            Some(Reply::Restart) => self.restart(1, context),
            Some(Reply::Again) => self.restart(3, context),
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
        if matches!(self.state, State::Ended { at } if at + LAST_LOOK <= context.now) {
            self.state = State::Results(Cursor::default());
            context.save_settings();
        }
        while matches!(self.state, State::Running | State::Ended { .. }) && self.pace.take(context.now) {
            self.session.tick(&context.sound);
            if matches!(self.state, State::Running) && self.session.is_over() {
                self.end(context);
            }
        }
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        match self.state {
            State::Countdown { since, .. } => Some((context.now + BEAT / 30).min(since + BEAT)),
            State::Running | State::Ended { .. } => Some(self.pace.next()),
            State::Paused(_) | State::Results(_) => None,
        }
    }

    fn repeats_keys(&self) -> bool {
        matches!(self.state, State::Paused(_) | State::Results(_))
    }

    fn enter(&mut self, context: &mut Context) {
        let load = |(player, &seat)| Bindings::load(&context.settings, self.plan.family(player), seat);
        self.bindings = self.plan.seats().iter().enumerate().map(load).collect();
    }

    fn leave(&mut self, context: &mut Context) {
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
    Go(Transition),
}
