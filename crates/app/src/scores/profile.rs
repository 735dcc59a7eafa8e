//! The player's stars, bests and lifetime totals. The last two are worked out from the leaderboards, so they
//! cover every game since the first, and a restored backup adds its own.

use std::{cmp::Reverse, collections::BTreeSet};

use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, BoardInfo, Class, Leaderboard, text};
use stackwell_scene::{Card, Element, Item, Row, Scene, Value};

use super::{board, games};
use crate::ui::{
    Context, Page, Rows, Transition,
    figures::measure,
    stars::{self, Tally},
};

pub(crate) fn open(archive: &Archive) -> Transition {
    Profile { archive: archive.clone(), card: Card::default(), bests: Vec::new() }.open("Profile")
}

struct Profile {
    archive: Archive,
    card: Card,
    /// The most played first.
    bests: Vec<Best>,
}

/// The top of one leaderboard.
struct Best {
    info: BoardInfo,
    figure: String,
    replay: String,
    date: u64,
    games: usize,
}

impl Best {
    /// `None` for a leaderboard of games that had help, or that has nothing to be proud of.
    fn of(board: &Leaderboard) -> Option<Self> {
        let info = &board.info;
        let best =
            board.best().filter(|best| info.key.class != Class::Practice && best.is_achievement(info))?;
        let (figure, replay) = (measure(best, info.ranking), best.replay.clone());
        Some(Self { info: info.clone(), figure, replay, date: best.date, games: board.history().len() })
    }
}

fn totals(boards: &[Leaderboard]) -> Vec<Item> {
    let scores = || boards.iter().flat_map(Leaderboard::history);
    let sum = |figure: fn(&stackwell_records::Figures) -> u64| {
        scores().fold(0, |sum: u64, score| sum.saturating_add(figure(&score.figures)))
    };
    let seconds = sum(|it| it.milliseconds) / 1000;
    let time = match (seconds / 3600, seconds / 60 % 60) {
        (0, minutes) => format!("{minutes} min {} s", seconds % 60),
        (hours, minutes) => format!("{} h {minutes} min", grouped(hours)),
    };
    let days: BTreeSet<_> = scores().map(|score| text::local_day(score.date)).collect();
    let mut items = vec![
        Item::pair("Games", grouped(scores().count() as u64)),
        Item::pair("Time played", time),
        Item::pair("Days played", grouped(days.len() as u64)),
        Item::pair("Pieces", grouped(sum(|it| it.pieces.into()))),
        Item::pair("Lines", grouped(sum(|it| if it.blocks.is_none() { it.lines.into() } else { 0 }))),
    ];
    if let Some(chain) = scores().filter_map(|score| score.figures.chain).max() {
        items.push(Item::pair("Colour blocks", grouped(sum(|it| it.blocks.unwrap_or(0).into()))));
        items.push(Item::pair("Longest chain", chain));
    }
    items
}

impl Page for Profile {
    /// The index of a best. With no bests, the one row has none.
    type Id = Option<usize>;

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        if self.bests.is_empty() {
            rows.action(
                None,
                "Back",
                "Your best in each game will be listed here, once you have played one.",
            );
            return;
        }
        rows.heading("Bests");
        for (index, Best { info, figure, date, games: count, .. }) in self.bests.iter().enumerate() {
            let terms =
                [vec![&*format!("from level {}", info.key.level)], info.distinctions()].concat().join(", ");
            let help = format!("Set on {}, {terms}. {} played.", text::local_day(*date), games(*count));
            rows.add(Some(index), Row::new(&info.title, Value::Action(figure.clone())).help(help));
        }
    }

    fn activate(&mut self, id: Self::Id, context: &mut Context) -> Result<Transition, String> {
        let Some(best) = id.map(|index| &self.bests[index]) else { return Ok(Transition::Pop) };
        board::open(best.info.clone(), &best.replay, &self.archive, context)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Self::Id>, _: &Context) {
        scene.body.push(Element::Card(self.card.clone()));
    }

    fn store_changed(&mut self, context: &mut Context) {
        let unread = |error| format!("Some of your games cannot be counted: {error}.");
        let mut infos = context.or_notify(self.archive.boards().map_err(unread));
        infos.retain(|info| !matches!(info.key.class, Class::Bot | Class::Imported));
        let read = |info| context.or_notify(self.archive.scores_of(info).map(Some).map_err(unread));
        let boards: Vec<_> = infos.into_iter().filter_map(read).collect();
        self.bests = boards.iter().filter_map(Best::of).collect();
        self.bests.sort_by_key(|best| Reverse(best.games));

        let progress = stars::progress(&self.archive, context);
        let mut items = Tally::of_all(&progress).items();
        items.push(Item::pair("Mistakes solved", progress.solved.len()));
        items.extend(totals(&boards));
        self.card = Card::new(self.archive.last_name(), items);
    }
}
