//! A room's menus.

use stackwell_engine::PlayerId;
use stackwell_scene::{Row, Value};

use super::{
    RoomScreen, entry,
    room::Showing,
    seats::SeatRow,
    terms::{Dealing, TermsRow},
};
use crate::services::Loaded;
use crate::ui::modes::{self, ModeList, ModeRow};
use crate::ui::{Change, Clipboard, Context, Cursor, FormRow, Gallery, Rows, Transition};

pub(super) enum Id {
    Ready,
    CopyLink,
    Name,
    /// Leads to another of the room's pages, and is selected on the way back.
    Open(Showing),
    /// Goes back to the lobby or the match.
    Return(Showing),
    Pick(Loaded),
    PickMode(ModeRow),
    Field(FormRow),
    Terms(TermsRow),
    Seat(PlayerId, SeatRow),
    AddCpu,
    /// Takes a seat, or gives it up to watch.
    Play(bool),
    Resign,
    Leave,
}

impl RoomScreen {
    pub(super) fn rows(&self) -> Rows<Id> {
        let mut rows = Rows::new();
        let form = &self.entry.form;
        match self.showing {
            Showing::Lobby if self.is_inside() => self.add_lobby_rows(&mut rows),
            Showing::Games => self
                .gallery
                .iter()
                .for_each(|gallery| gallery.add(&mut rows, &self.catalog, form.choice.game.id(), Id::Pick)),
            Showing::Options => {
                form.add_mode(&mut rows, Id::Open(Showing::Modes), Id::Field);
                form.level_row().into_iter().for_each(|level| rows.add(Id::Field(FormRow::Level), level));
                form.add_options(&mut rows, Id::Field);
            }
            Showing::Modes => self.modes.iter().for_each(|list| list.add_rows(&mut rows, Id::PickMode)),
            Showing::Terms => self.add_terms_rows(&mut rows),
            Showing::Seat(seat) => self.add_seat_rows(&mut rows, seat),
            Showing::Quitting => {
                let plays = self.attendance.is_playing();
                let stay = if plays { "Keep playing" } else { "Keep watching" };
                rows.add(Id::Return(Showing::Match), Row::action(stay));
                if plays {
                    rows.add(Id::Resign, Row::action("Give up"));
                }
                rows.add(Id::Leave, Row::action("Leave room"));
            }
            Showing::Results if self.is_inside() => {
                if self.has_a_well() {
                    rows.add(Id::Ready, self.ready_row(self.next_match()));
                }
                rows.add(Id::Return(Showing::Lobby), Row::action("Lobby"));
                if self.room().seat().is_none() && self.room().has_free_seat() {
                    rows.add(Id::Play(true), Row::action("Take a seat"));
                }
                rows.add(Id::Leave, Row::action("Leave room"));
            }
            _ => rows.add(Id::Leave, Row::action("Back")),
        }
        rows
    }

    /// Whether we play in the next round, or a CPU of ours does.
    fn has_a_well(&self) -> bool {
        self.room().players().any(|(_, seated)| seated.is_ours)
    }

    fn next_match(&self) -> &'static str {
        let room = self.room();
        let is_in_series = room.settings().first_to.is_some() && room.champions().next().is_none();
        if is_in_series { "Next round" } else { "Rematch" }
    }

    fn ready_row(&self, label: &str) -> Row {
        let room = self.room();
        let others: Vec<_> =
            room.players().map(|(_, it)| it).filter(|it| !it.is_ours && it.cpu.is_none()).collect();
        let unready: Vec<_> = others.iter().filter(|seated| !seated.ready).collect();
        let note = match unready[..] {
            _ if room.players().count() < 2 => "No opponent".into(),
            _ if room.obstacle().is_some() => "Cannot begin".into(),
            [] if others.is_empty() => String::new(),
            [] if !room.is_ready() => "They are ready".into(),
            _ if !room.is_ready() => String::new(),
            [] | [_] => "Waiting...".into(),
            _ => format!("Waiting for {}...", unready.len()),
        };
        Row::new(label, Value::Action(note))
    }

    fn add_lobby_rows(&self, rows: &mut Rows<Id>) {
        let (room, choice) = (self.room(), &self.entry.form.choice);
        let full = if room.has_free_seat() { "" } else { "No free seat" };
        if self.has_a_well() {
            let usual = "The match begins when everyone is ready. Select it again to take it back.";
            let obstacle = room.obstacle().filter(|_| room.players().count() > 1);
            rows.add(Id::Ready, self.ready_row("Ready").help(obstacle.unwrap_or(usual.into())));
        }
        if room.seat().is_none() {
            let row = Row::new("Take a seat", Value::Action(full.into()));
            let help = match room.players().next() {
                Some(_) => "You are watching. Select this to play in the next match.",
                None => "The players have gone. Select this to play whoever comes next.",
            };
            rows.add(Id::Play(true), row.help(help));
        }
        let link = Row::new("Copy link", Value::Action(self.invitation().code.to_string()));
        rows.add(Id::CopyLink, link.help(self.invitation().to_string()));
        if room.seat().is_some() {
            rows.add(Id::Name, self.entry.name_row());
        }
        // For score, everyone plays the first seat's game.
        if room.seat().is_some_and(|seat| seat == PlayerId::FIRST || !room.settings().for_score) {
            let game = Row::new("Game", Value::Choice(choice.spec().name.clone()));
            rows.add(Id::Open(Showing::Games), game.help(&choice.spec().description));
            let own = room.seat().and_then(|seat| room.player(seat));
            let now = own.map(|seated| entry::describe(seated.profile)).unwrap_or_default();
            rows.action(
                Id::Open(Showing::Options),
                "Options",
                format!("The mode, level and options: {now}."),
            );
        }
        let terms = Row::new("Match", Value::Action(self.terms_in_brief()));
        rows.add(Id::Open(Showing::Terms), terms.help(self.terms_in_full()));
        let cpu = Row::new("Add a CPU", Value::Action(full.into()));
        rows.add(Id::AddCpu, cpu.help("It runs on this machine, and begins with your game."));
        // The players come last, so that their coming and going moves no other row from under the selection.
        rows.heading(format!("Players: {} of {}", room.players().count(), room.settings().seats));
        for (seat, seated) in room.players() {
            rows.add(Id::Open(Showing::Seat(seat)), self.player_row(seat, seated));
        }
        rows.add(Id::Leave, Row::action("Leave room"));
    }

    pub(super) fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let (is_ready, stored) = (self.room().is_ready(), &mut context.settings);
        match (id, change) {
            (Id::Leave, Change::Activate) => {
                let is_chosen_in_full = self.showing != Showing::Lobby && self.stakes().is_empty();
                if !self.is_inside() || is_chosen_in_full {
                    return Transition::Pop;
                }
                self.ask_to_leave(None, context);
            }
            (Id::Ready, Change::Activate) => match self.room().obstacle().filter(|_| !is_ready) {
                Some(obstacle) if self.room().players().count() > 1 => context.notify(obstacle),
                _ => self.attendance.room_mut().set_ready(!is_ready),
            },
            (Id::Resign, Change::Activate) => {
                self.attendance.room_mut().resign();
                self.show(Showing::Match);
            }
            (Id::Play(true) | Id::AddCpu, Change::Activate) if !self.room().has_free_seat() => {
                context.notify("Every seat is taken.");
            }
            (Id::Play(plays), Change::Activate) => {
                self.attendance.room_mut().set_playing(plays);
                self.show(Showing::Lobby);
                self.cursor = Cursor::default();
            }
            (Id::AddCpu, Change::Activate) => {
                let added = self.add_cpus(&[self.usual_cpu()]);
                context.or_notify(added);
            }
            (Id::Open(showing), Change::Activate) => self.open(showing, context),
            (Id::Return(showing), Change::Activate) => self.show(showing),
            (Id::CopyLink, Change::Activate) => {
                context.front_end.clipboard = Some(Clipboard::Copy(self.invitation().to_string()));
                context.notify(format!("Copied {}", self.invitation()));
            }
            (Id::Name, _) => {
                self.entry.rename(change, stored);
                self.offer(context);
                if change == Change::Activate {
                    self.cursor = Cursor::default();
                }
            }
            (Id::Open(Showing::Games), Change::Step(_)) => {
                let game =
                    self.catalog.stepped(&self.entry.form.choice.game, |at, all| change.cycle(at, all));
                self.entry.choose(game, &self.catalog, stored);
                self.offer(context);
            }
            (Id::Pick(Ok(game)), Change::Activate) => {
                self.entry.choose(game, &self.catalog, stored);
                self.offer(context);
                self.show(Showing::Lobby);
            }
            (Id::Open(Showing::Modes), Change::Step(_)) => {
                let mode = modes::stepped(&[&self.entry.form.choice], change, &self.catalog);
                self.entry.edit(stored, |form, stored| form.set_mode(mode, stored));
                self.offer(context);
            }
            (Id::PickMode(row), _) => {
                if let Some(mode) = self.modes.as_mut().and_then(|list| list.pick(row, change)) {
                    self.entry.edit(stored, |form, stored| form.set_mode(mode, stored));
                    self.offer(context);
                    self.show(Showing::Options);
                }
            }
            (Id::Field(field), _) => {
                self.entry.edit(stored, |form, stored| form.change(field, change, stored));
                self.offer(context);
            }
            (Id::Terms(row), _) => self.change_terms(row, change, context),
            (Id::Seat(seat, row), _) => {
                let changed = self.change_seat(seat, row, change);
                context.or_notify(changed);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn open(&mut self, showing: Showing, context: &Context) {
        let chosen = self.entry.form.choice.game.clone();
        if showing == Showing::Modes {
            self.modes = Some(ModeList::new(&[&self.entry.form.choice], &self.catalog));
        }
        self.dealing = Dealing::of(self.room().settings().seeding);
        if matches!(showing, Showing::Games | Showing::Options) {
            // No match may begin while the player is choosing what to play in it.
            self.attendance.room_mut().set_ready(false);
        }
        if showing == Showing::Games {
            self.gallery = Some(Gallery::new(&self.catalog, context));
        }
        self.show(showing);
        self.cursor = Cursor::on(&self.rows(), |id| match id {
            Id::Pick(Ok(game)) => game.id() == chosen.id(),
            Id::PickMode(row) => self.modes.as_ref().is_some_and(|list| list.is_chosen(row)),
            _ => false,
        });
    }
}
