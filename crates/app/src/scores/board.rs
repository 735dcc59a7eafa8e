//! One leaderboard: a page of its scores, over a plot of the player's progress.

use stackwell_engine::{Ending, spec::Ranking};
use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, BoardInfo, Leaderboard, Score, score_table, text};
use stackwell_scene::{Card, ColumnKind, Element, Hint, Item, Nav, Pick, Plot, Scene, Series, Table, Tone};
use stackwell_sound::Effect;

use super::{games, name};
use crate::ui::{
    Context, Event, Route, Screen, Transition,
    figures::{Figure, measure, roll_line},
    page, route,
};

const PAGE: usize = 10;
/// What a click or a tap on the hint for paging sends.
const NEXT_PAGE: Nav = Nav::Command(0);

/// Opens a leaderboard, on the score with this replay if there is one. The error is for the player.
pub(crate) fn open(
    info: BoardInfo,
    replay: &str,
    archive: &Archive,
    context: &mut Context,
) -> Result<Transition, String> {
    let board = archive.scores_of(info).map_err(|error| format!("The scores cannot be shown: {error}"))?;
    archive.remarks(&board).into_iter().for_each(|remark| context.notify(remark));
    let (selected, archive) = (board.place(replay).map_or(0, |place| place - 1), archive.clone());
    Ok(Transition::push(Board { archive, progress: progress(&board), board, selected, is_stale: false }))
}

/// Offers a leaderboard as a file for a spreadsheet.
pub(super) fn save_as_file(info: BoardInfo, archive: &Archive) -> Result<Transition, String> {
    let (name, mut csv) = (route::file_name(&info.heading(), "csv"), Vec::new());
    let board = archive.scores_of(info).map_err(|error| error.to_string())?;
    score_table::write_csv(&mut csv, &[board], usize::MAX).map_err(|error| error.to_string())?;
    Ok(Route::SaveFile(name, csv).into())
}

struct Board {
    archive: Archive,
    board: Leaderboard,
    progress: Option<Plot>,
    /// The selected score's rank, from 0.
    selected: usize,
    /// Whether the scores were read before the screen last came to the top.
    is_stale: bool,
}

impl Board {
    fn first_shown(&self) -> usize {
        self.selected / PAGE * PAGE
    }

    fn table(&self) -> Table {
        let ranking = self.board.info.ranking;
        let extras: &[Figure] = match self.board.is_by_colour() {
            true => &[Figure::Score, Figure::Chain, Figure::Time, Figure::Level, Figure::Blocks],
            false => &[Figure::Score, Figure::Lines, Figure::Time, Figure::Level],
        };
        let extras = extras.iter().copied().filter(|figure| figure.label() != label(&self.board));
        let has_rolls =
            self.board.ranked().skip(self.first_shown()).take(PAGE).any(|it| it.figures.roll.is_some());
        let has_results = has_rolls || self.board.info.is_puzzle && ranking != Ranking::Time;
        let always =
            [("#", ColumnKind::Figure), ("Name", ColumnKind::Text), (label(&self.board), ColumnKind::Figure)];
        let always = always.into_iter().chain(has_results.then_some(("Result", ColumnKind::Figure)));
        let optional =
            extras.clone().map(Figure::label).chain(["Date"]).map(|title| (title, ColumnKind::Extra));
        let mut table = Table::new(always.chain(optional));
        for (place, score) in (1..).zip(self.board.ranked()).skip(self.first_shown()).take(PAGE) {
            let (place, main, tone) = match score.counts(ranking) {
                true if place == 1 && !has_rolls && score.is_achievement(&self.board.info) => {
                    (grouped(place), measure(score, ranking), Tone::Bright)
                }
                true => (grouped(place), measure(score, ranking), Tone::Plain),
                false if score.figures.ending == Some(Ending::Failed) => {
                    (String::new(), "failed".into(), Tone::Quiet)
                }
                false => (String::new(), "unfinished".into(), Tone::Quiet),
            };
            let (result, tone) = match score.figures.roll {
                Some(roll) => (format!("{}: roll {}", roll.line(), roll.name()), roll_line(roll).1),
                None => (score.figures.outcome().into(), tone),
            };
            let cells = [place, name(score), main]
                .into_iter()
                .chain(has_results.then_some(result))
                .chain(extras.clone().map(|it| it.of(&score.figures).unwrap_or_default()));
            table.rows.push((cells.chain([day(score)]).collect(), tone));
        }
        // A short last page leaves the plot where it was.
        if self.first_shown() > 0 {
            table.rows.resize(PAGE, (vec![String::new(); table.columns.len()], Tone::Plain));
        }
        Table { selected: Some(self.selected % PAGE), ..table }
    }

    /// Opens the selected score's replay on Confirm, its statistics on Right, and otherwise what can be done with it.
    fn open_selected(&self, nav: Nav, context: &Context) -> Transition {
        let Some(score) = self.board.ranked().nth(self.selected) else { return Transition::Stay };
        context.audio.play(Effect::MenuAccept);
        let (name, best) = (score.replay.clone(), self.board.best().filter(|&best| best != score));
        match (nav, self.archive.has_replay(&name)) {
            (Nav::Confirm, true) => Route::WatchSaved(name),
            (Nav::Right, true) => {
                Route::SavedStatistics(name, best.map(|best| ("Best", best.replay.clone())))
            }
            _ => Route::SavedGame(name, Some(self.board.info.key)),
        }
        .into()
    }
}

impl Screen for Board {
    fn scene(&self, context: &Context) -> Scene {
        let items = [Item::Table(self.table())].into_iter().chain(self.progress.clone().map(Item::Plot));

        let mut hints = vec![
            context.hint(Nav::Confirm, "Watch"),
            context.right_hint("Statistics"),
            context.hint(Nav::Back, "Back"),
            page::more_hint(context),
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
            (_, Some(nav @ (Nav::Confirm | Nav::Right | Nav::Erase))) => {
                return self.open_selected(nav, context);
            }
            _ if page::asks_for_more(event) => return self.open_selected(Nav::Erase, context),
            (_, Some(Nav::Back)) => return context.back(),
            _ => return Transition::Stay,
        };
        if matches!(event, Event::Pick(_, Pick::Click)) {
            return self.open_selected(Nav::Confirm, context);
        }
        if self.selected != before {
            context.audio.play(Effect::MenuMove);
        }
        Transition::Stay
    }

    /// Reads the scores again, as one may have been renamed or deleted.
    fn enter(&mut self, _: &mut Context) {
        if std::mem::replace(&mut self.is_stale, true)
            && let Ok(board) = self.archive.scores_of(self.board.info.clone())
        {
            self.selected = self.selected.min(board.ranked().len().saturating_sub(1));
            self.progress = progress(&board);
            self.board = board;
        }
    }

    /// Closes the screen once the leaderboard's last score has been deleted.
    fn advance(&mut self, _: &mut Context) -> Transition {
        let is_empty = self.board.history().is_empty() && self.board.unreadable + self.board.newer == 0;
        if is_empty { Transition::Pop } else { Transition::Stay }
    }
}

/// What the figure that it is ranked by is called.
fn label(board: &Leaderboard) -> &str {
    match Figure::ranked_by(board.info.ranking) {
        Figure::Count => board.count_label(),
        figure => figure.label(),
    }
}

fn day(score: &Score) -> String {
    text::local_day(score.date)
}

/// Each game in turn, and the best until then. Games that were given up show only if they set a record.
fn progress(board: &Leaderboard) -> Option<Plot> {
    let ranking = board.info.ranking;
    let better = if ranking == Ranking::Time { u64::min } else { u64::max };
    let (mut scores, mut bests) = (Vec::new(), Vec::new());
    let is_plotted =
        |it: &&Score| it.counts(ranking) && (!board.info.is_puzzle || it.is_achievement(&board.info));
    for score in board.history().iter().filter(is_plotted) {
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
        title: format!("{} over {}", label(board), games(scores.len())),
        across: [first, last].map(day),
        up: ends.map(|score| measure(score, ranking)),
        series: vec![
            Series { joined: false, ..each },
            line("Best so far", Tone::Bright, bests.into_iter().map(height).collect()),
        ],
    })
}
