//! Whether a press was meant for what it has landed on. What has only just appeared under a finger was not.

use std::time::Duration;

use eframe::egui::{Pos2, Rect};
use stackwell_scene::{Echo, Meaning, Scene};

use crate::events::Target;

/// Nobody sees a thing and taps it sooner than this.
const REACTION: Duration = Duration::from_millis(250);
/// The same for a player whose eyes are on the well, and whose thumbs are on buttons that have just gone.
const AFTER_PLAY: Duration = Duration::from_millis(700);
/// In points: how far apart the halves of a double tap may land, and those of a double click.
const FINGER_REACH: f32 = 40.0;
const MOUSE_REACH: f32 = 4.0;

#[derive(Default)]
pub(super) struct Aim {
    /// What was last painted, from back to front, each with the time from which it takes a tap.
    shown: Vec<(Rect, Meaning, Duration)>,
    /// When a game's buttons were last seen to go, and whether they show now.
    play_ended: Option<Duration>,
    in_play: bool,
    echo: Echo,
}

impl Aim {
    /// Notes what has been painted of `scene`.
    pub(super) fn watch(&mut self, targets: &[(Rect, Target)], scene: &Scene, has_pad: bool, now: Duration) {
        if std::mem::replace(&mut self.in_play, has_pad) && !has_pad {
            self.play_ended = Some(now);
        }
        let fresh = (now + REACTION).max(self.play_ended.map_or(now, |ended| ended + AFTER_PLAY));
        let date = |&(area, target): &(Rect, Target)| {
            let meaning = Meaning::of(Some(target), scene);
            let before = self.shown.iter().find(|it| it.1 == meaning && it.0.contains(area.center()));
            (area, meaning, before.map_or(fresh, |it| it.2))
        };
        self.shown = targets.iter().map(date).collect();
    }

    /// Whether what is at `at` had been there long enough, by `time`, to be aimed at.
    pub(super) fn was_seen(&self, at: Pos2, time: Duration) -> bool {
        self.shown.iter().rfind(|it| it.0.contains(at)).is_none_or(|it| it.2 <= time)
    }

    /// Notes a finger's press, and says whether it is the second half of a double tap on something else.
    pub(super) fn repeats_tap(&mut self, at: Pos2, meaning: Meaning, now: Duration) -> bool {
        // A tap that came too soon was meant for something else, and so is the one that follows it.
        let meaning = if self.was_seen(at, now) { meaning } else { Meaning::PLAY };
        self.echo.repeats(now, at.into(), FINGER_REACH, meaning)
    }

    pub(super) fn repeats_click(&mut self, at: Pos2, meaning: Meaning, now: Duration) -> bool {
        self.echo.repeats(now, at.into(), MOUSE_REACH, meaning)
    }
}
