//! One leaderboard: a page of its scores, over a plot of the player's progress.

use stackwell_engine::spec::Ranking;
use stackwell_records::{BoardKey, Leaderboard, Score, text};
use stackwell_sound::Effect;

use super::{games, measure, measure_name, name, statistics, watch};
use crate::{
    Nav, Pick,
    context::Context,
    picture::panels::grouped,
    scene::{Card, ColumnKind, Element, Hint, Item, Plot, Scene, Series, Table, Tone},
    screen::{Event, Screen, Transition},
};

const PAGE: usize = 10;
/// What a click or a tap on the hint for paging sends.
const NEXT_PAGE: Nav = Nav::Command(0);

/// Opens a leaderboard, on the score with this replay if there is one.
pub(crate) fn open(key: BoardKey, replay: Option<&str>, context: &mut Context) -> Transition {
    let board = match context.archive.leaderboard(key) {
        Ok(board) => board,
        Err(error) => {
            context.notify(format!("The scores cannot be shown: {error}"));
            return Transition::Stay;
        }
    };
    if board.unreadable > 0 {
        let (file, count) = (context.archive.locate_board(key), board.unreadable);
        context.notify(format!("Lines of {file} that cannot be read, and are left out: {count}."));
    }
    let selected = replay.and_then(|replay| board.place(replay)).map_or(0, |place| place - 1);
    Transition::push(Board { progress: progress(&board), board, selected })
}

struct Board {
    board: Leaderboard,
    progress: Option<Plot>,
    /// A place, from 0.
    selected: usize,
}

impl Board {
    fn first_shown(&self) -> usize {
        self.selected / PAGE * PAGE
    }

    fn table(&self) -> Table {
        let ranking = self.board.info.ranking;
        type Cell = fn(&Score) -> String;
        let extras: [(&str, Cell); 5] = [
            ("Score", |score| grouped(score.figures.score)),
            ("Lines", |score| score.figures.lines.to_string()),
            ("Time", |score| text::time(score.figures.milliseconds)),
            ("Level", |score| score.figures.level.to_string()),
            ("Date", day),
        ];
        let extras: Vec<_> = extras.into_iter().filter(|it| it.0 != measure_name(ranking)).collect();
        let always = [
            ("#", ColumnKind::Figure),
            ("Name", ColumnKind::Text),
            (measure_name(ranking), ColumnKind::Figure),
        ];
        let mut table =
            Table::new(always.into_iter().chain(extras.iter().map(|it| (it.0, ColumnKind::Extra))));
        for (place, score) in (1..).zip(self.board.ranked()).skip(self.first_shown()).take(PAGE) {
            let (place, main, tone) = match score.counts(ranking) {
                true if place == 1 => (grouped(place), measure(score, ranking), Tone::Bright),
                true => (grouped(place), measure(score, ranking), Tone::Plain),
                false => (String::new(), "unfinished".into(), Tone::Quiet),
            };
            let cells = [place, name(score), main].into_iter().chain(extras.iter().map(|it| it.1(score)));
            table.rows.push((cells.collect(), tone));
        }
        // A short last page leaves the plot where it was.
        if self.first_shown() > 0 {
            table.rows.resize(PAGE, (vec![String::new(); table.columns.len()], Tone::Plain));
        }
        Table { selected: Some(self.selected % PAGE), ..table }
    }

    /// Opens the selected score's replay, or with `Nav::Right` its statistics.
    fn open_selected(&self, nav: Nav, context: &mut Context) -> Transition {
        let Some(score) = self.board.ranked().nth(self.selected) else { return Transition::Stay };
        context.play(Effect::MenuAccept);
        match context.archive.replay(&score.replay) {
            Ok((replay, damage)) if nav == Nav::Confirm => watch(replay, damage, context),
            Ok((replay, damage)) => {
                damage
                    .into_iter()
                    .for_each(|damage| context.notify(format!("This replay is damaged: {damage}")));
                let best = self.board.best().filter(|&best| best != score);
                statistics::open(&replay, best.map(|best| ("Best", best)), context)
            }
            Err(error) => {
                context.notify(format!("This score's replay cannot be opened: {error}"));
                Transition::Stay
            }
        }
    }
}

impl Screen for Board {
    fn scene(&self, context: &Context) -> Scene {
        let items = [Item::Table(self.table())].into_iter().chain(self.progress.clone().map(Item::Plot));
        let mut statistics = context.hint(Nav::Right, "Statistics");
        statistics.keys.remove(0);
        let mut hints = vec![
            context.hint(Nav::Confirm, "Watch"),
            Hint { nav: Some(Nav::Right), ..statistics },
            context.hint(Nav::Back, "Back"),
            context.hint(Nav::Up, "Move"),
        ];
        if self.board.ranked().len() > PAGE {
            hints.push(Hint { nav: Some(NEXT_PAGE), ..context.hint(Nav::PageUp, "Page") });
        }
        let sheet = Card::new(self.board.info.heading(), items.collect());
        Scene { body: vec![Element::Sheet(sheet)], hints, ..Scene::default() }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        let (before, last) = (self.selected, self.board.ranked().len().saturating_sub(1));
        self.selected = match (event, event.nav()) {
            (Event::Pick(row, _), _) if row < PAGE && self.first_shown() + row <= last => {
                self.first_shown() + row
            }
            (_, Some(Nav::Up)) => before.checked_sub(1).unwrap_or(last),
            (_, Some(Nav::Down)) => (before + 1) % (last + 1),
            (_, Some(Nav::PageUp)) => before.saturating_sub(PAGE),
            (_, Some(Nav::PageDown)) => (before + PAGE).min(last),
            (_, Some(NEXT_PAGE)) => Some(self.first_shown() + PAGE).filter(|&next| next <= last).unwrap_or(0),
            (_, Some(nav @ (Nav::Confirm | Nav::Right))) => return self.open_selected(nav, context),
            (_, Some(Nav::Back)) => {
                context.play(Effect::MenuBack);
                return Transition::Pop;
            }
            _ => return Transition::Stay,
        };
        if matches!(event, Event::Pick(_, Pick::Click)) {
            return self.open_selected(Nav::Confirm, context);
        }
        if self.selected != before {
            context.play(Effect::MenuMove);
        }
        Transition::Stay
    }
}

fn day(score: &Score) -> String {
    text::date(score.date)[..10].into()
}

/// Each game in turn, and the best until then. Games that were given up show only if they set a record.
fn progress(board: &Leaderboard) -> Option<Plot> {
    let ranking = board.info.ranking;
    let better = if ranking == Ranking::Time { u64::min } else { u64::max };
    let (mut scores, mut bests) = (Vec::new(), Vec::new());
    for score in board.history().iter().filter(|score| score.counts(ranking)) {
        let (own, before) = (score.measure(ranking), bests.last().copied());
        let best = before.map_or(own, |before| better(before, own));
        if score.figures.ending.is_some() || before != Some(best) {
            scores.push(score);
            bests.push(best);
        }
    }
    let [first, .., last] = scores[..] else { return None };
    let by_measure = |score: &&&Score| score.measure(ranking);
    let ends = [*scores.iter().min_by_key(by_measure)?, *scores.iter().max_by_key(by_measure)?];
    let [low, high] = ends.map(|score| score.measure(ranking));
    let height = |value: u64| (value - low) as f64 / (high - low).max(1) as f64;
    let line = |name, tone, heights: Vec<f64>| Series::line(name, tone, &heights, scores.len());
    let each = line("Each game", Tone::Quiet, scores.iter().map(|it| height(it.measure(ranking))).collect());
    Some(Plot {
        title: format!("{} over {}", measure_name(ranking), games(scores.len())),
        across: [first, last].map(day),
        up: ends.map(|score| measure(score, ranking)),
        series: vec![
            Series { joined: false, ..each },
            line("Best so far", Tone::Bright, bests.into_iter().map(height).collect()),
        ],
    })
}
