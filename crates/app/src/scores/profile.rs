//! The player's stars, bests and lifetime totals. The last two are worked out from the leaderboards, so they
//! cover every game since the first, and a restored backup adds its own.

use std::{cmp::Reverse, collections::BTreeSet};

use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, BoardInfo, Class, Leaderboard, Score, text};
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

/// All the games that the player has played, added up.
#[derive(Default)]
struct Totals {
    games: u64,
    milliseconds: u64,
    days: BTreeSet<String>,
    pieces: u64,
    lines: u64,
    /// These two are of the games that clear by colour, whose matches are no lines.
    blocks: u64,
    chain: Option<u8>,
}

impl Totals {
    fn add(&mut self, Score { figures, date, .. }: &Score) {
        self.games += 1;
        self.milliseconds = self.milliseconds.saturating_add(figures.milliseconds);
        self.days.insert(text::local_day(*date));
        self.pieces += u64::from(figures.pieces);
        match figures.blocks {
            Some(blocks) => self.blocks += u64::from(blocks),
            None => self.lines += u64::from(figures.lines),
        }
        self.chain = self.chain.max(figures.chain);
    }

    fn items(&self) -> Vec<Item> {
        let seconds = self.milliseconds / 1000;
        let time = match (seconds / 3600, seconds / 60 % 60) {
            (0, minutes) => format!("{minutes} min {} s", seconds % 60),
            (hours, minutes) => format!("{} h {minutes} min", grouped(hours)),
        };
        let mut items = vec![
            Item::pair("Games", grouped(self.games)),
            Item::pair("Time played", time),
            Item::pair("Days played", grouped(self.days.len() as u64)),
            Item::pair("Pieces", grouped(self.pieces)),
            Item::pair("Lines", grouped(self.lines)),
        ];
        if let Some(chain) = self.chain {
            items.push(Item::pair("Colour blocks", grouped(self.blocks)));
            items.push(Item::pair("Longest chain", chain));
        }
        items
    }
}

impl Page for Profile {
    /// The index of a best. With no bests, the one row has none.
    type Id = Option<usize>;

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        if self.bests.is_empty() {
            rows.action(
                None,
                "Back",
                "Your best in each game will be listed here, once you have scored in one.",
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
        let mut totals = Totals::default();
        self.bests.clear();
        // One leaderboard is in memory at a time.
        for board in infos.into_iter().filter_map(read) {
            board.history().iter().for_each(|score| totals.add(score));
            self.bests.extend(Best::of(&board));
        }
        self.bests.sort_by_key(|best| Reverse(best.games));

        let progress = stars::progress(&self.archive, context);
        let mut items = Tally::of_all(&progress).items();
        items.push(Item::pair("Mistakes solved", progress.solved.len()));
        items.extend(totals.items());
        self.card = Card::new(self.archive.last_name(), items);
    }
}
