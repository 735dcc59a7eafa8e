//! Whether an attempt at a lesson has passed, by what happened in the engine.

use serde::Deserialize;
use stackwell_engine::{Buttons, Event, Phase, Spin, Turn, View};

use super::lesson::Lesson;

/// Something that a lesson's last piece must do.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    that: Feat,
    /// What the player is told if the check fails.
    miss: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Feat {
    InitialTurn,
    /// It entered with a direction held and auto-shift fully charged.
    Charged,
    Kick,
    Spin,
    Flip,
    /// At least this many lines at once.
    Lines(u8),
    /// At least this many clears, one after another.
    Chain(u8),
}

impl Feat {
    /// Whether `event` shows it. `view` is of the end of that frame.
    fn is_shown(self, event: Event, view: &View) -> bool {
        match (self, event) {
            (Self::InitialTurn, Event::Turned { initial, .. }) => initial,
            (Self::Charged, Event::Entered { .. }) => {
                let charge = view.shift_charge();
                view.held().has(Buttons::LEFT | Buttons::RIGHT) && charge.elapsed == charge.total
            }
            (Self::Kick, Event::Turned { kicked, .. }) => kicked,
            (Self::Flip, Event::Turned { turn, .. }) => turn == Turn::Flip,
            (Self::Spin, Event::Counted(outcome)) => outcome.spin == Spin::Full,
            (Self::Lines(least), Event::Counted(outcome)) => outcome.lines >= least,
            (Self::Chain(least), Event::Counted(outcome)) => outcome.lines > 0 && outcome.link + 1 >= least,
            _ => false,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Verdict {
    Passed,
    /// The try has failed, for this reason.
    Missed(String),
}

#[derive(Default)]
pub(super) struct Judge {
    /// The places, among the lesson's checks, of those that the latest piece has met.
    met: Vec<usize>,
    /// Whether the latest piece locked outside its outline.
    strayed: bool,
}

impl Judge {
    /// Takes one frame's events. A verdict comes once the last piece, or one that strayed, has had all its effects.
    pub(super) fn watch(&mut self, lesson: &Lesson, view: &View, events: &[Event]) -> Option<Verdict> {
        let (checks, locked) = (&lesson.script.checks, view.pieces() as usize);
        let is_last = locked == lesson.places.len();
        for &event in events {
            match event {
                // Some rules bring the next piece in on the very frame on which a clear ends.
                Event::Entered { .. } if is_last && view.active().is_some() => break,
                Event::Entered { .. } => self.met.clear(),
                Event::Locked(at) => {
                    let outline = view.rules().cells(lesson.places[locked - 1]);
                    self.strayed = !view.rules().cells(at).eq(outline);
                }
                _ => {}
            }
            self.met.extend((0..checks.len()).filter(|&index| checks[index].that.is_shown(event, view)));
        }
        let settled = matches!(view.phase(), Phase::Entry(_) | Phase::Falling | Phase::Over(_));
        if !settled {
            None
        } else if is_last {
            let unmet = (0..checks.len()).find(|index| !self.met.contains(index));
            Some(unmet.map_or(Verdict::Passed, |index| Verdict::Missed(checks[index].miss.clone())))
        } else if self.strayed || view.ending().is_some() {
            Some(Verdict::Missed("That piece belongs in its white outline.".into()))
        } else {
            None
        }
    }
}
