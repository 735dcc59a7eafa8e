//! The players in the lobby: each one's row and page, and the CPUs that this machine brings.

use stackwell_bot::Strength;
use stackwell_engine::PlayerId;
use stackwell_net::{Profile, Seated};
use stackwell_play::{Cpu, Seat};
use stackwell_records::{GameSettings, Settings, with_handling};
use stackwell_scene::{Row, Value};

use super::{RoomScreen, entry, lobby::Id, room::Showing};
use crate::services::Choice;
use crate::ui::format::{self, FormatRow};
use crate::ui::{Change, Rows, cpu};

#[derive(Clone, Copy)]
pub(super) enum SeatRow {
    Strength,
    Speed,
    Game,
    /// Gives a CPU the player's own game, with its mode, level and options.
    CopyGame,
    Side(FormatRow),
    Remove,
}

/// The CPU that a room's text for its skill stands for.
pub(super) fn cpu_of(skill: &str) -> Cpu {
    skill.parse().unwrap_or(Strength::Skilled.into())
}

pub(super) fn state(seated: Seated) -> &'static str {
    match seated {
        Seated { connected: false, .. } => "Offline",
        Seated { away: true, .. } => "Away",
        Seated { ready: true, .. } => "Ready",
        _ => "Not ready",
    }
}

impl RoomScreen {
    /// A player's name, with their team, or a word that it is the reader's.
    pub(super) fn label(&self, seat: PlayerId, seated: Seated) -> String {
        let you = (self.room().seat() == Some(seat)).then_some("you");
        let team = seated.side.team.filter(|_| self.room().players().count() > 2);
        let notes: Vec<_> = you.into_iter().chain(team.map(|team| team.name())).collect();
        let name = seated.profile.name();
        if notes.is_empty() { name.into() } else { format!("{name} ({})", notes.join(", ")) }
    }

    /// The profile whose game a seat will play.
    pub(super) fn game_of<'a>(&'a self, seated: Seated<'a>) -> &'a Profile {
        let first = self.room().player(PlayerId::FIRST).filter(|_| self.room().settings().for_score);
        first.unwrap_or(seated).profile
    }

    /// All that a player will play with.
    pub(super) fn particulars(&self, seat: PlayerId, seated: Seated) -> String {
        let speed = seated.cpu.and_then(|skill| cpu_of(skill).speed);
        let parts = [
            Some(entry::describe(self.game_of(seated))),
            speed.map(|tenths| format!("{:.1} pieces a second", f32::from(tenths) / 10.0)),
            format::handicap(&self.format(), seat).map(|handicap| format!("handicap: {handicap}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(super) fn player_row(&self, seat: PlayerId, seated: Seated) -> Row {
        let game = &self.game_of(seated).setup().rules().spec().name;
        let note = match seated.cpu {
            Some(_) if seated.connected => game.clone(),
            // A long name would push the state out of sight.
            _ if game.chars().count() > 12 => state(seated).into(),
            _ => format!("{game}, {}", state(seated)),
        };
        Row::new(self.label(seat, seated), Value::Action(note)).help(self.particulars(seat, seated) + ".")
    }

    pub(super) fn add_seat_rows(&self, rows: &mut Rows<Id>, seat: PlayerId) {
        let (room, id) = (self.room(), |row| Id::Seat(seat, row));
        rows.add(Id::Return(Showing::Lobby), Row::action("Done"));
        let Some(seated) = room.player(seat).filter(|seated| seated.is_ours || room.is_host()) else {
            return;
        };
        if let Some(own) = seated.cpu.filter(|_| seated.is_ours).map(cpu_of) {
            rows.add(id(SeatRow::Strength), cpu::strength_row("Strength", Some(own)));
            rows.add(id(SeatRow::Speed), cpu::speed_row(own));
            if seat == PlayerId::FIRST || !room.settings().for_score {
                let game = seated.profile.setup().rules().spec();
                let row = Row::new("Game", Value::Choice(game.name.clone()));
                rows.add(id(SeatRow::Game), row.help(&game.description));
                rows.action(id(SeatRow::CopyGame), "Give it my game", "With your mode, level and options.");
            }
        }
        let players = room.players().count();
        format::add_side(rows, &self.format(), seat, players, |row| id(SeatRow::Side(row)));
        match seated.cpu {
            Some(_) => rows.action(id(SeatRow::Remove), "Remove", "Frees this seat."),
            None if seated.is_ours => rows.action(Id::Play(false), "Watch instead", "Frees your seat."),
            None => {
                rows.action(id(SeatRow::Remove), "Make them watch", "Frees this seat. They stay in the room.")
            }
        }
    }

    /// The error is for the player.
    pub(super) fn change_seat(&mut self, seat: PlayerId, row: SeatRow, change: Change) -> Result<(), String> {
        let Some(seated) = self.room().player(seat) else { return Ok(()) };
        let (old, mut cpu) = (seated.profile.clone(), cpu_of(seated.cpu.unwrap_or_default()));
        let mut name = old.name().to_owned();
        let game = match (row, change) {
            (SeatRow::Side(row), _) => {
                let mut format = self.format();
                format::change(&mut format, row, change);
                self.attendance.room_mut().set_side(seat, format.terms.side(seat));
                return Ok(());
            }
            (SeatRow::Remove, Change::Activate) => {
                self.attendance.room_mut().remove(seat);
                self.show(Showing::Lobby);
                return Ok(());
            }
            (SeatRow::Strength, Change::Activate | Change::Step(_)) => {
                cpu.strength = Strength::ALL[change.cycle(cpu.strength as usize, Strength::ALL.len())];
                name = free_name(cpu, &self.seated_names());
                old
            }
            (SeatRow::Speed, _) => {
                cpu::step_speed(&mut cpu, change);
                old
            }
            (SeatRow::Game, Change::Activate | Change::Step(_)) => {
                let (games, current) = (self.catalog.games(), &old.setup().rules().spec().name);
                let place = games.iter().rposition(|game| game.rules().spec().name == *current).unwrap_or(0);
                let game = games[change.cycle(place, games.len())].clone();
                let plain = Choice::new(game, GameSettings::default(), Seat::Solo, &Settings::default());
                entry::profile(&name, &plain)?
            }
            (SeatRow::CopyGame, Change::Activate) => self.entry.profile()?,
            _ => return Ok(()),
        };
        self.attendance.room_mut().set_cpu(seat, profile(cpu, &name, &game)?, &cpu.to_string());
        Ok(())
    }

    /// A CPU like the last one that this machine seated.
    pub(super) fn usual_cpu(&self) -> Cpu {
        let own = self.room().players().filter(|(_, seated)| seated.is_ours);
        own.filter_map(|(_, seated)| seated.cpu).last().map_or(Strength::Casual.into(), cpu_of)
    }

    /// The error is for the player.
    pub(super) fn add_cpus(&mut self, cpus: &[Cpu]) -> Result<(), String> {
        // A room that we are still entering lists nobody.
        let mut taken = self.seated_names();
        let game = self.entry.profile()?;
        for &cpu in cpus {
            let profile = profile(cpu, &free_name(cpu, &taken), &game)?;
            taken.push(profile.name().into());
            self.attendance.room_mut().add_cpu(profile, &cpu.to_string());
        }
        Ok(())
    }

    pub(super) fn seated_names(&self) -> Vec<String> {
        self.room().players().map(|(_, seated)| seated.profile.name().into()).collect()
    }
}

/// `game` as a CPU brings it, with handling of its own. The error is for the player.
fn profile(cpu: Cpu, name: &str, game: &Profile) -> Result<Profile, String> {
    let setup =
        with_handling(game.setup(), cpu.handling(game.setup().rules())).map_err(|it| it.to_string())?;
    let profile = Profile::new(name, game.title(), &setup).map_err(|fault| fault.to_string())?;
    Ok(profile.with_options(game.options()))
}

/// The CPU's name, or if that is taken a number, which must still show over a small well.
fn free_name(cpu: Cpu, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{} {number}", cpu.strength.name()));
    [cpu.name()].into_iter().chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
}
