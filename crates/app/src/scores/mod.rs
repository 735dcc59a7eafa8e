//! The leaderboards, and the statistics of a game.

pub(crate) mod board;
pub(crate) mod profile;
mod sections;
pub(crate) mod statistics;

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, BoardInfo, Class, Score};
use stackwell_scene::{Card, ColumnKind, Element, Hint, Item, Row, Scene, Table, Tone, Value};

use crate::ui::{
    Change, Context, Page, Rows, Transition,
    figures::{measure, roll_line},
    page,
};

/// The places shown beside the list.
const PREVIEW: usize = 10;

pub(crate) fn open(archive: &Archive) -> Transition {
    Boards { archive: archive.clone(), boards: Vec::new() }.open("Scores")
}

struct Boards {
    archive: Archive,
    /// Each with its preview, which is read when it is first selected.
    boards: Vec<(BoardInfo, OnceCell<Card>)>,
}

impl Page for Boards {
    /// The index of a board. With no boards, the one row has none.
    type Id = Option<usize>;

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        // Boards with one title and different rules are told apart by a number.
        let mut namesakes: HashMap<_, HashSet<_>> = HashMap::new();
        for (info, _) in &self.boards {
            namesakes.entry((&info.title, info.earlier_rules)).or_default().insert(info.key.rules);
        }
        for (index, (info, _)) in self.boards.iter().enumerate() {
            let note = [vec![&*format!("Level {}", info.key.level)], info.distinctions()].concat().join(", ");

            let label = match namesakes[&(&info.title, info.earlier_rules)].len() > 1 {
                true => format!("{} #{:04x}", info.title, info.key.rules >> 48),
                false => info.title.clone(),
            };
            let help = match info.earlier_rules {
                true => "The rules have changed since these games, so new ones go on another leaderboard.",
                false => explained(info.key.class),
            };
            rows.add(Some(index), Row::new(label, Value::Action(note)).help(help));
        }
        if self.boards.is_empty() {
            rows.action(None, "Back", "There are no scores yet. Every game that you play adds one.");
        }
    }

    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id.map(|index| self.boards[index].0.clone()), change) {
            (Some(info), Change::Activate) => board::open(info, "", &self.archive, context),
            (Some(info), Change::More) => board::save_as_file(info, &self.archive),
            (None, Change::Activate) => Ok(Transition::Pop),
            _ => Ok(Transition::Stay),
        }
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        if let Some((info, card)) = selected.flatten().map(|index| &self.boards[index]) {
            scene.body.push(Element::Card(card.get_or_init(|| preview(info, &self.archive)).clone()));
            scene.hints.insert(2, Hint { label: "Save as a file".into(), ..page::more_hint(context) });
        }
    }

    fn store_changed(&mut self, context: &mut Context) {
        match self.archive.boards() {
            Ok(boards) => self.boards = boards.into_iter().map(|info| (info, OnceCell::new())).collect(),
            Err(error) => context.notify(format!("The scores cannot be shown: {error}")),
        }
    }
}

fn explained(class: Class) -> &'static str {
    match class {
        Class::Faithful => "Games played by these rules, with no help.",
        Class::Modified => "Games with your own handling in place of the rules' own.",
        Class::Practice => "Games that were rewound, slowed, or begun from a chosen seed, set or position.",
        Class::Daily => "Daily games in these rules, of every date.",
        Class::Imported => "Games imported from an emulator's movie files (.fm2).",
        Class::Bot => "Games played by a bot.",
        _ => "",
    }
}

fn preview(info: &BoardInfo, archive: &Archive) -> Card {
    let board = match archive.scores_of(info.clone()) {
        Ok(board) => board,
        Err(error) => return Card::new("", vec![Item::Text(error.to_string(), Tone::Warning)]),
    };
    let mut table = Table::new([("", ColumnKind::Figure), ("", ColumnKind::Text), ("", ColumnKind::Figure)]);
    for (place, score) in (1..).zip(board.ranked().take(PREVIEW).filter(|it| it.counts(info.ranking))) {
        let main = measure(score, info.ranking);
        let (main, tone) = match score.figures.roll {
            Some(roll) => (format!("{main}, {}", roll.line()), roll_line(roll).1),
            None if info.is_puzzle && !score.is_achievement(info) => {
                (score.figures.outcome().into(), Tone::Quiet)
            }
            None => (main, if place == 1 { Tone::Bright } else { Tone::Plain }),
        };
        table.rows.push((vec![format!("{place}"), name(score), main], tone));
    }
    let top = if table.rows.is_empty() { Item::text("No finished games yet.") } else { Item::Table(table) };
    // A row of the list may be too narrow for the options, which are all that tells some boards apart.
    let title = (!info.choices.options.is_empty()).then(|| Item::Text(info.title.clone(), Tone::Quiet));
    Card::new(games(board.ranked().len()), title.into_iter().chain([top]).collect())
}

fn games(count: usize) -> String {
    format!("{} game{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

fn name(score: &Score) -> String {
    if score.name.is_empty() { "–".into() } else { score.name.clone() }
}
