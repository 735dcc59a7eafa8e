//! What a game sounds like.

use stackwell_engine::{Event, PlayerId, Spin, Turn, View};
use stackwell_records::{MAX_VOLUME, SoundSettings};
use stackwell_sound::{Cue, Effect, EffectSet, Song, Sound};

use crate::{Course, Moment, Runner, Speed, Top, jukebox::Jukebox};

/// The program's sound.
pub struct Audio {
    pub sound: Sound,
    jukebox: Jukebox,
}

impl Audio {
    pub fn new(sound: Sound) -> Self {
        Self { sound, jukebox: Jukebox::default() }
    }

    pub fn send(&self, cue: Cue) {
        self.sound.send(cue);
    }

    /// Plays an effect that belongs to no game.
    pub fn play(&self, effect: Effect) {
        self.send(Cue::Effect(EffectSet::default(), effect));
    }

    /// Gives the menus these songs, which they take in turn, in place of the title theme.
    pub fn set_menu_songs(&mut self, songs: Vec<Song>) {
        self.jukebox.set_menu_songs(songs).into_iter().for_each(|cue| self.send(cue));
    }

    /// Starts a round's song, from `songs` or if there are none from the rules' own.
    pub fn begin_round(&mut self, songs: Vec<Song>, view: &View) {
        self.sound.send(self.jukebox.begin_round(songs, view));
    }

    /// Changes song with the section. Call it while a round is played.
    pub fn follow_level(&mut self, view: &View) {
        self.jukebox.follow_level(view).into_iter().for_each(|cue| self.send(cue));
    }

    /// Stops the song, and sounds a win or a loss.
    pub fn end_round(&mut self, won: bool) {
        self.jukebox.end_round();
        self.send(Cue::Stop);
        self.play(if won { Effect::Victory } else { Effect::GameOver });
    }

    /// Stops a screen's song, and lets the menus have theirs again.
    pub fn give_up_music(&mut self) {
        self.jukebox.give_up().into_iter().for_each(|cue| self.send(cue));
    }

    /// Plays the menus' song unless one of the `depth` open screens has the music. A game takes it.
    pub fn follow_screens(&mut self, depth: usize, top: Top) {
        self.jukebox.follow_screens(depth, top).into_iter().for_each(|cue| self.send(cue));
    }

    pub fn set_volumes(&self, volumes: &SoundSettings) {
        let percent = |volume| volume * (100 / MAX_VOLUME);
        self.send(Cue::MusicVolume(percent(volumes.music)));
        self.send(Cue::EffectsVolume(percent(volumes.effects)));
    }
}

/// The observer that sounds a match: its countdown, its moves, garbage on its way, and a high stack.
#[derive(Default)]
pub struct SoundEffects {
    pub sound: Sound,
    /// The one player who is heard, if not all are.
    pub only: Option<PlayerId>,
    pending_garbage: u32,
    hurried: bool,
}

impl SoundEffects {
    pub fn new(sound: &Sound) -> Self {
        Self { sound: sound.clone(), ..Self::default() }
    }

    pub fn play(&self, effect: Effect) {
        self.sound.send(Cue::Effect(EffectSet::default(), effect));
    }

    pub fn observe<C: Course>(&mut self, runner: &Runner<C>, moment: Moment) {
        match moment {
            Moment::Beat => self.play(Effect::CountdownTick),
            Moment::Go => self.play(Effect::CountdownGo),
            // A replay that runs much faster than life is silent, or its effects would be noise.
            Moment::Tick if runner.speed() <= Speed::FULL.stepped(1) => self.tick(runner),
            _ => {}
        }
    }

    fn tick<C: Course>(&mut self, runner: &Runner<C>) {
        let (mut pending_garbage, mut hurried) = (0u32, false);
        for player in runner.game().players().filter(|&player| self.only.is_none_or(|only| only == player)) {
            let view = runner.view(player);
            play(&self.sound, &view, runner.events(player));
            pending_garbage = pending_garbage.saturating_add(view.pending_garbage());
            hurried |= hurries(&view);
        }
        if std::mem::replace(&mut self.pending_garbage, pending_garbage) < pending_garbage {
            self.play(Effect::GarbageWarning);
        }
        if std::mem::replace(&mut self.hurried, hurried) != hurried {
            self.sound.send(Cue::Hurry(hurried));
        }
    }
}

/// Plays the effects of one frame's events.
fn play(sound: &Sound, view: &View, events: &[Event]) {
    let look = &view.rules().spec().look;
    let set = EffectSet::named(&look.effects).unwrap_or_default();
    let by_colour = view.rules().clears_by_colour();
    let mut played = Vec::new();
    // An instant auto-shift is many shifts on one frame, and should be one click.
    let mut play = |effect| {
        if !played.contains(&effect) {
            played.push(effect);
            sound.send(Cue::Effect(set, effect));
        }
    };
    for &event in events {
        match event {
            Event::Previewed { kind } if look.piece_sounds => {
                play(Effect::Preview { piece: kind.index() as u8 })
            }
            Event::Shifted => play(Effect::Shift),
            Event::Turned { turn: Turn::Flip, .. } => play(Effect::Flip),
            Event::Turned { initial: true, .. } => play(Effect::InitialRotation),
            Event::Turned { .. } => play(Effect::Turn),
            Event::Held => play(Effect::Hold),
            Event::Landed => play(Effect::Land),
            Event::Dropped { rows: 1.. } => play(Effect::HardDrop),
            Event::Locked(_) => play(Effect::Lock),
            // In a clear by colour, the links' scale takes the place of the combo's.
            Event::Counted(outcome) if by_colour && outcome.lines > 0 => {
                play(Effect::Link { count: u32::from(outcome.link) + 1 });
                if outcome.perfect {
                    play(Effect::PerfectClear);
                }
            }
            Event::Settled if by_colour => {}
            Event::Clearing { .. } if view.cursor().is_some() => {}
            Event::Swapped { .. } => play(Effect::Swap),
            Event::Pulled { .. } => play(Effect::Pull),
            Event::Thrown { .. } => play(Effect::Throw),
            Event::Popped { nth, .. } => play(Effect::Pop { count: u32::from(nth) + 1 }),
            Event::RowCame { .. } => play(Effect::Land),
            Event::Bounced => play(Effect::Settle),
            Event::GarbageFell { blocks: 1.. } => play(Effect::GarbageFall),
            Event::LevelUp { .. } if view.stage().advances.is_some() => play(Effect::Victory),
            Event::Clearing { lines, .. } => play(Effect::Clear { lines: lines.into() }),
            Event::Counted(outcome) => {
                let run = outcome.combo.max(outcome.link.into());
                let earned = [
                    (
                        outcome.lines > 0 && run > 0 && (view.combo() > 0 || outcome.link > 0),
                        Effect::Combo { count: run },
                    ),
                    (outcome.spin != Spin::None, Effect::Spin),
                    (outcome.perfect, Effect::PerfectClear),
                ];
                earned.into_iter().filter(|&(earned, _)| earned).for_each(|(_, effect)| play(effect));
            }
            Event::Settled => play(Effect::Settle),
            Event::LevelUp { .. } if view.section_end().is_none() => play(Effect::LevelUp),
            Event::SectionPassed { .. } | Event::Cool => play(Effect::SectionPassed),
            Event::GradeUp => play(Effect::GradeUp),
            Event::GarbageRose { .. } | Event::BlocksAdded { .. } => play(Effect::GarbageRise),
            Event::Redrawn => play(Effect::Settle),
            Event::Redone(_) => play(Effect::MenuBack),
            Event::Said => play(Effect::MenuAccept),
            _ => {}
        }
    }
}

/// Whether the stack is high enough for the rules to want the song quickened.
fn hurries(view: &View) -> bool {
    let (well, height) = (view.rules().well(), view.board().pile_height());
    let reaches =
        |rows: u8| height > 0 && height + usize::from(rows.div_ceil(well.scale)) > well.height.into();
    view.rules().spec().look.hurry_rows.is_some_and(reaches)
}
