//! Recorded games: a match's start, the buttons held on each tick and any forfeits and changes of
//! handling, with digests to show that they still make the same game.

mod about;
mod changes;
pub(crate) mod format;
mod handling;
mod playback;
mod race;
mod recorder;
mod restyle;
mod summary;
mod timeline;
mod undo;

use serde::{Deserialize, Serialize};
use stackwell_engine::{Buttons, Event, Match, PlayerId, Tick};

pub(crate) use about::with_about;
pub use about::{About, Marks};
pub use format::{Damage, MAX_REPLAY_BYTES, Unreadable};
pub use handling::{HandlingChange, HandlingRefused, MAX_HANDLING_CHANGES, with_handling};
pub use playback::{Divergence, Playback};
pub use recorder::Recorder;
pub use restyle::untimed;
pub use summary::{Figures, RankedCount, RollEnd, Summary};

use crate::text;

/// Ticks in the longest replay of one or two players: 38 hours at 60 a second.
pub const MAX_TICKS: u32 = 1 << 23;

/// Ticks between digests.
const DIGEST_EVERY: u32 = 256;

/// A player's leaving a match, which no buttons show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forfeit {
    pub player: PlayerId,
    /// The moment from which the player is out.
    pub tick: Tick,
}

/// A recorded match of any size. A [`Recorder`] makes one, and a [`Playback`] plays it.
#[derive(Clone, Debug)]
pub struct Replay {
    pub about: About,
    start: Match,
    engine: String,
    /// Tick after tick, each player's buttons.
    held: Vec<Buttons>,
    /// In the order in which they happened.
    forfeits: Vec<Forfeit>,
    handling_changes: Vec<HandlingChange>,
    /// The digest after each [`DIGEST_EVERY`] ticks.
    digests: Vec<u32>,
    summary: Option<Summary>,
}

impl Replay {
    /// How a replay file's name ends.
    pub const EXTENSION: &str = "swr";

    fn new(start: Match, about: About, engine: String) -> Self {
        Self {
            about,
            start,
            engine,
            held: vec![],
            forfeits: vec![],
            handling_changes: vec![],
            digests: vec![],
            summary: None,
        }
    }

    /// The match before its first tick.
    pub fn start(&self) -> &Match {
        &self.start
    }

    /// The version of Stackwell that recorded it.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        (self.held.len() / self.player_count()) as u32
    }

    /// Each player's buttons on the tick that begins at this moment.
    pub fn held(&self, tick: Tick) -> Option<&[Buttons]> {
        self.buttons().nth(tick.0 as usize)
    }

    /// Each player's buttons, tick after tick.
    pub fn buttons(&self) -> std::slice::ChunksExact<'_, Buttons> {
        self.held.chunks_exact(self.player_count())
    }

    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    /// The result that the file claims, unless it was cut off. [`Playback::summary`] is the real one.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// The rules' name with the mode and options, as in `NES, sprint, uncapped`. A match names each game.
    pub fn title(&self) -> String {
        let mut names: Vec<_> =
            self.start.setups().iter().map(|it| it.rules().spec().name.as_str()).collect();
        if names[0].is_empty() {
            names[0] = &self.about.preset;
        }
        names.retain(|name| !name.is_empty());
        let mut games = Vec::new();
        for name in names {
            games.extend((!games.contains(&name)).then_some(name));
        }
        let mut parts = match self.player_count() {
            count @ 3.. if games.len() > 2 => {
                vec![format!("{} games", games.len()), format!("{count} players")]
            }
            count @ 3.. => vec![games.join(" and "), format!("{count} players")],
            _ => vec![games.join(" against ")],
        };
        parts.extend(self.about.choices.summary());
        text::printable(&parts.join(", "))
    }

    /// What lists call it: the player's label for it, or else its title.
    pub fn label(&self) -> String {
        Some(text::tidy_name(&self.about.label)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.title())
    }

    /// A file name's stem: the date, and a checksum of all that makes the game. Saving a game twice, or
    /// under another player's name, thus makes one file.
    pub fn id(&self) -> String {
        let mut sum = crc32fast::Hasher::new();
        sum.update(&format::setups_json(self));
        // Release 0.1.0 named a solo game as if a second player held nothing.
        let padding = self.start.is_solo().then_some(&Buttons::NONE);
        let held = self.buttons().flat_map(|tick| tick.iter().chain(padding));
        sum.update(&held.flat_map(|buttons| buttons.bits().to_le_bytes()).collect::<Vec<_>>());
        let date = text::date(self.about.date).replace(['-', ':', 'Z'], "").replace('T', "-");
        format!("{date}-{:08x}", sum.finalize())
    }

    /// Plays the recorded tick that `game` has come to, or returns false if there is none. `game` begins as a
    /// clone of [`Replay::start`].
    pub fn step(&self, game: &mut Match, listen: &mut dyn FnMut(PlayerId, Event)) -> bool {
        self.apply_forfeits(game);
        let Some(held) = self.held(game.tick()).filter(|_| !game.is_over()) else { return false };
        self.apply_handling(game);
        game.step(held, listen);
        self.apply_forfeits(game);
        true
    }

    /// Retires those who left at the moment that `game` has come to. Doing so twice changes nothing.
    fn apply_forfeits(&self, game: &mut Match) {
        let now = game.tick();
        for forfeit in self.forfeits.iter().filter(|forfeit| forfeit.tick == now) {
            game.retire(forfeit.player);
        }
    }

    fn player_count(&self) -> usize {
        self.start.players().len()
    }

    /// The moment after the last tick.
    fn end(&self) -> Tick {
        Tick(self.ticks())
    }

    /// The latest that [`Replay::end`] can be. More players get less time, so that memory has one bound.
    fn limit(&self) -> Tick {
        Tick(MAX_TICKS * 2 / self.player_count().max(2) as u32)
    }
}
