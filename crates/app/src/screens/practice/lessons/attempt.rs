//! A lesson being played: its briefing, the player's tries, and the solution. None of it is saved as a game.

use std::time::Duration;

use stackwell_sound::Effect;

use super::{
    judge::{Judge, Verdict},
    lesson::{Lesson, NamedAction},
};
use crate::{
    Key, Nav,
    context::Context,
    input::{
        Control,
        bindings::{Action, Bindings, Seat},
    },
    page::{Change, Cursor, Rows},
    play::{pace::Pace, session::Session},
    scene::{Row, Scene},
    screen::{Event, Screen, Transition},
    screens::{practice::standstill, reminder::Reminder},
};

/// Ticks for which the well is left in sight after a verdict. A late press then falls on no menu, either.
const LAST_LOOK: u32 = 45;
/// What a click on a hint sends.
pub(super) const RETRY: Nav = Nav::Command(0);
pub(super) const SHOW: Nav = Nav::Command(1);

pub(super) enum State {
    /// The briefing, or with a verdict the result.
    Menu(Cursor, Option<Verdict>),
    /// Until the player's first move.
    Waiting,
    Playing,
    /// The solution plays.
    Showing,
    /// With the ticks that are left of the last look. The solution gets no verdict.
    Ended(u32, Option<Verdict>),
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Try,
    Show,
    Next,
    Leave,
}

pub(super) struct Attempt {
    /// This lesson, and those after it.
    lessons: Vec<Lesson>,
    pub(super) session: Session,
    pub(super) state: State,
    pub(super) bindings: Bindings,
    judge: Judge,
    pace: Pace,
}

impl Attempt {
    pub(super) fn new(lessons: Vec<Lesson>, context: &mut Context) -> Self {
        let plan = lessons[0].drill.plan();
        Self {
            session: plan.session(context),
            state: State::Menu(Cursor::default(), None),
            bindings: Bindings::load(&context.settings, plan.family(0), Seat::Solo),
            judge: Judge::default(),
            pace: Pace::new(plan.lineup.rate(), context.now),
            lessons,
        }
    }

    pub(super) fn lesson(&self) -> &Lesson {
        &self.lessons[0]
    }

    pub(super) fn rows(&self, verdict: Option<&Verdict>) -> Rows<Command> {
        let mut rows = Rows::new();
        match (verdict, self.lessons.get(1)) {
            (Some(Verdict::Passed), Some(next)) => {
                rows.add(Command::Next, Row::action(format!("Next: {}", next.script.name)));
            }
            (Some(Verdict::Passed), None) => rows.add(Command::Leave, Row::action("Finish")),
            _ => {}
        }
        rows.add(Command::Try, Row::action(if verdict.is_some() { "Try again" } else { "Try it" }));
        rows.add(Command::Show, Row::action("Show me"));
        rows.add(Command::Leave, Row::action("All lessons"));
        rows
    }

    pub(super) fn moves(&self) -> bool {
        matches!(self.state, State::Playing | State::Showing | State::Ended(..))
    }

    /// Goes back to the first lesson's position and its briefing.
    fn restart(&mut self, context: &mut Context) {
        *self = Self::new(std::mem::take(&mut self.lessons), context);
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        match command {
            Command::Try => {
                self.restart(context);
                self.state = State::Waiting;
            }
            Command::Show => {
                self.restart(context);
                self.session.players[0].source = Box::new(self.lesson().script.solution.clone());
                self.state = State::Showing;
            }
            Command::Next => {
                self.lessons.remove(0);
                self.restart(context);
            }
            Command::Leave => return Transition::Pop,
        }
        Transition::Stay
    }

    fn press(&mut self, control: Control, action: Option<Action>, context: &mut Context) {
        let begins = action.is_some() || control == Control::Key(Key::ENTER);
        if matches!(self.state, State::Waiting) && begins {
            standstill::end(&mut self.session, action, context);
            self.pace = Pace::new(self.session.lineup().rate(), context.now);
            self.state = State::Playing;
        }
        if let (Some(action), State::Playing) = (action, &self.state) {
            self.session.players[0].source.edge((control, true), context);
            Reminder::learn(Seat::Solo, action, self.session.view(0).rules(), &mut context.settings);
        }
    }

    fn release(&mut self, control: Control, context: &Context) {
        // Where a key cannot be held, one press of it stands for that.
        let action = self.bindings.action(control, &context.settings).map(NamedAction);
        let is_tap = !context.key_releases && matches!(control, Control::Key(_));
        if !(is_tap && action.is_some_and(|action| self.lesson().script.held.contains(&action))) {
            self.session.players[0].source.edge((control, false), context);
        }
    }

    fn tick(&mut self, context: &mut Context) {
        match &mut self.state {
            State::Ended(0, None) => self.restart(context),
            State::Ended(0, verdict) => self.state = State::Menu(Cursor::default(), verdict.take()),
            State::Ended(left, _) => {
                *left -= 1;
                let mut animation = std::mem::take(&mut self.session.players[0].animation);
                animation.tick(&self.session.view(0), &[]);
                self.session.players[0].animation = animation;
            }
            _ => {
                self.session.tick(&context.sound);
                let (view, events) = (self.session.view(0), &self.session.players[0].events);
                if let Some(verdict) = self.judge.watch(&self.lessons[0], &view, events) {
                    self.end(verdict, context);
                }
            }
        }
    }

    fn end(&mut self, verdict: Verdict, context: &mut Context) {
        let verdict = matches!(self.state, State::Playing).then_some(verdict);
        if verdict == Some(Verdict::Passed) {
            context.play(Effect::Victory);
            if let Err(error) = context.archive.pass_lessons(&[self.lesson().id.into()]) {
                context.notify(format!("This pass was not saved: {error}."));
            }
        }
        self.state = State::Ended(LAST_LOOK, verdict);
    }
}

impl Screen for Attempt {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        let action = match event {
            Event::Press(control) => self.bindings.action(control, &context.settings),
            _ => None,
        };
        match (event, &self.state) {
            (_, State::Menu(..)) if event.nav() == Some(Nav::Back) => {
                context.play(Effect::MenuBack);
                return Transition::Pop;
            }
            (_, State::Menu(cursor, verdict)) if event.nav().is_some() || action.is_none() => {
                let (mut cursor, verdict) = (*cursor, verdict.clone());
                match cursor.event(event, self.rows(verdict.as_ref()), context) {
                    Some((command, Change::Activate)) => return self.obey(command, context),
                    _ => self.state = State::Menu(cursor, verdict),
                }
            }
            _ if action == Some(Action::Restart) || event == Event::Nav(RETRY) => {
                return self.obey(Command::Try, context);
            }
            _ if action == Some(Action::Hint) || event == Event::Nav(SHOW) => {
                return self.obey(Command::Show, context);
            }
            (_, State::Menu(..)) => {}
            _ if action == Some(Action::Pause) => self.restart(context),
            (Event::Press(Control::Key(Key::ESCAPE)) | Event::Nav(Nav::Back), _) => self.restart(context),
            (Event::Press(control), _) => self.press(control, action, context),
            (Event::Release(control), _) => self.release(control, context),
            (Event::Interrupted(_), State::Playing) => return self.obey(Command::Try, context),
            (Event::Interrupted(_), _) => self.pace = Pace::new(self.session.lineup().rate(), context.now),
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        while self.moves() && self.pace.take(context.now) {
            self.tick(context);
        }
        Transition::Stay
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        self.moves().then(|| self.pace.next())
    }

    fn repeats_keys(&self) -> bool {
        matches!(self.state, State::Menu(..))
    }
}
