//! The journey's stars, as its own screens and the profile show them.

use std::fmt;

use stackwell_journey::{CHAPTERS, Entry, MOST_STARS};
use stackwell_records::{Archive, Progress};
use stackwell_scene::{Item, Tone};

use crate::ui::Context;

/// The player's progress. They are told of any part that cannot be read.
pub(crate) fn progress(archive: &Archive, context: &mut Context) -> Progress {
    let (progress, errors) = archive.progress();
    errors.iter().for_each(|error| context.notify(format!("Some of your stars cannot be shown: {error}.")));
    progress
}

/// A row of `most` stars, of which those that are earned are full.
pub(crate) fn drawn(earned: u8, most: u8) -> String {
    (0..most).map(|star| if star < earned { '★' } else { '☆' }).collect()
}

/// How some challenges stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    stars: usize,
    passed: usize,
    challenges: usize,
}

impl Tally {
    pub(crate) fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>, progress: &Progress) -> Self {
        let stars = entries.into_iter().map(|entry| usize::from(progress.stars_of(entry.id).min(MOST_STARS)));
        stars.fold(Self::default(), |so_far, stars| Self {
            stars: so_far.stars + stars,
            passed: so_far.passed + stars.min(1),
            challenges: so_far.challenges + 1,
        })
    }

    pub(crate) fn of_all(progress: &Progress) -> Self {
        Self::of(CHAPTERS.iter().flat_map(|chapter| chapter.entries), progress)
    }

    fn most(self) -> usize {
        self.challenges * usize::from(MOST_STARS)
    }

    /// The tally in a card.
    pub(crate) fn items(self) -> Vec<Item> {
        vec![
            Item::Figure {
                label: "Stars".into(),
                value: format!("{}/{}", self.stars, self.most()),
                tone: Tone::Bright,
            },
            Item::Meter(self.stars as f32 / self.most() as f32),
            Item::pair("Passed", format!("{} of {}", self.passed, self.challenges)),
        ]
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let star = drawn(u8::from(self.passed == self.challenges), 1);
        write!(f, "{}/{} {star}", self.stars, self.most())
    }
}
