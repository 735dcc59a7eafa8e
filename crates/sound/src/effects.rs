//! Which score each effect plays, and the effects that are ringing.
//!
//! # Sound effects
//!
//! A rule file chooses a set of effects with `look.effects`, and each set has a sound for every event below.
//! An effect that is played again replaces itself, and different effects overlap.
//!
//! A rule file's own actions borrow from these. A redrawn stack sounds as blocks settling, added blocks as
//! rising garbage, something said as a menu's choice, and a piece that is taken back as leaving a menu.

use std::sync::LazyLock;

use crate::fader::Fader;
use crate::notation::Sheet;
use crate::score::Sequencer;
use crate::synth::Block;
use crate::{Effect, EffectSet};

static CHIP: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../scores/effects-chip.txt")).expect("effects-chip.txt"));
static MAZE: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../scores/effects-maze.txt")).expect("effects-maze.txt"));
static BUBBLE: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../scores/effects-bubble.txt")).expect("effects-bubble.txt"));

const CLEARS: [&str; 5] = ["clear-1", "clear-2", "clear-3", "clear-4", "clear-5"];
/// Combos, links and pops climb a major scale.
const SCALE: [i32; 24] =
    [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21, 23, 24, 26, 28, 29, 31, 33, 35, 36, 38, 40];
const PIECES: [&str; 7] = ["piece-0", "piece-1", "piece-2", "piece-3", "piece-4", "piece-5", "piece-6"];
/// Each further seven pieces have the same figures in another key.
const PIECE_PITCHES: [i32; 10] = [0, -5, 3, -8, 6, -3, 8, -10, 1, -12];

/// The effect's name in a sheet, and the semitones to move it by.
fn figure(effect: Effect) -> (&'static str, i32) {
    fn nth<T: Copy>(table: &[T], count: u32) -> T {
        table[(count as usize).clamp(1, table.len()) - 1]
    }
    let name = match effect {
        Effect::Combo { count } => return ("combo", nth(&SCALE[..16], count)),
        Effect::Link { count } => return ("link", nth(&SCALE, count)),
        Effect::Pop { count } => return ("pop", nth(&SCALE[..12], count)),
        Effect::Preview { piece } => {
            let (key, figure) = (usize::from(piece) / PIECES.len(), usize::from(piece) % PIECES.len());
            return (PIECES[figure], PIECE_PITCHES[key % PIECE_PITCHES.len()]);
        }
        Effect::Clear { lines } => nth(&CLEARS, lines),
        Effect::Shift => "shift",
        Effect::Turn => "turn",
        Effect::InitialRotation => "initial-rotation",
        Effect::Flip => "flip",
        Effect::Hold => "hold",
        Effect::Land => "land",
        Effect::Lock => "lock",
        Effect::HardDrop => "hard-drop",
        Effect::Swap => "swap",
        Effect::Pull => "pull",
        Effect::Throw => "throw",
        Effect::GarbageFall => "garbage-fall",
        Effect::Spin => "spin",
        Effect::PerfectClear => "perfect-clear",
        Effect::Settle => "settle",
        Effect::LevelUp => "level-up",
        Effect::SectionPassed => "section-passed",
        Effect::GradeUp => "grade-up",
        Effect::GarbageWarning => "garbage-warning",
        Effect::GarbageRise => "garbage-rise",
        Effect::CountdownTick => "countdown-tick",
        Effect::CountdownGo => "countdown-go",
        Effect::Pause => "pause",
        Effect::MenuMove => "menu-move",
        Effect::MenuAccept => "menu-accept",
        Effect::MenuBack => "menu-back",
        Effect::GameOver => "game-over",
        Effect::Victory => "victory",
        Effect::Rocket => "rocket",
        Effect::Star => "star",
        Effect::PersonalBest => "personal-best",
        Effect::GrandMaster => "grand-master",
    };
    (name, 0)
}

struct Ringing {
    sequencer: Sequencer,
    fader: Fader,
    is_cut: bool,
}

#[derive(Default)]
pub(crate) struct Effects {
    ringing: Vec<Ringing>,
}

impl Effects {
    pub(crate) fn play(&mut self, set: EffectSet, effect: Effect, level: f32) {
        let sheet: &'static Sheet = match set {
            EffectSet::Chip => &CHIP,
            EffectSet::Maze => &MAZE,
            EffectSet::Bubble => &BUBBLE,
        };
        let (name, transpose) = figure(effect);
        let score = &sheet.effects[name];
        // An effect replaces itself, so that no rate of cues can pile up loudness or work.
        self.cut(|sequencer| sequencer.plays(score));
        if level > 0.0 {
            let sequencer = Sequencer::new(score.clone(), transpose);
            self.ringing.push(Ringing { sequencer, fader: Fader::at(level), is_cut: false });
        }
    }

    /// Fades out the chosen effects, and forgets those of them that have not begun.
    pub(crate) fn cut(&mut self, is_chosen: impl Fn(&Sequencer) -> bool) {
        self.ringing.retain_mut(|ringing| {
            ringing.is_cut |= is_chosen(&ringing.sequencer);
            !ringing.is_cut || ringing.sequencer.has_begun()
        });
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.ringing.is_empty()
    }

    pub(crate) fn add_to(&mut self, mix: &mut Block, level: f32, rate: f32) {
        self.ringing.retain_mut(|Ringing { sequencer, fader, is_cut }| {
            fader.add(&sequencer.render(rate, 1.0), mix, if *is_cut { 0.0 } else { level }, rate);
            !sequencer.is_over() && !fader.is_shut()
        });
    }
}
