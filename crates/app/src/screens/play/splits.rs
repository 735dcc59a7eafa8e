//! A race's times at each quarter of its lines, against the personal best.

use stackwell_engine::{Ending, Game, Goal, View, spec::Ranking};
use stackwell_records::{BoardKey, Figures, Lineup, Statistics, text};

use crate::{
    context::Context,
    play::session::Session,
    scene::{Card, ColumnKind, Item, Table, Tone},
};

const PARTS: u32 = 4;

pub(super) struct Splits {
    goal: u32,
    /// When the best game cleared each line, and when it finished.
    best: Option<(Vec<u64>, u64)>,
    /// Whether the best game's replay is still being fetched.
    is_waiting: bool,
    own: Statistics,
    /// The tick that `own` has reached.
    tick: u32,
}

impl Splits {
    /// `None` unless this is one player's race to a number of lines.
    pub(super) fn of(session: &Session, context: &Context) -> Option<Self> {
        let Lineup::Solo(setup) = session.lineup() else { return None };
        let ranking = setup.rules().spec().progress.ranking;
        let (Ranking::Time, Goal::LinesLeft(goal)) = (ranking, Game::new(setup).view(setup).goal()) else {
            return None;
        };
        let key = BoardKey::of(setup, session.recorder().about().marks);
        let score = context.archive.leaderboard(key).ok().and_then(|board| board.best().cloned());
        let is_waiting = score.as_ref().is_some_and(|it| context.archive.is_fetching_replay(&it.replay));
        let best = score.map(|score| {
            // Without its replay, a best still has its finishing time.
            let replay = context.archive.replay(&score.replay).ok();
            let times = replay.map(|(replay, _)| Statistics::of(&replay).swap_remove(0).line_times);
            (times.unwrap_or_default(), score.figures.milliseconds)
        });
        let mut splits = Self { goal, best, is_waiting, own: Statistics::new(setup), tick: 0 };
        splits.follow(session);
        Some(splits)
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Call this after each tick, and after a restart or a rewind.
    pub(super) fn follow(&mut self, session: &Session) {
        let before = std::mem::replace(&mut self.tick, session.ticks());
        if self.tick == before + 1 {
            self.own.observe(&session.view(0), &session.players[0].events);
        } else if self.tick != before {
            self.own = Statistics::of(&session.recorder().replay()).swap_remove(0);
        }
    }

    /// A split that is still to come shows the best's time, and one that is done shows the difference.
    pub(super) fn card(&self, view: &View) -> Card {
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
            let (value, tone) = match (at(&self.own.line_times, finish), best) {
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
