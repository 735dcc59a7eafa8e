//! What a game sounds like.

use stackwell_engine::{Event, Rules, Spin, Turn, View};
use stackwell_sound::{Cue, Effect, EffectSet, Song, Sound};

use crate::{
    context::Context,
    picture::{Animation, ending},
};

/// The songs that `rules` name.
pub(crate) fn songs(rules: &Rules) -> Vec<Song> {
    rules.spec().look.songs.iter().filter_map(|id| Song::named(id)).collect()
}

/// Starts a round's song. The rounds take `songs` in turn.
pub(crate) fn begin_round(songs: &[Song], context: &mut Context) {
    let song = songs.get(context.rounds % songs.len().max(1));
    context.sound.send(song.map_or(Cue::Stop, |&song| Cue::Play(song)));
    context.rounds += 1;
}

/// Warns of garbage on its way, and quickens the song under a high stack.
#[derive(Default)]
pub(crate) struct Alarm {
    pending_garbage: u32,
    hurried: bool,
}

impl Alarm {
    /// Call this after each tick, with the games that are heard.
    pub(crate) fn follow<'a>(&mut self, sound: &Sound, views: impl IntoIterator<Item = View<'a>>) {
        let mut now = Self::default();
        for view in views {
            now.pending_garbage = now.pending_garbage.saturating_add(view.pending_garbage());
            now.hurried |= hurries(&view);
        }
        if now.pending_garbage > self.pending_garbage {
            sound.send(Cue::Effect(EffectSet::default(), Effect::GarbageWarning));
        }
        if now.hurried != self.hurried {
            sound.send(Cue::Hurry(now.hurried));
        }
        *self = now;
    }
}

/// Plays the effects of one frame's events.
pub(crate) fn play(sound: &Sound, view: &View, events: &[Event]) {
    let look = &view.rules().spec().look;
    let set = EffectSet::named(&look.effects).unwrap_or_default();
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
            Event::Previewed { kind } if look.piece_sounds => play(Effect::Preview { piece: kind }),
            Event::Shifted => play(Effect::Shift),
            Event::Turned { turn: Turn::Flip, .. } => play(Effect::Flip),
            Event::Turned { initial: true, .. } => play(Effect::InitialRotation),
            Event::Turned { .. } => play(Effect::Turn),
            Event::Held => play(Effect::Hold),
            Event::Landed => play(Effect::Land),
            Event::Dropped { rows: 1.. } => play(Effect::HardDrop),
            Event::Locked(_) => play(Effect::Lock),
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
            Event::GarbageRose { .. } => play(Effect::GarbageRise),
            _ => {}
        }
    }
}

/// Whether the stack is high enough for the rules to want the song quickened.
fn hurries(view: &View) -> bool {
    let spec = view.rules().spec();
    let reaches = |rows: u8| view.board().stack_height() + usize::from(rows) > spec.well.height.into();
    spec.look.hurry_rows.is_some_and(reaches)
}

/// Plays what comes after the end of a game. Call it once for each tick of `animation`.
pub(crate) fn play_ending(sound: &Sound, view: &View, animation: &Animation) {
    if ending::ignites(view, animation) {
        sound.send(Cue::Effect(EffectSet::default(), Effect::Rocket));
    }
}
