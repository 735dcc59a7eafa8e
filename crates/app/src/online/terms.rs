//! What a room's matches are won by and how they are dealt, which the host chooses and everyone can read.

use stackwell_engine::Match;
use stackwell_net::Seeding;
use stackwell_records::Format;
use stackwell_scene::Row;

use super::{RoomScreen, lobby::Id, room::Showing};

use crate::ui::format::{self, FormatRow};
use crate::ui::{Change, Context, PieceSetField, Rows, SeedField, figures::minutes};

#[derive(Clone, Copy)]
pub(super) enum TermsRow {
    Format(FormatRow),
    Seed,
    Set,
    Seats,
}

/// The host's seed and piece set, as far as they are typed.
#[derive(Default)]
pub(super) struct Dealing {
    seed: SeedField,
    set: PieceSetField,
}

impl Dealing {
    pub(super) fn of(seeding: Seeding) -> Self {
        match seeding {
            Seeding::Random => Self::default(),
            Seeding::Seed(seed) => Self { seed: SeedField::new(Some(seed)), ..Self::default() },
            Seeding::Set(set) => Self { set: PieceSetField::new(Some(set)), ..Self::default() },
        }
    }
}

impl RoomScreen {
    /// The room's settings and each seat's side, as the rows of a local match have them.
    pub(super) fn format(&self) -> Format {
        let settings = self.room().settings();
        let mut terms = settings.terms.clone();
        terms.sides = self.room().players().map(|(_, seated)| seated.side).collect();
        Format { for_score: settings.for_score, first_to: settings.first_to, terms }
    }

    pub(super) fn terms_in_brief(&self) -> String {
        let settings = self.room().settings();
        let series = settings.first_to.map(|wins| format!(", first to {wins}")).unwrap_or_default();
        format!("{}{series}", if settings.for_score { "Score" } else { "Garbage" })
    }

    /// The terms in sentences.
    pub(super) fn terms_in_full(&self) -> String {
        let settings = self.room().settings();
        let (terms, attacks) = (&settings.terms, !settings.for_score);
        let is_crowd = attacks && self.room().players().count() > 2;
        let pressure = terms.pressure.filter(|_| attacks);
        let sentences = [
            Some(
                if attacks {
                    "The last one standing wins."
                } else {
                    "The same pieces, for the highest score."
                }
                .into(),
            ),
            settings.first_to.map(|wins| format!("First to {wins}.")),
            is_crowd.then(|| format!("Targeting: {}.", terms.targeting.name())),
            (is_crowd && terms.badges).then(|| "Badges.".into()),
            (is_crowd && terms.defence).then(|| "Defence.".into()),
            pressure.map(|seconds| format!("Pressure after {}.", minutes(seconds.into()))),
            match settings.seeding {
                Seeding::Random => None,
                Seeding::Seed(seed) => Some(format!("Seed {seed}.")),
                Seeding::Set(set) => Some(format!("Piece set {set}.")),
            },
        ];
        sentences.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }

    pub(super) fn add_terms_rows(&self, rows: &mut Rows<Id>) {
        let (room, format, id) = (self.room(), self.format(), |row| Id::Terms(TermsRow::Format(row)));
        format::add_main(rows, &format, id);
        format::add_rest(rows, &format, room.settings().seats.into(), id);
        if room.is_host() {
            let help = "Type a number to have the same pieces in every round, or erase it for new ones.";
            rows.add(Id::Terms(TermsRow::Seed), self.dealing.seed.row().help(help));
            if let Some(row) = self.dealing.set.row(&[&self.entry.form]) {
                rows.add(Id::Terms(TermsRow::Set), row);
            }
        }
        let seats = Row::number("Seats", room.settings().seats.into(), 2, Match::MAX_PLAYERS as i64);
        rows.add(
            Id::Terms(TermsRow::Seats),
            seats.help("How many may play. Whoever comes after them watches."),
        );
        rows.add(Id::Return(Showing::Lobby), Row::action("Done"));
    }

    pub(super) fn change_terms(&mut self, row: TermsRow, change: Change, context: &mut Context) {
        if !self.room().is_host() {
            return context
                .notify(format!("Only the host, {}, can change this.", self.room().host().unwrap_or("")));
        }
        let mut settings = self.room().settings().clone();
        match row {
            TermsRow::Format(row) => {
                let mut format = self.format();
                format::change(&mut format, row, change);
                format.terms.sides.clear();
                settings.for_score = format.for_score;
                settings.first_to = format.first_to;
                settings.terms = format.terms;
            }
            TermsRow::Seats => {
                settings.seats = change.number(settings.seats.into(), 2, Match::MAX_PLAYERS as i64) as u8;
            }
            // A seed and a set exclude each other, so typing one erases the other.
            TermsRow::Seed | TermsRow::Set if change == Change::Caret => {}
            TermsRow::Seed => {
                self.dealing.set = PieceSetField::default();
                self.dealing.seed.change(change, context);
                settings.seeding = self.dealing.seed.seed.map_or(Seeding::Random, Seeding::Seed);
            }
            TermsRow::Set => {
                self.dealing.seed = SeedField::default();
                self.dealing.set.change(change, context);
                let set = self.dealing.set.set(&[&self.entry.form]).ok().flatten();
                settings.seeding = set.map_or(Seeding::Random, Seeding::Set);
            }
        }
        if settings != *self.room().settings() {
            self.attendance.room_mut().set_settings(settings);
        }
    }
}
