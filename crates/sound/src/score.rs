//! Notes in time, and the sequencer that sounds them.

use std::sync::Arc;

use crate::synth::{BLOCK, Block, Patch, Tone};

/// Further notes are left out, so that no song can ask for more work than the device has time for.
const MOST_TONES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    pub start: u32,
    pub steps: u32,
    /// The pitch at the start and at the end.
    pub glide: [i32; 2],
    pub patch: Patch,
}

#[derive(Debug, Default)]
pub(crate) struct Score {
    /// The notes, in order of their start.
    pub notes: Vec<Note>,
    pub steps: u32,
    pub step_seconds: f32,
}

impl Score {
    pub(crate) fn seconds(&self) -> f32 {
        self.steps as f32 * self.step_seconds
    }
}

pub(crate) struct Sequencer {
    score: Arc<Score>,
    transpose: i32,
    /// The position in steps. A single-precision sum would drift from the tempo within a song.
    position: f64,
    next_note: usize,
    tones: Vec<Tone>,
}

impl Sequencer {
    pub(crate) fn new(score: Arc<Score>, transpose: i32) -> Self {
        Self { score, transpose, position: 0.0, next_note: 0, tones: Vec::with_capacity(MOST_TONES) }
    }

    pub(crate) fn plays(&self, score: &Arc<Score>) -> bool {
        Arc::ptr_eq(&self.score, score)
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.position > 0.0
    }

    pub(crate) fn is_over(&self) -> bool {
        self.next_note == self.score.notes.len() && self.tones.is_empty()
    }

    /// Goes back to the top if the score has run out. The last notes ring across the join.
    pub(crate) fn loop_at_end(&mut self) {
        let end = f64::from(self.score.steps);
        if self.position >= end {
            self.position -= end;
            self.next_note = 0;
        }
    }

    /// The next block, at `speed` times the written tempo.
    pub(crate) fn render(&mut self, rate: f32, speed: f32) -> Block {
        let step_seconds = self.score.step_seconds / speed;
        let position = self.position;
        let is_due = |note: &&Note| f64::from(note.start) <= position;
        while let Some(note) = self.score.notes.get(self.next_note).filter(is_due) {
            let glide = note.glide.map(|pitch| (pitch + self.transpose) as f32);
            let seconds = note.steps as f32 * step_seconds;
            if self.tones.len() < MOST_TONES {
                self.tones.push(Tone::new(note.patch, glide, seconds, self.next_note as u64));
            }
            self.next_note += 1;
        }
        self.position += f64::from(BLOCK as f32 / rate / step_seconds);

        let mut block = Block::default();
        self.tones.retain_mut(|tone| {
            tone.add_to(&mut block, rate);
            !tone.is_over()
        });
        block
    }
}
