//! What a player may see of a game's goals.

use super::View;
use crate::rules::{Gauge, Test};
use crate::spec::{Keeps, Reading};

/// One bound of the stage's `win` or `lose`, as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target<'a> {
    /// The counter's name for a player.
    pub label: &'a str,
    /// `None` for one of the rules' own counters.
    pub reading: Option<Reading>,
    /// What it reads now.
    pub now: u32,
    /// The least that meets the bound.
    pub min: u32,
    /// The most that does.
    pub max: Option<u32>,
    /// It is part of `lose`.
    pub loses: bool,
}

/// One of the rules' own counters, as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count<'a> {
    /// Its name for a player. If that is empty, it is not shown.
    pub label: &'a str,
    /// `None` if it keeps one of its readings, and has taken none.
    pub value: Option<u32>,
    /// It is a time, in frames.
    pub is_frames: bool,
}

/// How the credit roll stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// It is being played.
    Playing,
    /// The player reached it and topped out: a green line.
    Lost,
    /// The player lasted to its end: an orange line.
    Survived,
}

impl<'a> View<'a> {
    /// What a counter reads. The stage's totals and the last piece are kept only in rules with conditions.
    pub fn reading(&self, reading: Reading) -> u32 {
        self.game.read(self.rules(), Gauge::Reading(reading), self.frame())
    }

    /// The bounds of the stage's `win`, and then of its `lose`.
    pub fn targets(&self) -> impl Iterator<Item = Target<'a>> + use<'a> {
        let (game, rules) = (self.game, self.rules());
        let goals = &rules.goals().stages[usize::from(game.course.stage)];
        let tests =
            goals.win.iter().map(|test| (test, false)).chain(goals.lose.iter().map(|test| (test, true)));
        tests.filter_map(move |(test, loses)| {
            let Test::Within { gauge, min, max } = *test else { return None };
            let (label, reading) = match gauge {
                Gauge::Reading(reading) => (reading.label(), Some(reading)),
                Gauge::Own(index) => {
                    let counter = &rules.spec().progress.counters[index];
                    (if counter.label.is_empty() { &*counter.name } else { &*counter.label }, None)
                }
            };
            Some(Target { label, reading, now: game.read(rules, gauge, game.frame), min, max, loses })
        })
    }

    /// The rules' own counters, in order.
    pub fn counters(&self) -> impl Iterator<Item = Count<'a>> + use<'a> {
        let counters = self.rules().spec().progress.counters.iter().zip(&self.rules().goals().counters);
        counters.zip(self.game.tally.own).map(|((counter, goals), value)| Count {
            label: &counter.label,
            value: value.or((counter.keeps == Keeps::Sum).then_some(0)),
            is_frames: goals.of == Some(Gauge::Reading(Reading::Frames)),
        })
    }

    /// The last thing that a trigger said, or nothing.
    pub fn said(&self) -> &'a str {
        let stages = &self.rules().spec().progress.stages;
        self.game.said.map_or("", |it| &stages[usize::from(it.stage)].triggers[usize::from(it.trigger)].say)
    }

    /// Whether that was said since the last piece locked, and so gives the reason for an ending.
    pub fn said_last_piece(&self) -> bool {
        self.game.said.is_some_and(|it| it.pieces == self.pieces())
    }

    /// The columns in which the next drawing has its gaps, a bit each, where the rules show that.
    pub fn foretold(&self) -> u32 {
        self.game.course.foretold
    }

    /// How the credit roll stands, once it has begun.
    pub fn roll(&self) -> Option<Roll> {
        self.stage().roll.then(|| match self.ending() {
            None => Roll::Playing,
            Some(_) if self.game.course.is_won => Roll::Survived,
            Some(_) => Roll::Lost,
        })
    }
}
