//! A race's times at each quarter of its lines, against the personal best.

use stackwell_engine::{Ending, Goal, Match, PlayerId, View, spec::Ranking};
use stackwell_records::{Archive, BoardKey, Figures, Recorder, Statistics, text};
use stackwell_scene::{Card, ColumnKind, Item, Table, Tone};

const PARTS: u32 = 4;

pub(super) struct Splits {
    goal: u32,
    /// When the best game cleared each line, and when it finished.
    best: Option<(Vec<u64>, u64)>,
    /// Whether the best game's replay is still being fetched.
    pub(super) is_waiting: bool,
}

impl Splits {
    /// `None` unless this is one player's race to a number of lines.
    pub(super) fn of(recorder: &Recorder, archive: &Archive) -> Option<Self> {
        let [setup] = recorder.game().setups() else { return None };
        let ranking = setup.rules().spec().progress.ranking;
        let (Ranking::Time, Goal::LinesLeft(goal)) =
            (ranking, Match::solo(setup.clone()).view(PlayerId::FIRST).goal())
        else {
            return None;
        };
        let key = BoardKey::of(setup, recorder.about().marks);
        let score = archive.leaderboard(key).ok().and_then(|board| board.best().cloned());
        let is_waiting = score.as_ref().is_some_and(|it| archive.is_fetching_replay(&it.replay));
        let best = score.map(|score| {
            // Without its replay, a best still has its finishing time.
            let replay = archive.replay(&score.replay).ok();
            let times =
                replay.map(|(replay, _)| Statistics::of(&replay).swap_remove(0).line_times().to_vec());
            (times.unwrap_or_default(), score.figures.milliseconds)
        });
        Some(Self { goal, best, is_waiting })
    }

    /// A split that is still to come shows the best's time, and one that is done shows the difference.
    pub(super) fn card(&self, view: &View, own: &Statistics) -> Card {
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
                (Some(own), Some(best)) if own > best => (format!("+{}", seconds(own - best)), Tone::Warning),
                (Some(own), Some(best)) => (format!("-{}", seconds(best - own)), Tone::Bright),
                (Some(own), None) => (text::time(own), Tone::Plain),
                (None, best) => (best.map_or("–".into(), text::time), Tone::Quiet),
            };
            table.rows.push((vec![lines.to_string(), value], tone));
        }
        Card::new("Splits", vec![Item::Table(table)])
    }
}

fn seconds(milliseconds: u64) -> String {
    format!("{}.{:02}", milliseconds / 1000, milliseconds / 10 % 100)
}
