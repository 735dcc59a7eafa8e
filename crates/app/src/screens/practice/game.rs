//! A practice game. It has no countdown: whenever it has been stopped, it waits for the player's next move.

use std::time::Duration;

use stackwell_engine::Ending;
use stackwell_records::{Games, Journal, Recorder};
use stackwell_sound::{Cue, Effect};

use super::{
    board,
    drill::{Drill, Slot, Then},
    fumen,
    menu::{self, Aids, Command},
    positions, standstill,
};
use crate::{
    Key, Nav,
    context::Context,
    input::{
        Control,
        bindings::{Action, Bindings, Seat},
    },
    page::{self, Cursor},
    picture,
    play::{pace::Pace, session::Session, speed::Speed},
    rival::{self, hint::Hints},
    scene::{Banner, Card, Element, Item, Scene, Tone, Well},
    screen::{Event, Screen, Transition},
    screens::{controls, reminder::Reminder},
};

/// Ticks that a press of Rewind goes back at once, and that it goes back on each tick while held.
const REWIND_TAP: u32 = 12;
const REWIND_HELD: u32 = 2;
/// Ticks for which the effects run on once the game is over.
const LAST_LOOK: u32 = 90;

#[derive(Clone, Copy)]
enum State {
    Waiting,
    Running,
    /// While this is held.
    Rewinding(Control),
    Menu(Cursor),
    /// The effects have this many ticks left.
    Over(u32),
}

pub(super) struct Game {
    drill: Drill,
    session: Session,
    state: State,
    speed: Speed,
    pace: Pace,
    bindings: Bindings,
    /// Where the editor leaves the position that it has made.
    edited: Slot,
    song_begun: bool,
    /// While they are on.
    advice: Option<Hints>,
}

impl Game {
    pub(super) fn new(drill: Drill, context: &mut Context) -> Self {
        Self::with(drill.plan().session(context), drill, context)
    }

    pub(super) fn resumed(drill: Drill, recorder: Recorder, journal: Journal, context: &Context) -> Self {
        Self::with(drill.plan().session_from(recorder, context).kept_in(journal), drill, context)
    }

    fn with(session: Session, drill: Drill, context: &Context) -> Self {
        let plan = drill.plan();
        Self {
            session,
            state: State::Waiting,
            speed: Speed::FULL,
            pace: Pace::new(plan.lineup.rate(), context.now),
            bindings: Bindings::load(&context.settings, plan.family(0), Seat::Solo),
            edited: Slot::default(),
            song_begun: false,
            advice: None,
            drill,
        }
    }

    fn set(&mut self, state: State, context: &Context) {
        let speed = if matches!(state, State::Running) { self.speed } else { Speed::FULL };
        self.pace = Pace::new(speed.of(self.session.lineup().rate()), context.now);
        self.state = match state {
            State::Waiting if self.session.is_over() => State::Over(0),
            _ => state,
        };
        if matches!(state, State::Menu(_) | State::Over(_)) {
            context.sound.send(Cue::Pause);
        }
        if !self.moves() && !self.session.is_blank() {
            self.session.flush(context);
        }
    }

    fn run(&mut self, context: &Context) {
        self.set(State::Running, context);
        let begun = std::mem::replace(&mut self.song_begun, true);
        let song = self.drill.plan().songs.first().filter(|_| !begun);
        context.sound.send(song.map_or(Cue::Resume, |&song| Cue::Play(song)));
    }

    fn rewind(&mut self, ticks: u32) {
        self.session.rewind(self.session.ticks().saturating_sub(ticks));
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        let open: fn(Drill, &Self, &mut Context) -> Transition = match command {
            Command::Edit => |drill, game, _| {
                Transition::push(board::open(drill, Then::HandBack(game.edited.clone()), None))
            },
            Command::Save => |drill, _, context| Transition::push(positions::save(drill, context)),
            Command::Copy => |drill, _, context| fumen::copy(&drill, context),
            Command::Share => |drill, _, context| {
                crate::library::share::position(drill.position("Shared position", context), context)
            },
            Command::Controls => return Transition::push(controls::open(context)),
            Command::Leave => {
                self.session.save(context);
                return Transition::Pop;
            }
            _ => {
                self.adjust(command, context);
                return Transition::Stay;
            }
        };
        let mut drill = match self.position() {
            Ok(drill) => drill,
            Err(error) => {
                context.notify(error);
                return Transition::Stay;
            }
        };
        if matches!(command, Command::Save | Command::Share) {
            *drill.seed_mut() = Some(self.session.lineup().setups()[0].seed());
        }
        open(drill, self, context)
    }

    /// The position on the screen.
    fn position(&self) -> Result<Drill, String> {
        let has_garbage =
            self.drill.start().board.is_empty() && self.session.view(0).board().block_count() > 0;
        if self.session.ticks() == 0 && !has_garbage {
            // It is still what the player made, and the seed's pieces are no part of that.
            return Ok(self.drill.clone());
        }
        self.drill.standing(self.glimpse().as_ref().unwrap_or(self.session.recorder().games()))
    }

    /// Obeys a command that stays on this screen.
    fn adjust(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Speed(step) => {
                self.speed = self.speed.stepped(step).min(Speed::FULL);
                return self.set(self.state, context);
            }
            Command::NextSpeed => {
                let slower = self.speed.stepped(-1);
                self.speed = if slower == self.speed { Speed::FULL } else { slower };
                return self.set(self.state, context);
            }
            Command::Rewind => self.rewind(self.session.lineup().rate().of(1) as u32),
            Command::Hint => return self.advice = self.advice.take().xor(Some(Hints::default())),
            Command::Undo => self.session.undo_piece(0),
            Command::Retry => {
                self.session.save(context);
                self.session = self.drill.plan().session(context);
            }
            _ => {}
        }
        self.session.recount();
        self.set(State::Waiting, context);
    }

    fn press(&mut self, control: Control, context: &mut Context) -> Transition {
        let action = self.bindings.action(control, &context.settings);
        let resumes = control == Control::Key(Key::ENTER) && action.is_none();
        match (action, self.state) {
            _ if control == Control::Key(Key::ESCAPE) => self.set(State::Menu(Cursor::default()), context),
            (Some(Action::Pause), _) => self.set(State::Menu(Cursor::default()), context),
            (Some(Action::Rewind), _) => {
                self.rewind(REWIND_TAP);
                self.set(State::Rewinding(control), context);
            }
            (Some(Action::HideNext), _) => context.settings.display.next ^= true,
            (Some(action), _) if let Some(command) = Command::of(action) => {
                return self.obey(command, context);
            }
            (None, State::Over(_)) if resumes => self.adjust(Command::Retry, context),
            (_, State::Waiting) if action.is_some() || resumes => {
                standstill::end(&mut self.session, action, context);
                self.run(context);
            }
            _ => {}
        }
        if let (Some(action), State::Running) = (action, self.state) {
            self.session.players[0].source.edge((control, true), context);
            Reminder::learn(Seat::Solo, action, self.session.view(0).rules(), &mut context.settings);
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        match self.state {
            State::Rewinding(_) => self.rewind(REWIND_HELD),
            State::Over(left) => {
                self.session.tick(&context.sound);
                self.state = State::Over(left - 1);
            }
            _ => {
                self.session.tick(&context.sound);
                self.session.keep(context);
                if let Some(ending) = self.session.view(0).ending() {
                    self.set(State::Over(LAST_LOOK), context);
                    context.play(if ending == Ending::Finished { Effect::Victory } else { Effect::GameOver });
                }
            }
        }
    }

    fn aids(&self) -> Aids {
        Aids { speed: self.speed, hints: self.advice.is_some() }
    }

    fn moves(&self) -> bool {
        matches!(self.state, State::Running | State::Rewinding(_) | State::Over(1..))
    }

    fn glimpse(&self) -> Option<Games> {
        matches!(self.state, State::Waiting | State::Menu(_)).then(|| standstill::glimpse(&self.session))?
    }

    fn well(&self, reminder: &Reminder, context: &Context) -> Well {
        let glimpse = self.glimpse();
        let games = glimpse.as_ref().unwrap_or(self.session.recorder().games());
        let (view, mut well) = (games.view(0), standstill::well(&self.session, games, self.moves(), context));
        well.title.clone_from(&self.drill.plan().titles[0]);
        well.field.banner = view
            .ending()
            .map(|_| Banner { text: picture::ending::word(None, 0, view.ending()).into(), age: 1.0 });
        let speed = Item::pair("Speed", self.speed);
        let status = match self.state {
            State::Waiting => Item::Text("Move to play".into(), Tone::Bright),
            State::Rewinding(_) => Item::Text("Rewinding".into(), Tone::Bright),
            // A pair would cut ten digits short.
            _ => Item::Text(format!("Seed {}", self.session.lineup().setups()[0].seed()), Tone::Quiet),
        };
        well.left.push(Card::new("Practice", vec![status, speed]));
        if let Some(trouble) = &self.session.trouble {
            let warning = Card::new("", vec![Item::Text(trouble.clone(), Tone::Warning)]);
            well.right.insert(well.right.len().min(1), warning);
        }
        self.advice.iter().for_each(|hints| hints.show(&mut well, &view, &context.settings.display));
        well.right.extend(reminder.card(view.rules()));
        well
    }
}

impl Screen for Game {
    fn scene(&self, context: &Context) -> Scene {
        let reminder = Reminder { seat: Seat::Solo, bindings: &self.bindings, context };
        let dialog = match self.state {
            State::Menu(cursor) => Some(menu::dialog(cursor, self.aids())),
            _ => None,
        };
        let hints = match &dialog {
            Some(dialog) => page::hints(&dialog.menu, context),
            None => menu::hints(&reminder),
        };
        let buttons = reminder.buttons(self.drill.rules());
        Scene {
            body: vec![Element::Well(self.well(&reminder, context))],
            dialog,
            hints,
            buttons,
            ..Scene::default()
        }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        let aids = self.aids();
        let command = match (&mut self.state, event) {
            (State::Menu(_), Event::Press(control))
                if event.nav().is_none()
                    && self.bindings.action(control, &context.settings) == Some(Action::Pause) =>
            {
                Some(Command::Resume)
            }
            (State::Menu(cursor), _) => menu::event(cursor, event, aids, context),
            (_, Event::Press(control)) => return self.press(control, context),
            (&mut State::Rewinding(held), Event::Release(control)) if held == control => {
                Some(Command::Resume)
            }
            (_, Event::Release(control)) => {
                self.session.players[0].source.edge((control, false), context);
                None
            }
            (_, Event::Interrupted(_)) => Some(Command::Resume),
            (_, Event::Nav(Nav::Back)) => {
                self.set(State::Menu(Cursor::default()), context);
                None
            }
            (_, Event::Nav(nav)) => menu::clicked(nav),
            _ => None,
        };
        command.map_or(Transition::Stay, |command| self.obey(command, context))
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        while self.moves() && self.pace.take(context.now) {
            self.tick(context);
        }
        let glimpse = self.advice.as_ref().and_then(|_| self.glimpse());
        let view = glimpse.as_ref().map_or_else(|| self.session.view(0), |games| games.view(0));
        self.advice.iter_mut().for_each(|hints| hints.follow(&view));
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let thinking = self.advice.as_ref().is_some_and(Hints::is_thinking);
        self.moves().then(|| self.pace.next()).or(thinking.then_some(context.now + rival::BETWEEN_SLICES))
    }

    fn repeats_keys(&self) -> bool {
        matches!(self.state, State::Menu(_))
    }

    fn enter(&mut self, context: &mut Context) {
        self.bindings = Bindings::load(&context.settings, self.drill.plan().family(0), Seat::Solo);
        match self.edited.take() {
            Some(drill) => {
                self.drill = drill;
                self.adjust(Command::Retry, context);
            }
            None => self.adjust(Command::Resume, context),
        }
    }

    fn leave(&mut self, context: &mut Context) {
        context.sound.send(Cue::Stop);
        // A lost game is kept to be resumed too, since its last pieces can be undone.
        if self.session.view(0).ending() == Some(Ending::Finished) {
            self.session.save(context);
        }
        self.session.suspend(context);
    }
}
