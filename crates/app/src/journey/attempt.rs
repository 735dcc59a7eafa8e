//! A challenge being played: its briefing, the player's tries, and the solution. None of it is saved as a game.

use std::{rc::Rc, time::Duration};

use stackwell_engine::{Buttons, Placement, PlayerId, View};
use stackwell_journey::{MOST_STARS, Solution, Verdict};
use stackwell_picture::Live;
use stackwell_play::{Action, Bindings, Controller, Moment, Phase, Seat, Source, family};
use stackwell_records::{Archive, Recorder, StoreError};
use stackwell_scene::{Control, Key, Nav, Row, Scene, Touch, motion::Honour};
use stackwell_sound::Effect;

use super::{
    chapter, mistakes,
    task::{Origin, Task},
};
use crate::ui::{Change, Context, Cursor, Event, Rows, Screen, Transition, reminder, waiting};

/// How long the well is left in sight after a verdict. A late press then falls on no menu, either.
const VERDICT_SHOWN: Duration = Duration::from_millis(900);
/// From one star's chime to the next.
const BETWEEN_STARS: Duration = Duration::from_millis(280);
/// What a click on a hint sends.
pub(super) const RETRY: Nav = Nav::Command(0);
pub(super) const SHOW: Nav = Nav::Command(1);

/// Opens a challenge on its briefing.
pub(super) fn open(task: Task, archive: &Archive, context: &mut Context) -> Transition {
    Transition::push(Attempt::new(task, archive, context))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// The briefing, which is also the pause, or after a try its result.
    Menu(Cursor),
    /// The player has the well. Whenever it has been stopped, it waits for their next move.
    Trying,
    /// The solution plays.
    Showing,
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Resume,
    Try,
    Show,
    Next,
    Leave,
}

pub(super) struct Attempt {
    pub(super) task: Task,
    /// What follows this one.
    next: Option<Task>,
    archive: Archive,
    pub(super) live: Live<Recorder>,
    pub(super) state: State,
    /// On the player's try, once it has ended. The solution gets none.
    pub(super) verdict: Option<Verdict>,
    /// The most stars that the player had before this try.
    pub(super) best: u8,
    /// The stars of the verdict that have been announced so far.
    pub(super) chimed: u8,
    /// Whether the song has begun. It plays on through retries, and into a challenge with the same songs.
    has_song: bool,
    /// Where the last piece locked.
    pub(super) locked: Option<Placement>,
    /// The player's controls, which the steps name even while the solution plays.
    pub(super) bindings: Bindings,
}

struct Shown(Solution);

impl Source for Shown {
    fn buttons(&mut self, view: &View) -> Buttons {
        self.0.on(view.frame())
    }
}

fn begin(task: &Task, state: State, context: &mut Context) -> Live<Recorder> {
    let mut plan = task.plan();
    if state == State::Showing {
        let solution = task.challenge.solution.clone();
        let start = Rc::new(move || Box::new(Shown(solution.clone())) as Box<dyn Source>);
        plan.controllers = vec![Controller::Bot { name: String::new(), start }];
    }
    let mut live = context.begin(&plan, "");
    live.runner.last_look = if state == State::Showing { 2 * VERDICT_SHOWN } else { VERDICT_SHOWN };
    live.runner.enter(if state == State::Showing { Phase::Playing } else { Phase::Paused }, context.now);
    live
}

impl Attempt {
    fn new(task: Task, archive: &Archive, context: &mut Context) -> Self {
        let state = State::Menu(Cursor::default());
        let (next, best) = match &task.origin {
            Origin::Journey(stop) => {
                (stop.next().map(Task::at), archive.progress().0.stars_of(stop.entry().id))
            }
            Origin::Mistake(id, _) => (mistakes::after(id, archive), 0),
            Origin::Own => (None, 0),
        };
        Self {
            live: begin(&task, state, context),
            bindings: Bindings::load(&context.settings, family(task.challenge.rules()), Seat::Solo),
            archive: archive.clone(),
            task,
            next,
            state,
            verdict: None,
            best,
            chimed: 0,
            has_song: false,
            locked: None,
        }
    }

    pub(super) fn has_solution(&self) -> bool {
        !self.task.challenge.solution.0.is_empty()
    }

    /// Whether the player has begun a try, and has not ended it.
    fn is_under_way(&self) -> bool {
        self.live.runner.view(PlayerId::FIRST).frame() > 0 && self.verdict.is_none()
    }

    pub(super) fn rows(&self) -> Rows<Command> {
        let (mut rows, is_passed) = (Rows::new(), matches!(self.verdict, Some(Verdict::Passed(_))));
        match (&self.next, &self.task.origin) {
            _ if self.is_under_way() => rows.add(Command::Resume, Row::action("Resume")),
            _ if !is_passed => {}
            (Some(_), Origin::Mistake(..)) => rows.add(Command::Next, Row::action("Next mistake")),
            (Some(next), _) => {
                rows.add(Command::Next, Row::action(format!("Next: {}", next.challenge.name())))
            }
            (None, _) => rows.add(Command::Leave, Row::action("Finish")),
        }
        let is_first = self.verdict.is_none() && !self.is_under_way();
        rows.add(Command::Try, Row::action(if is_first { "Try it" } else { "Try again" }));
        if self.has_solution() {
            rows.add(Command::Show, Row::action("Show me"));
        }
        if self.next.is_some() && !is_passed {
            rows.add(Command::Next, Row::action("Skip it"));
        }
        if self.next.is_some() || !is_passed {
            rows.add(Command::Leave, Row::action("Leave"));
        }
        rows
    }

    /// Goes back to the start.
    fn restart(&mut self, state: State, context: &mut Context) {
        self.best = self.best.max(self.verdict.take().map_or(0, |verdict| verdict.stars()));
        self.live = begin(&self.task, state, context);
        self.state = state;
        self.locked = None;
        self.chimed = 0;
        if !self.is_menu() && !std::mem::replace(&mut self.has_song, true) {
            context.begin_song(None, &self.live.runner.view(PlayerId::FIRST));
        }
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        match command {
            Command::Resume => self.state = State::Trying,
            Command::Try => self.restart(State::Trying, context),
            Command::Show => self.restart(State::Showing, context),
            Command::Next => {
                if self.verdict.as_ref().is_none_or(|verdict| verdict.stars() == 0) {
                    context.or_notify(self.keep(0));
                }
                if let Some(next) = self.next.take() {
                    let songs = |task: &Task| task.challenge.rules().spec().look.songs.clone();
                    let has_song = self.has_song && songs(&next) == songs(&self.task);
                    *self = Self { has_song, ..Self::new(next, &self.archive.clone(), context) };
                }
            }
            Command::Leave => {
                let Origin::Journey(stop) = self.task.origin else { return Transition::Pop };
                return Transition::pop_then(chapter::open(
                    stop.chapter,
                    Some(stop.index),
                    &self.archive,
                    context,
                ));
            }
        }
        Transition::Stay
    }

    /// Stores a pass with these stars, or with none that the player has gone on without one.
    fn keep(&self, stars: u8) -> Result<(), StoreError> {
        match &self.task.origin {
            Origin::Journey(stop) => {
                let changed = self.archive.change_progress(|progress| {
                    if stars > 0 {
                        progress.earn(stop.entry().id, stars);
                    }
                    progress.next = stop.next().map_or("", |next| next.entry().id).into();
                });
                changed.map(drop)
            }
            Origin::Mistake(id, _) if stars > 0 => self.archive.close_mistake(id, true),
            Origin::Mistake(..) | Origin::Own => Ok(()),
        }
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
        if !(is_tap && action.is_some_and(|action| self.task.held.contains(&action))) {
            self.live.runner.edge((control, false), &context.devices);
        }
    }

    fn open_menu(&mut self, context: &mut Context) {
        let menu = State::Menu(Cursor::default());
        if self.state == State::Showing {
            return self.restart(menu, context);
        }
        self.chimed = self.verdict.as_ref().map_or(0, Verdict::stars);
        self.live.runner.enter(if self.verdict.is_some() { Phase::Done } else { Phase::Paused }, context.now);
        self.state = menu;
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
            (_, State::Menu(_)) if event.nav() == Some(Nav::Back) => {
                context.audio.play(Effect::MenuBack);
                return self
                    .obey(if self.is_under_way() { Command::Resume } else { Command::Leave }, context);
            }
            _ if action == Some(Action::Restart) && event.nav().is_none() || event == Event::Nav(RETRY) => {
                self.restart(State::Trying, context)
            }
            (_, State::Menu(mut cursor)) if event.nav().is_some() || action.is_none() => {
                match cursor.event(event, self.rows(), context) {
                    Some((command, Change::Activate)) => return self.obey(command, context),
                    _ => self.state = State::Menu(cursor),
                }
            }
            _ if action == Some(Action::Restart) => self.restart(State::Trying, context),
            _ if self.has_solution() && (action == Some(Action::Hint) || event == Event::Nav(SHOW)) => {
                self.restart(State::Showing, context)
            }
            (_, State::Menu(_)) => {}
            _ if event.is_escape() || action == Some(Action::Pause) => self.open_menu(context),
            _ if self.verdict.is_some() && event.skips() => self.open_menu(context),
            (Event::Press(control), _) => self.press(control, context),
            (Event::Release(control), _) => self.release(control, context),
            (Event::Cell(.., touch), _) => {
                if phase == Phase::Paused && touch != Touch::Hover {
                    waiting::end(&mut self.live, None, context);
                }
                reminder::play(&mut self.live.runner, event, context);
            }
            (Event::Interrupted(_), State::Trying) if phase == Phase::Playing => self.live.runner.pause(),
            (Event::Interrupted(_), _) => self.live.runner.enter(phase, context.now),
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let had_verdict = self.verdict.is_some();
        self.live.advance(context.now, &mut |runner, moment| match moment {
            Moment::Tick => {
                for event in runner.events(PlayerId::FIRST) {
                    if let stackwell_engine::Event::Locked(at) = *event {
                        self.locked = Some(at);
                    }
                }
            }
            Moment::Over if self.state == State::Trying => {
                self.verdict = self.task.verdict(&runner.view(PlayerId::FIRST), self.locked);
            }
            _ => {}
        });
        if let Some(stars @ 1..) = self.verdict.as_ref().filter(|_| !had_verdict).map(Verdict::stars) {
            if stars == MOST_STARS && self.best < stars {
                self.live.celebrate(PlayerId::FIRST, Honour::Best);
            }
            self.live.stay_for_ending();
            context.or_notify(self.keep(stars).map_err(|error| format!("This pass was not saved: {error}.")));
        }
        let is_due = self.live.runner.since_end() >= BETWEEN_STARS * self.chimed.into();
        if is_due && self.verdict.as_ref().is_some_and(|verdict| self.chimed < verdict.stars()) {
            self.chimed += 1;
            context.audio.play(Effect::Star);
        }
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

    fn leave(&mut self, context: &mut Context) {
        context.audio.give_up_music();
    }
}
