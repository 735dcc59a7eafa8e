//! What the results say of a game: its own figures, and how it stands on its leaderboard.

use stackwell_engine::{Ending, PlayerId, spec::Ranking};
use stackwell_picture::{panels::grouped, targets};
use stackwell_records::{Archive, Class, Replay, Saved, Score, Tradition, text};
use stackwell_scene::{Item, Tone};

use super::praise;
use crate::ui::figures::{Figure, Played, difference, measure, roll_line};

/// A game in one of this many first places is asked for a name.
const NAMED_PLACES: usize = 10;

/// How a saved game stands on its leaderboard.
#[derive(Default)]
pub(super) struct Standing {
    /// Its place, from 1, if it has one, the number of games, and their class.
    place: Option<(usize, usize, Class)>,
    /// The best of the other games.
    best: Option<Score>,
    /// Whether the score ranks high enough to ask for a name.
    pub(super) good: bool,
}

impl Standing {
    fn is_first(&self) -> bool {
        matches!(self.place, Some((1, ..)))
    }

    /// Whether it is the best game on its leaderboard, even if it is the only one.
    pub(super) fn is_best(&self) -> bool {
        self.good && self.is_first()
    }

    pub(super) fn beats_best(&self) -> bool {
        self.is_best() && self.best.is_some()
    }

    /// Its place, from 1, and the number of games.
    pub(super) fn place(&self) -> Option<(usize, usize)> {
        self.place.map(|(place, games, _)| (place, games))
    }

    /// The game to compare with, and what to call it.
    pub(super) fn rival(&self) -> Option<(&'static str, &Score)> {
        Some((if self.is_first() { "Old best" } else { "Best" }, self.best.as_ref()?))
    }

    pub(super) fn of(saved: Option<&Saved>, archive: &Archive) -> Option<Self> {
        let (key, score) = saved?.score.as_ref()?;
        let board = archive.leaderboard(*key).ok()?;
        let ranking = board.info.ranking;
        let place = board.place(&score.replay).filter(|_| score.counts(ranking));
        let best = board.ranked().find(|it| it.replay != score.replay && it.is_achievement(&board.info));
        let games = board.ranked().filter(|it| it.counts(ranking)).count();
        Some(Self {
            place: place.map(|place| (place, games, key.class)),
            best: best.cloned(),
            good: place.is_some_and(|place| place <= NAMED_PLACES)
                && score.is_achievement(&board.info)
                && key.class != Class::Bot,
        })
    }
}

/// The figures that the results show of this game, in order.
fn own_figures(played: &Played) -> impl Iterator<Item = Figure> {
    // The classic and arcade games set their own pace, and their players count no keys.
    let left_out: &[Figure] = match played.tradition() {
        Tradition::Classic | Tradition::Arcade => &[Figure::PiecesASecond, Figure::KeysAPiece],
        _ => &[],
    };
    Figure::MAIN.into_iter().filter(move |figure| !left_out.contains(figure))
}

/// The labels and values of the figure that the game is ranked by, and of up to two more that anyone understands.
fn plain_figures(played: &Played, ranking: Ranking) -> Vec<(String, String)> {
    let figures = &played.figures;
    let ranked = match ranking {
        Ranking::Time if figures.ending != Some(Ending::Finished) => {
            figures.blocks.map_or(Figure::Lines, |_| Figure::Blocks)
        }
        Ranking::Grade if figures.grade.is_none() => Figure::Level,
        _ => Figure::ranked_by(ranking),
    };
    let progress = if played.tradition() == Tradition::Arcade { Figure::Level } else { Figure::Lines };
    let others =
        [progress, Figure::Blocks, Figure::Time, Figure::Score].into_iter().filter(|&it| it != ranked);
    let mut shown: Vec<(String, String)> = Vec::new();
    for figure in [ranked].into_iter().chain(others) {
        let count = figures.count.as_ref().filter(|_| figure == ranked);
        let label = count.map_or(figure.label(), |count| &count.label);
        let Some(mut value) = played.figure(figure).filter(|_| shown.iter().all(|it| it.0 != label)) else {
            continue;
        };
        // Hundredths matter only where the time is the result.
        if figure == Figure::Time && figure != ranked {
            value.truncate(value.find('.').unwrap_or(value.len()));
        }
        shown.push((label.into(), value));
    }
    shown.truncate(3);
    shown
}

/// What the results say of a game played alone: a summary, and its details. `bests` has the earlier best time for
/// each section.
pub(super) fn solo(
    played: &Played,
    standing: &Standing,
    bests: &[u64],
    replay: &Replay,
) -> (Vec<Item>, Vec<Item>) {
    let (setup, figures, view) = (replay.start().setup(PlayerId::FIRST), &played.figures, played.view());
    let ranking = setup.rules().spec().progress.ranking;
    let plain = plain_figures(played, ranking);
    let mut said = plain.clone();
    let mut summary = vec![Item::Headline { word: praise::word(played, standing).into(), figures: plain }];
    if view.said_last_piece() && !view.said().is_empty() {
        let tone = if figures.ending == Some(Ending::Finished) { Tone::Plain } else { Tone::Warning };
        summary.push(Item::Text(view.said().into(), tone));
    }
    summary.extend(figures.roll.map(roll_line).map(|(words, tone)| Item::Text(words.into(), tone)));
    let missed = if figures.ending == Some(Ending::Finished) { Vec::new() } else { targets::goals(&view) };
    let mut news = |pairs: Vec<(String, String)>| {
        let mut items = Vec::new();
        for pair in pairs {
            // The summary's time is rounded.
            let is_said =
                |it: &(String, String)| *it == pair || it.0 == pair.0 && it.0 != Figure::Time.label();
            if !said.iter().any(is_said) {
                items.push(Item::pair(&pair.0, &pair.1));
                said.push(pair);
            }
        }
        items
    };
    summary.extend(news(missed));
    if let Some((label, best)) = standing.rival() {
        summary.push(Item::pair(label, measure(best, ranking)));
    }
    let mut items = Vec::new();
    if let Some((place, games, class)) = standing.place {
        let label = match class {
            Class::Faithful => "Place".into(),
            class => format!("Place ({})", class.name()),
        };
        items.push(Item::pair(label, format!("{} of {}", grouped(place as u64), grouped(games as u64))));
    }
    let others = own_figures(played).filter_map(|it| Some((it.label().to_owned(), played.figure(it)?)));
    items.extend(news(played.counters().into_iter().chain(others).collect()));
    items.extend(played.medals(bests).map(Item::text));
    items.extend(sections(played, standing.best.as_ref(), bests));
    items.push(match setup.start().set {
        Some(set) => Item::pair("Piece set", set),
        None => Item::pair("Seed", setup.seed()),
    });
    (summary, items)
}

/// The time of each section, with a star on each new best, and the split against the best game at the last.
fn sections(played: &Played, best_game: Option<&Score>, bests: &[u64]) -> Vec<Item> {
    let own = &played.figures.sections;
    let written = |(index, &time): (usize, &u64)| {
        let star = if bests.get(index).is_some_and(|&best| time < best) { "*" } else { "" };
        format!("{}{star}", text::time(time).split('.').next().unwrap_or_default())
    };
    let times: Vec<_> = own.iter().enumerate().map(written).collect();
    let note = if times.iter().any(|time| time.ends_with('*')) { " (*best)" } else { "" };
    let split = best_game.and_then(|best| {
        let both = own.iter().zip(&best.figures.sections).map(|(&own, &best)| (own, best));
        let (own, best) = both.reduce(|sums, each| (sums.0 + each.0, sums.1.saturating_add(each.1)))?;
        Some(Item::pair("Last split", difference(own, best).0))
    });
    let list = (!times.is_empty()).then(|| Item::text(format!("Sections: {}{note}", times.join(" "))));
    list.into_iter().chain(split).collect()
}
