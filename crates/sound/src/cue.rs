//! What a game can ask to hear.

use crate::Song;

/// One request to the sound system.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// Starts a song from its beginning, unpaused and unhurried. It loops until stopped.
    Play(Song),
    /// Ends the song. Effects ring on.
    Stop,
    /// Fades the song out over two seconds.
    DieAway,
    /// Holds the song where it is. Effects still play.
    Pause,
    /// Carries on after [`Cue::Pause`].
    Resume,
    /// Quickens the song, or returns it to its own tempo, without losing its place.
    Hurry(bool),
    /// Plays an effect over the song.
    Effect(EffectSet, Effect),
    /// Sets the music's volume, from 0 to 100. It starts at 100.
    MusicVolume(u8),
    /// Sets the effects' volume, from 0 to 100. It starts at 100.
    EffectsVolume(u8),
    /// Silences every effect sent so far, whether it has begun or not.
    DropEffects,
}

/// Something that happened, and has a sound in every [`EffectSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The piece moved sideways.
    Shift,
    /// The piece turned.
    Turn,
    /// The piece entered already turned (IRS).
    InitialRotation,
    /// The piece was mirrored.
    Flip,
    /// The piece went into the hold box.
    Hold,
    /// The piece touched the stack.
    Land,
    /// The piece locked.
    Lock,
    /// The piece was dropped all the way.
    HardDrop,
    /// Lines were cleared. One to five differ, and four or more have a fanfare.
    Clear {
        /// How many. One to five differ, and more sound like five.
        lines: u32,
    },
    /// A combo or a chain grew. It sounds together with the clear, on a scale of 16 steps.
    Combo {
        /// Its length from 1. The pitch rises with each of the first sixteen.
        count: u32,
    },
    /// A link of a chain cleared by colour. It has a scale of 24 steps.
    Link {
        /// Its number from 1. The pitch rises with each of the first twenty-four.
        count: u32,
    },
    /// One block of a match popped. It has a scale of 12 steps.
    Pop {
        /// Its number from 1. The pitch rises with each of the first twelve.
        count: u32,
    },
    /// A cursor exchanged two blocks.
    Swap,
    /// Blocks were pulled down.
    Pull,
    /// Blocks were thrown up.
    Throw,
    /// The piece was spun into place.
    Spin,
    /// The well was emptied.
    PerfectClear,
    /// Blocks came to rest after a clear.
    Settle,
    /// The level rose.
    LevelUp,
    /// A section was passed.
    SectionPassed,
    /// The grade rose.
    GradeUp,
    /// Garbage is on its way.
    GarbageWarning,
    /// Garbage rose into the well.
    GarbageRise,
    /// Garbage fell into the well.
    GarbageFall,
    /// One count of the countdown.
    CountdownTick,
    /// The end of the countdown.
    CountdownGo,
    /// The game was paused.
    Pause,
    /// A menu's selection moved.
    MenuMove,
    /// A menu's entry was chosen.
    MenuAccept,
    /// A menu was left.
    MenuBack,
    /// The game was lost.
    GameOver,
    /// The game was won.
    Victory,
    /// A rocket took off.
    Rocket,
    /// A star was earned.
    Star,
    /// The game was the player's best.
    PersonalBest,
    /// The highest grade was earned.
    GrandMaster,
    /// A piece entered the preview. The first seven pieces have a motif each, and each further seven repeat
    /// those in another key.
    Preview {
        /// The piece's index in its rule set. Each of 0 to 63 has a sound of its own.
        piece: u8,
    },
}

/// A family of effects with one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EffectSet {
    /// Crisp blips and arpeggios, as on a home console.
    #[default]
    Chip,
    /// Round swoops and warbles, as in a maze arcade game.
    Maze,
    /// Drips, pops and glass, for the colour games.
    Bubble,
}

impl EffectSet {
    /// Every set, the default first.
    pub const ALL: &[Self] = &[Self::Chip, Self::Maze, Self::Bubble];

    /// The set with this [id](Self::id), in any letter case.
    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|set| set.id().eq_ignore_ascii_case(id.trim()))
    }

    /// The name that rule files use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Chip => "chip",
            Self::Maze => "maze",
            Self::Bubble => "bubble",
        }
    }
}
