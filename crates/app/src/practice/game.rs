//! A practice game. It has no countdown: whenever it has been stopped, it waits for the player's next move.

use std::time::Duration;

use stackwell_engine::{Ending, PlayerId, Tick};
use stackwell_picture::Live;
use stackwell_play::{Action, Autosave, BETWEEN_SLICES, Moment, Phase, Seat, Speed, is_blank};
use stackwell_records::{Archive, Journal, Link, Recorder};
use stackwell_scene::{Card, Control, Element, Item, Key, Scene, Tone, Touch, Well};
use stackwell_sound::{Cue, Effect};

use super::{
    board,
    drill::{Drill, Then},
    fumen,
    hint::Hints,
    menu::{self, Aids, Command},
    positions,
};
use crate::ui::{
    Answer, Context, Cursor, Event, Reminder, Route, Screen, Transition, page, reminder, waiting,
};

/// Ticks that a press of Rewind goes back at once, and that it goes back on each tick while held.
const REWIND_TAP: u32 = 12;
const REWIND_HELD: u32 = 2;

pub(super) struct Game {
    drill: Drill,
    live: Live<Recorder>,
    archive: Archive,
    autosave: Autosave,
    /// The menu's selected row, while the menu is open.
    menu: Option<Cursor>,
    /// The key that is held to rewind, while one is.
    rewind_key: Option<Control>,
    /// Whether the screen above is the handling's.
    is_tuning: bool,
    song_has_begun: bool,
    /// The bot's hint for this piece, while hints are on.
    hints: Option<Hints>,
}

impl Game {
    pub(super) fn open(drill: Drill, archive: &Archive, context: &mut Context) -> Transition {
        let live = context.begin(drill.plan(), &archive.last_name());
        Self::resume(drill, live, None, archive)
    }

    pub(super) fn resume(
        drill: Drill,
        live: Live<Recorder>,
        journal: Option<Journal>,
        archive: &Archive,
    ) -> Transition {
        let (archive, autosave) = (archive.clone(), Autosave::new(archive, journal));
        let game = Self {
            drill,
            live,
            archive,
            autosave,
            menu: None,
            rewind_key: None,
            is_tuning: false,
            song_has_begun: false,
            hints: None,
        };
        Transition::push(game)
    }

    /// Stands still until the player's next move, with any menu closed.
    fn wait(&mut self, context: &mut Context) {
        let runner = &mut self.live.runner;
        runner.pause();
        // Going back to before a change of handling does not undo the change.
        context.or_notify(self.drill.plan().hand_over(&mut runner.course));
        runner.reset_sources(&context.devices, &context.settings);
        self.menu = None;
        self.rewind_key = None;
        if !is_blank(runner.game()) {
            self.autosave.flush(&runner.course);
        }
    }

    fn open_menu(&mut self, context: &mut Context) {
        self.wait(context);
        self.menu = Some(Cursor::default());
        context.audio.send(Cue::Pause);
    }

    fn go_back(&mut self, ticks: u32) {
        self.live.rewind(self.live.runner.game().tick().back(ticks));
    }

    fn retry(&mut self, context: &mut Context) {
        context.or_notify(self.autosave.finish(&self.live.runner.course));
        let speed = self.live.runner.speed();
        self.live = context.begin(self.drill.plan(), &self.archive.last_name());
        self.live.runner.set_speed(speed, context.now);
    }

    /// Carries out a command of the menu or a key. The error is for the player.
    fn obey(&mut self, command: Command, context: &mut Context) -> Result<Transition, String> {
        let runner = &mut self.live.runner;
        match command {
            Command::Speed(step) => {
                runner.set_speed(runner.speed().stepped(step).min(Speed::FULL), context.now)
            }
            Command::NextSpeed => runner.set_speed(runner.speed().slower_or_full(), context.now),
            Command::Hint => self.hints = self.hints.take().xor(Some(Hints::default())),
            Command::Edit => return Ok(board::open(self.position()?, Then::Return, None, &self.archive)),
            Command::Save => return Ok(positions::save(self.seeded_position()?, &self.archive)),
            Command::Copy => return fumen::copy(&self.position()?, context),
            Command::Share => {
                let position = self.seeded_position()?.position("Shared position", context);
                return Ok(Route::ShareLink(Link::Position(position.into())).into());
            }
            Command::Controls => {
                return Ok(Route::ControlsInPlay(
                    stackwell_play::family(self.drill.rules()).into(),
                    Seat::Solo,
                )
                .into());
            }
            Command::Handling => {
                self.is_tuning = true;
                return Ok(Route::HandlingOfRules(self.drill.rules().clone(), Seat::Solo).into());
            }
            Command::Leave => {
                context.or_notify(self.autosave.finish(&runner.course));
                return Ok(Transition::Pop);
            }
            Command::Resume | Command::Rewind | Command::Undo | Command::Retry => {
                match command {
                    Command::Rewind => self.go_back(self.live.runner.game().rate().of(1) as u32),
                    Command::Undo => self.live.rewind(self.live.runner.course.last_entry(PlayerId::FIRST)),
                    Command::Retry => self.retry(context),
                    _ => {}
                }
                self.wait(context);
            }
        }
        Ok(Transition::Stay)
    }

    /// The position on the screen.
    fn position(&self) -> Result<Drill, String> {
        let game = self.live.runner.game();
        let has_garbage =
            self.drill.start().board.is_empty() && game.view(PlayerId::FIRST).board().block_count() > 0;
        if game.tick() == Tick::START && !has_garbage {
            // It is still what the player made, and the seed's pieces are no part of that.
            return Ok(self.drill.clone());
        }
        self.drill.standing(&waiting::shown(&self.live.runner))
    }

    /// The position on the screen, with the seed that is being played.
    fn seeded_position(&self) -> Result<Drill, String> {
        let mut drill = self.position()?;
        *drill.seed_mut() = Some(self.seed());
        Ok(drill)
    }

    fn seed(&self) -> u32 {
        self.live.runner.game().setup(PlayerId::FIRST).seed()
    }

    fn is_waiting(&self) -> bool {
        self.live.runner.phase() == Phase::Paused && self.menu.is_none() && !self.live.runner.is_over()
    }

    /// Takes a press while no menu is open, and returns the command that it is, if any.
    fn press(&mut self, control: Control, context: &mut Context) -> Option<Command> {
        let action = self.live.runner.action(control);
        let resumes = control == Control::Key(Key::ENTER) && action.is_none();
        match action {
            Some(Action::Pause) => self.open_menu(context),
            Some(Action::Rewind) => {
                self.go_back(REWIND_TAP);
                self.rewind_key = Some(control);
                self.live.runner.enter(Phase::Rewinding, context.now);
            }
            Some(Action::HideNext) => context.settings.display.next ^= true,
            Some(action) if let Some(command) = Command::of(action) => return Some(command),
            None if resumes && self.live.runner.is_over() => return Some(Command::Retry),
            _ if self.is_waiting() && (action.is_some() || resumes) => self.play_on(action, context),
            _ => {}
        }
        if self.live.runner.phase() == Phase::Playing {
            reminder::play(&mut self.live.runner, Event::Press(control), context);
        }
        None
    }

    fn play_on(&mut self, action: Option<Action>, context: &mut Context) {
        waiting::end(&mut self.live, action, context);
        if std::mem::replace(&mut self.song_has_begun, true) {
            context.audio.send(Cue::Resume);
        } else {
            let view = self.live.runner.view(PlayerId::FIRST);
            context.begin_song(self.drill.plan().song.as_ref(), &view);
        }
    }

    fn aids(&self) -> Aids {
        Aids { speed: self.live.runner.speed(), hints: self.hints.is_some() }
    }

    fn well(&self, reminder: &Reminder, context: &Context) -> Well {
        let shown = waiting::shown(&self.live.runner);
        let mut well = waiting::well(&self.live, &shown, &context.settings.display);
        well.title = self.drill.plan().titles[PlayerId::FIRST].clone();
        well.field.banner = self.live.end_banner(PlayerId::FIRST);
        let status = match self.live.runner.phase() {
            _ if self.is_waiting() => Item::Text("Move to play".into(), Tone::Bright),
            Phase::Rewinding => Item::Text("Rewinding".into(), Tone::Bright),
            // A label and a value side by side have no room for a seed's ten digits.
            _ => Item::Text(format!("Seed {}", self.seed()), Tone::Quiet),
        };
        well.left.push(Card::new("Practice", vec![status, Item::pair("Speed", self.live.runner.speed())]));
        if let Some(trouble) = &self.autosave.trouble {
            let warning = Card::new("", vec![Item::Text(trouble.clone(), Tone::Warning)]);
            well.add_right(warning);
        }
        let view = shown.view(PlayerId::FIRST);
        self.hints.iter().for_each(|hints| hints.show(&mut well, &view, &context.settings.display));
        well.right.extend(reminder.card());
        well
    }
}

impl Screen for Game {
    fn scene(&self, context: &Context) -> Scene {
        let reminder = Reminder::solo(&self.live.runner, context);
        let dialog = self.menu.map(|cursor| menu::dialog(cursor, self.aids()));
        let hints =
            dialog.as_ref().map_or_else(|| menu::hints(&reminder), |it| page::hints(&it.menu, context));
        let body = vec![Element::Well(self.well(&reminder, context))];
        Scene { body, dialog, hints, buttons: reminder.buttons(), ..Scene::default() }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        let (aids, pauses) = (self.aids(), event.action(&self.live.runner) == Some(Action::Pause));
        let command = match (&mut self.menu, event) {
            (Some(_), _) if pauses && event.nav().is_none() => Some(Command::Resume),
            (Some(cursor), _) => menu::event(cursor, event, aids, context),
            _ if event.is_escape() => {
                self.open_menu(context);
                None
            }
            (_, Event::Press(control)) => self.press(control, context),
            (_, Event::Release(control)) if self.rewind_key == Some(control) => Some(Command::Resume),
            (_, Event::Release(control)) => {
                self.live.runner.edge((control, false), &context.devices);
                None
            }
            (_, Event::Cell(.., touch)) => {
                if self.is_waiting() && touch != Touch::Hover {
                    self.play_on(None, context);
                }
                reminder::play(&mut self.live.runner, event, context);
                None
            }
            (_, Event::Interrupted(_)) => Some(Command::Resume),
            (_, Event::Nav(nav)) => menu::clicked(nav),
            _ => None,
        };
        let outcome = command.map_or(Ok(Transition::Stay), |command| self.obey(command, context));
        context.or_notify(outcome)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.live.advance(context.now, &mut |runner, moment| match moment {
            Moment::Tick if runner.phase() == Phase::Playing => self.autosave.keep(&runner.course),
            Moment::Rewind => runner.rewind(runner.game().tick().back(REWIND_HELD)),
            Moment::Over => {
                self.autosave.flush(&runner.course);
                context.audio.send(Cue::Pause);
                let is_won = stackwell_picture::ending::is_won(&runner.view(PlayerId::FIRST));
                context.audio.play(if is_won { Effect::Victory } else { Effect::GameOver });
            }
            _ => {}
        });
        if let Some(hints) = &mut self.hints {
            hints.follow(&waiting::shown(&self.live.runner).view(PlayerId::FIRST));
        }
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let is_thinking = self.hints.as_ref().is_some_and(Hints::is_thinking);
        self.live.wake(context.now).or(is_thinking.then_some(context.now + BETWEEN_SLICES))
    }

    fn is_menu(&self) -> bool {
        self.menu.is_some()
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        let Answer::Position(plan) = answer else { return };
        self.drill = Drill(*plan);
        self.retry(context);
    }

    fn enter(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_tuning) {
            self.drill.0.adopt_handling(PlayerId::FIRST, &context.settings);
        }
        self.wait(context);
    }

    fn leave(&mut self, context: &mut Context) {
        context.audio.give_up_music();
        let recorder = &self.live.runner.course;
        // A lost game is kept to be resumed too, since its last pieces can be undone.
        if recorder.game().view(PlayerId::FIRST).ending() == Some(Ending::Finished) {
            context.or_notify(self.autosave.finish(recorder));
        }
        context.or_notify(self.autosave.suspend(recorder));
    }
}
