//! Setting up a match at one machine, for two to eight people and CPUs.

mod side;

use stackwell_bot::Strength;
use stackwell_engine::{Match, PlayerId};
use stackwell_play::{Bindings, Cpu, Opponent, Seat, family};
use stackwell_records::KeyColour;
use stackwell_scene::{Card, Element, Item, Row, Scene, Tone, Value};

use self::side::{Side, SideRow};
use crate::services::{Catalog, Lineup, Selection};
use crate::ui::{
    Answer, Change, Context, Form, Page, PieceSetField, Reminder, Route, Rows, SeedField, Transition, cpu,
    format::{self, FormatRow},
    modes,
};

pub(crate) fn open(catalog: &Catalog, context: &Context) -> Transition {
    let (seed, set) = Default::default();
    Versus { sides: sides(catalog, context), seed, set, catalog: catalog.clone() }.open("Local match")
}

struct Versus {
    sides: Vec<Side>,
    seed: SeedField,
    set: PieceSetField,
    catalog: Catalog,
}

enum Id {
    Start,
    Players,
    Format(FormatRow),
    Mode,
    Seed,
    Set,
    Stream,
    /// One of a side's own rows.
    Side(PlayerId, SideRow),
    /// What stands for all of them, or for the rest of them.
    More(PlayerId),
}

fn sides(catalog: &Catalog, context: &Context) -> Vec<Side> {
    context.settings.versus.players().map(|player| Side::last(player, catalog, context)).collect()
}

impl Versus {
    fn forms(&self) -> Vec<&Form> {
        self.sides.iter().map(|side| &side.form).collect()
    }

    fn selection(&self, context: &Context) -> Result<Selection, String> {
        let (versus, set) = (&context.settings.versus, self.set.set(&self.forms())?);
        let lineup = Lineup {
            players: self.sides.iter().map(|side| side.cpu.map(Opponent::Cpu)).collect(),
            names: versus.players().map(|player| versus.name(player).into()).collect(),
            format: versus.format(),
            stream: versus.stream,
        };
        let choices = self.forms().iter().map(|form| form.choice.with_set(set)).collect();
        Ok(Selection { choices, seed: self.seed.seed, lineup: Some(lineup) })
    }

    /// A newcomer is a CPU like the last, in the same game.
    fn set_players(&self, count: usize, context: &mut Context) {
        let last = &self.sides[self.sides.len() - 1];
        for player in PlayerId::all(count).skip(self.sides.len()) {
            let seat = Seat::VERSUS[player.index()];
            if context.settings.seats.get(seat.name()).is_none_or(|seat| seat.game.is_none()) {
                last.form.choice.remember(seat, &mut context.settings);
                let cpu = last.cpu.unwrap_or(Cpu::from(Strength::Casual));
                context.settings.versus.set_cpu(player, Some(cpu.to_string()));
            }
        }
        context.settings.versus.players = count as u8;
    }

    /// The keys of each person, or what they lack.
    fn controls(&self, context: &Context) -> Vec<Item> {
        let people: Vec<_> = self.sides.iter().filter_map(|side| Some((side, side.seat?))).collect();
        let mut items = Vec::new();
        for &(side, seat) in &people {
            items.push(Item::Text(side.name(context), Tone::Bright));
            let family = family(side.form.choice.game.rules());
            let bindings = &Bindings::load(&context.settings, family, seat).among(people.len());
            let hints = side.form.rules().map(|rules| Reminder { bindings, rules, context }.hints(&[]));
            match hints {
                Ok(hints) if hints.is_empty() => {
                    items.push(Item::Text("Needs a gamepad, or keys from Controls.".into(), Tone::Warning));
                }
                Ok(hints) => {
                    items.extend(
                        hints.into_iter().take(if people.len() > 2 { 1 } else { usize::MAX }).map(Item::Keys),
                    );
                }
                Err(error) => items.push(Item::Text(error.into(), Tone::Warning)),
            }
        }
        items
    }
}

impl Page for Versus {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let (versus, count) = (&context.settings.versus, self.sides.len());
        let format = versus.format();
        let help = match self.sides.iter().all(|side| side.cpu.is_none()) {
            true => "Everybody here is a person. To play the CPU, change who plays below.",
            false => "Players of the same game get the same pieces.",
        };
        rows.start(Id::Start, help);
        let players = Row::number("Players", count as i64, 2, Match::MAX_PLAYERS as i64);
        rows.add(Id::Players, players.help("People and CPUs, in any mix."));
        format::add_main(rows, &format, Id::Format);
        let first = PlayerId::FIRST;
        self.sides[first].form.add_mode(rows, Id::Mode, |field| Id::Side(first, SideRow::Field(field)));
        if count > 2 {
            rows.heading("Players");
        }
        for side in &self.sides {
            let player = side.player;
            if count > 2 {
                let help =
                    "Left and Right change who plays. Select it for the game, name, team and handicap.";
                let label = format!("{}. {}", player.number(), side.summary(&format));
                let who = side.cpu.map_or_else(|| side.name(context), Cpu::name);
                rows.add(Id::More(player), Row::new(label, Value::Choice(who)).help(help));
            } else {
                rows.heading(side.name(context));
                side.add_main(rows, |row| Id::Side(player, row));
                let note = Value::Action(format::handicap(&format, player).unwrap_or_default());
                rows.add(
                    Id::More(player),
                    Row::new("More", note).help("Name, handicap, handling and options."),
                );
            }
        }
        rows.heading("Match");
        format::add_rest(rows, &format, count, Id::Format);
        rows.add(Id::Seed, self.seed.row());
        if let Some(row) = self.set.row(&self.forms()) {
            rows.add(Id::Set, row);
        }
        let stream =
            Row::new("Streaming layout", Value::Choice(versus.stream.map_or("Off", KeyColour::name).into()));
        rows.add(
            Id::Stream,
            stream.help("Only the wells and their panels, on a plain colour for a chroma key."),
        );
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let players: Vec<_> = self.sides.iter().map(|side| &side.form.choice).collect();
        let versus = &mut context.settings.versus;
        let mut next = Transition::Stay;
        match (id, change) {
            (Id::Start, Change::Activate) => return Ok(Route::Play(self.selection(context)?).into()),
            (Id::Mode, Change::Activate) => return Ok(modes::open(&players, &self.catalog, context)),
            (Id::More(player), Change::Activate) => return Ok(side::open(player, &self.catalog, context)),
            (Id::More(player), Change::Step(_)) => {
                let cpu = cpu::step_strength(self.sides[player].cpu, change);
                versus.set_cpu(player, cpu.map(|cpu| cpu.to_string()));
            }
            (Id::Mode, Change::Step(_)) => {
                let mode = modes::stepped(&players, change, &self.catalog);
                self.sides[0].form.set_mode(mode, &mut context.settings);
            }
            (Id::Start | Id::Mode | Id::More(_), _) => {}
            (Id::Players, _) => {
                let count = change.number(players.len() as i64, 2, Match::MAX_PLAYERS as i64);
                self.set_players(count as usize, context);
            }
            (Id::Format(row), _) => side::change_format(row, change, context),
            (Id::Seed, _) => self.seed.change(change, context),
            (Id::Set, _) => self.set.change(change, context),
            (Id::Stream, _) => {
                let place =
                    change.cycle(versus.stream.map_or(0, |it| it as usize + 1), KeyColour::ALL.len() + 1);
                versus.stream = place.checked_sub(1).map(|place| KeyColour::ALL[place]);
            }
            (Id::Side(player, row), _) => {
                next = self.sides[player].change(row, change, &self.catalog, context)
            }
        }
        // The sides share a mode, and who is a person decides whose handling is used.
        self.enter(context);
        Ok(next)
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        if let Answer::Mode(mode) = answer {
            self.sides[0].form.set_mode(mode, &mut context.settings);
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        let controls = self.controls(context);
        scene.body.extend((!controls.is_empty()).then(|| Element::Card(Card::new("Controls", controls))));
    }

    fn enter(&mut self, context: &mut Context) {
        self.sides = sides(&self.catalog, context);
    }
}
