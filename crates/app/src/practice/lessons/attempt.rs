//! A lesson being played: its briefing, the player's tries, and the solution. None of it is saved as a game.

use std::{rc::Rc, time::Duration};

use stackwell_engine::PlayerId;
use stackwell_picture::Live;
use stackwell_play::{Action, Bindings, Controller, Moment, Phase, Seat, Source, family};
use stackwell_records::{Archive, Recorder};
use stackwell_scene::{Control, Key, Nav, Row, Scene, Touch};
use stackwell_sound::Effect;

use super::{lesson::Lesson, verdict::Verdict};
use crate::practice::waiting;
use crate::ui::{Change, Context, Cursor, Event, Rows, Screen, Transition, reminder};

/// How long the well is left in sight after a verdict. A late press then falls on no menu, either.
const VERDICT_SHOWN: Duration = Duration::from_millis(750);
/// What a click on a hint sends.
pub(super) const RETRY: Nav = Nav::Command(0);
pub(super) const SHOW: Nav = Nav::Command(1);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// The briefing, or after a try its result.
    Menu(Cursor),
    /// The player has the well, and it waits for their first move.
    Trying,
    /// The solution plays.
    Showing,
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
    archive: Archive,
    pub(super) live: Live<Recorder>,
    pub(super) state: State,
    /// On the player's try, once it has ended. The solution gets none.
    pub(super) verdict: Option<Verdict>,
    /// The player's controls, which the steps name even while the solution plays.
    pub(super) bindings: Bindings,
}

impl Attempt {
    pub(super) fn new(lessons: Vec<Lesson>, state: State, archive: Archive, context: &mut Context) -> Self {
        let (mut plan, solution) = (lessons[0].drill.plan().clone(), lessons[0].solution.clone());
        if state == State::Showing {
            let start = Rc::new(move || Box::new(solution.clone()) as Box<dyn Source>);
            plan.controllers = vec![Controller::Bot { name: String::new(), start }];
        }
        let mut live = context.begin(&plan, "");
        live.runner.last_look = VERDICT_SHOWN;
        live.runner.enter(if state == State::Showing { Phase::Playing } else { Phase::Paused }, context.now);
        let bindings = Bindings::load(&context.settings, family(lessons[0].drill.rules()), Seat::Solo);
        Self { lessons, archive, live, state, verdict: None, bindings }
    }

    pub(super) fn lesson(&self) -> &Lesson {
        &self.lessons[0]
    }

    pub(super) fn has_solution(&self) -> bool {
        !self.lesson().solution.0.is_empty()
    }

    pub(super) fn rows(&self) -> Rows<Command> {
        let mut rows = Rows::new();
        match (&self.verdict, self.lessons.get(1)) {
            (Some(Verdict::Passed), Some(next)) => {
                rows.add(Command::Next, Row::action(format!("Next: {}", next.name())));
            }
            (Some(Verdict::Passed), None) => rows.add(Command::Leave, Row::action("Finish")),
            _ => {}
        }
        rows.add(Command::Try, Row::action(if self.verdict.is_some() { "Try again" } else { "Try it" }));
        if self.has_solution() {
            rows.add(Command::Show, Row::action("Show me"));
        }
        rows.add(
            Command::Leave,
            Row::action(if self.lesson().id.is_some() { "All lessons" } else { "Leave" }),
        );
        rows
    }

    /// Goes back to the position of the first of the lessons.
    fn restart(&mut self, state: State, context: &mut Context) {
        *self = Self::new(std::mem::take(&mut self.lessons), state, self.archive.clone(), context);
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        match command {
            Command::Try => self.restart(State::Trying, context),
            Command::Show => self.restart(State::Showing, context),
            Command::Next => {
                self.lessons.remove(0);
                self.restart(State::Menu(Cursor::default()), context);
            }
            Command::Leave => return Transition::Pop,
        }
        Transition::Stay
    }

    fn press(&mut self, control: Control, context: &mut Context) {
        let action = self.bindings.action(control);
        if self.live.runner.phase() == Phase::Paused
            && (action.is_some() || control == Control::Key(Key::ENTER))
        {
            waiting::end(&mut self.live, action, context);
        }
        reminder::play(&mut self.live.runner, Event::Press(control), context);
    }

    fn release(&mut self, control: Control, context: &Context) {
        // Where a key cannot be held, one press of it stands for that.
        let action = self.bindings.action(control);
        let is_tap = !context.devices.key_releases && matches!(control, Control::Key(_));
        if !(is_tap && action.is_some_and(|action| self.lesson().held.contains(&action))) {
            self.live.runner.edge((control, false), &context.devices);
        }
    }
}

impl Screen for Attempt {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        let action = if let Event::Press(control) = event { self.bindings.action(control) } else { None };
        let phase = self.live.runner.phase();
        match (event, self.state) {
            (_, State::Menu(_)) if event.nav() == Some(Nav::Back) => return context.back(),
            (_, State::Menu(mut cursor)) if event.nav().is_some() || action.is_none() => {
                match cursor.event(event, self.rows(), context) {
                    Some((command, Change::Activate)) => return self.obey(command, context),
                    _ => self.state = State::Menu(cursor),
                }
            }
            _ if action == Some(Action::Restart) || event == Event::Nav(RETRY) => {
                self.restart(State::Trying, context)
            }
            _ if self.has_solution() && (action == Some(Action::Hint) || event == Event::Nav(SHOW)) => {
                self.restart(State::Showing, context)
            }
            (_, State::Menu(_)) => {}
            _ if event.is_escape() || action == Some(Action::Pause) => {
                self.restart(State::Menu(Cursor::default()), context);
            }
            (Event::Press(control), _) => self.press(control, context),
            (Event::Release(control), _) => self.release(control, context),
            (Event::Cell(.., touch), _) => {
                if phase == Phase::Paused && touch != Touch::Hover {
                    waiting::end(&mut self.live, None, context);
                }
                reminder::play(&mut self.live.runner, event, context);
            }
            (Event::Interrupted(_), State::Trying) if phase == Phase::Playing => {
                self.restart(State::Trying, context)
            }
            (Event::Interrupted(_), _) => self.live.runner.enter(phase, context.now),
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.live.advance(context.now, &mut |runner, moment| {
            if (moment, self.state) == (Moment::Over, State::Trying) {
                self.verdict = Verdict::of(&runner.view(PlayerId::FIRST));
                if self.verdict == Some(Verdict::Passed) {
                    context.audio.play(Effect::Victory);
                    let passed = self.lessons[0]
                        .id
                        .map_or(Ok(()), |id| self.archive.pass_lessons(&[id.into()]).map(drop));
                    context.or_notify(passed.map_err(|error| format!("This pass was not saved: {error}.")));
                }
            }
        });
        match (self.live.runner.phase(), self.state) {
            (Phase::Done, State::Showing) => self.restart(State::Menu(Cursor::default()), context),
            (Phase::Done, State::Trying) => self.state = State::Menu(Cursor::default()),
            _ => {}
        }
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        self.live.wake(context.now)
    }

    fn is_menu(&self) -> bool {
        matches!(self.state, State::Menu(_))
    }
}
