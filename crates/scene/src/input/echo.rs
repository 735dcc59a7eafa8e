//! The second half of a double click or tap, which must not hit what the first half has brought up.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use crate::{Scene, Target};

/// Presses this close together are one gesture.
const DOUBLE: Duration = Duration::from_millis(400);
/// A player who goes on pressing for this long has seen what is there, and means it.
const LONGEST_RUN: Duration = Duration::from_millis(1500);

/// What a press is for, whatever value its row has. Two presses with one meaning do the same kind of thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Meaning(u64);

impl Meaning {
    /// That of all the buttons of a game.
    pub const PLAY: Self = Self(0);

    pub fn of<Area>(target: Option<Target<Area>>, scene: &Scene) -> Self {
        let label = match target {
            Some(Target::Cells(..)) => return Self::PLAY,
            Some(Target::Row(row, _) | Target::Slider(row, _) | Target::Shelf(row)) => {
                scene.menu().and_then(|menu| menu.rows.get(row)).map(|row| &*row.label)
            }
            // A hint that changes its word, as Pause does to Play, is still the same key.
            Some(Target::Nav(_) | Target::Pane) | None => None,
        };
        let nav = if let Some(Target::Nav(nav)) = target { Some(nav) } else { None };
        let mut hasher = DefaultHasher::new();
        (scene.name(), label, nav).hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// The last press.
#[derive(Debug, Default)]
pub struct Echo(Option<Press>);

#[derive(Debug, Clone, Copy)]
struct Press {
    at: [f32; 2],
    time: Duration,
    /// What the last press that counted was for, and when it came.
    meant: (Meaning, Duration),
}

impl Echo {
    /// Notes a press, and says whether it only repeats one within `reach` that was for something else.
    pub fn repeats(&mut self, time: Duration, at: [f32; 2], reach: f32, meaning: Meaning) -> bool {
        let repeated = self.0.filter(|last| {
            let is_near = (at[0] - last.at[0]).hypot(at[1] - last.at[1]) <= reach;
            is_near
                && time < last.time + DOUBLE
                && time < last.meant.1 + LONGEST_RUN
                && meaning != last.meant.0
        });
        self.0 = Some(Press { at, time, meant: repeated.map_or((meaning, time), |last| last.meant) });
        repeated.is_some()
    }
}
