//! The list of leaderboards, and how a game's figures are written.

pub(super) mod board;
pub(super) mod statistics;

use std::cell::OnceCell;

use stackwell_engine::spec::Ranking;
use stackwell_records::{BoardInfo, Class, Figures, Playback, Replay, Score, Statistics, text};

use crate::{
    context::Context,
    page::{self, Change, Page, Rows},
    picture::panels::grouped,
    scene::{Card, ColumnKind, Element, Hint, Item, Row, Scene, Table, Tone, Value},
    screen::{Screen, Transition},
};

/// The places shown beside the list.
const PREVIEW: usize = 10;

pub(crate) fn open() -> impl Screen {
    Boards(Vec::new()).screen()
}

/// Each with its preview, which is read when it is first selected.
struct Boards(Vec<(BoardInfo, OnceCell<Card>)>);

impl Page for Boards {
    /// The index of a board. With no boards, the one row has none.
    type Id = Option<usize>;

    fn title(&self) -> String {
        "Scores".into()
    }

    fn rows(&self, _: &Context) -> Rows<Self::Id> {
        let mut rows = Rows::new();
        for (index, (info, _)) in self.0.iter().enumerate() {
            let note = [vec![&*format!("Level {}", info.key.level)], info.distinctions()].concat().join(", ");
            let is_twin = |other: &BoardInfo| {
                other.title == info.title
                    && other.earlier_rules == info.earlier_rules
                    && other.key.rules != info.key.rules
            };
            let label = match self.0.iter().any(|(other, _)| is_twin(other)) {
                true => format!("{} #{:04x}", info.title, info.key.rules >> 48),
                false => info.title.clone(),
            };
            let help = match info.earlier_rules {
                true => "The rules have changed since these games, so new ones go on another leaderboard.",
                false => explained(info.key.class),
            };
            rows.add(Some(index), Row::new(label, Value::Action(note)).help(help));
        }
        if self.0.is_empty() {
            rows.add(
                None,
                Row::action("Back").help("There are no scores yet. Every game that you play adds one."),
            );
        }
        rows
    }

    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Transition {
        match (id, change) {
            (Some(index), Change::Activate) => board::open(self.0[index].0.clone(), None, context),
            (Some(index), Change::More) => board::save_as_file(self.0[index].0.clone(), context),
            (None, Change::Activate) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        if let Some((info, card)) = selected.flatten().map(|index| &self.0[index]) {
            scene.body.push(Element::Card(card.get_or_init(|| preview(info, context)).clone()));
            scene.hints.insert(2, Hint { label: "Save as a file".into(), ..page::more_hint(context) });
        }
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.enter(context);
    }

    fn enter(&mut self, context: &mut Context) {
        match context.archive.boards() {
            Ok(boards) => self.0 = boards.into_iter().map(|info| (info, OnceCell::new())).collect(),
            Err(error) => context.notify(format!("The scores cannot be shown: {error}")),
        }
    }
}

fn explained(class: Class) -> &'static str {
    match class {
        Class::Faithful => "Games played by these rules, with no help.",
        Class::Modified => "Games with your own handling in place of the rules' own.",
        Class::Practice => "Games that were rewound, slowed, or begun from a set seed or position.",
        Class::Imported => "Games from another program's movies.",
        Class::Bot => "Games played by a bot.",
        _ => "",
    }
}

fn preview(info: &BoardInfo, context: &Context) -> Card {
    let board = match context.archive.scores_of(info.clone()) {
        Ok(board) => board,
        Err(error) => return Card::new("", vec![Item::Text(error.to_string(), Tone::Warning)]),
    };
    let mut table = Table::new([("", ColumnKind::Figure), ("", ColumnKind::Text), ("", ColumnKind::Figure)]);
    for (place, score) in (1..).zip(board.ranked().take(PREVIEW).filter(|it| it.counts(info.ranking))) {
        let tone = if place == 1 { Tone::Bright } else { Tone::Plain };
        table.rows.push((vec![format!("{place}"), name(score), measure(score, info.ranking)], tone));
    }
    let top = if table.rows.is_empty() { Item::text("None has been finished.") } else { Item::Table(table) };
    Card::new(games(board.ranked().len()), vec![top])
}

fn games(count: usize) -> String {
    format!("{} game{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

fn name(score: &Score) -> String {
    if score.name.is_empty() { "–".into() } else { score.name.clone() }
}

/// The label of the figure that a leaderboard is sorted by.
pub(super) fn measure_name(ranking: Ranking) -> &'static str {
    match ranking {
        Ranking::Time => "Time",
        Ranking::Grade => "Grade",
        Ranking::Lines => "Lines",
        _ => "Score",
    }
}

/// That figure.
pub(super) fn measure(score: &Score, ranking: Ranking) -> String {
    match ranking {
        Ranking::Time => text::time(score.figures.milliseconds),
        Ranking::Grade => score.figures.grade.as_ref().map_or("–", |(_, name)| name).into(),
        _ => grouped(score.measure(ranking)),
    }
}

/// One player's part in a recorded game.
pub(super) struct Played {
    pub(super) name: String,
    pub(super) figures: Figures,
    statistics: Statistics,
}

impl Played {
    pub(super) fn all(replay: &Replay) -> Vec<Self> {
        let claimed = replay.summary().filter(|it| it.players.len() == replay.lineup().setups().len());
        let summary = claimed.cloned().unwrap_or_else(|| Playback::new(replay.clone()).summary().clone());
        let players = summary.players.into_iter().zip(Statistics::of(replay)).enumerate();
        let played =
            |(player, (figures, statistics))| Self { name: replay.about.name(player), figures, statistics };
        players.map(played).collect()
    }

    /// The main figures, by label.
    pub(super) fn summary(&self) -> Vec<(&'static str, String)> {
        let Self { figures, statistics, .. } = self;
        let all = [
            ("Score", Some(grouped(figures.score))),
            ("Grade", figures.grade.as_ref().map(|(_, name)| name.clone())),
            ("Lines", Some(figures.lines.to_string())),
            ("Level", (figures.level > 0).then(|| figures.level.to_string())),
            ("Time", Some(text::time(figures.milliseconds))),
            ("Pieces a second", Some(format!("{:.2}", statistics.pieces_a_second()))),
            ("Keys a piece", Some(format!("{:.2}", statistics.keys_a_piece()))),
            ("Finesse faults", Some(statistics.finesse_faults.to_string())),
        ];
        all.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }
}
