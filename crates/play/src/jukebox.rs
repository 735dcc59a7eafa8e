//! Which song plays: the menus' own, or a round's, which in the arcade games changes with the section.
//!
//! # Which song plays
//!
//! A game plays the **Song** that you chose in its set-up. Otherwise it plays the songs of a
//! [theme](themes.md) that you chose, or else those that its rule file lists in `look.songs`. Games take the
//! songs of a list in turn. A game with sections, as the arcade games have, shares its sections out evenly
//! among the songs, and each song dies away 15 levels before the next begins.
//!
//! The menus' song rests while you are in another program. **Settings > Menu music** turns it off.

use stackwell_engine::{View, spec::Levels};
use stackwell_sound::{Cue, Song};

/// A song dies away this many levels before the next one takes over.
const QUIET_LEVELS: u32 = 15;

#[derive(Default)]
pub(crate) struct Jukebox {
    menu_songs: Vec<Song>,
    /// Rounds begun since the launch.
    rounds: usize,
    playing: Playing,
}

#[derive(Default)]
enum Playing {
    #[default]
    Nothing,
    Menus {
        is_paused: bool,
    },
    /// A screen has the music, until it gives it up or closes. `depth` is its place in the stack of screens.
    Screen {
        depth: Option<usize>,
        round: Option<Round>,
    },
}

struct Round {
    songs: Vec<Song>,
    part: Part,
}

/// Which song belongs to a level, and whether the next is near.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    song: usize,
    is_quiet: bool,
}

impl Part {
    /// Shares out the sections evenly among so many songs. `None` if the game has no sections.
    fn of(view: &View, songs: usize) -> Option<Self> {
        let Levels::Pieces { section, last, .. } = view.rules().spec().progress.levels else { return None };
        let length = u32::from(section);
        let sections = last.div_ceil(length).max(1);
        let song_at = |level: u32| ((level / length).min(sections - 1) as usize * songs) / sections as usize;
        let (level, song) = (view.level(), song_at(view.level()));
        Some(Self { song, is_quiet: song_at(level.saturating_add(QUIET_LEVELS.min(length / 2))) != song })
    }
}

impl Jukebox {
    /// The cue that starts a round's song. Without sections, the rounds take the songs in turn.
    pub fn begin_round(&mut self, mut songs: Vec<Song>, view: &View) -> Cue {
        if songs.is_empty() {
            songs.extend(view.rules().spec().look.songs.iter().filter_map(|id| Song::named(id)));
        }
        let part = if songs.is_empty() { None } else { Part::of(view, songs.len()) };
        let song = songs.get(part.map_or(self.rounds % songs.len().max(1), |part| part.song)).cloned();
        let round = part.map(|part| Round { songs, part: Part { is_quiet: false, ..part } });
        self.rounds += 1;
        self.playing = Playing::Screen { depth: None, round };
        song.map_or(Cue::Stop, Cue::Play)
    }

    /// What the round's song does at this level, if anything.
    pub fn follow_level(&mut self, view: &View) -> Option<Cue> {
        let Playing::Screen { round: Some(round), .. } = &mut self.playing else { return None };
        let part = Part::of(view, round.songs.len())?;
        match std::mem::replace(&mut round.part, part) {
            before if before == part => None,
            _ if part.is_quiet => Some(Cue::DieAway),
            _ => Some(Cue::Play(round.songs[part.song].clone())),
        }
    }

    /// The round is over. Its screen keeps the silence.
    pub fn end_round(&mut self) {
        if let Playing::Screen { round, .. } = &mut self.playing {
            *round = None;
        }
    }

    /// A screen has no more use for the music. Returns the cue that stops its song.
    pub fn give_up(&mut self) -> Option<Cue> {
        let had_it = matches!(self.playing, Playing::Screen { .. });
        had_it.then(|| {
            self.playing = Playing::Nothing;
            Cue::Stop
        })
    }

    /// Returns the cue that stops the menus' former song, if it is playing.
    pub fn set_menu_songs(&mut self, songs: Vec<Song>) -> Option<Cue> {
        let former = self.menu_song();
        self.menu_songs = songs;
        (matches!(self.playing, Playing::Menus { .. }) && former != self.menu_song()).then(|| {
            self.playing = Playing::Nothing;
            Cue::Stop
        })
    }

    fn menu_song(&self) -> Song {
        self.menu_songs
            .get(self.rounds % self.menu_songs.len().max(1))
            .cloned()
            .unwrap_or_else(Song::of_menus)
    }

    /// What the menus' song does now. `depth` screens are open.
    pub fn follow_screens(&mut self, depth: usize, top: Top) -> Option<Cue> {
        if let Playing::Screen { depth: own, .. } = &mut self.playing
            && *own.get_or_insert(depth) <= depth
        {
            return None;
        }
        let (next, cue) = match (&self.playing, top) {
            (Playing::Nothing, Top::Game) => (Playing::Screen { depth: Some(depth), round: None }, None),
            (_, Top::Game) => (Playing::Screen { depth: Some(depth), round: None }, Some(Cue::Stop)),
            (Playing::Nothing, Top::QuietMenu) => return None,
            (Playing::Menus { is_paused }, _) if *is_paused == (top == Top::QuietMenu) => return None,
            (Playing::Menus { .. }, Top::QuietMenu) => (Playing::Menus { is_paused: true }, Some(Cue::Pause)),
            (Playing::Menus { .. }, Top::Menu) => (Playing::Menus { is_paused: false }, Some(Cue::Resume)),
            (_, Top::QuietMenu) => (Playing::Nothing, Some(Cue::Stop)),
            (_, Top::Menu) => (Playing::Menus { is_paused: false }, Some(Cue::Play(self.menu_song()))),
        };
        self.playing = next;
        cue
    }
}

/// What the screen in sight is, to the music.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Top {
    Game,
    Menu,
    /// A menu whose player is elsewhere, or wants no music in menus.
    QuietMenu,
}
