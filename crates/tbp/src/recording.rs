//! A bot's game as a replay.

use stackwell_engine::{Buttons, Game, Match, PlayerId, Setup};
use stackwell_records::{About, Recorder, Replay};

/// Follows a game's buttons, if a replay is wanted.
#[derive(Default)]
pub(crate) struct Recording(Option<Recorder>);

impl Recording {
    pub fn new(setup: &Setup, about: Option<&About>, name: &str) -> Self {
        Self(about.cloned().map(|mut about| {
            about.names = vec![name.to_owned()];
            about.marks.bot = true;
            about.marks.set_seed = true;
            Recorder::new(Match::solo(setup.clone()), about)
        }))
    }

    /// Records one frame's buttons, and returns them.
    pub fn note(&mut self, held: Buttons) -> Buttons {
        if let Some(recorder) = &mut self.0 {
            recorder.step(&[held], &mut |_, _| {});
        }
        held
    }

    /// A game that is stopped runs on with no buttons until its last piece is counted.
    pub fn finish(mut self, game: &Game) -> Option<Replay> {
        for _ in self.0.as_ref()?.game().game(PlayerId::FIRST).frame()..game.frame() {
            self.note(Buttons::NONE);
        }
        self.0.map(|recorder| recorder.replay())
    }
}
