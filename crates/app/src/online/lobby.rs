//! A room's menus.

use std::rc::Rc;

use stackwell_engine::PlayerId;
use stackwell_net::Connection;
use stackwell_play::{Seat, family};
use stackwell_rules::RuleFile;
use stackwell_scene::{Row, Value};

use super::{RoomScreen, room::Showing};
use crate::services::Choice;
use crate::ui::modes::{self, ModeList, ModeRow};
use crate::ui::{Change, Clipboard, Context, Cursor, Form, FormRow, Rows, Transition, games};

pub(super) enum Id {
    Ready,
    CopyLink,
    Contest,
    Game,
    Pick(Rc<RuleFile>),
    Mode,
    PickMode(ModeRow),
    Field(FormRow),
    Show(Showing),
    Resign,
    Leave,
}

impl RoomScreen {
    /// Whether the player in the first seat has asked for the same pieces for score.
    pub(super) fn is_for_score(&self) -> bool {
        self.room().settings().for_score
    }

    pub(super) fn rows(&self) -> Rows<Id> {
        let mut rows = Rows::new();
        let plays =
            self.room().seat().is_some() && !matches!(self.room().connection(), Connection::Closed(_));
        match self.showing {
            Showing::Lobby if plays => self.add_lobby_rows(&mut rows),
            Showing::Games => {
                let own = self.catalog.files().into_iter().filter_map(|(_, game)| game.ok());
                let listed: Vec<_> = self.catalog.presets().into_iter().chain(own).collect();
                for name in self.catalog.families() {
                    for (place, game) in listed.iter().filter(|game| family(game.rules()) == name).enumerate()
                    {
                        if place == 0 {
                            rows.heading(&name);
                        }
                        let spec = game.rules().spec();
                        rows.action(Id::Pick(game.clone()), &spec.name, &spec.description);
                    }
                }
                games::add_examples(&mut rows, &self.catalog, Id::Pick);
                return rows;
            }
            Showing::Modes => {
                self.modes.iter().for_each(|list| list.add_rows(&mut rows, Id::PickMode));
                return rows;
            }
            Showing::Quitting => {
                let stay = if plays { "Keep playing" } else { "Keep watching" };
                rows.add(Id::Show(Showing::Match), Row::action(stay));
                if plays {
                    rows.add(Id::Resign, Row::action("Give up"));
                }
            }
            Showing::Results if plays => {
                rows.add(Id::Ready, self.ready_row("Rematch"));
                rows.add(Id::Show(Showing::Lobby), Row::action("Change game"));
            }
            _ => {}
        }
        rows.add(Id::Leave, Row::action(if self.showing == Showing::Closed { "Back" } else { "Leave room" }));
        rows
    }

    fn is_ready(&self) -> bool {
        self.room().seat().and_then(|seat| self.room().player(seat)).is_some_and(|player| player.ready)
    }

    fn ready_row(&self, label: &str) -> Row {
        let note = match self.opponents().next() {
            None => "No opponent",
            Some(_) if self.is_ready() => "Waiting...",
            Some(_) if self.opponents().all(|(_, opponent)| opponent.ready) => "They are ready",
            Some(_) => "",
        };
        Row::new(label, Value::Action(note.into()))
    }

    fn add_lobby_rows(&self, rows: &mut Rows<Id>) {
        let help = "The match begins when you are both ready. Select it again to take it back.";
        rows.add(Id::Ready, self.ready_row("Ready").help(help));
        rows.action(Id::CopyLink, "Copy link", self.invitation().to_string());
        if self.room().seat() == Some(PlayerId::FIRST) {
            let (contest, help) = match self.for_score {
                true => ("Score", "You both play your game, on the same pieces. The higher score wins."),
                false => ("Garbage", "Each brings their own game, and clears send rows to the other."),
            };
            rows.add(Id::Contest, Row::new("Contest", Value::Choice(contest.into())).help(help));
        } else if self.is_for_score() {
            return;
        }
        let game = self.form.choice.spec();
        rows.add(Id::Game, Row::new("Game", Value::Choice(game.name.clone())).help(&game.description));
        self.form.add_mode(rows, Id::Mode, Id::Field);
        if let Some(level) = self.form.level_row() {
            rows.add(Id::Field(FormRow::Level), level);
        }
        self.form.add_options(rows, Id::Field);
    }

    pub(super) fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let (chosen, is_ready) = (self.form.choice.game.clone(), self.is_ready());
        match (id, change) {
            (Id::Leave, Change::Activate) => return Transition::Pop,
            (Id::Ready, Change::Activate) => self.attendance.room_mut().set_ready(!is_ready),
            (Id::Resign, Change::Activate) => self.attendance.room_mut().resign(),
            (Id::Show(showing), Change::Activate) => self.show(showing),
            (Id::CopyLink, Change::Activate) => {
                context.front_end.clipboard = Some(Clipboard::Copy(self.invitation().to_string()));
                context.notify(format!("Copied {}", self.invitation()));
            }
            (Id::Contest, _) => {
                self.for_score = change.switch(self.for_score);
                context.settings.versus.for_score = self.for_score;
                self.offer(context);
            }
            (Id::Game, Change::Activate) => {
                self.attendance.room_mut().set_ready(false);
                self.show(Showing::Games);
                let is_chosen = |id: &Id| matches!(id, Id::Pick(game) if game.id() == chosen.id());
                self.cursor = Cursor::on(&self.rows(), is_chosen);
            }
            (Id::Game, Change::Step(_)) => {
                self.choose(self.catalog.stepped(&chosen, |at, all| change.cycle(at, all)), context)
            }
            (Id::Pick(game), Change::Activate) => {
                self.choose(game, context);
                self.show(Showing::Lobby);
            }
            (Id::Mode, Change::Activate) => {
                self.attendance.room_mut().set_ready(false);
                let list = &*self.modes.insert(ModeList::new(&[&self.form.choice], &self.catalog));
                let mut rows = Rows::new();
                list.add_rows(&mut rows, |row| row);
                let cursor = Cursor::on(&rows, |row| list.is_chosen(row));
                self.show(Showing::Modes);
                self.cursor = cursor;
            }
            (Id::Mode, Change::Step(_)) => {
                let mode = modes::stepped(&[&self.form.choice], change, &self.catalog);
                self.form.set_mode(mode, &mut context.settings);
                self.offer(context);
            }
            (Id::PickMode(row), _) => {
                if let Some(mode) = self.modes.as_mut().and_then(|list| list.pick(row, change)) {
                    self.form.set_mode(mode, &mut context.settings);
                    self.offer(context);
                    self.show(Showing::Lobby);
                    self.cursor = Cursor::on(&self.rows(), |id| matches!(id, Id::Mode));
                }
            }
            (Id::Field(field), _) => {
                self.form.change(field, change, &mut context.settings);
                self.offer(context);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn choose(&mut self, game: Rc<RuleFile>, context: &mut Context) {
        self.form = Form::new(Seat::Solo, Choice::of(game, Seat::Solo, &self.catalog, &context.settings));
        self.form.choice.remember(Seat::Solo, &mut context.settings);
        self.offer(context);
    }
}
