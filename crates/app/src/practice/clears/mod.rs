//! The perfect-clear trainer and the endless puzzles: one problem after another, made and judged by the solver. None
//! of it is saved as a game.

mod coach;
mod course;
mod picture;

use std::{task::Poll, time::Duration};

use stackwell_engine::{Ending, Handling, Match, PlayerId, Setup, Start};
use stackwell_picture::Live;
use stackwell_play::{Action, BETWEEN_SLICES, Phase, Plan, Seat, family};
use stackwell_records::{Archive, Recorder};
use stackwell_scene::{Control, Key, Nav, Row, Scene};
use stackwell_solve::{Lesson, Maker, Options, Puzzle, Solver, at_leisure};
use stackwell_sound::Effect;

use self::{
    coach::Coach,
    course::{Course, Subject},
};
use crate::services::Choice;
use crate::ui::{Change, Context, Cursor, Event, Route, Rows, Screen, Transition, reminder, waiting};

pub(super) const TRAINER: Subject = Subject::Trainer { pieces: 4 };
const FEWEST_PIECES: u32 = 2;
/// The solver's work in one frame: a few milliseconds at most.
const SLICE: u32 = 8_000;
/// How long the well is left in sight after the last piece. A late press then falls on no menu, either.
const VERDICT_SHOWN: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Resume,
    Hint,
    Undo,
    Retry,
    Next,
    /// The row of the trainer's pieces, or of the puzzles' level.
    Difficulty,
    Controls,
    Leave,
}

/// The keys of the bottom line. A click on one sends its place here.
const KEYS: [(Option<Action>, &str, Command); 4] = [
    (Some(Action::Hint), "Hint", Command::Hint),
    (Some(Action::Undo), "Undo", Command::Undo),
    (Some(Action::Restart), "Retry", Command::Retry),
    (None, "Skip", Command::Next),
];

/// The puzzles of `choice`, from the highest level that the player has reached.
pub(super) fn puzzles(choice: &Choice, archive: &Archive) -> Subject {
    let reached = archive.progress().0.puzzles.get(choice.game.id()).map_or(1, |&level| level.max(1));
    Subject::Puzzles { level: reached, reached }
}

/// The error is for the player.
pub(super) fn open(
    subject: Subject,
    choice: &Choice,
    seed: Option<u32>,
    archive: &Archive,
    context: &mut Context,
) -> Result<Transition, String> {
    let rules = choice.rules()?;
    Solver::check(&rules)
        .map_err(|_| "This needs a game that clears rows of plain pieces: choose one under Game.")?;
    let rules = at_leisure(&rules).map_err(|error| error.to_string())?;
    let solver = Solver::new(&rules, Options::default()).map_err(|error| error.to_string())?;
    let mut course = Course::new(subject, seed.unwrap_or_else(|| context.fresh_seed()));
    let mut handling = choice.handling;
    // With no gravity, a soft drop that is a multiple of it would not move, and an instant one could not be stopped.
    handling.soft_drop = None;
    let plan = Plan { song: choice.song(), ..Plan::new(Match::solo(Setup::plain(rules, 0)), choice.about()) };
    Ok(Transition::push(Clears {
        maker: Some(course.next(&solver, None)),
        live: context.begin(&plan, ""),
        archive: archive.clone(),
        name: choice.spec().name.clone(),
        solver,
        course,
        handling,
        plan,
        lines: 0,
        coach: Coach::default(),
        hinted_piece: None,
        menu: None,
        has_song: false,
    }))
}

struct Clears {
    solver: Solver,
    course: Course,
    archive: Archive,
    /// The game's name.
    name: String,
    handling: Handling,
    /// The next problem, while it is being made.
    maker: Option<Maker>,
    /// The problem in hand, and the lines of the solution that it was made with.
    plan: Plan,
    lines: usize,
    live: Live<Recorder>,
    coach: Coach,
    /// How many pieces had been placed when the player last asked for a hint.
    hinted_piece: Option<u32>,
    /// The menu's selected row, while the menu is open.
    menu: Option<Cursor>,
    has_song: bool,
}

impl Clears {
    fn ending(&self) -> Option<Ending> {
        self.live.runner.view(PlayerId::FIRST).ending().filter(|_| self.maker.is_none())
    }

    fn pieces_placed(&self) -> u32 {
        self.live.runner.view(PlayerId::FIRST).pieces()
    }

    fn rows(&self) -> Rows<Command> {
        let (mut rows, next) = (Rows::new(), if self.course.rises() { "Next level" } else { "Next problem" });
        let actions: &[_] = match self.ending() {
            Some(Ending::Finished) => &[(Command::Next, next), (Command::Retry, "Play it again")],
            Some(_) => &[(Command::Retry, "Retry"), (Command::Undo, "Undo"), (Command::Next, "Skip it")],
            None => &[
                (Command::Resume, "Resume"),
                (Command::Hint, "Hint"),
                (Command::Undo, "Undo"),
                (Command::Retry, "Retry"),
                (Command::Next, "Skip it"),
            ],
        };
        actions.iter().for_each(|&(command, label)| rows.add(command, Row::action(label)));
        let (label, value, least, most) = self.difficulty();
        if least < most {
            rows.add(Command::Difficulty, Row::number(label, value.into(), least.into(), most.into()));
        }
        rows.add(Command::Controls, Row::action("Controls"));
        rows.add(Command::Leave, Row::action("Leave"));
        rows
    }

    /// What the player can set: its label, its value, and the least and the most that it can be.
    fn difficulty(&self) -> (&'static str, u32, u32, u32) {
        match self.course.subject {
            Subject::Trainer { pieces } => {
                ("Pieces", pieces, FEWEST_PIECES, Lesson::most_pieces(&self.solver) as u32)
            }
            Subject::Puzzles { level, reached } => ("Level", level, 1, reached),
        }
    }

    fn change_difficulty(&mut self, change: Change) {
        let (_, old, least, most) = self.difficulty();
        let new = change.number(old.into(), least.into(), most.into()) as u32;
        if new != old {
            self.maker = Some(self.course.next(&self.solver, Some(new)));
            self.menu = Some(Cursor::on(&self.rows(), |&command| command == Command::Difficulty));
        }
    }

    fn take(&mut self, puzzle: Puzzle, context: &mut Context) -> Result<(), String> {
        let mut start = Start::chosen(self.solver.rules(), None);
        start.board = puzzle.stack;
        start.queue = puzzle.hand.queue;
        start.hold = puzzle.hand.held;
        let setup = Setup::new(self.solver.rules().clone(), self.handling, 0, start);
        self.plan.start = Match::solo(setup.map_err(|error| error.to_string())?);
        self.lines = puzzle.lines;
        self.restart(context);
        Ok(())
    }

    fn restart(&mut self, context: &mut Context) {
        self.live = context.begin(&self.plan, "");
        self.live.runner.last_look = VERDICT_SHOWN;
        self.coach = Coach::default();
        self.hinted_piece = None;
    }

    /// Stands still until the player's next move.
    fn wait(&mut self, context: &Context) {
        if self.ending().is_none() {
            self.live.runner.pause();
        }
        self.live.runner.reset_sources(&context.devices, &context.settings);
    }

    fn open_menu(&mut self, context: &Context) {
        self.wait(context);
        if self.ending().is_some() {
            self.live.runner.enter(Phase::Done, context.now);
        }
        self.menu = Some(Cursor::default());
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        match command {
            Command::Leave => return Transition::Pop,
            Command::Controls => {
                return Route::ControlsInPlay(family(self.solver.rules()).into(), Seat::Solo).into();
            }
            Command::Resume | Command::Difficulty => {}
            _ if self.maker.is_some() => {}
            Command::Hint if self.ending().is_some() => return Transition::Stay,
            Command::Hint => {
                self.course.hint();
                self.hinted_piece = Some(self.pieces_placed());
            }
            Command::Next => self.maker = Some(self.course.next(&self.solver, None)),
            Command::Undo | Command::Retry => {
                if self.pieces_placed() > 0 {
                    self.course.take_back();
                }
                if command == Command::Retry {
                    self.restart(context);
                } else {
                    self.live.rewind(self.live.runner.course.last_entry(PlayerId::FIRST));
                    self.hinted_piece = None;
                }
                self.wait(context);
            }
        }
        self.menu = None;
        Transition::Stay
    }

    fn menu_event(&mut self, mut cursor: Cursor, event: Event, context: &mut Context) -> Option<Command> {
        if event.nav() == Some(Nav::Back) {
            return Some(if self.ending().is_some() { Command::Leave } else { Command::Resume });
        }
        let picked = cursor.event(event, self.rows(), context);
        self.menu = Some(cursor);
        match picked? {
            (command, Change::Activate) => return Some(command),
            (Command::Difficulty, change) => self.change_difficulty(change),
            _ => {}
        }
        None
    }

    fn press(&mut self, control: Control, action: Option<Action>, context: &mut Context) {
        if self.live.runner.phase() == Phase::Paused && action.is_some() {
            waiting::end(&mut self.live, action, context);
            if !std::mem::replace(&mut self.has_song, true) {
                context.begin_song(self.plan.song.as_ref(), &self.live.runner.view(PlayerId::FIRST));
            }
        }
        reminder::play(&mut self.live.runner, Event::Press(control), context);
    }

    /// Takes in the end of a try.
    fn judge(&mut self, context: &mut Context) {
        let is_won = self.ending() == Some(Ending::Finished);
        context.audio.play(if is_won { Effect::Victory } else { Effect::GameOver });
        if !is_won {
            return;
        }
        self.course.solve();
        if let Subject::Puzzles { reached, .. } = self.course.subject {
            let kept =
                self.archive.change_progress(|progress| progress.reach(&self.plan.about.preset, reached));
            context.or_notify(kept.map_err(|error| format!("Your level was not saved: {error}.")));
        }
    }
}

impl Screen for Clears {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        let action = event.action(&self.live.runner);
        let by_key = KEYS.iter().find(|key| action.is_some() && key.0 == action).map(|key| key.2);
        let command = match (self.menu, event) {
            (Some(_), _) if event.nav().is_none() && by_key.is_some() => by_key,
            (Some(_), _) if event.nav().is_none() && action == Some(Action::Pause) => {
                self.ending().is_none().then_some(Command::Resume)
            }
            (Some(cursor), _) => self.menu_event(cursor, event, context),
            _ if event.is_escape()
                || action == Some(Action::Pause)
                || self.ending().is_some() && event.skips() =>
            {
                self.open_menu(context);
                None
            }
            _ if by_key.is_some() => by_key,
            (_, Event::Nav(Nav::Command(place))) => KEYS.get(usize::from(place)).map(|key| key.2),
            (_, Event::Press(Control::Key(Key::ENTER))) if action.is_none() => Some(Command::Next),
            _ => {
                match event {
                    Event::Press(control) if self.maker.is_none() => self.press(control, action, context),
                    Event::Release(control) => self.live.runner.edge((control, false), &context.devices),
                    Event::Interrupted(_) => self.wait(context),
                    _ => {}
                }
                None
            }
        };
        command.map_or(Transition::Stay, |command| self.obey(command, context))
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(maker) = &mut self.maker {
            let Poll::Ready(puzzle) = maker.advance(SLICE) else { return Transition::Stay };
            self.maker = None;
            let puzzle =
                puzzle.ok_or_else(|| "No way was found to empty this well with these pieces.".to_owned());
            if let Err(why) = puzzle.and_then(|puzzle| self.take(puzzle, context)) {
                context.notify(why);
                return Transition::Pop;
            }
        }
        let had_ended = self.ending().is_some();
        self.live.advance(context.now, &mut |_, _| {});
        self.course.record.is_begun |= self.pieces_placed() > 0;
        if !had_ended && self.ending().is_some() {
            self.judge(context);
        }
        if self.live.runner.phase() == Phase::Done {
            self.menu.get_or_insert_default();
        }
        self.coach.follow(&self.solver, &waiting::shown(&self.live.runner).view(PlayerId::FIRST));
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let next_slice = Some(context.now + BETWEEN_SLICES);
        if self.maker.is_some() {
            return next_slice;
        }
        self.live.wake(context.now).or(next_slice.filter(|_| self.coach.is_thinking()))
    }

    fn is_menu(&self) -> bool {
        self.menu.is_some()
    }

    fn enter(&mut self, context: &mut Context) {
        self.wait(context);
    }

    fn leave(&mut self, context: &mut Context) {
        context.audio.give_up_music();
    }
}
