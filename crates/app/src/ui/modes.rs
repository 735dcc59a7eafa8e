//! The modes that suit a game, one group at a time.

use std::sync::Arc;

use stackwell_engine::{Rules, spec::Ranking};
use stackwell_rules::{Choices, Error, Mode, modes};
use stackwell_scene::{Card, Element, Item, Nav, Row, Scene, Tone, Value};

use crate::services::{Catalog, Choice};
use crate::ui::{Answer, Change, Context, Event, Page, Rows, Transition, games};

/// The group of the files that cannot be read.
const BROKEN: &str = "With mistakes";

/// The built-in modes and then the player's own, with each group's together.
fn readable(catalog: &Catalog) -> Vec<Arc<Mode>> {
    let own = catalog.modes.all().into_iter().filter_map(|(_, mode)| mode.ok());
    let all: Vec<_> = modes().iter().cloned().chain(own).collect();
    let mut sorted = all.clone();
    sorted.sort_by_key(|mode| all.iter().position(|first| first.group.eq_ignore_ascii_case(&mode.group)));
    sorted
}

/// The first player's rules in `mode`, if each player's game can be played in it. The error is a mistake in a
/// player's own file.
fn tried(mode: &Arc<Mode>, players: &[&Choice]) -> Result<Option<Rules>, Error> {
    let mut first = None;
    for choice in players {
        let mut choices = Choices::default().with_mode_file(mode.clone());
        choices.options.clone_from(&choice.settings.options);
        match choice.game.resolve(&choices) {
            Ok(rules) if !mode.is_default() && !choice.may_contest(&rules) => return Ok(None),
            Ok(rules) => first = first.or(Some(rules)),
            Err(error) if error.problems()[0].file() == Some(mode.path()) => return Err(error),
            Err(_) => return Ok(None),
        }
    }
    Ok(first)
}

/// The next mode that suits the players' games, or with a step of -1 the one before.
pub(crate) fn stepped(players: &[&Choice], change: Change, catalog: &Catalog) -> Arc<Mode> {
    let (all, chosen) = (readable(catalog), players[0].mode());
    let place = all.iter().position(|mode| mode.name == chosen.name).unwrap_or(0);
    let next = |place: &usize| Some(change.cycle(*place, all.len()));
    let mut places = std::iter::successors(next(&place), next).take(all.len());
    places
        .find(|&place| matches!(tried(&all[place], players), Ok(Some(_))))
        .map_or(chosen, |place| all[place].clone())
}

#[derive(Clone)]
pub(crate) enum ModeRow {
    Group,
    /// A mode, and the rules that it makes.
    Mode(Arc<Mode>, Option<Rules>),
    /// A file's name, and why it cannot be played.
    Broken(String, Error),
}

pub(crate) struct ModeList {
    /// Each group's name and rows.
    groups: Vec<(String, Vec<ModeRow>)>,
    shown: usize,
    chosen: Arc<Mode>,
}

impl ModeList {
    /// Tries every mode in each player's game, so it is made once for a visit to the list.
    pub(crate) fn new(players: &[&Choice], catalog: &Catalog) -> Self {
        catalog.modes.refresh();
        let mut list = Self { groups: Vec::new(), shown: 0, chosen: players[0].mode() };
        for mode in readable(catalog) {
            match tried(&mode, players) {
                Ok(None) if !mode.is_default() => {}
                Ok(rules) => list.add(&mode.group, ModeRow::Mode(mode.clone(), rules)),
                Err(error) => list.add(&mode.group, ModeRow::Broken(mode.name.clone(), error)),
            }
        }
        for (name, mode) in catalog.modes.all() {
            mode.err().into_iter().for_each(|error| list.add(BROKEN, ModeRow::Broken(name.clone(), error)));
        }
        let has_chosen = |(_, rows): &(_, Vec<_>)| rows.iter().any(|row| list.is_chosen(row));
        list.shown = list.groups.iter().position(has_chosen).unwrap_or(0);
        list
    }

    fn add(&mut self, group: &str, row: ModeRow) {
        match self.groups.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(group)) {
            Some((_, rows)) => rows.push(row),
            None => self.groups.push((group.into(), vec![row])),
        }
    }

    pub(crate) fn is_chosen(&self, row: &ModeRow) -> bool {
        matches!(row, ModeRow::Mode(mode, _) if mode.name == self.chosen.name)
    }

    pub(crate) fn add_rows<Id>(&self, rows: &mut Rows<Id>, id: impl Fn(ModeRow) -> Id) {
        let (group, members) = &self.groups[self.shown];
        let help = "Left and Right change the group, on any row.";
        rows.add(id(ModeRow::Group), Row::new("Group", Value::Choice(group.clone())).help(help));
        for member in members {
            let row = match member {
                ModeRow::Mode(mode, _) => {
                    let note = if self.is_chosen(member) { "Chosen" } else { "" };
                    Row::new(&mode.label, Value::Action(note.into())).help(&mode.help)
                }
                ModeRow::Broken(name, error) => games::broken_row(name, error),
                ModeRow::Group => continue,
            };
            rows.add(id(member.clone()), row);
        }
    }

    /// Changes the group if `event` is Left or Right, and returns whether it was.
    pub(crate) fn turn(&mut self, event: Event, context: &Context) -> bool {
        let step = match event.nav() {
            Some(Nav::Left) => -1,
            Some(Nav::Right) => 1,
            _ => return false,
        };
        context.audio.play(stackwell_sound::Effect::MenuMove);
        self.pick(ModeRow::Group, Change::Step(step));
        true
    }

    /// Takes a change to a row, and returns the mode if one has been picked.
    pub(crate) fn pick(&mut self, row: ModeRow, change: Change) -> Option<Arc<Mode>> {
        match row {
            ModeRow::Mode(mode, _) if change == Change::Activate => return Some(mode),
            ModeRow::Group => self.shown = change.cycle(self.shown, self.groups.len()),
            _ => {}
        }
        None
    }

    /// Adds what goes with the rows: a card for the selected one, and the keys that change the group.
    pub(crate) fn describe(&self, scene: &mut Scene, selected: Option<ModeRow>, context: &Context) {
        let card = match selected {
            Some(ModeRow::Mode(mode, rules)) => card(&mode, rules.as_ref()),
            Some(ModeRow::Broken(_, error)) => games::broken(&error),
            _ => {
                let group = |(place, (name, rows)): (usize, &(String, Vec<_>))| {
                    let tone = if place == self.shown { Tone::Bright } else { Tone::Quiet };
                    Item::Text(format!("{name} ({})", rows.len()), tone)
                };
                let groups = self.groups.iter().enumerate().map(group).collect();
                return scene.body.push(Element::Card(Card::new("Groups", groups)));
            }
        };
        scene.body.push(Element::Card(card));
        scene.hints.insert(1.min(scene.hints.len()), context.hint(Nav::Left, "Group"));
    }
}

/// What a mode is played for in `rules`, and what can be set in it. Its description is the row's help.
pub(crate) fn card(mode: &Mode, rules: Option<&Rules>) -> Card {
    let mut items: Vec<_> = rules.map(|rules| Item::text(aim(rules))).into_iter().collect();
    for parameter in &mode.parameters {
        items.push(Item::Text(parameter.label.clone(), Tone::Bright));
        items.extend((!parameter.help.is_empty()).then(|| Item::Text(parameter.help.clone(), Tone::Quiet)));
    }
    items.extend((!mode.author.is_empty()).then(|| Item::Text(format!("By {}", mode.author), Tone::Quiet)));
    Card::new(&mode.label, items)
}

fn aim(rules: &Rules) -> String {
    let progress = &rules.spec().progress;
    let counted = progress.counters.first().map(|it| if it.label.is_empty() { &it.name } else { &it.label });
    match (progress.ranking, counted) {
        (Ranking::Time, _) => "Ranked by the quickest finish.".into(),
        (Ranking::Survival, _) => "Ranked by the longest time.".into(),
        (Ranking::Grade, _) => "Ranked by grade.".into(),
        (Ranking::Lines, _) => "Ranked by lines.".into(),
        (Ranking::Count, Some(counted)) => format!("Ranked by: {counted}."),
        _ => "Ranked by score.".into(),
    }
}

/// Opens the list as a page, which answers with the mode that is picked.
pub(crate) fn open(players: &[&Choice], catalog: &Catalog, context: &Context) -> Transition {
    let chosen = players[0].mode();
    let is_chosen = |row: &ModeRow| matches!(row, ModeRow::Mode(mode, _) if mode.name == chosen.name);
    ModeList::new(players, catalog).open_on("Choose mode", is_chosen, context)
}

impl Page for ModeList {
    type Id = ModeRow;

    fn rows(&self, rows: &mut Rows<ModeRow>, _: &Context) {
        self.add_rows(rows, |row| row);
    }

    fn intercept(&mut self, event: Event, context: &mut Context) -> Option<Transition> {
        self.turn(event, context).then_some(Transition::Stay)
    }

    fn change(&mut self, row: ModeRow, change: Change, _: &mut Context) -> Result<Transition, String> {
        Ok(self.pick(row, change).map_or(Transition::Stay, |mode| Transition::Return(Answer::Mode(mode))))
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<ModeRow>, context: &Context) {
        self.describe(scene, selected, context);
    }
}
