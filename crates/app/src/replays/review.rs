//! The worst moves of a review, as marks and drills.

use stackwell_bot::cursor::Step;
use stackwell_engine::PlayerId;
use stackwell_play::SLICE;
use stackwell_records::{MistakeMoves, Replay, ordinal};
use stackwell_review::{Comparison, Finding, Verdict};
use stackwell_scene::{Card, Item, Tone};

use super::{
    blunders::{Better, Blunder, is_person},
    viewer::Mark,
};
use crate::ui::pointed;

const MOST_MARKS: usize = 10;

pub(super) struct Review {
    review: stackwell_review::Review,
    /// Whose moves are judged: the people's, or in a game of bots alone everybody's.
    players: Vec<PlayerId>,
    /// The worst moves with pieces, and those with a cursor, whose losses are in other units. The worst is first.
    worst: [Vec<Finding>; 2],
    judged: u32,
    /// All of them, of which only the worst are marked.
    mistakes: u32,
    ticks: u32,
}

impl Review {
    pub(super) fn new(replay: &Replay) -> Self {
        let mut players: Vec<_> = replay.start().players().filter(|&it| is_person(replay, it)).collect();
        if players.is_empty() {
            players.extend(replay.start().players());
        }
        let review = stackwell_review::Review::new(replay, players.last().map_or(0, |last| last.index() + 1));
        Self { review, players, worst: Default::default(), judged: 0, mistakes: 0, ticks: replay.ticks() }
    }

    pub(super) fn is_done(&self) -> bool {
        self.review.is_done()
    }

    /// Works for a slice, or for several if no game is being shown meanwhile. The marks come once, at the end.
    pub(super) fn advance(&mut self, replay: &Replay, at_leisure: bool) -> Option<Vec<Mark>> {
        if self.is_done() {
            return None;
        }
        self.review.advance(replay, if at_leisure { 6 * SLICE } else { SLICE }, &mut |finding| {
            if !self.players.contains(&finding.player) {
                return;
            }
            self.judged += 1;
            if finding.verdict() != Verdict::Good {
                self.mistakes += 1;
                let worst =
                    &mut self.worst[usize::from(matches!(finding.comparison, Comparison::Chain { .. }))];
                worst.push(finding);
                worst.sort_by(|one, other| other.loss.total_cmp(&one.loss));
                worst.truncate(MOST_MARKS);
            }
        });
        let ranked = self.worst.iter().flat_map(|worst| worst.iter().enumerate());
        self.is_done().then(|| ranked.filter_map(|(place, finding)| mark(finding, place, replay)).collect())
    }

    /// The positions of the moves that are marked as blunders, the worst first.
    pub(super) fn blunders(&self) -> Vec<Blunder> {
        let blunder = |finding: &Finding| {
            let better = match &finding.comparison {
                Comparison::Place { played, good, .. } => {
                    Better::Place(MistakeMoves { played: Some(*played), good: good.clone() })
                }
                Comparison::Chain { longer, .. } => Better::Chain(longer.as_ref()?.1),
            };
            Some(Blunder {
                player: finding.player,
                tick: finding.entered?,
                number: finding.moves.start,
                game: finding.game.clone(),
                better,
            })
        };
        self.worst
            .iter()
            .flatten()
            .filter(|it| it.verdict() == Verdict::Blunder)
            .filter_map(blunder)
            .collect()
    }

    /// How far the review has got, or what it found.
    pub(super) fn card(&self) -> Card {
        let outcome = match self.mistakes {
            _ if !self.is_done() => Item::Meter(self.review.tick().0 as f32 / self.ticks.max(1) as f32),
            0 => Item::text("No mistakes"),
            count => Item::pair("Mistakes", count),
        };
        Card::new("Review", vec![outcome, Item::pair("Moves", self.judged)])
    }
}

/// `place` is its rank among the worst, from 0.
fn mark(finding: &Finding, place: usize, replay: &Replay) -> Option<Mark> {
    let &Finding { player, entered, until, .. } = finding;
    let (word, tone) = match finding.verdict() {
        Verdict::Blunder => ("Blunder", Tone::Warning),
        _ => ("Mistake", Tone::Bright),
    };
    let (note, moves, pointed) = match finding.comparison {
        Comparison::Place { played, best, .. } => {
            let rank =
                if place == 0 { "the worst".into() } else { format!("{} worst", ordinal(place as u8 + 1)) };
            let is_coloured = !best.hues.is_empty();
            let red = if is_coloured { "" } else { " It went on the red cells." };
            let advice = match (best.hold, best.at.kind == played.kind) {
                (true, is_same) if is_coloured || !is_same => "Better: hold, then play the outline.",
                (false, false) if !is_coloured => "Better: do not hold, and play the outline.",
                _ => "The outline is better.",
            };
            (format!("{word}, {rank}.{red} {advice}"), Some((played, best)), Vec::new())
        }
        Comparison::Chain { made, longer } => {
            let (step, links) = longer?;
            let how = match step {
                Step::Carry { from, to } => format!("Column {} to {}", from + 1, to + 1),
                _ => "The outlined swap".into(),
            };
            let view = finding.game.view(replay.start().setup(player));
            (format!("{word}. {how} makes a chain of {links}, not {made}."), None, pointed(step, &view))
        }
    };
    Some(Mark { ticks: entered.unwrap_or(until)..=until, player, tone, note, moves, pointed })
}
