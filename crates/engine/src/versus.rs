//! Two games that play against each other.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::spec::{Ranking, Ratio};
use crate::{Buttons, Ending, Event, Game, Setup};

/// What two players compete at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Contest {
    /// Clears send garbage, and the first to top out loses.
    Garbage {
        /// Ticks until an attack reaches its receiver, and can be cancelled: at most [`Match::MAX_TRAVEL`].
        travel: u8,
    },
    /// Nothing is sent, timing does not affect the pieces, and the higher score wins.
    Score,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Player 0 or 1 won.
    Winner(usize),
    /// Neither won, as when both top out on one tick.
    Draw,
}

/// Two games that tick together at the faster one's frame rate. Like a [`Game`], it is a plain value.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    games: [Game; 2],
    contest: Contest,
    tick: u32,
    /// Rows on their way to each player, by their tick of arrival.
    in_flight: [[u16; 2]; Self::MAX_TRAVEL as usize + 1],
    verdict: Option<Verdict>,
}

impl Match {
    /// The most ticks that an attack can travel for.
    pub const MAX_TRAVEL: u8 = 63;

    /// A match before its first tick. Every method must be given these same setups.
    pub fn new(setups: &[Setup; 2], contest: Contest) -> Self {
        let games = setups.each_ref().map(|setup| Game::begin(setup, contest != Contest::Score));
        Self { games, contest, tick: 0, in_flight: [[0; 2]; _], verdict: None }
    }

    /// Ticks a second.
    pub fn tick_rate(setups: &[Setup; 2]) -> Ratio {
        let [first, second] = setups.each_ref().map(|setup| setup.rules().spec().timing.frame_rate);
        let ((first_frames, first_seconds), (second_frames, second_seconds)) =
            (first.terms(), second.terms());
        if first_frames * second_seconds >= second_frames * first_seconds { first } else { second }
    }

    /// Each player's game.
    pub fn games(&self) -> &[Game; 2] {
        &self.games
    }

    /// Ticks stepped.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The result, once there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Which games the next tick steps. A slower game skips ticks, and ignores its buttons on those.
    pub fn will_step(&self, setups: &[Setup; 2]) -> [bool; 2] {
        Self::steps_on(setups, self.tick)
    }

    /// As [`Match::will_step`], for any tick from 0.
    pub fn steps_on(setups: &[Setup; 2], tick: u32) -> [bool; 2] {
        let (ticks, tick_seconds) = Self::tick_rate(setups).terms();
        setups.each_ref().map(|setup| {
            let (frames, seconds) = setup.rules().spec().timing.frame_rate.terms();
            let frames_by =
                |tick: u128| (tick * u128::from(frames * tick_seconds)).div_ceil((seconds * ticks).into());
            frames_by(u128::from(tick) + 1) > frames_by(tick.into())
        })
    }

    /// Steps both games and then exchanges attacks, so that neither goes first. `listen` gets each event
    /// with its player. Once there is a verdict, nothing moves.
    pub fn step(&mut self, setups: &[Setup; 2], held: [Buttons; 2], listen: &mut dyn FnMut(usize, Event)) {
        if self.verdict.is_some() {
            return;
        }
        let slots = self.in_flight.len();
        let now = self.tick as usize % slots;
        for (player, steps) in self.will_step(setups).into_iter().enumerate() {
            if !steps {
                continue;
            }
            self.games[player].step(&setups[player], held[player], &mut |event| {
                if let (Event::Attacked { rows, .. }, Contest::Garbage { travel }) = (event, self.contest) {
                    let arrival = (now + usize::from(travel.min(Self::MAX_TRAVEL))) % slots;
                    let slot = &mut self.in_flight[arrival][1 - player];
                    *slot = slot.saturating_add(rows.try_into().unwrap_or(u16::MAX));
                }
                listen(player, event);
            });
        }
        for (player, rows) in std::mem::take(&mut self.in_flight[now]).into_iter().enumerate() {
            self.games[player].receive(&setups[player], rows.into());
        }
        self.tick = self.tick.saturating_add(1);
        self.verdict = self.judge(setups);
    }

    fn judge(&self, setups: &[Setup; 2]) -> Option<Verdict> {
        let endings = self.games.each_ref().map(Game::ending);
        let scores = self.games.each_ref().map(|game| game.tally.score);
        let greater = |order| match order {
            Ordering::Greater => Verdict::Winner(0),
            Ordering::Less => Verdict::Winner(1),
            Ordering::Equal => Verdict::Draw,
        };
        let by_score = greater(scores[0].cmp(&scores[1]));
        let won_race = [0, 1].map(|player| {
            endings[player] == Some(Ending::Finished)
                && setups[player].rules().spec().progress.ranking != Ranking::Score
        });
        if won_race.contains(&true) {
            return Some(greater(won_race[0].cmp(&won_race[1])));
        }
        let lost = endings.map(|ending| ending.is_some_and(|ending| ending != Ending::Finished));
        if self.contest != Contest::Score && lost.contains(&true) {
            return Some(greater(lost[1].cmp(&lost[0])));
        }
        // A game that is over waits to be overtaken, or for the other to end.
        let settled = match by_score {
            Verdict::Winner(leader) => endings[1 - leader].is_some(),
            Verdict::Draw => endings.iter().all(Option::is_some),
        };
        settled.then_some(by_score)
    }
}
