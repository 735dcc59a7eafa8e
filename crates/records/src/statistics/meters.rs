//! The counts behind the panels beside the well, which no rule reads and so the engine does not keep.
//!
//! # Pace
//!
//! Pace is the score that you will have at the goal if your clears go on as they have been. With no goal, it
//! looks to 230 lines, and then to each further hundred. It allows for the levels to come, and for a cap on
//! the score. In a race it is the finishing time, and the arcade games have none.
//!
//! With `look.pace_goal`, Pace is instead the score less the points that are due for the lines so far, until
//! 230 lines. The points due for each line start at a rate that depends on the goal (3,826 for a million).
//! From 110 lines they rise evenly, to the goal divided by 230.
//!
//! # Tapping
//!
//! The tapping panel describes the last burst of taps to one side. A new piece, a tap the other way or 16
//! idle frames ends a burst. "Burst" is its taps and direction, and "Delay" is the frames from the piece's
//! entry to the first tap. The rate in Hz is that of the last burst of two or more taps: the frame rate ×
//! (taps − 1) ÷ the frames from the first tap to the last.

use stackwell_engine::{Buttons, Event, Goal, Kind, Outcome, Piece, Rules, View};

use super::Statistics;

/// With no goal in lines, the pace looks this far ahead: where the classic game turns unplayably fast.
const PACE_LINES: u32 = 230;
/// A longer gap between two taps, in frames, ends their run.
const TAP_GAP: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Meters {
    /// Pieces locked, by kind.
    locked: Vec<u32>,
    /// Lines cleared since the last clear of four.
    burn: u32,
    /// Pieces locked since the last of the longest kind.
    drought: u32,
    longest_drought: u32,
    /// The score when the level first rose.
    transition: Option<u64>,
    /// Points scored by clears.
    points: u64,
    /// The lines cleared, each counted once more than its level.
    weighted_lines: u64,
    /// The points expected of the lines that the pace looks ahead over.
    points_to_come: Option<u64>,
    /// The frame on which the latest piece entered.
    entered: u32,
    burst: Option<Burst>,
    /// Whether a new piece has ended that burst.
    burst_is_over: bool,
    /// The latest burst of two or more taps.
    measured_burst: Option<Burst>,
}

/// A run of taps to one side, on one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// Left or Right.
    pub button: Buttons,
    pub taps: u32,
    /// Frames from the piece's entry to the first tap.
    pub delay: u32,
    first_frame: u32,
    last_frame: u32,
}

impl Meters {
    pub fn count_lock(&mut self, kind: Kind, rules: &Rules) {
        self.locked.resize(rules.pieces().len(), 0);
        self.locked[kind] += 1;
        self.drought = drought_after(self.drought, kind, rules);
        self.longest_drought = self.longest_drought.max(self.drought);
    }

    pub fn count_level_up(&mut self, view: &View) {
        self.transition.get_or_insert(view.score());
    }

    pub fn count_clear(&mut self, outcome: Outcome, view: &View) {
        let lines = u32::from(outcome.lines);
        self.burn = if lines >= 4 { 0 } else { self.burn + lines };
        self.points = self.points.saturating_add(outcome.points);
        self.weighted_lines += u64::from(lines) * (u64::from(view.level()) + 1);
        self.points_to_come = Some(self.look_ahead(view));
    }

    pub fn count_taps(&mut self, pressed: Buttons, frame: u32, events: &[Event]) {
        // A tap on the frame of a lock was for the piece that locked.
        let locked = events.iter().any(|event| matches!(event, Event::Locked(_) | Event::Redone(_)));
        if locked {
            self.tap(pressed, frame);
        }
        if events.iter().any(|event| matches!(event, Event::Entered { .. })) {
            self.entered = frame;
            self.burst_is_over = true;
        }
        if !locked {
            self.tap(pressed, frame);
        }
    }

    fn tap(&mut self, pressed: Buttons, frame: u32) {
        let Some(button) = [Buttons::LEFT, Buttons::RIGHT].into_iter().find(|&it| pressed.has(it)) else {
            return;
        };
        let is_over = std::mem::take(&mut self.burst_is_over);
        let goes_on = |it: &Burst| {
            !is_over && it.button == button && (1..=TAP_GAP).contains(&frame.wrapping_sub(it.last_frame))
        };
        let longer =
            self.burst.filter(goes_on).map(|it| Burst { last_frame: frame, taps: it.taps + 1, ..it });
        let delay = frame.saturating_sub(self.entered);
        self.burst = longer.or(Some(Burst { button, taps: 1, delay, first_frame: frame, last_frame: frame }));
        self.measured_burst = longer.or(self.measured_burst);
    }

    fn look_ahead(&self, view: &View) -> u64 {
        let left = match view.goal() {
            Goal::LinesLeft(left) if left <= PACE_LINES => left,
            _ if view.lines() < PACE_LINES => PACE_LINES - view.lines(),
            _ => 100 - view.lines() % 100,
        };
        let mut future = view.foresee();
        let next_line = |_| {
            future.skip_lines(1);
            u128::from(future.view().level()) + 1
        };
        let points = (0..left).map(next_line).sum::<u128>() * u128::from(self.points)
            / u128::from(self.weighted_lines);
        points.try_into().unwrap_or(u64::MAX)
    }
}

impl Statistics {
    /// Whether the whole game has been observed, which it has not by a spectator who came late.
    pub fn is_whole(&self, view: &View) -> bool {
        self.meters.locked.iter().sum::<u32>() == view.pieces()
    }

    /// How many pieces of a kind have come, the one in play included.
    pub fn count(&self, view: &View, kind: Kind) -> u32 {
        let in_play = view.active().is_some_and(|at| at.kind == kind);
        self.meters.locked.get(kind.index()).unwrap_or(&0) + u32::from(in_play)
    }

    /// The share of lines that were cleared four or more at once.
    pub fn percent_in_fours(&self) -> Option<u64> {
        let fours =
            self.clears.by_lines.range(4..).map(|(&lines, &count)| u64::from(lines) * u64::from(count));
        (100 * fours.sum::<u64>() + self.lines as u64 / 2).checked_div(self.lines as u64)
    }

    /// Lines cleared since the last clear of four.
    pub fn burn(&self) -> u32 {
        self.meters.burn
    }

    /// Lines cleared fewer than four at a time, in the whole game.
    pub fn burns(&self) -> u32 {
        self.clears.by_lines.range(..4).map(|(&lines, &count)| u32::from(lines) * count).sum()
    }

    /// The most that [`Statistics::drought`] has been.
    pub fn longest_drought(&self, view: &View) -> u32 {
        self.meters.longest_drought.max(self.drought(view))
    }

    /// The score just after the clear that first raised the level.
    pub fn transition(&self) -> Option<u64> {
        self.meters.transition
    }

    /// The latest burst of taps.
    pub fn burst(&self) -> Option<Burst> {
        self.meters.burst
    }

    /// Pieces since the last of the longest kind, the one in play included.
    pub fn drought(&self, view: &View) -> u32 {
        let drought = self.meters.drought;
        view.active().map_or(drought, |at| drought_after(drought, at.kind, view.rules()))
    }

    /// The score at the goal, or at 230 lines and then each hundred, if clears go on as they have been.
    pub fn pace(&self, view: &View) -> Option<u64> {
        self.meters.points_to_come.map(|points| view.score().saturating_add(points))
    }

    /// The speed of the latest burst of two or more taps.
    pub fn taps_a_second(&self, rules: &Rules) -> Option<f64> {
        let run = self.meters.measured_burst?;
        let rate = rules.spec().timing.frame_rate.of(1000) as f64 / 1000.0;
        Some(f64::from(run.taps - 1) * rate / f64::from(run.last_frame - run.first_frame))
    }
}

/// The longer side of a piece as it enters.
pub(super) fn length(piece: &Piece) -> usize {
    let (width, height) = piece.facings()[0].size();
    usize::from(width.max(height))
}

fn drought_after(drought: u32, kind: Kind, rules: &Rules) -> u32 {
    let longest = rules.pieces().iter().map(length).max();
    if longest == Some(length(rules.piece(kind))) { 0 } else { drought + 1 }
}
