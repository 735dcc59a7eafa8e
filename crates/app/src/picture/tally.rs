//! The counts behind the panels, which no rule reads and so the engine does not keep.

use stackwell_engine::{Buttons, Event, Goal, Piece, Rules, View};

/// With no goal in lines, the pace looks this far ahead: where the classic game turns unplayably fast.
const PACE_LINES: u32 = 230;
/// A longer gap between two taps, in frames, ends their run.
const TAP_GAP: u32 = 16;

#[derive(Debug, Clone, Default)]
pub(super) struct Tally {
    /// By kind.
    locked: Vec<u32>,
    lines: u32,
    lines_in_fours: u32,
    burn: u32,
    drought: u32,
    points: u64,
    /// The lines cleared, each counted once more than its level.
    worth: u64,
    /// The points expected of the lines that the pace looks ahead over.
    outlook: Option<u64>,
    held: Buttons,
    /// The latest run of taps in one direction.
    run: Option<Run>,
    /// Of the latest run of two or more: the gaps between its taps, and the frames that they took.
    tapping: Option<(u32, u32)>,
}

#[derive(Debug, Clone, Copy)]
struct Run {
    button: Buttons,
    first: u32,
    last: u32,
    gaps: u32,
}

impl Tally {
    pub(super) fn observe(&mut self, view: &View, events: &[Event]) {
        self.observe_taps(view);
        for &event in events {
            match event {
                Event::Locked(at) => {
                    self.locked.resize(view.rules().pieces().len(), 0);
                    self.locked[usize::from(at.kind)] += 1;
                    self.drought = drought_after(self.drought, at.kind, view.rules());
                }
                Event::Counted(outcome) if outcome.lines > 0 => {
                    let lines = u32::from(outcome.lines);
                    self.lines += lines;
                    self.lines_in_fours += if lines >= 4 { lines } else { 0 };
                    self.burn = if lines >= 4 { 0 } else { self.burn + lines };
                    self.points = self.points.saturating_add(outcome.points);
                    self.worth += u64::from(lines) * (u64::from(view.level()) + 1);
                    self.outlook = Some(self.look_ahead(view));
                }
                _ => {}
            }
        }
    }

    fn observe_taps(&mut self, view: &View) {
        let (pressed, frame) = (view.held() - self.held, view.frame());
        self.held = view.held();
        let Some(button) = [Buttons::LEFT, Buttons::RIGHT].into_iter().find(|&it| pressed.has(it)) else {
            return;
        };
        let goes_on =
            |run: &Run| run.button == button && (run.last + 1..=run.last + TAP_GAP).contains(&frame);
        let run = match self.run.filter(goes_on) {
            Some(run) => Run { last: frame, gaps: run.gaps + 1, ..run },
            None => Run { button, first: frame, last: frame, gaps: 0 },
        };
        self.run = Some(run);
        if run.gaps > 0 {
            self.tapping = Some((run.gaps, run.last - run.first));
        }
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
        let points =
            (0..left).map(next_line).sum::<u128>() * u128::from(self.points) / u128::from(self.worth);
        points.try_into().unwrap_or(u64::MAX)
    }

    /// Whether it has watched the whole game, which after a seek it has not.
    pub(super) fn is_whole(&self, view: &View) -> bool {
        self.locked.iter().sum::<u32>() == view.pieces()
    }

    /// How many of a kind have come, the one in play included.
    pub(super) fn count(&self, view: &View, kind: u8) -> u32 {
        let in_play = view.active().is_some_and(|at| at.kind == kind);
        self.locked.get(usize::from(kind)).unwrap_or(&0) + u32::from(in_play)
    }

    pub(super) fn percent_in_fours(&self) -> Option<u64> {
        let (fours, all) = (u64::from(self.lines_in_fours), u64::from(self.lines));
        (100 * fours + all / 2).checked_div(all)
    }

    pub(super) fn burn(&self) -> u32 {
        self.burn
    }

    pub(super) fn drought(&self, view: &View) -> u32 {
        view.active().map_or(self.drought, |at| drought_after(self.drought, at.kind, view.rules()))
    }

    /// The score at the goal, or at [`PACE_LINES`] and then each hundred, if clears go on as they have been.
    pub(super) fn pace(&self, view: &View) -> Option<u64> {
        self.outlook.map(|points| view.score().saturating_add(points))
    }

    pub(super) fn taps_a_second(&self, rules: &Rules) -> Option<f64> {
        let (gaps, frames) = self.tapping?;
        let rate = rules.spec().timing.frame_rate.of(1000) as f64 / 1000.0;
        Some(f64::from(gaps) * rate / f64::from(frames))
    }
}

fn drought_after(drought: u32, kind: u8, rules: &Rules) -> u32 {
    let length = |piece: &Piece| {
        let (width, height) = piece.facings()[0].size();
        width.max(height)
    };
    let longest = rules.pieces().iter().map(length).max();
    if longest == Some(length(rules.piece(kind))) { 0 } else { drought + 1 }
}
