//! What a game sounds like.

use stackwell_engine::{Event, Spin, Turn, View};
use stackwell_sound::{Cue, Effect, EffectSet, Sound};

use crate::picture::{Animation, ending};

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
pub(crate) fn hurries(view: &View) -> bool {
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
