//! The box that opens when a game is over: its menu, and the typing of a name.

use std::time::Duration;

use stackwell_engine::PlayerId;
use stackwell_picture::{Arena, Codes, Live};
use stackwell_records::{Archive, Recorder, Replay, Saved};
use stackwell_scene::{Card, Control, Dialog, Hint, Item, Nav, Pick, Row, Tone};

use super::{
    Reply,
    race::Race,
    standing::{self, Standing},
};
use crate::ui::{
    Change, Context, Cursor, Event, Route, Rows, TextField, Transition,
    figures::{self, Played},
    page, standings,
};

/// How long the restart key waits for a second letter, where it could be the first of a name.
const SECOND_LETTER: Duration = Duration::from_millis(400);
/// The same for a player who has never given a name, and is the more likely to be typing one.
const FIRST_NAME: Duration = Duration::from_millis(1200);

#[derive(Clone, Copy, PartialEq)]
enum Id {
    Name,
    Again,
    Statistics,
    Watch,
    Board,
    Details,
    Menu,
}

pub(super) struct Results {
    archive: Archive,
    /// What is always said, and the figures that an expert opens under it.
    card: Card,
    details: Vec<Item>,
    is_detailed: bool,
    replay: Replay,
    saved: Option<Saved>,
    standing: Standing,
    name: Option<TextField>,
    typing: Typing,
    /// What the next round is called.
    again: &'static str,
    cursor: Cursor,
}

/// Whether a letter that comes while the name's row is not selected begins a name.
#[derive(Clone, Copy, PartialEq)]
enum Typing {
    /// Not before a key is pressed: it is the repeat of one that has been held since the game.
    NotYet,
    Ready,
    /// The restart key, with its letter once that is known. It restarts at this time, unless another follows.
    Undecided(Duration, Option<char>),
    /// A name has been given.
    Done,
}

impl Results {
    /// `saved` is `None` if the save failed. The series of `arena` has counted the match.
    pub(super) fn new(
        live: &Live<Recorder>,
        saved: Option<Saved>,
        arena: &Arena,
        archive: &Archive,
        is_detailed: bool,
    ) -> Self {
        let replay = live.runner.course.replay();
        let game = live.runner.game();
        let standing = Standing::of(saved.as_ref(), archive).unwrap_or_default();
        let (mut card, details) = match game.verdict() {
            Some(_) => (standings::card(game, arena.names, arena.series, None), Vec::new()),
            None => {
                let played = Played::all(&replay);
                let bests = figures::best_sections(&replay, archive);
                let (summary, details) = standing::solo(&played[0], &standing, &bests, &replay);
                (Card::new(live.last_word(PlayerId::FIRST), summary), details)
            }
        };
        card.items.extend(live.codes.as_ref().map(Codes::line));
        card.items.splice(..0, live.runner.forfeit().map(|(_, why)| Item::Text(why, Tone::Warning)));
        if saved.is_none() {
            card.items.insert(1, Item::Text("This game is not saved yet.".into(), Tone::Warning));
        }
        let name = standing.good.then(|| TextField::for_name(&replay.about.name(PlayerId::FIRST)));
        let mut results = Self {
            archive: archive.clone(),
            card,
            details,
            is_detailed,
            replay,
            saved,
            standing,
            name,
            typing: Typing::NotYet,
            again: match arena.series.first_to {
                Some(_) if arena.series.is_won() => "New series",
                Some(_) => "Next game",
                None => "Play again",
            },
            cursor: Cursor::default(),
        };
        // The name waits a row away, so that Enter plays again at once.
        results.cursor = Cursor::on(&results.rows(), |&id| id == Id::Again);
        results
    }

    /// Whether the game is better than the best of those before it.
    pub(super) fn beats_best(&self) -> bool {
        self.standing.beats_best()
    }

    /// Says how the race went, under the game's main figure.
    pub(super) fn add_race(&mut self, race: &Race) {
        let place = self.card.items.len().min(1);
        self.card.items.splice(place..place, race.verdict(&self.replay));
    }

    fn rows(&self) -> Rows<Id> {
        let mut rows = Rows::new();
        if let Some(name) = &self.name {
            rows.add(Id::Name, name.row("Your name"));
        }
        rows.add(Id::Again, Row::action(self.again));
        rows.add(Id::Statistics, Row::action("Statistics"));
        rows.add(Id::Watch, Row::action("Watch replay"));
        if self.saved.as_ref().is_some_and(|saved| saved.score.is_some()) {
            rows.add(Id::Board, Row::action("Leaderboard"));
        }
        if !self.details.is_empty() {
            rows.add(
                Id::Details,
                Row::action(if self.is_detailed { "Hide details" } else { "Show details" }),
            );
        }
        rows.add(Id::Menu, Row::action("Menu"));
        rows
    }

    fn on_name(&self) -> bool {
        self.cursor.menu(self.rows()).1 == Some(Id::Name)
    }

    /// Whether a name is asked for, and the player has never given one.
    fn needs_name(&self) -> bool {
        self.typing != Typing::Done && self.name.as_ref().is_some_and(|name| name.text.is_empty())
    }

    /// When a pressed restart key takes effect, unless it turns out to begin a name.
    pub(super) fn restart_due(&self) -> Option<Duration> {
        if let Typing::Undecided(due, _) = self.typing { Some(due) } else { None }
    }

    /// Follows keys that are typed while the name's row is not selected. Returns whether `event` is spent.
    fn begin_name(&mut self, event: Event, restarts: bool, now: Duration) -> bool {
        let letters = match (event, self.typing) {
            (_, Typing::Done) => return false,
            (Event::Press(_), Typing::Undecided(..)) if restarts => return false,
            (Event::Press(Control::Key(key)), typing) if key.name().len() == 1 => {
                self.typing = match typing {
                    Typing::Undecided(_, Some(_)) => typing,
                    _ if restarts && self.needs_name() => Typing::Undecided(now + FIRST_NAME, None),
                    _ if restarts => Typing::Undecided(now + SECOND_LETTER, None),
                    _ => Typing::Ready,
                };
                return true;
            }
            (Event::Text(letter), Typing::Undecided(due, None)) if !letter.is_uppercase() => {
                self.typing = Typing::Undecided(due, Some(letter));
                return true;
            }
            // The same letter again is the repeat of the restart key.
            (Event::Text(letter), Typing::Undecided(_, first)) if first != Some(letter) => {
                [first, Some(letter)]
            }
            (Event::Text(letter), Typing::Ready) if letter.is_alphanumeric() => [None, Some(letter)],
            (Event::Press(_) | Event::Pick(_, Pick::Click), Typing::Undecided(..)) => {
                self.typing = Typing::Ready;
                return false;
            }
            _ => return false,
        };
        self.typing = Typing::Done;
        self.cursor = Cursor::on(&self.rows(), |&id| id == Id::Name);
        for letter in letters.into_iter().flatten() {
            self.name.iter_mut().for_each(|name| name.change(Change::Type { letter, caret: 0 }));
        }
        true
    }

    pub(super) fn dialog(&self) -> Dialog {
        let mut card = self.card.clone();
        card.items.extend(self.details.iter().filter(|_| self.is_detailed).cloned());
        Dialog { card, menu: self.cursor.menu(self.rows()).0 }
    }

    /// `restart` is the hint for the restart key.
    pub(super) fn hints(&self, restart: Option<Hint>, context: &Context) -> Vec<Hint> {
        if self.on_name() {
            return TextField::hints(context, None);
        }
        let mut hints = page::hints(&self.dialog().menu, context);
        hints.extend(restart);
        hints.extend((self.needs_name() && !context.devices.on_pad).then(|| page::remark("Type your name")));
        hints
    }

    /// `restarts` says that `event` is a press of the restart key.
    pub(super) fn event(&mut self, event: Event, restarts: bool, context: &mut Context) -> Option<Reply> {
        let is_letter = matches!(event, Event::Press(Control::Key(_))) && event.nav().is_none();
        if self.on_name() {
            self.typing = Typing::Done;
            if self.name.as_mut().is_some_and(|name| name.spell(event, context)) {
                return None;
            }
        } else if self.name.is_some() && self.begin_name(event, restarts, context.now) {
            return None;
        }
        if restarts && !(is_letter && self.on_name()) {
            return Some(Reply::Restart);
        }
        let chosen = match event.nav() {
            Some(Nav::Back) if self.on_name() => Some(Id::Name),
            Some(Nav::Back) => Some(Id::Menu),
            _ => match self.cursor.event(event, self.rows(), context) {
                Some((id, Change::Activate)) => Some(id),
                Some((Id::Name, change)) => self.name.as_mut().map(|name| name.change(change)).and(None),
                _ => None,
            },
        };
        // A click only starts the typing.
        if chosen == Some(Id::Name) && event.nav().is_some() {
            self.cursor = Cursor::on(&self.rows(), |&id| id == Id::Again);
        }
        if !self.on_name() {
            self.save_name(context);
        }
        Some(Reply::Go(match chosen? {
            Id::Name => return None,
            Id::Again => return Some(Reply::Again),
            Id::Details => {
                self.is_detailed ^= true;
                context.settings.display.result_details = self.is_detailed;
                return None;
            }
            Id::Statistics => {
                let best = self.standing.rival().map(|(label, best)| (label, best.replay.clone()));
                Route::Statistics(self.replay.clone(), best).into()
            }
            Id::Watch => Route::Watch(self.replay.clone(), None).into(),
            Id::Board => {
                let (key, score) = self.saved.as_ref()?.score.as_ref()?;
                Route::Leaderboard(*key, score.replay.clone()).into()
            }
            Id::Menu => Transition::Pop,
        }))
    }

    /// Puts the name on the score, if it has been changed.
    pub(super) fn save_name(&mut self, context: &mut Context) {
        let old = self.replay.about.name(PlayerId::FIRST);
        let name = self.name.as_ref().map(TextField::name).filter(|name| *name != old);
        let Some((name, saved)) = name.zip(self.saved.as_mut()) else { return };
        if let Err(error) = self.archive.rename(saved, &name) {
            context.notify(format!("The name was not saved: {error}."));
        } else if let Err(error) = self.archive.remember_name(&name) {
            context.notify(format!("The name is on this score, but is not remembered: {error}."));
        }
        self.replay.about.names = vec![name];
    }
}
