//! One player of a match that is being set up: who it is, and what they play.

use stackwell_engine::PlayerId;
use stackwell_play::{Cpu, Seat};
use stackwell_records::{Format, YOU, text};
use stackwell_scene::{Row, Scene, Value};

use crate::services::{Catalog, Choice};
use crate::ui::{
    Change, Context, Form, FormRow, Page, Route, Rows, Transition, cpu,
    format::{self, FormatRow},
    rows,
};

pub(super) struct Side {
    pub(super) player: PlayerId,
    pub(super) form: Form,
    pub(super) cpu: Option<Cpu>,
    /// Whose controls and handling it has, if it is a person.
    pub(super) seat: Option<Seat>,
}

pub(super) enum SideRow {
    Who,
    Speed,
    Game,
    Name,
    Format(FormatRow),
    Handling(Seat),
    Field(FormRow),
}

pub(super) fn change_format(row: FormatRow, change: Change, context: &mut Context) {
    let mut format = context.settings.versus.format();
    format::change(&mut format, row, change);
    context.settings.versus.set_format(&format);
}

impl Side {
    /// As it was last set up.
    pub(super) fn last(player: PlayerId, catalog: &Catalog, context: &Context) -> Self {
        let (settings, place) = (&context.settings, Seat::VERSUS[player.index()]);
        let cpu = |player| settings.versus.cpu(player).and_then(|cpu| cpu.parse().ok());
        let people: Vec<_> = settings.versus.players().filter(|&it| cpu(it).is_none()).collect();
        let seat = people.iter().position(|&it| it == player).map(|nth| Seat::of_person(nth, people.len()));
        let mut choice =
            Choice::last(place, catalog, settings).renewed(seat.unwrap_or(place), catalog, settings);
        choice.contest = Some(settings.versus.format().contest(0));
        choice.fit_mode();
        let mut form = Form::new(place, choice);
        // Another side may have changed the mode.
        form.fit_level();
        Self { player, form, cpu: cpu(player), seat }
    }

    pub(super) fn name(&self, context: &Context) -> String {
        match (text::tidy_name(context.settings.versus.name(self.player)), self.cpu) {
            (name, _) if !name.is_empty() => name,
            (_, Some(cpu)) => cpu.name(),
            _ if self.seat == Some(Seat::Solo) => YOU.into(),
            _ => Seat::player_name(self.player),
        }
    }

    /// Its game and team, for a list of many.
    pub(super) fn summary(&self, format: &Format) -> String {
        let team = format.terms.side(self.player).team.map(|team| format!("{}: ", team.name()));
        team.unwrap_or_default() + &self.form.choice.spec().name
    }

    /// Who plays what, and from which level.
    pub(super) fn add_main<Id>(&self, rows: &mut Rows<Id>, id: impl Fn(SideRow) -> Id) {
        rows.add(id(SideRow::Who), cpu::strength_row("Played by", self.cpu));
        if let Some(cpu) = self.cpu {
            rows.add(id(SideRow::Speed), cpu::speed_row(cpu));
        }
        let game = self.form.choice.spec();
        rows.add(
            id(SideRow::Game),
            Row::new("Game", Value::Choice(game.name.clone())).help(&game.description),
        );
        if let Some(level) = self.form.level_row() {
            rows.add(id(SideRow::Field(FormRow::Level)), level);
        }
    }

    /// Puts the change in the settings, from which the side is then to be made again.
    pub(super) fn change(
        &mut self,
        row: SideRow,
        change: Change,
        catalog: &Catalog,
        context: &mut Context,
    ) -> Transition {
        let (player, place, versus) =
            (self.player, Seat::VERSUS[self.player.index()], &mut context.settings.versus);
        match (row, change) {
            (SideRow::Handling(seat), Change::Activate) => {
                return Route::Handling(self.form.choice.clone(), seat).into();
            }
            (SideRow::Handling(_), _) => {}
            (SideRow::Game, Change::Activate) => return Route::ChangeGame(place).into(),
            (SideRow::Game, _) => {
                let game = catalog.stepped(&self.form.choice.game, |at, all| change.cycle(at, all));
                Choice::of(game, place, catalog, &context.settings).remember(place, &mut context.settings);
            }
            (SideRow::Who, _) => {
                versus.set_cpu(player, cpu::step_strength(self.cpu, change).map(|it| it.to_string()))
            }
            (SideRow::Speed, _) => {
                self.cpu.iter_mut().for_each(|cpu| cpu::step_speed(cpu, change));
                versus.set_cpu(player, self.cpu.map(|cpu| cpu.to_string()));
            }
            (SideRow::Name, _) => {
                let mut name = versus.name(player).to_owned();
                change.edit(&mut name, text::MAX_NAME);
                versus.set_name(player, &name);
            }
            (SideRow::Format(row), _) => change_format(row, change, context),
            (SideRow::Field(field), _) => self.form.change(field, change, &mut context.settings),
        }
        Transition::Stay
    }
}

/// Opens a page with all of one side's rows.
pub(super) fn open(player: PlayerId, catalog: &Catalog, context: &Context) -> Transition {
    SidePage { side: Side::last(player, catalog, context), catalog: catalog.clone() }
        .open(Seat::player_name(player))
}

struct SidePage {
    side: Side,
    catalog: Catalog,
}

impl Page for SidePage {
    type Id = SideRow;

    fn rows(&self, rows: &mut Rows<SideRow>, context: &Context) {
        let (side, versus) = (&self.side, &context.settings.versus);
        let name = Row::new("Name", Value::Text(versus.name(side.player).into()));
        rows.add(SideRow::Name, name.help("Type the name that goes by this well and in the results."));
        side.add_main(rows, |row| row);
        format::add_side(rows, &versus.format(), side.player, versus.players().len(), SideRow::Format);
        if let Some(seat) = side.seat {
            rows.add(SideRow::Handling(seat), rows::handling(&side.form.choice));
        }
        side.form.add_options(rows, SideRow::Field);
    }

    fn change(&mut self, row: SideRow, change: Change, context: &mut Context) -> Result<Transition, String> {
        let next = self.side.change(row, change, &self.catalog, context);
        self.enter(context);
        Ok(next)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<SideRow>, context: &Context) {
        scene.body.push(self.side.form.card(context));
    }

    fn enter(&mut self, context: &mut Context) {
        self.side = Side::last(self.side.player, &self.catalog, context);
    }
}
