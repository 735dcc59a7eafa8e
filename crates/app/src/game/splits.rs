//! Times against the personal best: a race's at each quarter of its lines, and an arcade game's at each section.

use stackwell_engine::{Ending, Goal, Match, PlayerId, View, spec::Ranking};
use stackwell_picture::meters;
use stackwell_records::{Archive, BoardKey, Figures, Recorder, Statistics, section_times, text};
use stackwell_scene::{Card, ColumnKind, Item, Table, Tone, Well};

use crate::ui::figures::difference;

const PARTS: u32 = 4;

pub(super) struct Splits {
    course: Course,
    /// Whether the best game's replay is still being fetched.
    pub(super) is_waiting: bool,
}

enum Course {
    Race(Race),
    /// The milliseconds of each section in the best game, and the best of each in any game.
    Sections {
        best_game: Vec<u64>,
        bests: Vec<u64>,
    },
}

struct Race {
    goal: u32,
    /// When the best game cleared each line, and when it finished.
    best: Option<(Vec<u64>, u64)>,
}

impl Splits {
    /// `None` unless this is one player's race to a number of lines, or game with sections.
    pub(super) fn of(recorder: &Recorder, archive: &Archive) -> Option<Self> {
        let [setup] = recorder.game().setups() else { return None };
        let start = Match::solo(setup.clone());
        let view = start.view(PlayerId::FIRST);
        let goal = match (setup.rules().spec().progress.ranking, view.goal()) {
            (Ranking::Time, Goal::LinesLeft(goal)) => Some(goal),
            _ => view.section_end().and(Some(None))?,
        };
        let board = archive.leaderboard(BoardKey::of(setup, recorder.about().marks)).ok();
        let score = board.as_ref().and_then(|board| board.best());
        let is_waiting = score.is_some_and(|it| archive.is_fetching_replay(&it.replay));
        let Some(goal) = goal else {
            let best_game = score.map_or(Vec::new(), |score| score.figures.sections.clone());
            let bests = board.map_or(Vec::new(), |board| board.best_sections(""));
            return Some(Self { course: Course::Sections { best_game, bests }, is_waiting });
        };
        let best = score.map(|score| {
            // Without its replay, a best still has its finishing time.
            let replay = archive.replay(&score.replay).ok();
            let times =
                replay.map(|(replay, _)| Statistics::of(&replay).swap_remove(0).line_times().to_vec());
            (times.unwrap_or_default(), score.figures.milliseconds)
        });
        Some(Self { course: Course::Race(Race { goal, best }), is_waiting })
    }

    /// Whether a game that stops here may have set a time to beat.
    pub(super) fn may_change(view: &View) -> bool {
        view.ending() == Some(Ending::Finished) || view.sections().any(|section| section.finished)
    }

    /// Adds its card to the player's well, where the ST medal then goes by the player's own best sections.
    pub(super) fn show(&self, well: &mut Well, view: &View, own: &Statistics) {
        match &self.course {
            Course::Race(race) => well.left.push(race.card(view, own)),
            Course::Sections { best_game, bests } => {
                if let Some(card) = well.left.iter_mut().find(|card| card.title == meters::MEDALS) {
                    *card = meters::medals(view, own, bests);
                }
                well.left.push(sections(&section_times(view), best_game, bests));
                well.left.retain(|card| !card.items.is_empty());
            }
        }
    }
}

/// The time to beat in this section, and how the last section and the game up to it compare.
fn sections(own: &[u64], best_game: &[u64], bests: &[u64]) -> Card {
    let total = |times: &[u64]| times.iter().fold(0, |sum: u64, &time| sum.saturating_add(time));
    let last =
        own.last().zip(bests.get(own.len().wrapping_sub(1))).map(|(&own, &best)| difference(own, best));
    let game =
        best_game.get(..own.len()).filter(|it| !it.is_empty()).map(|it| difference(total(own), total(it)));
    let best = bests.get(own.len()).map(|&best| (text::time(best), Tone::Quiet));
    let mut table = Table::new([("", ColumnKind::Text), ("", ColumnKind::Figure)]);
    let rows = [("Best", best), ("Last", last), ("Game", game)].into_iter();
    table
        .rows
        .extend(rows.filter_map(|(label, it)| it.map(|(value, tone)| (vec![label.into(), value], tone))));
    Card::new("Splits", if table.rows.is_empty() { Vec::new() } else { vec![Item::Table(table)] })
}

impl Race {
    /// A split that is still to come shows the best's time, and one that is done shows the difference.
    fn card(&self, view: &View, own: &Statistics) -> Card {
        let finish = (view.ending() == Some(Ending::Finished)).then(|| Figures::of(view).milliseconds);
        let mut table = Table::new([("", ColumnKind::Text), ("", ColumnKind::Figure)]);
        let mut marks: Vec<_> = (1..=PARTS).map(|part| (self.goal * part).div_ceil(PARTS).max(1)).collect();
        marks.dedup();
        for lines in marks {
            // The clock runs on while the last line clears, and the last split is the result.
            let at = |times: &[u64], finish| match lines < self.goal {
                true => times.get(lines as usize - 1).copied(),
                false => finish,
            };
            let best = self.best.as_ref().and_then(|(times, finish)| at(times, Some(*finish)));
            let (value, tone) = match (at(own.line_times(), finish), best) {
                (Some(own), Some(best)) => difference(own, best),
                (Some(own), None) => (text::time(own), Tone::Plain),
                (None, best) => (best.map_or("–".into(), text::time), Tone::Quiet),
            };
            table.rows.push((vec![lines.to_string(), value], tone));
        }
        Card::new("Splits", vec![Item::Table(table)])
    }
}
