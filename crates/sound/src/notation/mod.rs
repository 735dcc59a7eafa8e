//! Reads the text of `scores/`, or of a player's song, into scores.
//!
//! # Notation
//!
//! A song is a text file. Letter case does not matter, and a bar that does not add up is refused with its
//! line. The built-in songs and effects, in `crates/sound/scores`, are examples of all of the notation. This
//! is a whole song:
//!
//! ```text
//! # Four steps to the beat, sixteen to the bar.
//! tempo 108 beat 4 bar 16
//! instrument lead pulse duty 25 level 8 vibrato 20 echo 28
//! instrument bass triangle level 18 floor e2
//!
//! section verse
//! chords Am | F G
//! lead   e5:6 a5:2 g5:4 . | a5:8 b5>d6
//! bass   1:6 5:2 8:8
//! drums  k.h.s.h.k.k.s.h. | %
//!
//! order verse verse+2
//! ```
//!
//! | written | meaning |
//! | --- | --- |
//! | `section b like a` | Section `b` starts with the lines of `a`. A line for the same voice replaces one of them. |
//! | `effect NAME` | It is like a section, but has no bars or chords, and a step of 10 ms. |
//! | `order a b+2` | The sections to play. `+2` raises one by two semitones. |
//! | `chords` | This line comes first, and sets the section's length. Chords in one bar share it equally. A chord is major, or ends in `m`, `7`, `m7`, `maj7`, `sus` or `dim`. |
//! | `\|` | A bar line. At the start of a line, it continues the line above. A line with fewer bars than the section repeats. |
//! | `%` | The previous bar again. |
//! | `c#5:4`, `bb4` | A note and its steps. A note with no length keeps the last one. |
//! | `.`, `-`, `c5>g5` | A rest, a tie and a glide. |
//! | `1 3 5 6 7 8` | Degrees of the chord, whose root is the first from the instrument's `floor` up. |
//! | `i` to `vi` | The chord's notes, counted from `floor` up. |
//! | `second under lead` | The voice `second` follows `lead`, on a chord note below it. |
//! | `drums` | A letter for each step: `k` kick, `s` snare, `h` hat, `o` open hat, `t` tom and `c` crash, as `kit.txt` defines them. |
//!
//! A song has at most 64 KiB of text, 256 sections of 256 bars, and 50,000 notes, of which 48 sound at once.
//! The tempo is from 20 to 400.

mod harmony;
mod instrument;
mod section;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use self::instrument::Instrument;
use self::section::{Arranger, Instruments, Part};
use crate::score::{Note, Score};

/// The drum kit, which every sheet may use or redefine.
const KIT: &str = include_str!("../../scores/kit.txt");
const EFFECT_STEP_SECONDS: f32 = 0.01;
const MOST_BYTES: usize = 64 << 10;
const MOST_SECTIONS: usize = 256;
const MOST_NOTES: usize = 50_000;

type Parsed<T> = Result<T, String>;

/// What one file holds.
pub(crate) struct Sheet {
    pub song: Score,
    pub effects: BTreeMap<String, Arc<Score>>,
}

impl Sheet {
    /// A fault names its line and cause.
    pub(crate) fn parse(text: &str) -> Parsed<Self> {
        if text.len() > MOST_BYTES {
            return Err(format!("a song has at most {} KiB of text", MOST_BYTES >> 10));
        }
        let lines = (1..).zip(KIT.lines()).chain((1..).zip(text.lines()));
        let lines: Vec<(usize, Vec<_>)> = lines
            .map(|(line, text)| (line, text.split_whitespace().map(in_small_letters).collect()))
            .collect();
        let mut draft = Draft::default();
        for (line, words) in &lines {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            draft.read(*line, &words).map_err(|fault| format!("line {line}: {fault}"))?;
        }
        Ok(Self { song: draft.song()?, effects: draft.effects()? })
    }
}

/// `AM` and `AM7` stay as they are, to be refused: they could be meant as major or as minor.
fn in_small_letters(word: &str) -> String {
    let root = word.strip_suffix('M').or(word.strip_suffix("M7"));
    let is_unclear = root.is_some_and(|root| harmony::pitch(&format!("{root}4")).is_ok());
    if is_unclear { word.into() } else { word.to_lowercase() }
}

struct Passage<'a> {
    name: &'a str,
    is_effect: bool,
    parts: Vec<Part<'a>>,
}

#[derive(Default)]
struct Draft<'a> {
    step_seconds: f32,
    bar: u32,
    instruments: Instruments<'a>,
    passages: Vec<Passage<'a>>,
    /// The part of the last passage that a line starting with `|` continues.
    last_part: Option<usize>,
    /// How many notes and rests have been written out so far.
    written: Cell<usize>,
    /// Indexes into `passages`, each with the semitones to move it by.
    order: Vec<(usize, i32)>,
}

impl<'a> Draft<'a> {
    fn read(&mut self, line: usize, words: &[&'a str]) -> Parsed<()> {
        match *words {
            [] => {}
            [first, ..] if first.starts_with('#') => {}
            ["tempo", tempo, "beat", beat, "bar", bar] => {
                self.step_seconds = 60.0 / (number(tempo, 20.0..=400.0)? * number(beat, 1.0..=12.0)?);
                self.bar = number(bar, 1..=96)?;
            }
            ["tempo", ..] => return Err("write it as `tempo 120 beat 4 bar 16`".into()),
            ["order", ..] if self.bar == 0 => return Err("`order` needs a `tempo` line above it".into()),
            ["section" | "effect", ..] if self.passages.len() == MOST_SECTIONS => {
                return Err(format!("a song has at most {MOST_SECTIONS} sections"));
            }
            ["order", ref names @ ..] if self.order.len() + names.len() > MOST_SECTIONS => {
                return Err(format!("a song plays at most {MOST_SECTIONS} sections"));
            }
            ["instrument", name, wave, ref settings @ ..] => {
                self.instruments.insert(name, Instrument::parse(wave, settings)?);
            }
            [kind @ ("section" | "effect"), name] => {
                self.passages.push(Passage { name, is_effect: kind == "effect", parts: Vec::new() });
                self.last_part = None;
            }
            ["section", name, "like", model] => {
                let parts = self.passages[self.find(model)?].parts.clone();
                self.passages.push(Passage { name, is_effect: false, parts });
                self.last_part = None;
            }
            ["order", ref names @ ..] => {
                for word in names {
                    let (name, transpose) = word.split_once('+').unwrap_or((word, "0"));
                    self.order.push((self.find(name)?, number(transpose, 0..=24)?));
                }
            }
            [voice, ref rest @ ..] => {
                let parts = &mut self.passages.last_mut().ok_or("notes need a section or an effect")?.parts;
                if voice == "|" {
                    parts[self.last_part.ok_or("there is no line to continue")?].words.extend(words);
                } else {
                    // A line replaces the one that its voice took from a model.
                    let at = parts.iter().position(|part| part.voice == voice).unwrap_or(parts.len());
                    let replaced = at..parts.len().min(at + 1);
                    self.last_part = Some(at);
                    parts.splice(replaced, [Part { line, voice, words: rest.to_vec() }]);
                }
            }
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Parsed<usize> {
        let index = self.passages.iter().position(|passage| passage.name == name);
        index.ok_or_else(|| format!("there is no section `{name}` above"))
    }

    fn song(&self) -> Parsed<Score> {
        let mut song = Score { step_seconds: self.step_seconds, ..Score::default() };
        for &(index, transpose) in &self.order {
            let (notes, steps) = Arranger::arrange(
                &self.instruments,
                &self.written,
                &self.passages[index].parts,
                Some(self.bar),
            )?;
            song.notes.extend(notes.into_iter().map(|note| Note {
                start: song.steps + note.start,
                glide: note.glide.map(|pitch| pitch + transpose),
                ..note
            }));
            song.steps += steps;
            if song.notes.len() > MOST_NOTES {
                return Err(format!("a song has at most {MOST_NOTES} notes"));
            }
        }
        Ok(song)
    }

    fn effects(&self) -> Parsed<BTreeMap<String, Arc<Score>>> {
        let effects = self.passages.iter().filter(|passage| passage.is_effect).map(|effect| {
            let (notes, steps) = Arranger::arrange(&self.instruments, &self.written, &effect.parts, None)?;
            Ok((effect.name.into(), Score { notes, steps, step_seconds: EFFECT_STEP_SECONDS }.into()))
        });
        effects.collect()
    }
}

fn number<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Parsed<T> {
    let number = text.parse().map_err(|_| format!("`{text}` is not a number"))?;
    match range.contains(&number) {
        true => Ok(number),
        false => Err(format!("`{text}` must be from {} to {}", range.start(), range.end())),
    }
}

/// One pitch, or two joined by `>`.
fn glide(text: &str, pitch: impl Fn(&str) -> Parsed<i32>) -> Parsed<[i32; 2]> {
    let (from, to) = text.split_once('>').unwrap_or((text, text));
    Ok([pitch(from)?, pitch(to)?])
}
