//! The first screen.

mod demo;
mod hubs;
mod unfinished;

use std::time::Duration;

use stackwell_play::Seat;
use stackwell_records::{Archive, Unfinished};
use stackwell_scene::{Heading, Nav, Row, Scene};

use self::{demo::Demo, hubs::Hub};
use crate::services::{Catalog, Choice, Selection};
use crate::ui::{Context, Event, Page, Question, Route, Rows, Transition, signs};

const MAKE_ROOM: &str = "Delete some replays or free some space, and it will be saved.";

pub(crate) fn open(archive: &Archive, catalog: &Catalog) -> Transition {
    Title { archive: archive.clone(), catalog: catalog.clone(), unfinished: Vec::new(), demo: None }
        .open("Stackwell")
}

struct Title {
    archive: Archive,
    catalog: Catalog,
    /// The games that can be resumed, newest first.
    unfinished: Vec<Unfinished>,
    demo: Option<Demo>,
}

enum Id {
    Resume,
    SavedGames,
    Hub(Hub),
    Go(Box<Route>),
    Quit,
}

impl Title {
    fn quit(&self) -> Transition {
        self.archive.retry();
        let Some(unsaved) = self.archive.unsaved() else { return Transition::Quit };
        Question::new("Quit without saving?", &[&format!("Not saved yet: {unsaved}."), MAKE_ROOM])
            .refusal("Stay")
            .answer("Quit", |_| Ok(Transition::Quit))
            .open()
    }
}

impl Page for Title {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        if let Some(game) = self.unfinished.first() {
            rows.add(Id::Resume, signs::RESUME.row("Resume game", unfinished::description(game)));
        }
        if self.unfinished.len() > 1 {
            let note = format!("{} unfinished games", self.unfinished.len());
            rows.add(Id::SavedGames, signs::SAVED.row("Saved games", note));
        }
        let last = Choice::last(Seat::Solo, &self.catalog, &context.settings);
        let go = |route: Route| Id::Go(route.into());
        let play = signs::PLAY.row("Play", last.title());
        for (id, row) in [
            (go(Route::Play(Selection::solo(last, None))), play),
            (go(Route::ChooseGame), signs::GAMES.row("Choose game", "All games, daily, editor")),
            (go(Route::Journey), signs::JOURNEY.row("Journey", "Short challenges, for stars")),
            (Id::Hub(Hub::Versus), signs::VERSUS.row("Versus", "CPU, friends or online")),
            (go(Route::Practice), signs::PRACTICE.row("Practice", "Undo, rewind, any board")),
            (Id::Hub(Hub::Records), signs::RECORDS.row("Records", "Profile, scores, replays")),
            (go(Route::Settings), signs::SETTINGS.row("Settings", "Theme, keys, accessibility")),
        ] {
            rows.add(id, row);
        }
        if context.front_end.page.is_none() {
            rows.add(Id::Quit, Row::action("Quit"));
        }
    }

    fn activate(&mut self, id: Id, _: &mut Context) -> Result<Transition, String> {
        Ok(match id {
            Id::Resume => unfinished::resume(&self.unfinished[0], &self.archive)?,
            Id::SavedGames => unfinished::list(&self.archive),
            Id::Hub(hub) => hub.screen(),
            Id::Go(route) => Transition::Go(route),
            Id::Quit => self.quit(),
        })
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.heading = Heading::Logo;
        scene.demo = self.demo.as_ref().map(|demo| demo.well(context));
        scene.hints.retain(|hint| hint.nav != Some(Nav::Back));
        scene.hints.extend(context.limits());
        let warning = |unsaved| format!("Not saved yet: {unsaved}. {MAKE_ROOM}");
        scene.notices.extend(self.archive.unsaved().map(warning));
    }

    fn intercept(&mut self, event: Event, context: &mut Context) -> Option<Transition> {
        self.demo.iter_mut().for_each(|demo| demo.event(event, context.now));
        (event.nav() == Some(Nav::Back)).then_some(Transition::Stay)
    }

    fn advance(&mut self, context: &mut Context) {
        match &mut self.demo {
            _ if !(context.front_end.allows_demo && context.settings.display.demo) => self.demo = None,
            Some(demo) => demo.advance(context.now),
            None => {
                self.demo = Demo::new(Choice::last(Seat::Solo, &self.catalog, &context.settings), context)
            }
        }
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        self.demo.as_ref()?.wake(context.now)
    }

    fn enter(&mut self, context: &mut Context) {
        self.catalog.refresh();
        // Other rules may have been chosen meanwhile.
        self.demo = None;
        self.store_changed(context);
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.unfinished = unfinished::all(&self.archive, context);
    }
}
